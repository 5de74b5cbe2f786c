//! What a change could break.

use serde_json::{Value, json};

use super::{answer, commit, committed, edit, report, shop};
use crate::environment::places;

/// The places that surely use an old name or signature.
fn broken(session: &Value) -> Vec<String> {
    let results = session["results"].as_array().unwrap().iter().zip(places(session));
    let is_broken = |it: &Value| it["data"]["stale"] == true && it["data"]["resolved"] == true;
    results.filter(|(it, _)| is_broken(it)).map(|(_, place)| place).collect()
}

#[test]
fn stale_callers_lead_and_other_users_of_the_file_are_left_out() {
    let repository = shop();
    edit(&repository, "shop/pricing.py", "1 - rate", "max(0, 1 - rate)");
    assert_eq!(places(&repository.ask("what could my change break")), ["shop/cart.py:5"]);
    edit(&repository, "shop/pricing.py", "def shipping_fee", "def postage");
    let session = repository.ask("did I break anything");
    assert_eq!(places(&session), ["shop/parcel.py:1", "shop/parcel.py:5", "shop/cart.py:5"]);
    assert!(answer(&session).contains("uses `shipping_fee`, which was renamed to `postage`"));
    edit(&repository, "shop/parcel.py", "shipping_fee", "postage");
    assert_eq!(broken(&report(&repository, "impact")), [""; 0]);
}

#[test]
fn a_call_is_broken_only_if_the_new_signature_refuses_it() {
    for (parameters, expected) in [
        ("total, rate, cap", Some("passes 2 arguments")),
        ("total, share", Some("passes `rate`")),
        ("total, rate, cap=1", None),
        ("total, **rest", None),
    ] {
        let repository = shop();
        edit(&repository, "shop/pricing.py", "total, rate", parameters);
        let session = report(&repository, "impact");
        assert_eq!(broken(&session).len(), usize::from(expected.is_some()), "{session}");
        assert!(
            answer(&session).contains(expected.unwrap_or("Direct users"))
                || parameters.contains("**")
        );
    }
}

#[test]
fn stale_uses_are_found_in_each_language() {
    let cases: [[(&str, &str); 3]; 6] = [
        [
            (
                "fees.go",
                "package shop\n\nfunc Fee(a int) int { return a }\n\ntype Box struct{}\n\nfunc (b Box) Old() int { return 1 }\n",
            ),
            ("use.go", "package shop\n\nfunc Use(b Box) {\n\tFee(1)\n\tb.Old()\n}\n"),
            ("a int", "a, b int"),
        ],
        [
            (
                "shop/Box.java",
                "package shop;\nclass Box {\n  int fee(int a) { return a; }\n  int Old() { return 1; }\n}\n",
            ),
            (
                "shop/Use.java",
                "package shop;\nclass Use {\n  void use(Box b) {\n    b.fee(1);\n    b.Old();\n  }\n}\n",
            ),
            ("int a", "int a, int b"),
        ],
        [
            (
                "src/lib.rs",
                "mod user;\npub fn fee(a: u8) {}\npub struct Crate;\nimpl Crate {\n    pub fn Old(&self) {}\n}\n",
            ),
            (
                "src/user.rs",
                "use crate::{Crate, fee};\n\nfn run(c: Crate) {\n    fee(1);\n    c.Old();\n}\n",
            ),
            ("a: u8", "a: u8, b: u8"),
        ],
        [
            ("fees.ts", "export function fee(a: number) {}\nexport function Old() {}\n"),
            (
                "use.ts",
                "import * as fees from './fees';\n\nexport function use() {\n  fees.fee(1);\n  fees.Old();\n}\n",
            ),
            ("a: number", "a: number, b: number"),
        ],
        [
            (
                "Box.cs",
                "class Box {\n  public int Fee(int a) { return a; }\n  public int Old() { return 1; }\n}\n",
            ),
            (
                "Use.cs",
                "class Use {\n  void Run(Box b)\n  {\n    b.Fee(1);\n    b.Old();\n  }\n}\n",
            ),
            ("int a", "int a, int b"),
        ],
        [
            ("box.rb", "class Box\n  def fee(a)\n  end\n\n  def Old\n  end\nend\n"),
            (
                "use.rb",
                "require_relative 'box'\ndef use\n  b = Box.new\n  b.fee(1)\n  b.Old()\nend\n",
            ),
            ("(a)", "(a, b)"),
        ],
    ];
    for [defining, using, (old, new)] in cases {
        let repository =
            committed(&[defining, using, ("Cargo.toml", "[package]\nname = \"shop\"\n")]);
        edit(&repository, defining.0, old, new);
        edit(&repository, defining.0, "Old", "Fresh");
        let session = report(&repository, "impact");
        let expected = [4, 5].map(|line| format!("{}:{line}", using.0));
        assert_eq!(broken(&session), expected, "{}", answer(&session));
    }
}

#[test]
fn a_namesake_of_a_deleted_function_is_not_stale() {
    let repository = shop();
    repository.write("other.py", "from freight import shipping_fee\n\nshipping_fee(1)\n");
    repository.write("own.py", "def shipping_fee():\n    pass\n\nshipping_fee()\n");
    commit(&repository, "Add namesakes");
    edit(&repository, "shop/pricing.py", "def shipping_fee(weight):\n    return weight * 2\n", "");
    assert_eq!(broken(&report(&repository, "impact")), ["shop/parcel.py:1", "shop/parcel.py:5"]);
}

#[test]
fn the_importers_of_a_file_that_moved_are_broken() {
    let repository = shop();
    repository.git(&["mv", "shop/cart.py", "shop/basket.py"]);
    let session = report(&repository, "impact");
    assert_eq!(broken(&session), ["tests/test_basket.py:1"]);
    assert!(answer(&session).contains("imports shop/cart.py, which is now shop/basket.py"));
}

#[test]
fn a_branch_that_is_not_checked_out_breaks_the_callers_that_it_leaves() {
    let repository = shop();
    repository.git(&["switch", "--create", "work"]);
    edit(&repository, "shop/pricing.py", "def shipping_fee", "def postage");
    edit(&repository, "shop/pricing.py", "def apply_discount", "def discounted");
    edit(&repository, "shop/cart.py", "apply_discount", "discounted");
    commit(&repository, "Rename");
    repository.git(&["switch", "main"]);
    let session = repository.tool("change", json!({ "report": "impact", "of": "work" }));
    assert_eq!(broken(&session), ["shop/parcel.py:5"]);
    assert!(answer(&session).contains("not checked out"));
}
