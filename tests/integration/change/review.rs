//! What a change leaves out, and who should look at it.

use serde_json::json;

use super::{answer, commit, edit, shop};
use crate::environment::places;
use crate::mcp::client::{Client, text};

#[test]
fn usual_companions_and_untested_code_are_named() {
    let repository = shop();
    for number in 0..4 {
        edit(&repository, "shop/pricing.py", "weight * 2", &format!("weight * 2{number}"));
        repository.write("rates.md", number.to_string());
        repository.write("seldom.md", (number / 3).to_string());
        commit(&repository, "Change the rates");
    }
    edit(&repository, "shop/pricing.py", "1 - rate", "max(0, 1 - rate)");
    edit(
        &repository,
        "shop/pricing.py",
        "def shipping_fee",
        "def refund():\n    pass\n\n\ndef shipping_fee",
    );
    let session = repository.ask("did I forget anything");
    assert_eq!(places(&session), ["rates.md", "shop/pricing.py:6"]);
    assert!(answer(&session).contains("changed with shop/pricing.py in 4 of its last 4 commits"));

    repository.write("rates.md", "new");
    edit(
        &repository,
        "tests/test_post.py",
        "    assert",
        "    from shop.pricing import refund\n    refund()\n    assert",
    );
    assert!(answer(&repository.ask("did I miss something")).contains("Nothing was found missing"));
}

#[test]
fn reviewers_are_the_owners_and_then_the_other_authors() {
    let repository = shop();
    repository.write(
        ".github/CODEOWNERS",
        "\u{feff}* @acme/all\r\n/shop/pricing.py @acme/billing\r\n/shop/parcel.py @acme/post\r\n",
    );
    commit(&repository, "Name the owners");
    for (author, old, new) in [
        ("Ada <ada@example.com>", "1 - rate", "1.0 - rate"),
        ("Bob <bob@example.com>", "weight * 2", "weight * 3"),
        ("tidy[bot] <bot@example.com>", "total * kept", "kept * total"),
    ] {
        edit(&repository, "shop/pricing.py", old, new);
        repository.git(&["commit", "--all", "--message", "Adjust", "--author", author]);
    }
    edit(&repository, "shop/pricing.py", "kept * total", "round(kept * total)");
    let session = repository.ask("who should review this");
    let text = answer(&session);
    assert!(text.contains("Ask @acme/billing and Ada to review"), "{text}");
    assert!(
        ["Tester", "[bot]", "@acme/all", "@acme/post"].iter().all(|it| !text.contains(it)),
        "{text}"
    );
    assert_eq!(places(&session)[0], ".github/CODEOWNERS:2");
}

#[test]
fn every_report_is_offered_over_mcp() {
    let repository = shop();
    edit(&repository, "shop/pricing.py", "1 - rate", "max(0, 1 - rate)");
    let mut client = Client::start(&mut repository.sleuth(&["mcp"]));
    for (report, expected) in [
        ("summary", "apply_discount"),
        ("impact", "shop/cart.py:5"),
        ("tests", "pytest tests/test_basket.py::test_total"),
        ("omissions", "Nothing was found missing"),
        ("reviewers", "No reviewer was found"),
    ] {
        let result = client.call("change", json!({ "report": report }));
        assert!(text(&result).contains(expected), "{result}");
    }
}
