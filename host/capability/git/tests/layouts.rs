//! The ways in which ordinary repositories are laid out.

use super::generator::BUSY_FILE;
use super::*;

fn head(git: &Git) -> crate::wit::git::Checkout {
    git.head(&Deadline::distant()).unwrap()
}

fn assert_ordinary_answers(sample: &Sample) {
    let git = sample.open();
    let expected = sample.git(&["log", "--format=%H", "--", BUSY_FILE]);
    assert_eq!(logged_ids(&git, &under(&[BUSY_FILE])), expected);
    assert!(line_origins(&blame(&git, BUSY_FILE).unwrap()).iter().all(|id| expected.contains(id)));
    assert!(git.has_commit(&expected[0][..9]) && git.has_commit(&expected[0]));
    sample.write(BUSY_FILE, "rewritten\n");
    assert_eq!(porcelain(&git), [format!(" M {BUSY_FILE}")]);
    assert_eq!(diff(&git, "HEAD", ":work-tree").unwrap().files[0].added_lines, 1);
}

#[test]
fn a_folder_that_is_no_repository() {
    let error = Git::open(&Sample::uninitialised().root, Secrets::Hidden).err().unwrap();
    assert!(error.message.contains("not in a git repository"), "{error:?}");
}

#[test]
fn no_commits_yet() {
    let sample = Sample::new(&[]);
    sample.write("staged.rs", "one\n");
    sample.git(&["add", "."]);
    let git = sample.open();
    assert_eq!((head(&git).branch.as_deref(), head(&git).commit), (Some("main"), None));
    assert_eq!(logged_ids(&git, &under(&[])), [""; 0]);
    assert_eq!(porcelain(&git), ["A  staged.rs"]);
    assert_eq!(diff(&git, "HEAD", ":work-tree").unwrap().files[0].hunks[0].lines, ["+one"]);
    assert_eq!(line_origins(&blame(&git, "staged.rs").unwrap()), ["uncommitted"]);
    assert_eq!(show(&git, "HEAD").unwrap_err().message, "there are no commits yet");
}

#[test]
fn detached_head_and_packed_refs() {
    let sample = Sample::generated(1, 30, &[]);
    sample.git(&["tag", "v9"]);
    sample.git(&["pack-refs", "--all"]);
    sample.git(&["checkout", "--detach", "HEAD~2"]);
    assert_eq!(head(&sample.open()).branch, None);
    assert!(show(&sample.open(), "v9").is_ok());
    assert_ordinary_answers(&sample);
}

#[test]
fn linked_worktree() {
    let (sample, linked) = (Sample::generated(1, 30, &[]), Sample::uninitialised());
    sample.git(&["worktree", "add", "-b", "side", linked.root.to_str().unwrap(), "HEAD~3"]);
    assert_eq!(head(&linked.open()).branch.as_deref(), Some("side"));
    assert_ordinary_answers(&linked);
}

#[test]
fn sha256_objects() {
    assert_ordinary_answers(&Sample::generated(1, 30, &["--object-format=sha256"]));
}

#[cfg(unix)]
#[test]
fn root_reached_through_a_link() {
    let sample = Sample::generated(1, 10, &[]);
    let link = sample.folder.path().join("link");
    std::os::unix::fs::symlink(&sample.root, &link).unwrap();
    assert_eq!(blame(&open(&link), BUSY_FILE), blame(&sample.open(), BUSY_FILE));
    let absolute = link.join(BUSY_FILE);
    assert_eq!(blame(&open(&link), absolute.to_str().unwrap()), blame(&open(&link), BUSY_FILE));
    let beside = sample.folder.path().join("other.txt");
    assert_eq!(blame(&open(&link), beside.to_str().unwrap()).unwrap_err().code, "denied");
}

