//! The ways in which git lays a repository out.

use serde_json::json;

use super::{Ask, Doors, defined, git};
use crate::environment::{Environment, Run};

const PAGE: &str = "app/(shop)/[id]/page.py";

fn last_commit() -> Ask {
    git("what was the last commit", json!({ "operation": "last" }))
}

fn author() -> Ask {
    git("who wrote total_price", json!({ "operation": "blame", "subject": "total_price" }))
}

fn status() -> Ask {
    git("what is the git status", json!({ "operation": "status" }))
}

fn run_git(repository: &Environment, commands: &str) {
    for command in commands.split("; ") {
        repository.git(&Vec::from_iter(command.split(' ')));
    }
}

/// Two commits, of which the first has `total_price`.
fn repository(options: &str) -> Environment {
    let repository = Environment::with(&[
        ("src/basket.py", "def total_price():\n    return 1\n"),
        (PAGE, "title = 1\n"),
    ]);
    run_git(&repository, &format!("init{options}; add .; commit -m Opening"));
    repository.write("src/basket.py", "def total_price():\n    return 1\n\n\nTAX = 2\n");
    run_git(&repository, "commit -am Taxing");
    repository
}

fn cloned(origin: &Environment, options: &str) -> Environment {
    let clone = Environment::new();
    run_git(origin, "config uploadpack.allowFilter true");
    run_git(&clone, &format!("clone {options} file://{} .", origin.root.display()));
    clone
}

#[track_caller]
fn assert_ordinary_answers(repository: &Environment) {
    let mut doors = Doors::of(repository);
    doors.assert_cites(defined("total_price"), Some("src/basket.py:1"));
    doors.assert_says(last_commit(), &["Taxing"], &["unverified"]);
    doors.assert_says(author(), &["Tester wrote all 2 lines", "Opening"], &["unverified"]);
    doors.assert_says(status(), &["The work tree is clean"], &[]);
    let log = git(&format!("show the history of {PAGE}"), json!({ "path": PAGE }));
    doors.assert_says(log, &["Opening"], &["Taxing"]);
}

#[test]
fn no_commits_yet() {
    let repository = Environment::with(&[("basket.py", "def total_price():\n    return 1\n")]);
    run_git(&repository, "init");
    let mut doors = Doors::of(&repository);
    doors.assert_cites(defined("total_price"), Some("basket.py:1"));
    doors.assert_says(last_commit(), &["There are no commits yet."], &[]);
    doors.assert_says(status(), &["1 untracked"], &[]);
}

#[test]
fn a_detached_head_packed_refs_and_sha256() {
    let repository = repository(" --object-format=sha256");
    run_git(&repository, "gc --quiet; checkout --detach");
    assert_ordinary_answers(&repository);
}

#[test]
fn a_linked_worktree() {
    let (main, linked) = (repository(""), Environment::new());
    main.git(&["worktree", "add", "-b", "side", linked.root.to_str().unwrap()]);
    assert_ordinary_answers(&linked);
}

#[test]
fn a_submodule() {
    let (inner, outer) = (repository(""), Environment::new());
    let add = format!("-c protocol.file.allow=always submodule add {} shop", inner.root.display());
    run_git(&outer, &format!("init; {add}; commit -m Outer"));
    let mut doors = Doors::of(&outer);
    doors.assert_cites(defined("total_price"), Some("shop/src/basket.py:1"));
    doors.assert_says(author(), &["Opening"], &["Outer", "unverified"]);
}

#[test]
fn shallow_and_blobless_clones_credit_nobody_with_the_past() {
    let origin = repository("");
    for (options, cause) in
        [("--depth=1", "shallow clone"), ("--filter=blob:none", "partial clone")]
    {
        let clone = cloned(&origin, options);
        let mut doors = Doors::of(&clone);
        doors.assert_cites(defined("total_price"), Some("src/basket.py:1"));
        doors.assert_says(last_commit(), &["Taxing"], &[]);
        doors.assert_says(author(), &[cause], &["Tester wrote"]);
    }
}

#[test]
fn a_sparse_index() {
    let sparse = repository("");
    run_git(&sparse, "sparse-checkout set --sparse-index src");
    let mut doors = Doors::of(&sparse);
    doors.assert_cites(defined("total_price"), Some("src/basket.py:1"));
    doors.assert_says(status(), &["The work tree is clean"], &[]);
    doors.assert_says(defined("title"), &["outside the sparse checkout: app/"], &[]);
    doors.assert_says(last_commit(), &["Taxing"], &[]);
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let probe = Environment::new();
    if Run::of(probe.command("git").args(["init", "--ref-format=reftable"]), b"").status != 0 {
        return eprintln!("skipped: this git cannot make a reftable repository");
    }
    let reftable = repository(" --ref-format=reftable");
    let mut doors = Doors::of(&reftable);
    doors.assert_cites(defined("total_price"), Some("src/basket.py:1"));
    doors.assert_says(last_commit(), &["reftable"], &[]);
}

#[cfg(unix)]
#[test]
fn a_pipe_in_place_of_a_file_of_rules_is_not_opened() {
    let repository = repository("");
    let mut doors = Doors::of(&repository);
    repository.write(PAGE, "title = 2\n");
    let pipe =
        |path: &str| assert!(repository.command("mkfifo").arg(path).status().unwrap().success());
    pipe("src/.gitignore");
    doors.assert_says(status(), &["1 unstaged", "src/.gitignore is not a regular file"], &[]);
    std::fs::remove_file(repository.root.join(".git/info/exclude")).unwrap();
    for path in [".ignore", ".gitattributes", ".git/info/exclude"] {
        pipe(path);
    }
    doors.assert_cites(defined("total_price"), Some("src/basket.py:1"));
    doors.assert_says(defined("total_price"), &["skipped the rules in .ignore"], &[]);
    doors.assert_says(status(), &[".gitattributes is not a regular file"], &[]);
}

#[test]
fn answers_follow_a_branch_switch() {
    let repository = repository("");
    let mut doors = Doors::of(&repository);
    doors.assert_cites(defined("total_price"), Some("src/basket.py:1"));
    run_git(&repository, "switch -c other; mv src/basket.py cart.py; commit -m Moving");
    doors.assert_cites(defined("total_price"), Some("cart.py:1"));
    doors.assert_says(last_commit(), &["Moving"], &[]);
    run_git(&repository, "switch main");
    doors.assert_cites(defined("total_price"), Some("src/basket.py:1"));
    doors.assert_says(last_commit(), &["Taxing"], &["Moving"]);
}

#[cfg(unix)]
#[test]
fn no_program_that_the_repository_names_is_run() {
    let repository = repository("");
    let marker = repository.home().join("ran");
    repository.write(".git/info/attributes", "*.py filter=spy diff=spy\n");
    for key in ["filter.spy.clean", "diff.spy.textconv", "core.fsmonitor", "core.pager"] {
        repository.git(&["config", key, &format!("touch {}; cat", marker.display())]);
    }
    repository.write(PAGE, "title = 2\n");
    let mut doors = Doors::of(&repository);
    doors.assert_says(status(), &["1 unstaged"], &[]);
    doors.assert_says(git("git diff", json!({ "operation": "diff" })), &["+title = 2"], &[]);
    doors.assert_says(author(), &["Opening"], &[]);
    assert!(!marker.exists());
}
