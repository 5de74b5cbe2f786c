//! What holds whatever the language: limits, deadlines, line numbers and odd input.

use std::time::Duration;

use super::{everything, full_outline, outline, shown::shown};
use crate::capability::syntax::Languages;
use crate::capability::{Cancel, Deadline};
use crate::wit::syntax::Request;

#[test]
fn unsupported_and_huge_files_have_only_a_line_count() {
    let is_supported = |path| Languages::default().of_file(path, "").is_some();
    assert!(is_supported("src/模块/größe.py") && is_supported("Rakefile"));
    assert!(!is_supported("notes.md") && !is_supported("a.py/README"));
    for (path, text, lines) in
        [("a.zig", "fn a()\n".to_owned(), 1), ("a.py", "a = 1\n".repeat(400_000), 400_000)]
    {
        let found = full_outline(path, &text);
        assert_eq!(
            (found.language, found.total_lines, found.definitions),
            (None, lines, Vec::new())
        );
    }
}

#[test]
fn parsing_stops_at_the_deadline() {
    let deadline = Deadline::after(Duration::from_millis(5), Cancel::default());
    let found = outline("a.py", &"a = f(1)\n".repeat(200_000), &everything(), 10, &deadline);
    assert_eq!((found.language, found.definitions), (None, Vec::new()));
}

#[test]
fn a_limit_cuts_each_list_and_leaves_no_position_dangling() {
    let found = outline(
        "a.py",
        "def a(): pass\ndef b(): c(); d()\n",
        &everything(),
        1,
        &Deadline::distant(),
    );
    assert!(found.truncated);
    assert_eq!((found.definitions.len(), found.references.len()), (1, 1));
    assert_eq!(found.references[0].enclosing, None);
}

#[test]
fn names_select_references_before_the_limit_counts_them() {
    let request = Request { names: vec!["c".to_owned()], ..everything() };
    let found = outline("a.py", "a()\nb()\nc()\n", &request, 1, &Deadline::distant());
    assert_eq!((found.references[0].line, found.truncated), (3, false));
}

#[test]
fn only_line_feeds_count_as_lines() {
    let text = "# a\u{c}b\u{2028}\r\ndef größe():\r\n    登录()\r\n";
    assert_eq!(
        shown(&full_outline("a.py", text)),
        "2-3 function größe [exported]\n3 in größe: 登录()"
    );
}

#[test]
fn long_and_deep_expressions_are_walked() {
    for term in [" + x", ".x()"] {
        let terms = term.repeat(5000);
        for (path, text) in [
            ("a.py", format!("a = x{terms}\ndef last(): pass")),
            ("a.ts", format!("const a = x{terms};\nfunction last() {{}}")),
            ("a.rs", format!("const A: u8 = x{terms};\nfn last() {{}}")),
            ("a.go", format!("package a\nvar a = x{terms}\nfunc last() {{}}")),
            ("a.cc", format!("int a = x{terms};\nvoid last() {{}}")),
            ("a.rb", format!("A = x{terms}\ndef last; end")),
        ] {
            let found = full_outline(path, &text);
            assert_eq!(found.definitions[1].name, "last", "{path}");
            assert_eq!(
                found.references.iter().filter(|used| used.name == "x").count(),
                5001,
                "{path}"
            );
            assert!(
                found
                    .references
                    .iter()
                    .flat_map(|used| &used.receiver)
                    .all(|receiver| receiver.len() < 90)
            );
        }
    }
}

#[test]
fn a_file_cut_off_anywhere_gives_places_inside_it() {
    let text = "#if A\n#define é(x) \"é\\\n#else\nm! { fn é() { \"{é}\" } }\nclass API A : b { int __x é(é) /* é */ 'é' };";
    for path in
        ["a.rs", "a.py", "a.js", "a.tsx", "a.go", "a.c", "a.cc", "A.java", "A.cs", "a.rb", "a.php"]
    {
        for (end, _) in text.char_indices() {
            let found = full_outline(path, &text[..end]);
            assert!(found.language.is_some(), "{path}");
            assert!(
                found.definitions.iter().all(|defined| defined.span.end_line <= found.total_lines),
                "{path}"
            );
        }
    }
}
