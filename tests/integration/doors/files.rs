//! Files as real repositories have them.

use serde_json::json;

use super::{Ask, Doors, defined, git, grep, ranked};
use crate::environment::{Environment, Run, places};

const SECRET: &str = "hunter2hunter2";

fn awkward_repository() -> Environment {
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
        std::os::unix::fs::symlink("nowhere", repository.root.join("dangling.py")).unwrap();
        repository.write("../outside.py", "def beyond_the_root():\n    pass\n");
        std::os::unix::fs::symlink("../outside.py", repository.root.join("out.py")).unwrap();
        assert!(repository.command("mkfifo").arg("pipe.py").status().unwrap().success());
    }
    repository
}

#[test]
fn encodings_and_names() {
    let repository = awkward_repository();
    let mut doors = Doors::of(&repository);
    doors.assert_cites(defined("wide_loader"), Some("wide.py:2"));
    doors.assert_cites(ranked("wide loader"), Some("wide.py:2"));
    doors.assert_cites(defined("marked_loader"), Some("marked.py:1"));
    doors.assert_cites(defined("latin_loader"), Some("latin.py:2"));
    doors.assert_cites(defined("windows_loader"), Some("windows.py:3"));
    doors.assert_says(defined("windows_loader"), &["def windows_loader():\\n"], &["\\r"]);
    doors.assert_cites(defined("größe_prüfen"), Some("src/模块/größe.py:1"));
    doors.assert_cites(ranked("登录"), Some("src/模块/größe.py:1"));
    doors.assert_cites(ranked("登录在哪里"), Some("src/模块/größe.py:1"));
    doors.assert_says(ranked("登录"), &["[2J"], &["\x1b"]);
    doors.assert_cites(defined("ProductPage"), Some("app/(shop)/[id]/page.tsx:1"));
}

#[test]
fn awkward_questions_and_generated_files() {
    let repository = awkward_repository();
    let mut doors = Doors::of(&repository);
    for question in [
        "how is the thumbnail cropped",
        "WHERE IS “THE THUMBNAIL” `CROPPED`?",
        r"thumbnail (cropped [image * \",
    ] {
        doors.assert_cites(ranked(question), Some("src/thumbnail.js:1"));
    }
    doors.assert_says(grep("thumbnail.cropped"), &["static/app.js", "…"], &[&"é){".repeat(99)]);
    doors.assert_cites(defined("after_the_sum"), Some("sum.py:2"));
}

#[test]
fn which_files_are_seen() {
    let repository = awkward_repository();
    let mut doors = Doors::of(&repository);
    doors.assert_cites(defined("tracked_anyway"), Some("build/tracked.py:1"));
    doors.assert_cites(grep("nightly_flavour"), Some(".github/workflows/ci.yml:1"));
    doors.assert_cites(grep("repositoryformatversion"), None);
    doors.assert_cites(defined("ONLY_IGNORED"), None);
    doors.assert_cites(defined("beyond_the_root"), None);
    doors.assert_says(grep("API_TOKEN"), &["1 match in 1 file", ".env.example"], &[SECRET]);
    doors.assert_cites(defined("LIVE_PASSWORD"), None);
    repository.git(&["add", ".env"]);
    let staged = git("what is staged", json!({ "operation": "staged" }));
    doors.assert_says(staged, &["it holds secrets"], &[SECRET]);
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_skipped_is_named() {
    let repository =
        Environment::with(&[("a.py", "needle = 1\n"), ("dump.json", &"needle ".repeat(2000))]);
    let dump = std::fs::File::options().write(true).open(repository.root.join("dump.json"));
    dump.unwrap().set_len(500 << 20).unwrap();
    let odd_name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"caf\xe9.py");
    repository.write(odd_name, "needle = 2\n");
    let mut doors = Doors::of(&repository);
    for ask in [grep, ranked] {
        doors.assert_cites(ask("needle"), Some("a.py:1"));
        doors.assert_says(ask("needle"), &["dump.json is 500 MiB", "its name is not UTF-8"], &[]);
    }
}

#[test]
fn from_a_sub_folder_or_through_a_link() {
    let repository = awkward_repository();
    let below = repository.root.join("src");
    let mut doors = Doors::from(&repository, &below);
    doors.assert_cites(defined("wide_loader"), Some("wide.py:2"));
    let outline =
        Ask("outline src/thumbnail.js".into(), "symbols", json!({ "path": "src/thumbnail.js" }));
    doors.assert_cites(outline, Some("src/thumbnail.js:1"));
    for (arguments, input) in [(&["where is wide_loader"][..], ""), (&[], "where is wide_loader")] {
        let printed = Run::of(repository.sleuth(arguments).current_dir(&below), input.as_bytes());
        assert!(printed.stdout.contains("is defined at ../wide.py:2."), "{printed:?}");
    }
    #[cfg(unix)]
    {
        let link = repository.home().join("link");
        std::os::unix::fs::symlink(&repository.root, &link).unwrap();
        Doors::from(&repository, &link).assert_cites(defined("wide_loader"), Some("wide.py:2"));
    }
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
