//! The calls that look at a whole repository.

use std::sync::Arc;

use crate::capability::Deadline;
use crate::capability::files::tree_of;
use crate::capability::syntax::{Languages, NodeImports, Sought, Syntax, packages};
use crate::wit::types::Scope;

const FILES: &[(&str, &str)] = &[
    ("a.py", "def load(): pass\n"),
    ("b.py", "from a import load\nload(os.environ['HOME'])\n"),
    ("c.py", "# load()\nreload(os.environ['USER'])\n"),
    ("d.txt", "load = 'a.load'\n"),
    ("tool", "#!/usr/bin/env python3\nload()\n"),
];

fn with_syntax(check: impl FnOnce(Syntax<'_>, Scope)) {
    let ((_folder, tree), deadline) = (tree_of(FILES), Deadline::distant());
    let everywhere = Scope { paths: Vec::new(), globs: Vec::new() };
    check(
        Syntax { tree: &tree, languages: &Languages::default(), deadline: &deadline },
        everywhere,
    );
}

#[test]
fn a_lookup_gives_the_files_that_answer_and_those_left_to_read() {
    with_syntax(|syntax, scope| {
        let found = |sought, limit| {
            let page = syntax.look_up(sought, &["load".to_owned()], &scope, limit).unwrap();
            let files: Vec<_> = page.files.into_iter().map(|file| file.outline.path).collect();
            format!("{} | {}", files.join(" "), page.remaining.join(" "))
        };
        assert_eq!(found(Sought::Definitions, 9), "a.py | ");
        assert_eq!(found(Sought::Importers, 9), "b.py | ");
        assert_eq!(found(Sought::References, 9), "b.py tool | ");
        assert_eq!(found(Sought::References, 2), "b.py | c.py tool");
    });
}

#[test]
fn a_structural_query_gives_captures_and_says_what_its_limit_left() {
    with_syntax(|syntax, scope| {
        let pattern = r#"((subscript value: (_) @table subscript: (string (string_content) @key)) (#eq? @table "os.environ"))"#;
        let found = syntax.query("python", pattern, &["environ".to_owned()], &scope, 9).unwrap();
        let keys: Vec<_> = found
            .matches
            .iter()
            .map(|it| (&*it.path, &*it.captures[1].text, it.captures[1].span.start_line))
            .collect();
        assert_eq!(keys, [("b.py", "HOME", 2), ("c.py", "USER", 2)]);
        assert_eq!(
            syntax.query("python", pattern, &[], &scope, 1).unwrap().remaining,
            ["c.py", "tool"]
        );

        let fault = |language, pattern| {
            syntax.query(language, pattern, &[], &scope, 1).unwrap_err().message
        };
        assert!(fault("python", "(subscrip)").contains("subscrip"));
        assert_eq!(fault("cobol", "(a)"), "no language is named `cobol`");
    });
}

#[test]
fn mentions_take_in_any_text_but_comments() {
    with_syntax(|syntax, scope| {
        let found = syntax.mentions(&["load".to_owned()], &scope, 9).unwrap();
        let counts: Vec<_> = found.iter().map(|file| (&*file.path, file.mentions.len())).collect();
        assert_eq!(counts, [("a.py", 1), ("b.py", 2), ("d.txt", 2), ("tool", 1)]);
        assert_eq!(
            found[2].mentions.iter().map(|it| it.ends_string).collect::<Vec<_>>(),
            [false, true]
        );
    });
}

#[test]
fn node_imports_follow_manifests_and_stay_in_the_repository() {
    let (_folder, tree) = tree_of(&[
        (
            "base.json",
            "{ // shared\n\"extends\": \"@tsconfig/node22\", \"compilerOptions\": {\"paths\": {\"~/*\": [\"./lib/*\"]}}}",
        ),
        ("web/tsconfig.json", r#"{"extends": "../base.json"}"#),
        ("web/package.json", r##"{"name": "web", "imports": {"#db": "./db.js"}}"##),
        ("web/db.ts", ""),
        ("web/page.ts", ""),
        ("lib/dates.ts", ""),
        ("ui/package.json", r#"{"name": "@a/ui", "exports": {"./button": "./parts/button.tsx"}}"#),
        ("ui/parts/button.tsx", ""),
        ("fixtures/package.json", r#"{"name": "react", "main": "fake.js"}"#),
        ("fixtures/fake.js", ""),
    ]);
    let imports = NodeImports::new(&Arc::new(tree), &Deadline::distant()).unwrap();
    for (module, expected) in [
        ("~/dates", Some("lib/dates.ts")),
        ("#db", Some("web/db.ts")),
        ("./db.js", Some("web/db.ts")),
        ("@a/ui/button", Some("ui/parts/button.tsx")),
        ("@a/ui/parts/button", None),
        ("react", None),
        ("../../../outside", None),
    ] {
        assert_eq!(imports.resolve("web/page.ts", module).as_deref(), expected, "{module}");
    }
}

#[test]
fn a_crate_goes_by_its_librarys_name() {
    let manifest = "[package]\nname = 'a-cli'\n[lib]\nname = 'a'\npath = 'a.rs'\n[dependencies]\nold-b = { package = 'b' }";
    let (_folder, tree) = tree_of(&[("a/Cargo.toml", manifest), ("broken/Cargo.toml", "[")]);
    let found = packages(&tree, &Deadline::distant()).unwrap();
    assert_eq!((found.len(), &*found[0].name, &*found[0].roots[0]), (1, "a", "a/a.rs"));
    assert_eq!(found[0].dependencies, [("old_b".to_owned(), "b".to_owned())]);
}
