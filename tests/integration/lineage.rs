//! Who wrote code, why and when, after it has been moved, renamed or reformatted.

use serde_json::json;

use crate::environment::Environment;

const POINTS: &str = "def loyalty_points(total):\n    # The tax office rejects half cents.\n    \
    whole = int(total)\n    bonus = whole // 10\n    return whole + bonus\n";
const CART: &str = "def cart_total(items):\n    return sum(item.price for item in items)\n";

fn commit(repository: &Environment, author: &str, message: &str) -> String {
    repository.git(&["add", "--all"]);
    let author = format!("{author} <{}@example.com>", author.to_lowercase());
    repository.git(&["commit", "--author", &author, "--message", message]);
    repository.git(&["rev-parse", "--short", "HEAD"]).trim().to_owned()
}

fn answer(repository: &Environment, question: &str) -> String {
    let answer = repository.ask(question)["answer"].as_str().unwrap().to_owned();
    assert!(!answer.contains("unverified"), "{answer}");
    answer
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in order in:\n{text}")).1;
    }
}

/// Grace's function comes in a pull request, and Linus renames it, moves it and changes its signature.
fn shop() -> (Environment, String) {
    let it = Environment::with(&[("cart.py", CART)]);
    it.git(&["init"]);
    commit(&it, "Ada", "Start");
    it.git(&["switch", "--create", "points"]);
    it.write("cart.py", format!("{CART}\n\n{POINTS}"));
    let id = commit(&it, "Grace", "Reward returning customers\n\nThey were leaving.");
    it.git(&["switch", "-"]);
    it.git(&[
        "merge",
        "--no-ff",
        "-m",
        "Merge pull request #12 from grace/points\n\nPoints",
        "points",
    ]);
    it.git(&["tag", "v1.0"]);
    it.write("cart.py", CART);
    it.write("loyalty.py", POINTS.replace("loyalty_", "reward_"));
    commit(&it, "Linus", "Split the module");
    it.git(&["tag", "v2.0"]);
    it.write("loyalty.py", POINTS.replace("loyalty_points(total)", "reward_points(total: float)"));
    commit(&it, "Linus", "Add types");
    (it, id)
}

#[test]
fn a_function_is_followed_through_a_rename_and_a_move() {
    let (repository, id) = shop();
    for question in ["when was reward_points added", "which release contains reward_points"] {
        let opening = format!("`reward_points` was added, as `loyalty_points`, in {id} by Grace");
        let step =
            "renamed from `loyalty_points` to `reward_points` and moved from cart.py to loyalty.py";
        let parts =
            [&opening, "released in v1.0", "#12", step, "Split the module", "released in v2.0"];
        assert_in_order(&answer(&repository, question), &parts);
    }
    let found = repository.tool("git", json!({ "operation": "added", "subject": "loyalty.py:4" }));
    assert_eq!(found["results"][0]["data"]["pull_request"], 12);
    assert!(found["results"][0]["data"]["id"].as_str().unwrap().starts_with(&id));
}

#[test]
fn an_uncommitted_move_and_a_revert_are_seen_through() {
    let (repository, id) = shop();
    let text = POINTS.replace("loyalty_", "reward_");
    repository.write("loyalty.py", "RATE = 1\n");
    commit(&repository, "Ada", "Drop the points");
    repository.write("loyalty.py", format!("RATE = 1\n{text}"));
    commit(&repository, "Ada", "Bring them back");
    repository.write("loyalty.py", "RATE = 1\n");
    repository.write("untracked.py", text);
    let parts = [&*id, "and brought back", "to untracked.py, which is not committed yet"];
    assert_in_order(&answer(&repository, "when was reward_points added"), &parts);
}

#[test]
fn a_function_that_only_takes_the_place_of_another_is_new() {
    let (repository, _) = shop();
    repository.write("cart.py", "def is_empty(basket):\n    return len(basket.lines) == 0\n");
    let id = commit(&repository, "Ada", "Replace the total");
    assert_in_order(
        &answer(&repository, "when was is_empty added"),
        &[&format!("was added in {id}")],
    );
}

#[test]
fn why_gives_the_comment_then_the_commit_its_body_and_its_pull_request() {
    let (repository, id) = shop();
    let parts = [
        "A comment at loyalty.py:2 says: \"The tax office rejects half cents.\"",
        &id,
        "Reward returning customers",
        "They were leaving.",
        "pull request #12: \"Points\"",
    ];
    for question in ["why does reward_points exist", "why is loyalty.py:3 like this"] {
        assert_eq!(repository.ask(question)["conclusion"], parts[0]);
        assert_in_order(&answer(&repository, question), &parts);
    }
}

#[test]
fn authors_go_by_the_mailmap_and_ignored_revisions_have_none() {
    let (repository, _) = shop();
    let text = std::fs::read_to_string(repository.root.join("loyalty.py")).unwrap();
    repository.write("loyalty.py", text.replace("whole // 10", "(whole // 10)"));
    let id = commit(&repository, "Formatter", "Reformat");
    assert_in_order(&answer(&repository, "who wrote loyalty.py:4"), &["Formatter wrote"]);
    repository.write(".git-blame-ignore-revs", format!("{id}\n"));
    repository.write(".mailmap", "\u{feff}Grace Hopper <grace@example.com>\r\n");
    assert_in_order(&answer(&repository, "who wrote loyalty.py:4"), &["Grace Hopper wrote"]);
}

#[test]
fn a_feature_is_younger_than_the_function_that_holds_it() {
    let function = |more: &str| {
        format!(
            "def save_cookie(response):\n    cookie = response.cookie\n{more}    return cookie\n"
        )
    };
    let it = Environment::with(&[("cart.py", CART)]);
    it.write("session.py", function(""));
    it.write("README.md", "It keeps a cookie.\n");
    it.git(&["init"]);
    let first = commit(&it, "Ada", "Start");
    it.write("session.py", function("    cookie.partitioned = True\n"));
    let later = commit(&it, "Grace", "Keep sites apart");
    let found = answer(&it, "when did we add the partitioned cookie option");
    assert_in_order(&found, &["`partitioned` first appears in", &later, "`save_cookie`"]);
    assert_in_order(&answer(&it, "when was save_cookie added"), &["was added in", &first]);
}

#[test]
fn the_reason_for_a_name_from_outside_is_that_of_its_use() {
    let it = Environment::with(&[("pool.go", "package shop\n\nvar carts sync.Pool\n")]);
    it.git(&["init"]);
    let id = commit(&it, "Ada", "Reuse carts\n\nAllocating them was slow.");
    let found = answer(&it, "why do we use sync.Pool");
    assert_in_order(&found, &["pool.go:3", &id, "Allocating them was slow."]);
}
