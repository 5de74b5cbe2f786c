//! What a plugin must not get from history, and the limits on what it can ask.

use std::cell::Cell;
use std::time::Duration;

use super::generator::BUSY_FILE;
use super::*;
use crate::capability::Cancel;
use crate::capability::git::reader::Reader;
use crate::capability::git::walk::Walk;
use crate::capability::secrets::tests::{key_lines, random, token};

const KEY: &str = "-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2\n";

#[test]
fn secrets_stay_hidden() {
    let sample = Sample::new(&[]);
    sample.commit("Add", &[(".env", "A=hunter2\n"), ("deploy", KEY), (".env.example", "A=\n")]);
    sample.write(".env", "A=hunter2\nB=hunter2\n");
    let git = sample.open();
    for changes in [show(&git, "HEAD").unwrap(), diff(&git, "HEAD", ":work-tree").unwrap()] {
        for file in changes.files.iter().filter(|file| file.path != ".env.example") {
            assert_eq!(
                (file.withheld.as_deref(), file.added_lines, file.hunks.len()),
                (Some("secret"), 0, 0)
            );
        }
        assert!(changes.files.iter().any(|file| file.path == ".env"));
    }
    assert_eq!(search(&git, "hunter2", &[]).changes, []);
    assert_eq!(search(&git, "A=", &[]).changes[0].files.len(), 1);
    for path in [".env", "deploy"] {
        assert_eq!(blame(&git, path).unwrap_err().code, "denied");
    }
    let opted_in = Git::open(&sample.root, Secrets::Shown).unwrap();
    assert_eq!(search(&opted_in, "hunter2", &[]).changes[0].files.len(), 2);
}

#[test]
fn secret_values_are_masked_in_diffs_messages_and_searches() {
    let (sample, token, mut key) = (Sample::new(&[]), token(), key_lines("PRIVATE KEY"));
    key.splice(1..1, (50..60).map(random));
    let values = |key: &[String], password: &str| {
        format!("hub: {token}\ndb: a://app:{password}@host\ntls: |\n  {}\n", key.join("\n  "))
    };
    sample
        .commit(&format!("Use {token}\n\nIt is {token}."), &[("a.yml", &values(&key, "hunter2"))]);
    // The second change is too far from the key's header for a hunk to hold both.
    key[9] = random(70);
    let changed = sample.commit("Rotate", &[("a.yml", &values(&key, "hunter3"))]);
    sample.write("a.yml", values(&key, "hunter4"));
    let git = sample.open();
    let shown = show(&git, "HEAD").unwrap();
    assert_eq!(
        shown.files[0].hunks[0].lines[1..3],
        ["-db: a://app:*******@host", "+db: a://app:*******@host"]
    );
    assert_eq!(line_origins(&blame(&git, "a.yml").unwrap())[1], "uncommitted");
    assert_eq!(line_origins(&blame(&git, "a.yml").unwrap())[12], changed);
    let uncommitted = diff(&git, "HEAD", ":work-tree");
    let all =
        format!("{:?}", (shown, uncommitted, log(&git, &under(&[])), search(&git, "hub", &[])));
    assert!(all.contains("Use ghp_***") && all.contains("hub: ghp_***"), "{all}");
    assert!(!all.contains("hunter") && !all.contains(&random(8)), "{all}");
    for guess in ["hunter", &token[..6], &random(8)] {
        assert_eq!(search(&git, guess, &["ignore-case"]).changes, []);
        assert_eq!(log(&git, &Selection { message: Some(guess.into()), ..under(&[]) }).commits, []);
    }
}

#[test]
fn a_rename_does_not_reveal_a_secret() {
    let sample = Sample::new(&[]);
    let shared = "HOST=localhost\nPORT=8080\nMODE=development\n";
    sample.commit("Add", &[(".env", &format!("{shared}KEY=hunter2\n"))]);
    sample.git(&["mv", ".env", ".env.example"]);
    let renamed = sample.commit("Keep only a template", &[(".env.example", shared)]);
    let git = sample.open();
    assert!(!format!("{:?}", show(&git, "HEAD").unwrap()).contains("hunter2"));
    assert_eq!(line_origins(&blame(&git, ".env.example").unwrap()), [&*renamed; 3]);
}