#[test]
fn ahead_of_and_behind_the_upstream() {
    let clone = Sample::generated(1, 30, &[]).cloned(&[]);
    clone.git(&["reset", "--hard", "HEAD~4"]);
    clone.commit("Mine", &[("mine.rs", "x\n")]);
    let it = head(&clone.open());
    assert_eq!(it.upstream.as_deref(), Some("origin/main"));
    let expected = clone.git(&["rev-list", "--left-right", "--count", "HEAD...@{upstream}"]);
    assert_eq!([format!("{}\t{}", it.ahead, it.behind)], *expected);
}

#[test]
fn a_merge_with_a_conflict() {
    let sample = Sample::new(&[]);
    sample.commit("Base", &[("a.txt", "base\n")]);
    sample.git(&["branch", "side"]);
    sample.commit("Ours", &[("a.txt", "ours\n")]);
    sample.git(&["checkout", "side"]);
    sample.commit("Theirs", &[("a.txt", "theirs\n")]);
    assert!(!sample.command(&["merge", "main"]).output().unwrap().status.success());
    let git = sample.open();
    assert_eq!(porcelain(&git), sample.git(&["status", "--porcelain"]));
    assert_eq!(head(&git).operation.as_deref(), Some("merge"));
    assert_eq!(diff(&git, "HEAD", ":work-tree").unwrap().files[0].added_lines, 4);
}

fn three_commits() -> (Sample, [String; 3]) {
    let sample = Sample::new(&[]);
    let ids = ["one\n", "one\ntwo\n", "one\ntwo\nthree\n"]
        .map(|text| sample.commit("Grow", &[("src/a.txt", text)]));
    (sample, ids)
}

#[test]
fn shallow_clone() {
    let (sample, [_, second, third]) = three_commits();
    let clone = sample.cloned(&["--depth=2"]);
    let git = clone.open();
    let found = log(&git, &under(&[]));
    let stop = found.stop.unwrap();
    assert_eq!(
        (found.commits.len(), &*stop.reason, stop.at.unwrap().id),
        (2, "shallow", second.clone())
    );
    assert_eq!(line_origins(&blame(&git, "src/a.txt").unwrap()), ["unknown", "unknown", &third]);
    assert_eq!(show(&git, &second).unwrap().files, []);
    assert_eq!(search(&git, "one", &["oldest-first"]).changes[0].commit.traits, ["boundary"]);
}

#[test]
fn blobless_and_treeless_clones() {
    let (sample, _) = three_commits();
    for filter in ["--filter=blob:none", "--filter=tree:0"] {
        let clone = sample.cloned(&[filter]);
        let git = clone.open();
        assert_eq!(log(&git, &under(&[])).commits.len(), 3);
        let blamed = blame(&git, "src/a.txt").unwrap();
        assert_eq!(line_origins(&blamed), ["unknown"; 3]);
        assert_eq!(blamed.stop.unwrap().reason, "missing-objects");
        assert_eq!(search(&git, "one", &[]).stop.unwrap().reason, "missing-objects");
        let shown = show(&git, "HEAD").unwrap();
        assert!(shown.stop.is_some() || shown.files[0].withheld.as_deref() == Some("missing"));
    }
}

#[test]
fn reftable_is_named() {
    let sample = Sample::uninitialised();
    if !sample.command(&["init", "--ref-format=reftable"]).output().unwrap().status.success() {
        return eprintln!("skipped: this git cannot make a reftable repository");
    }
    assert!(Git::open(&sample.root, Secrets::Hidden).err().unwrap().message.contains("reftable"));
}

#[test]
fn a_sparse_checkout_with_either_kind_of_index() {
    for kind in ["--no-sparse-index", "--sparse-index"] {
        let sample = Sample::generated(1, 10, &[]);
        sample.git(&["sparse-checkout", "set", kind, "src"]);
        assert_eq!(porcelain(&sample.open()), [""; 0]);
        assert_eq!(
            logged_ids(&sample.open(), &under(&["lib"])),
            sample.git(&["log", "--format=%H", "--", "lib"])
        );
        assert_ordinary_answers(&sample);
        sample.git(&["reset", "--soft", "HEAD~4"]);
        sample.write("src/new.rs", "");
        assert_eq!(porcelain(&sample.open()), sample.git(&["status", "--porcelain"]));
    }
}

