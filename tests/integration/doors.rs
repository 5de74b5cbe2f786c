//! An awkward repository gives the same answers through every door.

use serde_json::Value;

use crate::environment::{Environment, Run, places};

const SECRET: &str = "hunter2hunter2";

/// Each question, and the place that answers it. `None` is "not found".
pub const QUESTIONS: &[(&str, Option<&str>)] = &[
    ("where is wide_loader defined", Some("wide.py:2")),
    ("wide loader", Some("wide.py:2")),
    ("where is marked_loader defined", Some("marked.py:1")),
    ("where is latin_loader defined", Some("latin.py:2")),
    ("where is windows_loader defined", Some("windows.py:3")),
    ("where is größe_prüfen", Some("src/模块/größe.py:1")),
    ("登录", Some("src/模块/größe.py:1")),
    ("where is ProductPage defined", Some("app/(shop)/[id]/page.tsx:1")),
    ("how is the thumbnail cropped", Some("src/thumbnail.js:1")),
    ("WHERE IS “THE THUMBNAIL” `CROPPED`?", Some("src/thumbnail.js:1")),
    ("where is after_the_sum defined", Some("sum.py:2")),
    ("where is tracked_anyway defined", Some("build/tracked.py:1")),
    ("grep nightly_flavour", Some(".github/workflows/ci.yml:1")),
    ("where is ONLY_IGNORED defined", None),
    ("grep API_TOKEN", Some(".env.example:1")),
    ("where is LIVE_PASSWORD defined", None),
];

pub fn awkward_repository() -> Environment {
    let repository = Environment::with(&[
        ("marked.py", "\u{feff}def marked_loader():\n    pass\n"),
        ("windows.py", "# a\x0cb\r\n\r\ndef windows_loader():\r\n    pass\r\n"),
        ("src/模块/größe.py", "def größe_prüfen():\n    \"\"\"用户登录 \x1b[2J\"\"\"\n"),
        ("app/(shop)/[id]/page.tsx", "export function ProductPage() {}\n"),
        ("src/thumbnail.js", "function cropThumbnail(image) {\n  return image;\n}\n"),
        ("static/app.js", &"function cropThumbnail(é){return thumbnail.cropped};".repeat(20_000)),
        ("sum.py", &format!("TOTAL = 1{}\ndef after_the_sum():\n    pass\n", " + 1".repeat(5000))),
        (".gitignore", "build/\n"),
        ("build/tracked.py", "def tracked_anyway():\n    pass\n"),
        ("build/ignored.py", "ONLY_IGNORED = 1\n"),
        (".github/workflows/ci.yml", "name: nightly_flavour\n"),
        (".env", &format!("API_TOKEN={SECRET}\nLIVE_PASSWORD={SECRET}\n")),
        (".env.example", "API_TOKEN=\n"),
    ]);
    repository.write(
        "wide.py",
        "\u{feff}# é\ndef wide_loader():\n    pass\n"
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect::<Vec<_>>(),
    );
    repository.write("latin.py", b"# caf\xe9\ndef latin_loader():\n    pass\n");
    repository.git(&["init", "--quiet"]);
    repository.git(&["add", "--force", "build/tracked.py"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("loop.py", repository.root.join("loop.py")).unwrap();
        assert!(repository.command("mkfifo").arg("pipe.py").status().unwrap().success());
    }
    repository
}

pub fn assert_answers(sessions: &[Value]) {
    assert_eq!(sessions.len(), QUESTIONS.len());
    for (session, &(question, expected)) in sessions.iter().zip(QUESTIONS) {
        assert_eq!(
            places(session).first().map(String::as_str),
            expected,
            "{question}: {}",
            session["answer"]
        );
        assert!(
            !session.to_string().contains(SECRET)
                && !session["answer"].as_str().unwrap().contains('\r')
        );
    }
}

#[test]
fn as_single_questions() {
    let repository = awkward_repository();
    let ask =
        |&(question, _): &(&str, _)| repository.run(&["ask", "--json", "-v", question]).json();
    assert_answers(&QUESTIONS.iter().map(ask).collect::<Vec<_>>());
}

#[test]
fn at_the_prompt() {
    let lines: String = QUESTIONS.iter().map(|(question, _)| format!("{question}\r\n")).collect();
    let printed = Run::of(
        &mut awkward_repository().sleuth(&["--json", "-v"]),
        format!("\u{feff}{lines}").as_bytes(),
    )
    .stdout;
    assert_answers(
        &serde_json::Deserializer::from_str(&printed)
            .into_iter()
            .map(Result::unwrap)
            .collect::<Vec<_>>(),
    );
}

#[cfg(unix)]
#[test]
fn an_unreadable_folder_costs_only_its_own_files() {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;

    let repository =
        Environment::with(&[("open.py", "needle = 1\n"), ("locked/shut.py", "needle = 2\n")]);
    let set_mode = |path: &std::path::Path, mode| {
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap()
    };
    set_mode(repository.root.parent().unwrap(), 0o755);
    set_mode(&repository.root.join("locked"), 0o000);
    // The superuser can read anything, so then the program runs as `nobody`, from where that can.
    let program = repository.home().join("sleuth");
    assert!(
        repository
            .command("cp")
            .arg(env!("CARGO_BIN_EXE_sleuth"))
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let run = |tool: &str, arguments: &str| {
        let mut command = repository.command(program.to_str().unwrap());
        if rustix::process::geteuid().is_root() {
            command.uid(65534).gid(65534);
        }
        Run::of(command.args(["--json", "--no-save", "tool", tool, arguments]), b"").json()
    };
    let (found, refused) =
        (run("grep", r#"{"pattern": "needle"}"#), run("read", r#"{"path": "locked/shut.py"}"#));
    set_mode(&repository.root.join("locked"), 0o755);
    assert_eq!(places(&found), ["open.py:1"]);
    assert!(found["warnings"][0].as_str().unwrap().starts_with("skipped locked: "), "{found}");
    assert!(
        refused["error"]["message"].as_str().unwrap().contains("Permission denied"),
        "{refused}"
    );
}