#[test]
fn a_sub_folder_reveals_nothing_beside_it() {
    let sample = Sample::new(&[]);
    let inside =
        sample.commit("Both", &[("open/a.rs", "shared\n"), ("private/b.rs", "shared\nprivate\n")]);
    sample.commit("private work", &[("private/b.rs", "private again\n")]);
    for path in ["open/a.rs", "open/new.rs", "private/b.rs", "private/new.rs"] {
        sample.write(path, "shared\nedited\n");
    }
    let git = open(&sample.root.join("open"));
    assert_eq!(logged_ids(&git, &under(&[])), [&*inside]);
    assert_eq!(porcelain(&git), [" M a.rs", "?? new.rs"]);
    assert_eq!(show(&git, "HEAD").unwrap_err().code, "denied");
    assert_eq!(blame(&git, "../private/b.rs").unwrap_err().code, "denied");
    assert_eq!(show(&git, "HEAD:private/b.rs").unwrap_err().code, "invalid");
    let answers = format!(
        "{:?}",
        (
            show(&git, &inside).unwrap(),
            diff(&git, &inside, ":work-tree").unwrap(),
            search(&git, "shared", &[]),
            blame(&git, "a.rs").unwrap(),
            git.activity(&under(&[]), &strings(&["files"]), 9, 9, &Deadline::distant(), &|_| {})
                .unwrap(),
        )
    );
    assert!(
        answers.contains("\"a.rs\"") && !answers.contains("private") && !answers.contains("open/"),
        "{answers}"
    );
}

