//! `sleuth show`: which definition it picks, and where that starts and ends.

use serde_json::{Value, json};

use crate::environment::{Environment, Run, places};
use crate::mcp::client::{Client, text};
use crate::plugins::fixture::Fixture;

const CART: &str = "\
import os

class Base:
    def empty(self):
        pass

class Cart(Base):
    # Rounds once, at the end.
    @cached(
        seconds=5,
    )
    def total(self):
        return 1

def total():
    return 2
";

fn shown(environment: &Environment, name: &str) -> Value {
    environment.run(&["--json", "show", name]).json()
}

fn lines(session: &Value) -> String {
    let result = &session["results"][0];
    format!("{}-{}", places(session).first().map_or("none", |it| it), result["end_line"])
}

#[test]
fn a_definition_is_named_in_any_usual_way() {
    let environment = Environment::with(&[
        ("shop/cart.py", CART),
        ("tests/test_cart.py", "def total():\n    return 3\n"),
        ("web.go", "package gin\n\nfunc Logger() {}\n"),
    ]);
    for name in [
        "Cart.total",
        "`Cart#total()`",
        "shop.cart.Cart::total",
        "shop/cart.py:13",
        "shop/cart.py:8",
        "cart.py:12:5",
        "shop/cart.py#L12-L13",
        "shop/cart.py#Cart.total",
        "cart.py::Cart::total",
    ] {
        assert_eq!(lines(&shown(&environment, name)), "shop/cart.py:8-13", "{name}");
    }
    for (name, expected) in [
        ("Cart.empty", "shop/cart.py:4-5"),
        ("tests/test_cart.py#total", "tests/test_cart.py:1-2"),
        ("gin.Logger", "web.go:3-3"),
        ("shop/cart.py:1", "shop/cart.py:1-11"),
    ] {
        assert_eq!(lines(&shown(&environment, name)), expected, "{name}");
    }
    let expected = "\
shop/cart.py:15  function total, 2 lines

  15 │ def total():
  16 │     return 2

2 other definitions of that name:
shop/cart.py:12  method Cart.total
tests/test_cart.py:1  function total
";
    assert_eq!(environment.run(&["show", "total"]).stdout, expected);
}

/// In each file, the definition is all that follows the last `~`.
#[test]
fn the_comment_and_decorators_come_with_it_and_nothing_else_does() {
    let environment = Environment::new();
    for (path, source) in [
        ("a.rs", "//! The crate.\n~/// Why.\n#[cfg(all(\n    unix,\n))]\nfn it() {}"),
        ("b.rs", "// Apart.\n\n~fn it() {}"),
        ("a.py", "#!/bin/python\n~@a\n@b(\n\n    1)\ndef it():\n    pass"),
        ("b.py", "def other():\n    pass\n    # Its end.\n~def it():\n    pass"),
        ("c.py", "print(\n    1,\n)\n~def it():\n    pass"),
        (
            "A.java",
            "class A {\n  @Inject B b;\n~  /**\n   * Why.\n   */\n  @Test\n  void it() {}^\n}",
        ),
        ("A.cs", "class A {\n#region All\n~  /// Why.\n  [Fact]\n  void it() {}^\n#endregion\n}"),
        (
            "a.c",
            "#include <a.h> /* For b. */\n~/* Reads\n   src/*.c */\nstatic int\nit(void) { return 0; }",
        ),
        ("a.cpp", "~// Why.\ntemplate <class T>\n[[nodiscard]]\nint it(T a) { return 0; }"),
        ("a.ts", "~/** Why. */\n@Component({\n  a: 1,\n})\nexport class it {}"),
        ("a.go", "package a\n~// Why.\n//go:noinline\nfunc it() {}"),
        ("a.rb", "@count = 1\n~# Why.\nsig { void }\ndef it\nend"),
        ("a.php", "<?php\n~/** Why. */\n#[Pure]\nfunction it() {}"),
        ("a.kt", "~/** Why. */\n@JvmStatic\nfun it() {\n  a()\n}"),
        ("a.lua", "~--[[ Why,\nat length. ]]\nfunction it()\n  a()\nend"),
        (
            "a.ex",
            "defmodule A do\n  @limit 1\n~  @doc \"\"\"\n  Why.\n  \"\"\"\n  def it(0), do: 0\n\n  def it(n) do\n    n\n  end^\nend",
        ),
    ] {
        let expected = source.rsplit('~').next().unwrap().split('^').next().unwrap();
        for line_end in ["\n", "\r\n"] {
            environment.write(path, source.replace(['~', '^'], "").replace('\n', line_end));
            let session = shown(&environment, &format!("{path}#it"));
            assert_eq!(session["results"][0]["snippet"], expected, "{path}");
        }
    }
}

