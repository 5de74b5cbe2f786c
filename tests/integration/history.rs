//! Questions about history, as people word them, on a small workspace with releases.

use serde_json::{Value, json};

use crate::environment::{Environment, Run};

const RETRY: &str = "def retry_delay(attempt):\n    base = 2 ** attempt\n    return base\n";

fn commit(repository: &Environment, author: &str, time: &str, message: &str) -> String {
    repository.git(&["add", "--all"]);
    let mut git = repository.command("git");
    for role in ["AUTHOR", "COMMITTER"] {
        git.env(format!("GIT_{role}_NAME"), author).env(format!("GIT_{role}_DATE"), time);
        git.env(format!("GIT_{role}_EMAIL"), format!("{}@example.com", author.to_lowercase()));
    }
    assert_eq!(Run::of(git.args(["commit", "--message", message]), b"").status, 0);
    repository.git(&["rev-parse", "--short", "HEAD"]).trim().to_owned()
}

/// Six commits, oldest first. The last was made three days ago.
fn workspace() -> (Environment, Vec<String>) {
    let it = Environment::with(&[
        (
            "src/diff.py",
            "def diff_algorithm(old, new):\n    return [line for line in new if line not in old]\n",
        ),
        ("src/legacy.py", "def send_fax():\n    pass\n"),
        ("README.md", "Planned: retry_delay.\n"),
        ("packages/ui/package.json", r#"{"name": "@shop/ui"}"#),
    ]);
    it.git(&["init"]);
    let mut ids = vec![commit(&it, "Ada", "2020-01-10T12:00:00Z", "Start the shop")];
    it.git(&["tag", "v1.0"]);
    it.write("src/backoff.py", RETRY);
    ids.push(commit(
        &it,
        "Grace",
        "2020-03-20T12:00:00Z",
        "Back off between retries\n\nThe gateway bans clients that retry at once.",
    ));
    it.git(&["tag", "@shop/ui@0.1.0"]);
    it.write("packages/ui/button.js", "export function renderButton() {}\n");
    it.git(&["rm", "src/legacy.py"]);
    ids.push(commit(&it, "Ada", "2020-07-27T12:00:00Z", "Add a button, and drop the fax"));
    it.git(&["tag", "--annotate", "--message", "Two", "v2.0"]);
    it.git(&["rm", "src/backoff.py"]);
    it.write("src/net/retry.py", RETRY.replace("return base", "return min(base, 30)"));
    ids.push(commit(
        &it,
        "Linus",
        "2020-07-29T12:00:00Z",
        "Cap the delay\n\nThe proxy drops idle connections after a minute.",
    ));
    it.git(&["tag", "@shop/ui@0.2.0"]);
    it.write("src/net/socket.py", "PORT = 80\n");
    ids.push(commit(&it, "Linus", "2020-08-15T12:00:00Z", "Open a socket"));
    it.write("README.md", "The shop.\n");
    let recently = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(72);
    ids.push(commit(
        &it,
        "Ada",
        &format!("{recently:.0}"),
        "Describe the shop\n\nNobody knew what it was.",
    ));
    (it, ids)
}

/// Each question must be answered by `git`, with all of `parts`. `#2` stands for the id of commit 2.
#[track_caller]
fn assert_answers(
    (repository, ids): &(Environment, Vec<String>),
    questions: &[&str],
    parts: &[&str],
) {
    for question in questions {
        let session = repository.ask(question);
        let answer = session["answer"].as_str().unwrap();
        for part in parts {
            let part = ids
                .iter()
                .enumerate()
                .fold((*part).to_owned(), |part, (at, id)| part.replace(&format!("#{at}"), id));
            assert!(answer.contains(&part), "{question}: no `{part}` in:\n{answer}");
        }
        assert!(!answer.contains("unverified"), "{question}: {answer}");
        assert_eq!(session["outcome"], "success", "{question}");
        assert_eq!(tools(&session).last(), Some(&"git"), "{question}");
        assert!(
            session["reasoning"].to_string().contains("is the authoritative source"),
            "{question}"
        );
    }
}

fn tools(session: &Value) -> Vec<&str> {
    session["tools_used"]
        .as_array()
        .unwrap()
        .iter()
        .map(|used| used["tool"].as_str().unwrap())
        .collect()
}

#[test]
fn the_last_commit() {
    let workspace = workspace();
    let questions = [
        "what was the last commit",
        "Find the last commit",
        "WHAT’S THE LATEST COMMIT?",
        "who made the most recent commit",
    ];
    assert_answers(
        &workspace,
        &questions,
        &["The last commit is #5 by Ada", "Nobody knew what it was."],
    );
    assert_answers(
        &workspace,
        &["last commit in src/net by Linus"],
        &["#4 by Linus on 2020-08-15"],
    );
    assert_answers(&workspace, &["show me the git history"], &["#5", "#0"]);
    assert_answers(&workspace, &["show the last two commits"], &["The latest 2 commits.", "#4"]);
    let unknown = workspace.0.ask("show commit abc1234");
    assert_eq!(unknown["conclusion"], "There is no branch, tag or commit `abc1234`.");
    assert_answers(&workspace, &["what was the first commit"], &["The first commit is #0"]);
    let session = workspace.0.ask("what was the last commit");
    assert_eq!(session["tools_used"][0]["result"], "1 commit found");
    assert_eq!(session["results"][0]["data"]["id"], workspace.0.git(&["rev-parse", "HEAD"]).trim());
}

#[test]
fn what_changed_in_a_stretch_of_history() {
    let workspace = workspace();
    assert_answers(
        &workspace,
        &["what changed last week", "what happened in the past 10 days"],
        &["1 commit since", "#5"],
    );
    let since = [
        "what changed since 2020-07-28",
        "what has changed since July 28, 2020?",
        "commits since 28/07/2020",
    ];
    assert_answers(&workspace, &since, &["3 commits since 2020-07-28", "#3"]);
    assert_answers(
        &workspace,
        &["what changed since v2.0", "what's new since 2.0", "what changed since the last release"],
        &["3 commits since v2.0"],
    );
    assert_answers(
        &workspace,
        &["what changed between v1.0 and v2.0", "what is new in v2.0", "git log v1.0..v2.0"],
        &["2 commits", "#1", "#2"],
    );
    assert_answers(
        &workspace,
        &["what changed in src/net in August 2020"],
        &["1 commit in src/net from 2020-08-01 to 2020-08-31", "#4"],
    );
    assert_answers(&workspace, &["what did Grace work on"], &["1 commit by Grace", "#1"]);
    assert_answers(&workspace, &["what changed yesterday"], &["There are no commits on"]);
    assert_answers(
        &workspace,
        &["what changed since 03/04/2020"],
        &["ambiguous: it is read as 2020-03-04, but could mean 2020-04-03"],
    );
    let impossible = workspace.0.ask("commits on 2026-02-31");
    assert!(impossible["answer"].as_str().unwrap().contains("neither a date"), "{impossible}");
    let unknown = workspace.0.ask("what changed since v9");
    assert_eq!(unknown["outcome"], "insufficient_evidence");
    assert!(
        unknown["answer"]
            .as_str()
            .unwrap()
            .contains("\"v9\" is neither a date nor a branch, tag or commit")
    );
}

#[test]
fn status_is_not_log_and_diff_is_not_search() {
    let workspace = workspace();
    assert_answers(
        &workspace,
        &["what is the git status"],
        &["The work tree is clean, on branch main."],
    );
    workspace.0.git(&["switch", "--create", "faster"]);
    workspace.0.write("src/net/socket.py", "PORT = 8080\n");
    workspace.0.write("notes.txt", "x\n");
    assert_answers(
        &workspace,
        &["what is the git status", "is the working tree clean?"],
        &["1 unstaged and 1 untracked", "src/net/socket.py"],
    );
    assert_answers(
        &workspace,
        &["show my uncommitted changes", "git diff", "show my changes"],
        &["-PORT = 80\n", "+PORT = 8080", "notes.txt"],
    );
    assert_answers(&workspace, &["what is staged"], &["There are no staged changes."]);
    assert_answers(
        &workspace,
        &["what branch am I on", "current branch"],
        &["You are on branch faster."],
    );
    assert_answers(
        &workspace,
        &["diff between v1.0 and v2.0"],
        &["3 files changed", "-def send_fax():"],
    );
    for question in
        ["where is the diff algorithm implemented", "diff algorithm", "how is the status computed"]
    {
        let session = workspace.0.ask(question);
        assert!(!session["reasoning"].to_string().contains("Git"), "{question}");
    }
    assert_eq!(
        workspace.0.ask("where is the diff algorithm implemented")["results"][0]["path"],
        "src/diff.py"
    );
}

#[test]
fn who_and_why() {
    let workspace = workspace();
    assert_answers(
        &workspace,
        &["who wrote retry_delay", "who wrote src/net/retry.py?"],
        &["Grace wrote 2 of the 3 lines", "Linus 1"],
    );
    assert_answers(
        &workspace,
        &["who wrote src/net/retry.py:3"],
        &["Linus wrote src/net/retry.py:3."],
    );
    assert_answers(
        &workspace,
        &["who knows src/net best", "who should I ask about src/net"],
        &["Linus has made the most commits in src/net: 2 of 2"],
    );
    let reasons = [
        "#1 by Grace on 2020-03-20",
        "The gateway bans clients",
        "#3",
        "The proxy drops idle connections",
    ];
    assert_answers(
        &workspace,
        &["why is retry_delay like this", "why is the retry delay written this way?"],
        &reasons,
    );
    assert_answers(&workspace, &["when was retry_delay last changed"], &["last changed in #3"]);
}

#[test]
fn when_something_came_or_went_and_in_which_release() {
    let workspace = workspace();
    // The README mentioned it earlier, the file has moved since, and another package was tagged first.
    let questions = [
        "when was retry_delay added",
        "which release introduced the `retry_delay` function?",
        "when was src/net/retry.py created",
    ];
    assert_answers(&workspace, &questions, &["was added in #1", "first released in v2.0"]);
    assert_answers(
        &workspace,
        &["when was renderButton added"],
        &["#2", "first released in @shop/ui@0.2.0"],
    );
    assert_answers(&workspace, &["when was PORT added"], &["#4", "in no release yet"]);
    assert_answers(
        &workspace,
        &["when was send_fax removed", "who deleted src/legacy.py"],
        &["was removed in #2", "v2.0"],
    );
    assert_eq!(workspace.0.ask("when was frobnicate added")["outcome"], "insufficient_evidence");
}

#[test]
fn a_definition_is_traced_through_a_move_and_past_its_namesakes() {
    let (repository, mut ids) = workspace();
    repository.write("src/cart.py", "class Cart:\n    def close(self):\n        pass\n");
    commit(&repository, "Ada", "2021-01-01T12:00:00Z", "Close carts");
    let door = "class Door:\n    def close(self):\n        pass\n";
    repository.write("src/net/socket.py", format!("PORT = 80\n{door}"));
    ids.push(commit(&repository, "Grace", "2021-01-02T12:00:00Z", "Close doors"));
    repository.write("src/net/socket.py", "PORT = 80\n");
    repository.write("src/door.py", door);
    commit(&repository, "Linus", "2021-01-03T12:00:00Z", "Move the door");
    assert_answers(
        &(repository, ids),
        &["when was Door.close added"],
        &["was added in #6 by Grace", "src/door.py:2"],
    );
}

#[test]
fn a_name_that_is_also_a_common_word() {
    let (repository, _) = workspace();
    repository.write("history/undo.py", "class Command:\n    pass\n");
    let id = commit(&repository, "Grace", "2021-01-02T12:00:00Z", "Undo");
    for (question, expected) in [
        ("when was the Command class added", format!("`Command` was added in {id}")),
        (
            "who knows about the history folder",
            "Grace has made the most commits in history: 1 of 1".into(),
        ),
        ("how many commits before v2.0", "2 commits before v2.0".into()),
    ] {
        let session = repository.ask(question);
        assert!(
            session["conclusion"].as_str().unwrap().starts_with(&expected),
            "{}",
            session["answer"]
        );
    }
}

#[test]
fn a_revision_a_text_and_a_limit_as_arguments() {
    let (repository, ids) = workspace();
    let results = |arguments| repository.tool("git", arguments)["results"].take();
    let first_id = |arguments| results(arguments)[0]["data"]["id"].as_str().unwrap().to_owned();
    assert!(first_id(json!({ "operation": "show", "revision": "HEAD~3" })).starts_with(&ids[2]));
    assert!(first_id(json!({ "operation": "log", "revision": "v2.0" })).starts_with(&ids[2]));
    assert!(first_id(json!({ "operation": "added", "text": "PORT = 80" })).starts_with(&ids[4]));
    for operation in ["log", "tags", "churn", "contributors"] {
        let listed = results(json!({ "operation": operation, "limit": 2 }));
        assert_eq!(listed.as_array().unwrap().len(), 2, "{operation}");
    }
}

#[test]
fn a_shallow_clone_credits_nobody_with_what_came_before() {
    let (origin, ids) = workspace();
    let clone = Environment::new();
    clone.git(&["clone", "--depth=2", &format!("file://{}", origin.root.display()), "."]);
    for question in
        ["who wrote retry_delay", "when was retry_delay added", "who knows src/net best"]
    {
        let session = clone.ask(question);
        let answer = session["answer"].as_str().unwrap();
        assert!(
            answer.contains(&format!("shallow clone, and its history stops at {}", ids[4]))
                && !answer.contains("Linus"),
            "{answer}"
        );
        assert_eq!(session["outcome"], "insufficient_evidence");
    }
}

#[test]
fn a_folder_with_no_history_says_so() {
    let folder = Environment::with(&[("commit.py", "def last_commit():\n    pass\n")]);
    let session = folder.ask("what was the last commit");
    assert_eq!(
        session["conclusion"],
        "This folder is not in a git repository, so it has no history."
    );
    assert_eq!(session["outcome"], "insufficient_evidence");
    folder.git(&["init"]);
    assert_eq!(folder.ask("what was the last commit")["conclusion"], "There are no commits yet.");
}

#[test]
fn secrets_and_escape_sequences_do_not_come_through() {
    let repository = Environment::with(&[(".env", "TOKEN=hunter2\n")]);
    repository.git(&["init"]);
    commit(&repository, "Ada", "2020-01-10T12:00:00Z", "Clear \x1b[2J the screen");
    repository.write(".env", "TOKEN=hunter3\n");
    for operation in ["show", "diff"] {
        let session = repository
            .run(&["-v", "--json", "tool", "git", &json!({ "operation": operation }).to_string()])
            .stdout;
        assert!(session.contains("it holds secrets") && !session.contains("hunter"), "{session}");
    }
    assert!(
        repository
            .run(&["--secrets", "show my uncommitted changes"])
            .stdout
            .contains("+TOKEN=hunter3")
    );
    let printed = repository.run(&["what was the last commit"]).stdout;
    assert!(printed.contains("the screen") && !printed.contains('\x1b'), "{printed}");
}