#[test]
fn untracked_files_and_git_internals_cannot_be_blamed() {
    let sample = Sample::new(&[]);
    sample.commit("Add", &[(".gitignore", "*.log\n"), ("ignored.log", "x\n")]);
    for path in ["ignored.log", ".git/config"] {
        assert_eq!(blame(&sample.open(), path).unwrap_err().code, "not-found");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_compared_and_not_followed() {
    let sample = Sample::new(&[]);
    sample.commit("Add", &[("a.txt", "one\n")]);
    sample.write("../outside.txt", "hunter2\n");
    std::fs::remove_file(sample.root.join("a.txt")).unwrap();
    std::os::unix::fs::symlink("../outside.txt", sample.root.join("a.txt")).unwrap();
    let changes = diff(&sample.open(), "HEAD", ":work-tree").unwrap();
    assert_eq!(changes.files[0].kind, "type-changed");
    assert_eq!(changes.files[0].hunks[0].lines, ["-one", "+../outside.txt"]);
}

#[cfg(unix)]
#[test]
fn no_configured_program_is_run() {
    let (inner, sample) = (Sample::new(&[]), Sample::new(&[]));
    let files = [
        (".gitattributes", "*.txt filter=spy diff=spy\n"),
        ("a.txt", "one\ntwo\nthree\n"),
        ("b.txt", "b\n"),
    ];
    inner.commit("Add", &files);
    sample.git(&["submodule", "add", inner.root.to_str().unwrap(), "inner"]);
    sample.commit("Add", &files);
    sample.git(&["mv", "a.txt", "c.txt"]);
    sample.commit("Rename", &[("c.txt", "one\ntwo\nthree\n4\n")]);
    let marker = sample.folder.path().join("ran");
    let program = format!("touch {}; cat", marker.display());
    for folder in [".", "inner"] {
        for key in [
            "filter.spy.clean",
            "filter.spy.smudge",
            "diff.spy.textconv",
            "diff.spy.command",
            "diff.external",
            "core.fsmonitor",
            "core.pager",
        ] {
            sample.git(&["-C", folder, "config", key, &program]);
        }
        // The same length, so that only the content can show the change.
        sample.write(&format!("{folder}/b.txt"), "B\n");
    }
    let git = sample.open();
    assert_eq!(porcelain(&git), [" M b.txt", " M inner"]);
    assert_eq!(diff(&git, "HEAD", ":work-tree").unwrap().files[0].added_lines, 1);
    assert_eq!(show(&git, "HEAD").unwrap().files[0].kind, "renamed");
    assert_eq!(blame(&git, "c.txt").unwrap().commits.len(), 2);
    assert!(!marker.exists());
    sample.git(&["-c", "core.fsmonitor=false", "hash-object", "b.txt"]);
    assert!(marker.exists(), "git itself runs the filter");
}

#[test]
fn long_walks_report_progress_and_can_be_cancelled() {
    let sample = Sample::generated(1, 700, &[]);
    let (git, cancel, reported) = (sample.open(), Cancel::default(), Cell::new(0));
    let deadline = Deadline::after(Duration::from_secs(3600), cancel.clone());
    let progress = |commits| {
        reported.set(commits);
        cancel.cancel();
    };
    let error =
        git.string_changes("absent", &under(&[]), &[], 9, &deadline, &progress).unwrap_err();
    assert_eq!((&*error.message, reported.get()), ("cancelled", 512));
}

#[test]
fn a_walk_that_runs_out_of_time_says_where_it_stopped() {
    let sample = Sample::generated(1, 10, &[]);
    let (git, ample) = (sample.open(), Deadline::distant());
    let spent = Deadline::after(Duration::ZERO, Cancel::default());
    let mut reader = Reader::new(&git, &ample, &|_| {}).unwrap();
    reader.deadline = &spent;
    let mut walk = Walk::new(&reader, &under(&[])).unwrap();
    assert!(walk.next().unwrap().is_none());
    let stop = walk.stop.unwrap();
    assert_eq!(
        (&*stop.reason, stop.at.unwrap().id),
        ("time", sample.git(&["rev-parse", "HEAD"]).remove(0))
    );
}

#[test]
fn limits_are_kept_and_reported() {
    let sample = Sample::generated(1, 40, &[]);
    let (git, deadline) = (sample.open(), Deadline::distant());
    let found = git.log(&under(&[]), 3, &deadline, &|_| {}).unwrap();
    assert_eq!((found.commits.len(), &*found.stop.unwrap().reason), (3, "limit"));
    let first = sample.git(&["rev-list", "--max-parents=0", "HEAD"]).remove(0);
    let changes = git.show(&first, &[], 5, 2, &deadline).unwrap().changes;
    assert_eq!((changes.files.len(), changes.total_files, changes.hunks_truncated), (2, 13, true));
    assert_eq!(
        changes
            .files
            .iter()
            .flat_map(|file| &file.hunks)
            .map(|hunk| hunk.lines.len())
            .sum::<usize>(),
        5
    );
    let blamed = git.blame(&Blamed::file(BUSY_FILE), &[], 4, &deadline, &|_| {}).unwrap();
    assert_eq!((line_origins(&blamed).len(), &*blamed.stop.unwrap().reason), (4, "limit"));
}

#[test]
fn bad_input_names_its_cause() {
    let sample = Sample::generated(1, 5, &[]);
    let git = sample.open();
    let message =
        |selection| git.log(&selection, 1, &Deadline::distant(), &|_| {}).unwrap_err().message;
    assert!(
        message(Selection { since: Some("soon".into()), ..under(&[]) })
            .contains("`soon` is not a date")
    );
    assert!(
        message(Selection { revisions: strings(&["v9"]), ..under(&[]) })
            .contains("no branch, tag or commit `v9`")
    );
    assert!(
        message(Selection { options: strings(&["fast"]), ..under(&[]) })
            .contains("`fast` is not one of")
    );
    let tree = sample.git(&["rev-parse", "HEAD^{tree}"]).remove(0);
    for id in ["deadbeef", "main", "", &tree, &"a".repeat(64)] {
        assert!(!git.has_commit(id), "{id}");
    }
}
