//! Stored sessions: saving, listing, inspecting and replaying them.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::environment::{Environment, Run};

const QUESTION: &str = "how are retries backed off";

fn folder(environment: &Environment) -> PathBuf {
    environment.home().join(".local/share/sleuth/sessions")
}

/// Asks, and returns the session's id and its stored form.
fn stored(environment: &Environment, question: &str) -> (String, Value) {
    let id = environment.ask(question)["id"].as_str().unwrap().to_owned();
    let session = environment.run(&["inspect", &id, "--json"]).json();
    (id, session)
}

fn as_a_colleagues_file(environment: &Environment, session: &Value) -> String {
    let file = environment.home().join("theirs.json");
    fs::write(&file, format!("\u{feff}{session:#}").replace('\n', "\r\n")).unwrap();
    file.to_str().unwrap().to_owned()
}

#[test]
fn every_door_shows_the_same_panel() {
    let shop = Environment::fixture("shop");
    let piped = Run::of(&mut shop.sleuth(&[]), format!("{QUESTION}\r\n\r\n/inspect\n").as_bytes());
    let panel = shop.run(&["inspect"]).stdout;
    assert!(
        piped.status == 0 && piped.stdout.ends_with(&panel) && !piped.stdout.contains('\x1b'),
        "{piped:?}"
    );
    let headings = [
        "▼ Investigation",
        "Goal",
        "Reasoning",
        "Evidence",
        "✓ ",
        "Files examined",
        "Symbols",
        "Confidence",
        "Duration",
        "Conclusion",
    ];
    assert!(headings.map(|heading| panel.find(heading).unwrap()).is_sorted(), "{panel}");
    assert!(
        !panel.contains("Answer") && shop.run(&["inspect", "--full"]).stdout.contains("  Answer\n")
    );

    shop.run(&["what is 2+2"]);
    assert!(shop.run(&["inspect"]).stdout.contains("Files examined  --\n"));
}

#[test]
fn markdown_keeps_text_as_text() {
    let environment = Environment::with(&[("fence.py", "def fence_marker():\n    return '```'\n")]);
    environment.run(&["<b>fence marker</b> @someone"]);
    let report = environment.run(&["inspect", "--format", "markdown"]).stdout;
    assert!(report.contains(r"**Goal:** \<b\>fence marker\</b\> \@someone"), "{report}");
}

#[test]
fn follow_ups_take_up_the_last_answer() {
    let shop = Environment::fixture("shop");
    let script =
        "where is total_price defined\nwho calls it\nwhere is Basket defined\nand its tests?\n";
    let printed = Run::of(&mut shop.sleuth(&["--json"]), script.as_bytes()).stdout;
    let sessions: Vec<Value> =
        serde_json::Deserializer::from_str(&printed).into_iter().map(Result::unwrap).collect();
    assert!(
        sessions[1]["answer"].as_str().unwrap().contains("shop/client.py:12"),
        "{}",
        sessions[1]
    );
    assert_eq!(sessions[3]["results"][0]["path"], "tests/test_basket.py");

    let script = b"where is parseEntry defined\ndoes it call formatPrice\n";
    let printed = Run::of(&mut Environment::fixture("mixed").sleuth(&[]), script).stdout;
    assert!(printed.contains("from `parseEntry` to `formatPrice`"), "{printed}");
}

