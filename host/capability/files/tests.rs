//! The file set, against git's own, and what is said of the files that are left out.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::capability::git::tests::Sample;

fn tree_at(root: &Path) -> Tree {
    let root = root.canonicalize().unwrap();
    Tree::new(Location {
        root,
        here: PathBuf::new(),
        secrets: Secrets::Hidden,
        threads: 3,
        index: None,
    })
}

fn listed(tree: &Tree) -> Vec<String> {
    tree.files(&Deadline::distant()).unwrap().iter().map(RepoPath::to_string).collect()
}

fn text_of(tree: &Tree, path: &str) -> String {
    tree.load(&tree.resolve(path, &Deadline::distant()).unwrap()).unwrap()
}

/// Every warning that an answer which found nothing would get.
fn all_warnings(tree: &Tree) -> Vec<String> {
    let (used, starred) = Default::default();
    let answer = Answer { is_found: false, asks_beyond_ascii: true, used, starred };
    [tree.warnings(), tree.caveats(&answer)].concat()
}

const FOLDERS: &[&str] = &["", "a/", "A/", "a/b/", "b/", "b/a/", "x.js/", "a b/"];
const NAMES: &[&str] = &["f", "F", "y.js", "Y.JS", "y.map", "y.{js,map}", "#f", "!f", "[f]", "é"];

