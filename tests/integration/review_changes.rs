//! `sleuth review --since`: only what a change introduced.

use serde_json::Value;

use crate::environment::Environment;

const BRANCH: &str = "    if input():\n        print(1)\n";
const OLD: &str = "def _old_leftover():\n    return 1\n";
const PRICES: &str = "def _round(x):\n    return int(x)\n\n\ndef _net(x):\n    return _round(x)\n\n\n\
    def price(x):\n    return _net(x)\n";

/// It starts with an unused function, an import cycle and an untested file, on a branch.
fn shop() -> Environment {
    let long = |name: &str| format!("def {name}():\n{}", BRANCH.repeat(10));
    let it = Environment::with(&[
        ("pyproject.toml", "[project]\nname = \"shop\"\n"),
        ("shop/__init__.py", ""),
        ("shop/old.py", OLD),
        ("shop/prices.py", PRICES),
        ("shop/left.py", "import shop.right\n"),
        ("shop/right.py", "import shop.left\n"),
        ("shop/cart.py", "from shop import prices\n"),
        ("shop/post.py", &long("send_parcel")),
        ("shop/gifts.py", &long("wrap_gift")),
        (
            "tests/test_post.py",
            "from shop.post import send_parcel\n\ndef test_it():\n    send_parcel()\n",
        ),
        ("tests/test_cart.py", "import shop.cart\n"),
    ]);
    it.git(&["init", "--initial-branch=main"]);
    commit(&it);
    it.git(&["switch", "--create", "work"]);
    it
}

fn commit(repository: &Environment) {
    repository.git(&["add", "--all"]);
    repository.git(&["commit", "--message", "Work"]);
}

fn titles(session: &Value) -> Vec<&str> {
    let results = session["results"].as_array().unwrap().iter();
    let mut titles: Vec<_> = results.filter_map(|it| it["data"]["title"].as_str()).collect();
    titles.sort_unstable();
    titles
}

fn since_main(repository: &Environment) -> Value {
    let session = repository.run(&["--json", "review", "--since", "main"]).json();
    assert_eq!(session["outcome"], "success", "{session}");
    session
}

#[test]
fn what_was_there_before_is_not_reported_though_it_is_edited_moved_or_renamed() {
    let repository = shop();
    assert_eq!(titles(&repository.run(&["--json", "review"]).json()).len(), 3);
    repository.write("shop/old.py", "");
    repository.write("shop/prices.py", format!("{PRICES}\n\n{}", OLD.replace('1', "2")));
    repository.git(&["mv", "shop/gifts.py", "shop/presents.py"]);
    repository.git(&["mv", "shop/right.py", "shop/east.py"]);
    repository.write("shop/left.py", "import shop.east\n");
    commit(&repository);
    assert_eq!(titles(&since_main(&repository)), [""; 0]);
    assert_eq!(repository.run(&["review", "--since", "main", "--fail-on", "low"]).status, 0);
}

#[test]
fn what_a_change_adds_is_reported_committed_or_not() {
    let repository = shop();
    repository.write("shop/old.py", format!("{OLD}\n\ndef _new_leftover():\n    return 2\n"));
    commit(&repository);
    repository.write("shop/prices.py", format!("\nimport shop.cart\n{PRICES}"));
    repository.write("shop/tax/vat.py", format!("def vat():\n{}", BRANCH.repeat(10)));
    let expected = [
        "Import cycle among 2 files",
        "No test reaches shop/tax/vat.py",
        "Unused function `_new_leftover`",
    ];
    assert_eq!(titles(&since_main(&repository)), expected);
    for question in ["review my changes", "review the changes since main"] {
        assert_eq!(titles(&repository.ask(question)), expected, "{question}");
    }
    let folder = repository.run(&["--json", "review", "shop/tax", "--since", "main"]).json();
    assert_eq!(titles(&folder), [expected[1]]);

    let run =
        repository.run(&["review", "--since", "main", "--format", "sarif", "--fail-on", "medium"]);
    let cycle = &run.json()["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!((run.status, &cycle["artifactLocation"]["uri"]), (1, &"shop/prices.py".into()));
    assert_eq!(cycle["region"]["startLine"], 2);
}

#[test]
fn what_a_deletion_leaves_unused_or_untested_is_reported() {
    let repository = shop();
    repository.write("shop/prices.py", PRICES.replace("return _net(x)", "return x"));
    repository.git(&["rm", "tests/test_post.py"]);
    let expected =
        ["No test reaches shop/post.py", "Unused function `_net`", "Unused function `_round`"];
    assert_eq!(titles(&since_main(&repository)), expected);
}

#[test]
fn the_branch_is_compared_with_its_merge_base() {
    let repository = shop();
    repository.git(&["switch", "main"]);
    repository.write("shop/old.py", "");
    commit(&repository);
    repository.git(&["switch", "work"]);
    assert_eq!(titles(&since_main(&repository)), [""; 0]);
}

#[test]
fn a_revision_that_is_not_there_is_an_error_and_no_finding() {
    let run = shop().run(&["review", "--since", "origin/main", "--fail-on", "low"]);
    assert!(
        run.status == 2 && run.stderr.contains("no branch, tag or commit `origin/main`"),
        "{run:?}"
    );
}