#[test]
fn a_blobless_clone_says_where_it_cannot_follow_a_rename() {
    let (sample, text) = (Sample::new(&[]), "one\ntwo\nthree\nfour\n");
    sample.commit("Add", &[("a.txt", text)]);
    sample.git(&["mv", "a.txt", "b.txt"]);
    let edited = sample.commit("Rename and edit", &[("b.txt", &format!("{text}five\n"))]);
    sample.git(&["mv", "b.txt", "c.txt"]);
    let moved = sample.commit("Rename alone", &[]);
    let clone = sample.cloned(&["--filter=blob:none"]);
    let found =
        log(&clone.open(), &Selection { options: strings(&["follow"]), ..under(&["c.txt"]) });
    assert_eq!(Vec::from_iter(found.commits.iter().map(|it| &it.id)), [&moved, &edited]);
    assert_eq!(found.stop.unwrap().reason, "missing-objects");
    assert_eq!(line_origins(&blame(&clone.open(), "c.txt").unwrap()), ["unknown"; 5]);
}

#[test]
fn a_change_in_a_legacy_encoding_is_a_change() {
    let sample = Sample::new(&[]);
    sample.write("latin.c", b"caf\xe9\n");
    sample.write("sign.txt", b"\x93\xfa\n");
    sample.commit("Add", &[(".gitattributes", "*.txt working-tree-encoding=Shift_JIS\n")]);
    sample.write("latin.c", b"caf\xe8\n");
    sample.write("sign.txt", b"\x96\x7b\n");
    let files = diff(&sample.open(), "HEAD", ":work-tree").unwrap().files;
    assert_eq!(files[0].path, "latin.c");
    assert_eq!(files[1].hunks[0].lines, ["-日", "+本"]);
}

#[test]
fn a_name_in_the_other_unicode_form() {
    let sample = Sample::new(&[]);
    let id = sample.commit("Add", &[("re\u{301}sume\u{301}.py", "one\n")]);
    assert_eq!(line_origins(&blame(&sample.open(), "résumé.py").unwrap()), [&*id]);
    sample.git(&["rm", "-r", "."]);
    assert_eq!(logged_ids(&sample.open(), &under(&["résumé.py"])), [id]);
}

#[test]
fn paths_are_literal() {
    let sample = Sample::new(&[]);
    let paths = ["app/(shop)/[id]/page.tsx", "app/(shop)/i/page.tsx", "src/模块/größe.py"];
    let ids = paths.map(|path| sample.commit(path, &[(path, path)]));
    for (path, id) in paths.into_iter().zip(ids) {
        assert_eq!(logged_ids(&sample.open(), &under(&[path])), [id]);
        sample.write(path, "changed");
    }
    let comparison = Comparison {
        old: ":index".into(),
        new: ":work-tree".into(),
        paths: strings(&paths[..1]),
        options: vec![],
    };
    let changed = sample.open().diff(&comparison, 0, 9, &Deadline::distant()).unwrap().files;
    assert_eq!(changed.iter().map(|file| &file.path).collect::<Vec<_>>(), [paths[0]]);
}

#[test]
fn encodings_line_ends_and_mailmap() {
    let sample = Sample::new(&[]);
    sample.write(
        "wide.txt",
        "\u{feff}größe\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let files = [
        (".gitattributes", "*.bat text\n"),
        ("run.bat", "one\r\ntwo\r\n"),
        (".mailmap", "Tessa <tess@example.com>\n"),
    ];
    let id = sample.commit("Add", &files);
    let git = sample.open();
    assert_eq!(search(&git, "größe", &[]).changes[0].files[0].text, "größe");
    assert_eq!(line_origins(&blame(&git, "run.bat").unwrap()), [&*id, &*id]);
    assert_eq!(log(&git, &under(&[])).commits[0].author.name, "Tessa");
}