fn ignore_file() -> impl Strategy<Value = String> {
    let parts = r"a|A|b|f|F|é|*|**|?|*.js|*.{js,map}|y.*|[a-f]|[!a]|[[:upper:]]|\#f|#f|\!f|\[f]|a b|a\ b|[f|f  |f\";
    let parts = prop::collection::vec(prop::sample::select(Vec::from_iter(parts.split('|'))), 1..3);
    let line = ("(!|/|!/)?", parts, "/?\r?\n")
        .prop_map(|(start, parts, end)| format!("{start}{}{end}", parts.join("/")));
    ("\u{feff}?", prop::collection::vec(line, 0..4))
        .prop_map(|(mark, lines)| mark + &lines.concat())
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    #[cfg(target_os = "linux")]
    fn the_file_set_is_that_of_git_ls_files(
        rules in prop::array::uniform5(ignore_file()),
        tracked in prop::collection::vec((prop::sample::select(FOLDERS), prop::sample::select(NAMES)), 0..4),
        ignores_case: bool,
    ) {
        let sample = Sample::new(&[]);
        for (folder, name) in FOLDERS.iter().flat_map(|folder| NAMES.iter().map(move |name| (folder, name))) {
            sample.write(&format!("{folder}{name}"), "");
        }
        let places = [".gitignore", "a/.gitignore", "a/b/.gitignore", ".git/info/exclude", ".git/mine"];
        places.iter().zip(&rules).for_each(|(path, text)| sample.write(path, text));
        for (folder, name) in &tracked {
            sample.git(&["add", "--force", "--", &format!("{folder}{name}")]);
        }
        sample.write(".git/more", format!("[core]\nexcludesFile = .git/mine\nignoreCase = {ignores_case}\n"));
        sample.git(&["config", "include.path", "more"]);

        let mut expected = sample.git(&["ls-files", "--cached", "--others", "--exclude-standard"]);
        expected.sort();
        let mut found = listed(&tree_at(&sample.root));
        if ignores_case {
            // Git takes an untracked file for a tracked one whose name differs in case alone.
            let tracked: Vec<_> = tracked.iter().map(|(folder, name)| format!("{folder}{name}")).collect();
            found.retain(|path| tracked.contains(path) || !tracked.iter().any(|it| it.eq_ignore_ascii_case(path)));
        }
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn rules_above_the_root_and_in_ignore_files_count() {
    let sample = Sample::new(&[]);
    sample.write(".gitignore", "/sub/built\n*.log\n");
    sample.write(".ignore", "*.snap\n!kept.log\n");
    for name in ["built", "a.log", "kept.log", "a.snap", "a.rs"] {
        sample.write(&format!("sub/{name}"), "");
    }
    assert_eq!(listed(&tree_at(&sample.root.join("sub"))), ["a.rs", "kept.log"]);

    let (_folder, tree) =
        tree_of(&[(".gitignore", "a\n"), (".ignore", "b\n"), ("a", ""), ("b", "")]);
    assert_eq!(listed(&tree), [".gitignore", ".ignore", "a"], "outside a repository");
}

#[test]
fn a_submodule_is_searched_by_its_own_rules_even_in_an_ignored_folder() {
    let (inner, outer) = (Sample::new(&[]), Sample::new(&[]));
    inner.commit("Inner", &[("lib.log", ""), (".gitignore", "*.tmp\n")]);
    outer.git(&["submodule", "add", inner.root.to_str().unwrap(), "vendor/lib"]);
    outer.commit("Outer", &[(".gitignore", "vendor/\n*.log\n")]);
    for path in ["vendor/other.rs", "vendor/lib/new.log", "vendor/lib/a.tmp"] {
        outer.write(path, "");
    }
    assert_eq!(
        listed(&tree_at(&outer.root))[2..],
        ["vendor/lib/.gitignore", "vendor/lib/lib.log", "vendor/lib/new.log"]
    );
    outer.git(&["submodule", "deinit", "--force", "--all"]);
    let tree = tree_at(&outer.root);
    assert_eq!(listed(&tree), [".gitignore", ".gitmodules"]);
    assert_eq!(
        all_warnings(&tree),
        ["not searched, being submodules that are not checked out: vendor/lib"]
    );
}

#[test]
fn a_damaged_index_is_named_and_the_walk_goes_on() {
    let sample = Sample::new(&[]);
    sample.commit("Add", &[("a.txt", ""), ("sub/b.txt", "")]);
    let sound = std::fs::read(sample.root.join(".git/index")).unwrap();
    let mut damaged = vec![b"broken\n".to_vec(), vec![0; sound.len()]];
    damaged.extend((0..150).step_by(7).map(|length| sound[..length].to_vec()));
    damaged.push([&sound[..8], &[0xFF; 4], &sound[12..]].concat());
    for index in damaged {
        sample.write(".git/index", &index);
        let tree = tree_at(&sample.root);
        assert_eq!(listed(&tree), ["a.txt", "sub/b.txt"]);
        let warnings = tree.warnings().concat();
        assert!(warnings.starts_with("cannot read git's index .git/index"), "{index:?}");
    }
}

#[test]
fn files_are_read_in_their_declared_encodings() {
    let sample = Sample::new(&[]);
    let declared = "*.c working-tree-encoding=ISO-8859-1\n*.txt working-tree-encoding=Shift_JIS\n\
        *.rc working-tree-encoding=UTF-16LE\n*.odd working-tree-encoding=runes\n";
    sample.write(".gitattributes", declared);
    sample.write("new/.gitattributes", "*.c -working-tree-encoding\n");
    let files: [(&str, &[u8], &str); 8] = [
        ("old/menu.c", b"caf\xe9\r\n", "café\r\n"),
        ("new/menu.c", "café\n".as_bytes(), "café\n"),
        ("sign.txt", b"\x93\xfa\x96\x7b\n", "日本\n"),
        ("app.rc", b"a\0\xe9\0\n\0", "aé\n"),
        ("wide.py", b"\xff\xfe\0\0a\0\0\0\n\0\0\0", "a\n"),
        ("classic.py", b"a\r\rb\r", "a\n\nb\n"),
        ("bad.txt", b"a\xff\n", "a\u{fffd}\n"),
        ("a.odd", b"a\n", "a\n"),
    ];
    files.iter().for_each(|(path, bytes, _)| sample.write(path, bytes));
    let tree = tree_at(&sample.root);
    files.iter().for_each(|(path, _, text)| assert_eq!(text_of(&tree, path), *text, "{path}"));
    assert_eq!(
        tree.warnings(),
        [
            "a.odd is read as UTF-8: its working-tree-encoding, `runes`, is not known",
            "bad.txt is read as UTF-8: it is not valid SHIFT-JIS, its working-tree-encoding"
        ]
    );
}

#[test]
fn a_key_is_masked_wherever_a_large_file_is_cut() {
    let key = crate::capability::secrets::tests::key_lines("PRIVATE KEY");
    for lines in (13_300..13_320).step_by(2) {
        let text = "an ordinary line ..\n".repeat(lines) + &key.join("\n") + &"\nend".repeat(99);
        let (_folder, tree) = tree_of(&[("dump.sql", &text)]);
        assert!(key[1..4].iter().all(|line| !text_of(&tree, "dump.sql").contains(line)));
    }
}

#[test]
fn a_name_is_found_in_either_unicode_form() {
    let (composed, decomposed) = ("café/résumé.py", "cafe\u{301}/re\u{301}sume\u{301}.py");
    for (stored, asked) in [(composed, decomposed), (decomposed, composed)] {
        let (_folder, tree) = tree_of(&[(stored, "text"), ("other.py", "")]);
        assert_eq!(text_of(&tree, asked), "text");
        let (folder, name) = asked.split_once('/').unwrap();
        let scope =
            crate::wit::types::Scope { paths: vec![folder.into()], globs: vec![name.into()] };
        let listing = tree.list(&scope, &[name.into()], 9, &Deadline::distant()).unwrap();
        assert_eq!(listing.paths, [stored]);
    }
}

#[test]
fn a_notebook_of_any_size_is_read_as_its_code() {
    let outputs = "\"a line of output\",\n".repeat(20_000);
    let cell = format!(
        "{{\"cell_type\": \"code\", \"source\": [\n\"x = 1\"], \"outputs\": [{outputs} \"\"]}}"
    );
    let (_folder, tree) = tree_of(&[("a.ipynb", &format!("{{\"cells\": [{cell}]}}"))]);
    let text = text_of(&tree, "a.ipynb");
    assert!(text.lines().nth(1) == Some("x = 1") && !text.contains("output"), "{text:.200}");
}
