//! Each operation gives what the `git` program gives, on generated histories.

use std::collections::BTreeSet;

use super::generator::{BUSY_FILE, START};
use super::*;

fn samples() -> impl Iterator<Item = (Sample, Git)> {
    (1..=4).map(|seed| {
        let sample = Sample::generated(seed, 120, &[]);
        if seed % 2 == 0 {
            sample.git(&["commit-graph", "write", "--reachable"]);
        }
        assert!(!sample.git(&["log", "--merges"]).is_empty());
        assert!(!sample.git(&["log", "--diff-filter=R"]).is_empty());
        assert!(!sample.git(&["log", "--diff-filter=D"]).is_empty());
        let git = sample.open();
        (sample, git)
    })
}

#[test]
fn log_by_path() {
    for (sample, git) in samples() {
        let files: BTreeSet<_> =
            sample.git(&["log", "--format=", "--name-only"]).into_iter().collect();
        let single = files.iter().map(|file| vec![file.as_str()]);
        for paths in single.chain([vec![], vec!["src"], vec!["src/core/", "lib", "src/core/part1"]])
        {
            let expected = sample.git(&[&["log", "--format=%H", "--"], &paths[..]].concat());
            assert_eq!(logged_ids(&git, &under(&paths)), expected, "{paths:?}");
        }
    }
}

#[test]
fn log_by_author_date_message_and_range() {
    let time = |hours: u64| {
        jiff::Timestamp::from_second((START + hours * 3600 + 60) as i64).unwrap().to_string()
    };
    for (sample, git) in samples() {
        let all = || under(&[]);
        let mut cases = vec![
            (Selection { author: Some("GRACE".into()), ..all() }, "--author=Grace".to_owned()),
            (Selection { message: Some("tidy".into()), ..all() }, "--grep=Tidy".to_owned()),
            (Selection { since: Some(time(70)), ..all() }, format!("--since={}", time(70))),
            (Selection { before: Some(time(30)), ..all() }, format!("--before={}", time(30))),
            (Selection { options: strings(&["no-merges"]), ..all() }, "--no-merges".to_owned()),
            (
                Selection { options: strings(&["first-parent"]), ..all() },
                "--first-parent".to_owned(),
            ),
            (Selection { options: strings(&["all-branches"]), ..all() }, "--branches".to_owned()),
        ];
        for old in sample.git(&["rev-list", "HEAD"]).into_iter().step_by(9) {
            cases.push((Selection { excluding: vec![old.clone()], ..all() }, format!("{old}..")));
        }
        for (selection, argument) in cases {
            for path in [".", BUSY_FILE] {
                let limit: &[&str] = if path == "." { &[] } else { &["--", path] };
                let expected = sample.git(&[&["log", "--format=%H", &argument], limit].concat());
                let selection = Selection { paths: strings(&[path]), ..selection.clone() };
                assert_eq!(logged_ids(&git, &selection), expected, "{argument} {path}");
            }
        }
    }
}

/// The changes in the form of `git diff --numstat`, and their lines.
fn summary(changes: &Changes) -> (Vec<String>, Vec<String>) {
    let counts = changes.files.iter().map(|file| {
        let old = file.old_path.as_ref().map_or(String::new(), |old| format!("\0{old}\0"));
        format!("{}\t{}\t{old}{}\0", file.added_lines, file.removed_lines, file.path)
    });
    let hunks = changes.files.iter().flat_map(|file| &file.hunks);
    (counts.collect(), hunks.flat_map(|hunk| hunk.lines.clone()).collect())
}

fn assert_same_diff(sample: &Sample, ours: Result<Changes>, arguments: &[&str]) {
    let (counts, lines) = summary(&ours.unwrap());
    assert_eq!(
        counts.concat(),
        sample.git(&[&["diff", "--numstat", "-z"], arguments].concat()).concat()
    );
    let mut expected = sample.git(&[&["diff"], arguments].concat());
    expected.retain(|line| {
        line.starts_with(['+', '-', ' ']) && !line.starts_with("+++") && !line.starts_with("---")
    });
    assert_eq!(lines, expected, "{arguments:?}");
}

#[test]
fn diff_and_show() {
    for (sample, git) in samples() {
        let commits = sample.git(&["rev-list", "--min-parents=1", "HEAD"]);
        for id in commits.iter().step_by(3) {
            assert_same_diff(&sample, show(&git, id), &[&format!("{id}^"), id]);
        }
        for pair in commits.windows(12).step_by(12) {
            assert_same_diff(&sample, diff(&git, &pair[11], &pair[0]), &[&pair[11], &pair[0]]);
        }
    }
}

#[test]
fn status_and_uncommitted_diffs() {
    for (sample, git) in samples() {
        assert_eq!(porcelain(&git), [""; 0]);
        let files = sample.git(&["ls-files"]);
        let read = |path: &str| std::fs::read_to_string(sample.root.join(path)).unwrap();
        let append = |path: &str, line: &str| sample.write(path, read(path) + line);
        append(&files[0], "on disk\n");
        append(&files[1], "staged\n");
        let original = read(&files[2]);
        append(&files[2], "staged, then undone\n");
        sample.write("new.rs", "new\n");
        sample.write("intended.rs", "soon\n");
        sample.git(&["add", &files[1], &files[2], "new.rs"]);
        sample.git(&["add", "--intent-to-add", "intended.rs"]);
        append(&files[1], "and more on disk\n");
        sample.write(&files[2], original);
        sample.git(&["mv", &files[3], "moved.rs"]);
        append("moved.rs", "after the move\n");
        sample.git(&["rm", &files[4]]);
        std::fs::remove_file(sample.root.join(&files[5])).unwrap();
        sample.write("notes/untracked.txt", "x\n");
        sample.write(".gitignore", "*.log\n");
        sample.write("ignored.log", "x\n");

        assert_eq!(porcelain(&git), sample.git(&["status", "--porcelain"]));
        assert_same_diff(&sample, diff(&git, ":index", ":work-tree"), &[]);
        assert_same_diff(&sample, diff(&git, "HEAD", ":index"), &["--cached"]);
        assert_same_diff(&sample, diff(&git, "HEAD", ":work-tree"), &["HEAD"]);
        assert_same_diff(&sample, diff(&git, "HEAD~3", ":work-tree"), &["HEAD~3"]);
        for path in [&files[0], &files[1], "moved.rs", "new.rs"] {
            assert_same_blame(&sample, &git, path);
        }
    }
}

