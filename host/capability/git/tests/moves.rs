//! Blame through moves, reformatting and ignored revisions, and the merges that brought a commit.

use super::*;

const FEE: &str = "def shipping_fee(weight, zone):\n    rate = lookup_rate(zone, 'ground')\n    return weight * rate\n";
const TAX: &str = "def sales_tax(total, state):\n    percent = tax_table[state]\n    return total * percent / 100\n";

/// The subject of the commit behind each line.
fn subjects(sample: &Sample, path: &str, option: &str) -> Vec<String> {
    let options = strings(&["ignore-whitespace", option]);
    let blame =
        sample.open().blame(&Blamed::file(path), &options, 99, &Deadline::distant(), &|_| {});
    let blame = blame.unwrap();
    let subject = |id: String| blame.commits.iter().find(|it| it.id == id).unwrap().subject.clone();
    line_origins(&blame).into_iter().map(subject).collect()
}

#[test]
fn moved_code_keeps_its_commit_and_a_copy_does_not() {
    let sample = Sample::new(&[]);
    sample.commit("fee", &[("a.py", FEE), ("b.py", "import os\n")]);
    sample.commit("tax", &[("a.py", &format!("{FEE}{TAX}"))]);
    sample.commit("swap", &[("a.py", &format!("{TAX}{FEE}"))]);
    assert_eq!(
        subjects(&sample, "a.py", "follow-moves"),
        ["tax", "tax", "tax", "fee", "fee", "fee"]
    );

    sample.commit("move", &[("a.py", TAX), ("b.py", &format!("import os\n{FEE}x = 1\n"))]);
    assert_eq!(subjects(&sample, "b.py", "follow-moves"), ["fee", "fee", "fee", "fee", "move"]);
    assert_eq!(subjects(&sample, "b.py", "ignore-revisions")[1], "move");

    sample.commit("copy", &[("a.py", &format!("y = 2\n{TAX}")), ("c.py", TAX)]);
    assert_eq!(subjects(&sample, "c.py", "follow-moves"), ["copy"; 3]);
}

#[test]
fn reformatted_lines_keep_their_commit_beside_a_real_change() {
    let sample = Sample::new(&[]);
    sample.commit("fee", &[("a.py", FEE)]);
    let wrapped = FEE.replace("(zone, 'ground')", "(\n        zone,\n        \"ground\",\n    )");
    sample.commit("black", &[("a.py", &wrapped.replace("* rate", "* rate + 1"))]);
    assert_eq!(
        subjects(&sample, "a.py", "follow-moves"),
        ["fee", "fee", "fee", "fee", "fee", "black"]
    );
}

#[test]
fn ignored_revisions_are_read_however_the_file_was_saved() {
    let sample = Sample::new(&[]);
    sample.commit("fee", &[("a.py", FEE)]);
    sample.commit("tax", &[("a.py", &format!("{FEE}{TAX}"))]);
    let renamed = format!("{FEE}{TAX}").replace("rate", "price").replace("total", "sum");
    let id = sample.commit("rename", &[("a.py", &renamed)]);
    let utf16: Vec<u8> =
        format!("\u{feff}{id}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let annotated =
        format!("\u{feff}# Renames.\r\nnonsense\r\n\r\n  {} # Short.", id[..10].to_uppercase());
    let expected = ["fee", "fee", "fee", "tax", "tax", "tax"];
    for list in [utf16, annotated.into_bytes()] {
        sample.write(".git-blame-ignore-revs", list);
        assert_eq!(subjects(&sample, "a.py", "ignore-revisions"), expected);
    }
    assert_eq!(subjects(&sample, "a.py", "follow-moves")[1], "rename");

    sample.write(".git-blame-ignore-revs", "");
    sample.write("../outside", &id);
    sample.write("tools/ignored", &id);
    for (name, subject) in [("tools/ignored", "fee"), ("../outside", "rename")] {
        sample.git(&["config", "blame.ignoreRevsFile", name]);
        assert_eq!(subjects(&sample, "a.py", "ignore-revisions")[1], subject);
    }
}

#[test]
fn no_line_is_traced_into_a_secret_file() {
    let sample = Sample::new(&[]);
    sample.commit("secret", &[(".env", &format!("{FEE}{TAX}")), ("a.py", "import os\n")]);
    sample.commit("move", &[(".env", TAX), ("a.py", &format!("import os\n{FEE}"))]);
    assert_eq!(subjects(&sample, "a.py", "follow-moves")[1..], ["move"; 3]);
}

#[test]
fn blame_reads_nothing_before_a_given_time() {
    let sample = Sample::generated(3, 200, &[]);
    let (git, since) = (sample.open(), generator::START as i64 + 3600 * 100);
    let whole = blame(&git, generator::BUSY_FILE).unwrap();
    let recent = Blamed { since, ..Blamed::file(generator::BUSY_FILE) };
    let recent = git.blame(&recent, &[], u32::MAX, &Deadline::distant(), &|_| {}).unwrap();
    let expected: Vec<_> =
        whole.commits.iter().filter(|it| it.committed.seconds >= since).collect();
    assert!(!expected.is_empty() && expected.len() < whole.commits.len());
    assert!(recent.commits.iter().map(|it| &it.id).eq(expected.iter().map(|it| &it.id)));
}

#[test]
fn only_the_merges_that_brought_a_commit_are_listed() {
    let sample = Sample::new(&[]);
    sample.commit("start", &[("a", "1")]);
    sample.git(&["switch", "--create", "topic"]);
    let work = sample.commit("work", &[("b", "1")]);
    sample.git(&["switch", "main"]);
    let direct = sample.commit("direct", &[("c", "1")]);
    sample.git(&["switch", "topic"]);
    sample.git(&["merge", "--message", "catch up", "main"]);
    sample.git(&["switch", "main"]);
    sample.git(&["merge", "--no-ff", "--message", "land", "topic"]);
    let merges = |id: &str| -> Vec<_> {
        let found = sample.open().merges_of(id, 9, &Deadline::distant(), &|_| {}).unwrap();
        found.into_iter().map(|it| it.subject).collect()
    };
    assert_eq!((merges(&work), merges(&direct)), (vec!["land".to_owned()], vec![]));
}