#[test]
fn a_damaged_or_newer_file_hides_no_other() {
    let shop = Environment::fixture("shop");
    let (id, _) = stored(&shop, QUESTION);
    shop.run(&["--no-save", "where is Basket"]);
    fs::write(folder(&shop).join("30000101-damaged.json"), "{\"version\": 1, \"id").unwrap();
    fs::write(folder(&shop).join("30000101-newer.json"), r#"{"version": 2, "id": []}"#).unwrap();
    let listing = shop.run(&["sessions"]);
    assert!(listing.stdout.starts_with(&id) && listing.stdout.lines().count() == 1, "{listing:?}");
    assert!(
        listing.stderr.contains("is damaged")
            && listing.stderr.contains("newer sleuth, in format 2"),
        "{listing:?}"
    );
    assert!(shop.run(&["inspect"]).stdout.contains(QUESTION));
    assert!(shop.run(&["inspect", &id[id.len() - 4..]]).stdout.contains(QUESTION));
}

#[cfg(unix)]
#[test]
fn concurrent_runs_each_save_a_private_file() {
    use std::os::unix::fs::PermissionsExt;
    let shop = Environment::fixture("shop");
    std::thread::scope(|scope| {
        (0..8).for_each(|_| drop(scope.spawn(|| shop.tool("read", json!({ "path": "LICENSE" })))))
    });
    let listing = shop.run(&["sessions", "--json"]).json();
    assert_eq!((&listing["total"], &listing["warnings"]), (&json!(8), &json!([])));
    for path in [folder(&shop), listing["sessions"][0]["file"].as_str().unwrap().into()] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
    assert_eq!(shop.run(&["sessions", "prune"]).status, 2);
    assert_eq!(
        shop.run(&["sessions", "prune", "--older-than", "1", "--json"]).json()["deleted"],
        0
    );
    assert_eq!(
        shop.run(&["sessions", "prune", "--keep", "3", "--json"]).json(),
        json!({ "deleted": 5, "kept": 3 })
    );
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_costs_no_answer_and_no_earlier_session() {
    let shop = Environment::fixture("shop");
    let (id, _) = stored(&shop, QUESTION);
    // Past this size a write fails as on a full disk, or kills the process unless it is told not to.
    let limited = |setup: &str| {
        let script = format!("{setup}; ulimit -c 0; ulimit -f 1; exec \"$0\" \"$1\"");
        Run::of(
            shop.command("sh").args(["-c", &script, env!("CARGO_BIN_EXE_sleuth"), QUESTION]),
            b"",
        )
    };
    let full = limited("trap '' XFSZ");
    assert!(
        full.status == 0
            && full.stdout.contains("shop/client.py:14")
            && full.stderr.contains("the session was not saved"),
        "{full:?}"
    );
    assert_eq!(limited(":").status, -1);
    let listing = shop.run(&["sessions", "--json"]).json();
    assert_eq!((&listing["total"], &listing["sessions"][0]["id"]), (&json!(1), &json!(id)));
}

#[test]
fn replay_needs_no_repository_and_names_the_step_that_differs() {
    let shop = Environment::fixture("shop");
    let (id, mut session) = stored(&shop, QUESTION);
    fs::remove_dir_all(shop.root.join("shop")).unwrap();
    let same = shop.run(&["replay", &id]);
    assert!(
        same.status == 0 && same.stderr.contains("→ search how are retries backed off"),
        "{same:?}"
    );

    session["steps"][1]["input"]["reports"][0]["results"][0]["path"] = json!("other.py");
    let file = as_a_colleagues_file(&shop, &session);
    let diverged = shop.run(&["replay", &file]);
    assert_eq!(diverged.status, 1);
    for expected in
        ["Step 2 differs, at /calls/0/arguments/path", "has not changed since", "unverified"]
    {
        assert!(diverged.stdout.contains(expected), "{diverged:?}");
    }
    session["plugin_digests"]["planner/adaptive"] = json!("0");
    assert_eq!(
        shop.run(&["replay", "--json", &as_a_colleagues_file(&shop, &session)]).json()["planner_changed"],
        true
    );
    session["planner"] = json!("theirs");
    assert!(
        shop.run(&["replay", &as_a_colleagues_file(&shop, &session)])
            .stderr
            .contains("no planner named `theirs`")
    );
}

#[test]
fn a_live_replay_says_what_became_of_the_evidence() {
    let files = ["holds", "moves", "changes", "goes", "emigrates"]
        .map(|name| (format!("{name}.py"), format!("def needle():\n    return '{name}'\n")));
    let environment =
        Environment::with(&files.each_ref().map(|(path, text)| (path.as_str(), text.as_str())));
    let (id, _) = stored(&environment, "where is needle defined");
    environment.write("moves.py", format!("\n\n{}", files[1].1));
    environment.write("changes.py", "def needle():\n    pass\n");
    fs::remove_file(environment.root.join("goes.py")).unwrap();
    fs::rename(environment.root.join("emigrates.py"), environment.root.join("abroad.py")).unwrap();
    let printed = environment.run(&["replay", &id, "--planner", "classic"]).stdout;
    for expected in [
        "holds   holds.py:1",
        "moved   moves.py:1 → moves.py:3",
        "changed changes.py:1",
        "gone    goes.py:1",
        "moved   emigrates.py:1 → abroad.py:1",
        "adaptive (recorded)",
        "classic (now)",
    ] {
        assert!(printed.contains(expected), "{expected}: {printed}");
    }
}

#[test]
fn a_colleagues_file_chooses_no_folder_and_reads_nothing_outside() {
    let environment = Environment::with(&[
        ("a.py", "def needle():\n    pass\n"),
        ("../private/b.py", "def needle():\n    return 7\n"),
    ]);
    let (_, mut session) = stored(&environment, "where is needle defined");
    session["root"] = json!(environment.root.with_file_name("private"));
    session["results"][0] = json!({ "path": "../private/b.py", "start_line": 2, "end_line": 2, "snippet": "    return 7" });
    let file = as_a_colleagues_file(&environment, &session);
    let live = environment.run(&["replay", "--live", "--json", &file]).json();
    assert_eq!(
        (&live["session"]["root"], &live["places"][0]["fate"]),
        (&json!(environment.root), &json!("gone"))
    );
    assert!(environment.run(&["inspect", &file]).stdout.contains("? (unverified)"));
}