#[test]
fn the_body_comes_before_the_declaration_that_has_its_comment() {
    let environment = Environment::with(&[
        ("a.h", "/* Zero on success. */\nint open_it(void);\n"),
        ("z/b.c", "int open_it(void)\n{\n    return 0;\n}\n"),
    ]);
    let session = shown(&environment, "open_it");
    assert_eq!(places(&session), ["z/b.c:1", "a.h:1"]);
    assert!(session["answer"].as_str().unwrap().contains("1 │ /* Zero on success. */"));
}

#[test]
fn a_member_is_found_among_more_namesakes_than_are_parsed() {
    let environment = Environment::new();
    for number in 0..60 {
        let source = format!("class Kind{number}:\n    def save(self):\n        pass\n");
        environment.write(format!("m{number}.py"), source);
    }
    assert_eq!(places(&shown(&environment, "Kind59.save")), ["m59.py:2"]);
    assert!(shown(&environment, "save")["confidence"].as_f64().unwrap() < 0.1);
}

#[test]
fn what_names_nothing_says_why() {
    let environment = Environment::with(&[("cart.py", CART), (".env", "A=1\n")]);
    for (name, status, cause) in [
        ("totel", 1, "The nearest name is `total`"),
        ("Shelf.empty", 1, "The nearest name is `Base.empty`"),
        ("os.total", 1, "no definition of `os.total`"),
        ("cart.py#nothing", 1, "cart.py does not define `nothing`"),
        ("cart.py", 1, "is a file"),
        ("gone.py:3", 1, "no file gone.py"),
        ("the last commit", 1, "is not a name"),
        ("", 1, "is not a name"),
        ("cart.py:99", 2, "ends at line 16"),
        ("cart.py:0", 2, "count from 1"),
        (".env:1", 2, "secret"),
    ] {
        let run = environment.run(&["show", name]);
        let printed = format!("{}{}", run.stdout, run.stderr);
        assert!(run.status == status && printed.contains(cause), "{name}: {run:?}");
    }
    let session = environment.run(&["--json", "-v", "show", "the last commit"]).json();
    assert_eq!(session["steps"][1]["input"]["reports"][0]["status"], "not_applicable");
}

#[test]
fn a_very_long_definition_says_where_it_goes_on() {
    let source = format!("def long():\n{}", "    step()\n".repeat(2499));
    let session = shown(&Environment::with(&[("a.py", &source)]), "long");
    assert_eq!(lines(&session), "a.py:1-2500");
    assert!(session["warnings"][0].as_str().unwrap().ends_with("the rest is a.py:2001-2500"));
}

#[test]
fn it_is_an_mcp_tool_too() {
    let environment = Environment::with(&[("cart.py", CART)]);
    let mut client = Client::start(&mut environment.sleuth(&["mcp"]));
    let result = client.call("show", json!({ "name": "Cart.total" }));
    assert!(text(&result).contains("# Rounds once") && text(&result).contains("return 1"));
}

#[test]
fn a_users_own_plugin_keeps_the_name_and_the_command_still_works() {
    let environment = Environment::with(&[("cart.py", CART)]);
    let file = environment.home().join("show.wasm");
    std::fs::write(&file, Fixture::tool().with("name", "show").component()).unwrap();
    let loaded = Run::of(environment.sleuth(&["tool", "show", "--plugin"]).arg(&file), b"");
    assert!(loaded.stdout.contains("The plugin ran."), "{loaded:?}");

    assert_eq!(environment.run(&["plugin", "install", file.to_str().unwrap()]).status, 0);
    assert!(environment.run(&["tool", "show"]).stdout.contains("The plugin ran."));
    assert_eq!(lines(&shown(&environment, "Cart.total")), "cart.py:8-13");
}
