//! Which change is meant, and which definitions it touches.

use serde_json::json;

use super::{PRICING, answer, commit, committed, edit, edits, report, shop};
use crate::environment::Environment;

#[test]
fn every_form_of_change_is_a_subject() {
    let repository = shop();
    repository.git(&["tag", "v1.0"]);
    repository.git(&["switch", "--create", "work"]);
    edit(&repository, "shop/pricing.py", "1 - rate", "max(0, 1 - rate)");
    commit(&repository, "Clamp the rate");
    let first = repository.git(&["rev-parse", "--short=10", "HEAD"]);
    edit(&repository, "shop/cart.py", "0.1", "0.2");
    commit(&repository, "Raise the discount");
    repository.git(&["switch", "main"]);
    edit(&repository, "shop/pricing.py", "weight * 2", "weight * 3");
    commit(&repository, "Raise fees");
    let other_branch = repository.ask("which definitions does branch work change");
    assert_eq!(edits(&other_branch), ["altered total", "altered apply_discount"]);
    repository.git(&["switch", "work"]);
    assert_eq!(edits(&repository.ask("what did I change")), edits(&other_branch));

    edit(&repository, "shop/parcel.py", "fee(weight)", "fee(weight + 1)");
    repository.git(&["add", "."]);
    repository.write("gifts/wrap.py", "def wrap():\n    return 1\n");
    let (cart, parcel, pricing) = ("altered total", "altered cost", "altered apply_discount");
    for (question, expected) in [
        ("what did I change", vec![parcel, "added wrap"]),
        ("which functions did I change in gifts", vec!["added wrap"]),
        ("summarize my staged changes", vec![parcel]),
        ("which functions are in my unstaged changes", vec!["added wrap"]),
        ("what does this branch change", vec![cart, parcel, pricing, "added wrap"]),
        ("which functions changed since v1.0", vec![cart, parcel, pricing, "added wrap"]),
        ("which functions did my last commit touch", vec![cart]),
        ("which functions changed in the last 2 commits", vec![cart, pricing]),
        (&format!("which functions changed in {}", first.trim()), vec![pricing]),
        ("which functions changed in v1.0..main", vec!["altered shipping_fee"]),
    ] {
        let session = repository.ask(question);
        assert_eq!(edits(&session), expected, "{question}: {}", answer(&session));
        assert_eq!(session["warnings"], json!([]), "{question}");
    }
}

#[test]
fn each_kind_of_edit_is_told_apart() {
    let old = "class Cart:\n    def add(self, item):\n        self.items.append(item)\n\n    @cached\n    def size(self):\n        return len(self.items)\n\n\n\
               def note():\n    \"\"\"Old words.\"\"\"\n    return 1\n\n\ndef gone():\n    raise NotImplementedError\n\n\n\
               def fee(weight):\n    base = weight * 2\n    return base + 1\n\n\ndef tax(net):\n    return net * RATE\n";
    let new = "class Basket:\n    def add(self, item, times):\n        self.items.append(item)\n\n    def size(self):\n        return len(self.items)\n\n\n\
               def note():\n    \"\"\"New words.\"\"\"\n    return 1\n\n\n\
               def postage(weight):\n    base = weight * 2\n    return base + 1\n";
    let repository = committed(&[("shop.py", old)]);
    repository.write("shop.py", new);
    repository.write("tax.py", "def tax(net):\n    return net * RATE\n");
    let session = report(&repository, "summary");
    let expected = [
        "deleted gone",
        "renamed Basket",
        "renamed postage",
        "signature Basket.add",
        "altered Basket.size",
        "cosmetic note",
        "moved tax",
    ];
    assert_eq!(edits(&session), expected);
    assert!(
        answer(&session).contains("Basket.add(self, item, times), was (self, item)"),
        "{session}"
    );
}

#[test]
fn line_ends_and_a_byte_order_mark_change_no_definition() {
    let repository = shop();
    let saved = format!("\u{feff}{}", PRICING.replace("* 2", "* 3").replace('\n', "\r\n"));
    repository.write("shop/pricing.py", saved);
    assert_eq!(edits(&report(&repository, "summary")), ["altered shipping_fee"]);
}

#[test]
fn work_before_the_first_commit_is_all_new() {
    let repository = Environment::with(&[("a.py", "def first():\n    pass\n")]);
    repository.git(&["init"]);
    assert_eq!(edits(&report(&repository, "summary")), ["added first"]);
    commit(&repository, "Start");
    assert_eq!(edits(&repository.tool("change", json!({ "of": "HEAD" }))), ["added first"]);
    assert!(answer(&report(&repository, "tests")).starts_with("Nothing differs"));
}

#[test]
fn secrets_stay_hidden_in_old_versions() {
    let token = format!("ghp_{}", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6");
    let source = format!("def connect(token=\"{token}\"):\n    pass\n");
    let repository = committed(&[("a.py", &source), (".env", "KEY=hunter2hunter2\n")]);
    repository.write("a.py", "def connect(token):\n    pass\n");
    repository.write(".env", "KEY=other\n");
    let session = report(&repository, "summary");
    assert_eq!(edits(&session), ["signature connect"]);
    assert!(!session.to_string().contains(&token) && !session.to_string().contains("hunter2"));
}

#[test]
fn a_bad_subject_is_named() {
    let run = shop().run(&["tool", "change", r#"{"report": "tests", "of": "nowhere"}"#]);
    assert!(run.status != 0 && (run.stdout + &run.stderr).contains("\"nowhere\" names no commit"));
    let run = Environment::with(&[("a.py", "")]).run(&["tool", "change", "{}"]);
    assert!((run.stdout + &run.stderr).contains("not in a git repository"));
}

#[test]
fn the_lines_of_a_diff_are_still_for_git() {
    let repository = shop();
    edit(&repository, "shop/pricing.py", "1 - rate", "max(0, 1 - rate)");
    for question in ["show my changes", "git diff", "show my uncommitted changes"] {
        assert!(answer(&repository.ask(question)).contains("+    kept = max"), "{question}");
    }
}
