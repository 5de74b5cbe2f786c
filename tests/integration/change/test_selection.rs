//! Which tests to run, and how.

use serde_json::json;

use super::{answer, commit, committed, edit, report, shop};
use crate::environment::places;

#[test]
fn a_test_comes_with_its_chain_and_its_command() {
    let repository = shop();
    edit(&repository, "shop/pricing.py", "1 - rate", "max(0, 1 - rate)");
    let session = repository.ask("which tests should I run");
    assert_eq!(places(&session), ["tests/test_basket.py:5"]);
    let data = &session["results"][0]["data"];
    assert_eq!(data["chain"], json!(["test_total", "total", "apply_discount"]));
    assert!(answer(&session).contains("test_total → total → apply_discount"));
    assert!(answer(&session).contains("pytest tests/test_basket.py::test_total"), "{session}");
}

#[test]
fn fixtures_and_unnamed_methods_lead_to_their_tests() {
    let repository = committed(&[
        ("box.py", "class Box:\n    def __len__(self):\n        return 1\n"),
        (
            "tests/conftest.py",
            "import pytest\nfrom box import Box\n\n\n@pytest.fixture\ndef box():\n    return Box()\n",
        ),
        ("tests/test_size.py", "def test_size(box):\n    assert len(box)\n"),
        ("tests/test_rest.py", "def test_rest():\n    box = 1\n"),
    ]);
    edit(&repository, "box.py", "return 1", "return 2");
    let session = report(&repository, "tests");
    assert_eq!(places(&session), ["tests/test_size.py:1"]);
    assert!(answer(&session).contains("test_size → box → Box ⇢ Box.__len__"), "{session}");
}

#[test]
fn a_base_class_from_outside_may_call_an_override() {
    let repository = committed(&[
        (
            "client.py",
            "from web import Client\n\n\nclass Own(Client):\n    def open(self):\n        return 1\n",
        ),
        ("tests/test_get.py", "from client import Own\n\n\ndef test_get():\n    Own().get()\n"),
        ("tests/test_open.py", "from client import Own\n\n\ndef test_open():\n    Own().open()\n"),
    ]);
    edit(&repository, "client.py", "return 1", "return 2");
    assert_eq!(
        places(&report(&repository, "tests")),
        ["tests/test_open.py:5", "tests/test_get.py:5"]
    );
}

#[test]
fn the_tests_of_a_broken_caller_are_chosen() {
    let repository = shop();
    edit(&repository, "shop/pricing.py", "def shipping_fee", "def postage");
    assert_eq!(places(&report(&repository, "tests"))[0], "tests/test_post.py:5");
}

#[test]
fn a_change_to_comments_needs_no_test() {
    let repository = shop();
    edit(&repository, "shop/pricing.py", "    kept =", "    # What is left.\n    kept =");
    assert!(answer(&report(&repository, "tests")).starts_with("No code that a test could run"));
}

#[test]
fn a_test_that_changes_with_the_code_comes_first() {
    let repository = shop();
    repository.write(
        "tests/test_zoo.py",
        "from shop.cart import total\n\n\ndef test_zoo():\n    total([0])\n",
    );
    for number in 0..3 {
        edit(&repository, "tests/test_zoo.py", "0]", "0, 0]");
        edit(&repository, "shop/pricing.py", "weight * 2", &format!("weight * 2{number}"));
        commit(&repository, "Both");
    }
    edit(&repository, "shop/pricing.py", "1 - rate", "max(0, 1 - rate)");
    assert_eq!(
        places(&report(&repository, "tests")),
        ["tests/test_zoo.py:5", "tests/test_basket.py:5"]
    );
}

#[test]
fn each_runner_gets_a_command_that_is_safe_to_paste() {
    let script = ("fee.js", "export function fee() { return 1; }\n");
    let spec = (
        "a b$(x).test.js",
        "import { fee } from './fee.js';\ntest(\"it's; fine\", () => { fee(); });\ntest('other', () => {});\n",
    );
    let class = (
        "src/main/java/shop/Fee.java",
        "package shop;\nclass Fee {\n  static int fee() { return 1; }\n}\n",
    );
    let junit = (
        "src/test/java/shop/FeeTest.java",
        "package shop;\nclass FeeTest {\n  @Test\n  void pays() { Fee.fee(); }\n  @Test\n  void other() {}\n}\n",
    );
    type Files<'a> = [(&'a str, &'a str); 3];
    let cases: [(Files<'_>, &[&str]); 8] = [
        (
            [
                (
                    "src/lib.rs",
                    "pub fn fee() -> u8 { return 1; }\n#[cfg(test)]\nmod tests {\n    use super::*;\n    fn paid() -> u8 { fee() }\n\n    #[test]\n    fn pays() { paid(); }\n\n    #[test]\n    fn other() {}\n}\n",
                ),
                ("README.md", ""),
                ("Cargo.toml", "[package]\nname = \"shop\"\n"),
            ],
            &["cargo test --lib -- --exact tests::pays\n"],
        ),
        (
            [
                ("fee/fee.go", "package fee\n\nfunc Fee() int { return 1 }\n"),
                (
                    "fee/fee_test.go",
                    "package fee\n\nfunc TestPays(t *testing.T) { Fee() }\nfunc TestOther(t *testing.T) {}\n",
                ),
                ("go.mod", "module example.com/shop\n"),
            ],
            &["go test ./fee -run '^TestPays$'"],
        ),
        (
            [script, spec, ("package.json", r#"{"devDependencies": {"jest": "29"}}"#)],
            &["jest", "'a b$(x).test.js'", r"it'\''s; fine"],
        ),
        (
            [script, spec, ("package.json", r#"{"devDependencies": {"vitest": "3"}}"#)],
            &["vitest run", "'a b$(x).test.js'"],
        ),
        ([class, junit, ("pom.xml", "<project/>")], &["mvn", "FeeTest#pays"]),
        ([class, junit, ("build.gradle", "")], &["gradle", "--tests shop.FeeTest.pays"]),
        (
            [
                ("Shop/Fee.cs", "public class Fee {\n  public static int Get() { return 1; }\n}\n"),
                (
                    "Shop.Tests/FeeTests.cs",
                    "public class FeeTests {\n  [Fact]\n  public void Pays() { Fee.Get(); }\n  [Fact]\n  public void Other() {}\n}\n",
                ),
                ("Shop.Tests/Shop.Tests.csproj", "<Project/>"),
            ],
            &["dotnet test Shop.Tests/Shop.Tests.csproj --filter", "FeeTests.Pays"],
        ),
        (
            [
                ("lib/fee.rb", "class Fee\n  def self.get\n    return 1\n  end\nend\n"),
                (
                    "spec/fee_spec.rb",
                    "describe 'fees' do\n  it 'pays' do\n    Fee.get\n  end\n  it 'other' do\n  end\nend\n",
                ),
                ("Gemfile", "gem 'rspec'\n"),
            ],
            &["bundle exec rspec spec/fee_spec.rb:2"],
        ),
    ];
    for (files, expected) in cases {
        let repository = committed(&files);
        edit(&repository, files[0].0, "return 1", "return 2");
        let session = report(&repository, "tests");
        let command = format!(
            "{}\n",
            session["results"][0]["data"]["commands"][0].as_str().unwrap_or_default()
        );
        assert!(expected.iter().all(|it| command.contains(it)), "{}", answer(&session));
        assert!(
            answer(&session).contains(command.trim_end())
                && !command.to_lowercase().contains("other")
        );
    }
}