fn assert_same_blame(sample: &Sample, git: &Git, path: &str) {
    let lines = sample.git(&["blame", "-l", "-s", "--root", "--show-name", "--show-number", path]);
    let fields = |line: &String| line.split_whitespace().take(3).collect::<Vec<_>>().join(" ");
    let expected = lines.iter().map(|line| {
        if line.starts_with("00000000") { "uncommitted".to_owned() } else { fields(line) }
    });
    let ours = blame(git, path).unwrap();
    let lines = ours
        .runs
        .iter()
        .flat_map(|run| (0..=run.span.end_line - run.span.start_line).map(move |at| (run, at)));
    let described = lines.map(|(run, offset)| match run.commit {
        Some(at) => format!(
            "{} {} {}",
            ours.commits[at as usize].id,
            run.original_path,
            run.original_line + offset
        ),
        None => run.origin.clone(),
    });
    assert_eq!(described.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{path}");
}

#[test]
fn blame_through_merges_and_renames() {
    for (sample, git) in samples() {
        sample.git(&["ls-files"]).iter().for_each(|path| assert_same_blame(&sample, &git, path));
    }
}

#[test]
fn blame_can_look_past_a_change_of_indentation() {
    let sample = Sample::new(&[]);
    let written = sample.commit("Write", &[("a.py", "one\ntwo")]);
    let wrapped = sample.commit("Wrap", &[("a.py", "if x:\r\n\tone\r\n\ttwo\r\n")]);
    let options = strings(&["ignore-whitespace"]);
    let found =
        sample.open().blame(&Blamed::file("a.py"), &options, 9, &Deadline::distant(), &|_| {});
    assert_eq!(line_origins(&found.unwrap()), [&*wrapped, &written, &written]);
}

#[test]
fn string_search_in_both_directions() {
    for (sample, git) in samples() {
        for text in (1..1600)
            .step_by(230)
            .map(|line| format!("value_{line} "))
            .chain(["value_12".to_owned()])
        {
            let mut expected = sample.git(&["log", "--format=%H", "-S", &text]);
            let ids = |options| {
                search(&git, &text, options)
                    .changes
                    .into_iter()
                    .map(|it| it.commit.id)
                    .collect::<Vec<_>>()
            };
            assert_eq!(ids(&[]), expected, "{text}");
            expected.reverse();
            assert_eq!(ids(&["oldest-first"]), expected, "{text}");
        }
        assert_eq!(
            search(&git, "VALUE_12", &["whole-word", "ignore-case"]).changes.len(),
            search(&git, "value_12 ", &[]).changes.len()
        );
    }
}

#[test]
fn tags_that_hold_a_commit() {
    for (sample, git) in samples() {
        for id in sample.git(&["rev-list", "--all"]).iter().step_by(7) {
            let found = git
                .references(&strings(&["tag"]), Some(id), 100, &Deadline::distant(), &|_| {})
                .unwrap();
            let names: Vec<_> = found.references.into_iter().map(|tag| tag.name).collect();
            assert_eq!(names, sample.git(&["tag", "--sort=creatordate", "--contains", id]));
        }
    }
}

#[test]
fn commits_by_author_and_by_file() {
    for (sample, git) in samples() {
        let totals = git
            .activity(&under(&[]), &strings(&["files"]), 1000, 1000, &Deadline::distant(), &|_| {})
            .unwrap();
        let ours: BTreeSet<_> = totals
            .contributors
            .iter()
            .map(|it| format!("{:6}\t{}", it.commits, it.person.name))
            .collect();
        assert_eq!(ours, sample.git(&["shortlog", "--summary", "HEAD"]).into_iter().collect());
        let busy = totals.files.iter().find(|file| file.path == BUSY_FILE).unwrap();
        let expected =
            sample.git(&["log", "--format=%H", "--no-merges", "--full-history", "--", BUSY_FILE]);
        assert_eq!(busy.commits as usize, expected.len());
    }
}

#[test]
fn log_and_churn_follow_a_rename() {
    let sample = Sample::new(&[]);
    sample.commit("Add", &[("old.rs", "one\ntwo\nthree\n"), ("other.rs", "x\n")]);
    sample.git(&["mv", "old.rs", "new.rs"]);
    sample.commit("Rename", &[]);
    sample.commit("Edit", &[("new.rs", "one\ntwo\n")]);
    let git = sample.open();
    let followed = Selection { options: strings(&["follow"]), ..under(&["new.rs"]) };
    assert_eq!(
        logged_ids(&git, &followed),
        sample.git(&["log", "--format=%H", "--follow", "new.rs"])
    );
    let totals = git
        .activity(&under(&[]), &strings(&["files"]), 9, 9, &Deadline::distant(), &|_| {})
        .unwrap();
    let churn: Vec<_> =
        totals.files.iter().map(|file| (file.path.as_str(), file.commits)).collect();
    assert_eq!(churn, [("new.rs", 3), ("other.rs", 1)]);
}
