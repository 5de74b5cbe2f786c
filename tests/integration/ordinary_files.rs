//! Files and folders as real repositories have them.

use serde_json::json;

use crate::environment::{Environment, Run, places};

fn grep(environment: &Environment, pattern: &str) -> Vec<String> {
    places(&environment.tool("grep", json!({ "pattern": pattern })))
}

fn read_error(environment: &Environment, path: &str) -> String {
    environment.tool("read", json!({ "path": path }))["error"]["message"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn encodings_and_line_ends_give_the_same_text() {
    let environment = Environment::new();
    let text = "# café\nlimit = 1;\n";
    environment.write("bom.py", format!("\u{feff}{text}"));
    environment.write("crlf.py", text.replace('\n', "\r\n"));
    environment.write("feed.py", "# a\x0cb\nlimit = 1;\n");
    environment.write("latin.py", b"# caf\xe9\nlimit = 1;\n");
    environment.write(
        "utf16.py",
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let session = environment.tool("grep", json!({ "pattern": "^limit = 1;$" }));
    assert_eq!(
        places(&session),
        ["bom.py:2", "crlf.py:2", "feed.py:2", "latin.py:2", "utf16.py:2"]
    );
    assert!(
        session["results"]
            .as_array()
            .unwrap()
            .iter()
            .all(|result| result["snippet"] == "limit = 1;")
    );
    for path in ["bom.py", "crlf.py", "utf16.py"] {
        assert_eq!(
            environment.tool("read", json!({ "path": path }))["results"][0]["snippet"],
            text.trim_end()
        );
    }
}

#[test]
fn a_misread_file_is_named_where_that_can_matter() {
    let environment = Environment::with(&[("a.txt", "tea\n"), ("mixed.txt", "one\rtwo\nthree\n")]);
    environment.write("menu.c", b"/* caf\xe9 */ int price;\n");
    let warnings = |pattern: &str| {
        environment.tool("grep", json!({ "pattern": pattern }))["warnings"].to_string()
    };
    assert_eq!(warnings("tea"), "[]");
    for pattern in ["café", "price"] {
        assert!(
            warnings(pattern)
                .contains("not valid UTF-8, so letters beyond ASCII are misread: menu.c")
        );
    }
    assert!(warnings("two").contains("does not count as one: mixed.txt"));
    environment.write("unmarked.txt", b"t\0e\0a\0\n\0");
    environment.write(
        "image.png",
        [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &b"<xml/>".repeat(99)].concat(),
    );
    assert!(warnings("tea").ends_with("no byte order mark): unmarked.txt\"]"));
}

#[test]
fn unusual_paths_are_found_and_can_be_read_back() {
    for (path, query) in [
        ("src/模块/größe.py", "größe"),
        ("re\u{301}sume\u{301}.py", "résumé"),
        ("app/(shop)/[id]/page.tsx", "app/(shop)/[id]/page.tsx"),
    ] {
        let environment = Environment::with(&[(path, "x = 1\n"), ("app/(shop)/i/page.tsx", "y\n")]);
        assert_eq!(places(&environment.tool("find", json!({ "query": query })))[0], path);
        assert_eq!(
            environment.tool("read", json!({ "path": path }))["results"][0]["snippet"],
            "x = 1"
        );
    }
}

#[test]
fn a_question_needs_no_spaces_in_chinese_japanese_or_korean() {
    let environment = Environment::with(&[
        ("gate.py", "def check(user):\n    # 用户登录检查\n    return user.ok\n"),
        ("mail.py", "def send(to):\n    # 发送邮件通知给用户\n    return to\n"),
        ("db.py", "def pool():\n    # 数据库连接池的最大数量\n    return 3\n"),
        ("reset.py", "def reset():\n    # パスワードを再設定する\n    pass\n"),
        ("order.py", "def cancel():\n    # 주문을 취소합니다\n    pass\n"),
    ]);
    for (question, expected) in [
        ("如何检查用户登录", Some("gate.py:1")),
        ("邮件是怎么发送的", Some("mail.py:1")),
        ("连接池在哪里", Some("db.py:1")),
        ("パスワードの再設定はどこですか", Some("reset.py:1")),
        ("주문 취소는 어디서 하나요", Some("order.py:1")),
        ("支付退款在哪里", None),
    ] {
        let found = places(&environment.tool("search", json!({ "query": question })));
        assert_eq!(found.first().map(String::as_str), expected, "{question}");
    }
}

#[test]
fn a_match_in_a_long_line_is_a_short_window() {
    let environment =
        Environment::with(&[("app.min.js", &format!("{0}needle{0}", "é語".repeat(100_000)))]);
    let session = environment.tool("grep", json!({ "pattern": "needle" }));
    let snippet = session["results"][0]["snippet"].as_str().unwrap();
    assert!(
        snippet.len() < 300
            && snippet.contains("needle")
            && snippet.starts_with('…')
            && snippet.ends_with('…')
    );
}

#[test]
fn a_large_file_has_the_same_lines_in_any_encoding() {
    let line = |number: u32| {
        if number.is_multiple_of(20_000) {
            "needle ਊ\n".into()
        } else {
            format!("línea número {number}\n")
        }
    };
    let text: String = (1..=60_000).map(line).collect();
    let environment = Environment::with(&[("a.txt", &text)]);
    environment.write(
        "b.txt",
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(
        grep(&environment, "^needle ਊ$").join(" "),
        "a.txt:20000 a.txt:40000 a.txt:60000 b.txt:20000 b.txt:40000 b.txt:60000"
    );
    let session = environment.tool("grep", json!({ "pattern": r"^línea número \d+$", "limit": 1 }));
    assert_eq!(session["tools_used"][0]["result"], "119994 matches in 2 files");
}

#[test]
fn a_huge_file_is_skipped_with_a_warning() {
    let environment =
        Environment::with(&[("a.py", "needle\n"), ("dump.json", &"needle ".repeat(2000))]);
    std::fs::File::options()
        .write(true)
        .open(environment.root.join("dump.json"))
        .unwrap()
        .set_len(500 << 20)
        .unwrap();
    let session = environment.tool("grep", json!({ "pattern": "needle" }));
    assert_eq!(places(&session), ["a.py:1"]);
    assert_eq!(
        session["warnings"],
        json!(["skipped a file: dump.json is 500 MiB, and files over 32 MiB are not read"])
    );
}

#[cfg(unix)]
#[test]
fn links_pipes_and_odd_names_spoil_nothing() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let environment = Environment::with(&[("a.txt", "needle\n"), ("../outside/b.txt", "needle\n")]);
    for (target, link) in [
        ("loop", "loop"),
        ("nowhere", "dangling"),
        ("../outside", "out"),
        ("repository", "../linked"),
    ] {
        symlink(target, environment.root.join(link)).unwrap();
    }
    assert!(environment.command("mkfifo").arg("pipe").status().unwrap().success());
    environment.write(std::ffi::OsStr::from_bytes(b"caf\xe9.txt"), "needle\n");

    let session = environment
        .run(&["-C", "../linked", "--json", "tool", "grep", r#"{"pattern": "needle"}"#])
        .json();
    assert_eq!(places(&session), ["a.txt:1"]);
    assert_eq!(session["warnings"], json!(["skipped caf\u{fffd}.txt: its name is not UTF-8"]));
    let through_link = environment.root.with_file_name("linked").join("a.txt");
    assert_eq!(places(&environment.tool("read", json!({ "path": through_link }))), ["a.txt:1"]);
    for (path, reason) in [
        ("out/absent.txt", "leads out of the repository"),
        ("loop", "symbolic links"),
        ("dangling", "a link to something that does not exist"),
        ("out/b.txt", "leads out of the repository"),
        ("../outside/b.txt", "leads out of the repository"),
        ("pipe", "not a regular file"),
    ] {
        assert!(read_error(&environment, path).contains(reason), "{path}");
    }
}

#[test]
fn the_file_set_is_what_git_would_search() {
    let files = [
        ".github/ci.yml",
        "build/ignored.txt",
        "build/tracked.txt",
        "inner/build/tracked.txt",
        "new.txt",
    ];
    let environment = Environment::with(&files.map(|path| (path, "needle\n")));
    for work_tree in [".", "inner"] {
        environment.write(format!("{work_tree}/.gitignore"), "build/\n");
        environment.git(&["-C", work_tree, "init", "--quiet"]);
        environment.git(&["-C", work_tree, "add", "--force", "build/tracked.txt"]);
    }
    environment.write(".git/needle", "needle\n");
    assert_eq!(
        grep(&environment, "needle"),
        [".github/ci.yml:1", "build/tracked.txt:1", "inner/build/tracked.txt:1", "new.txt:1"]
    );
    assert!(read_error(&environment, "build/ignored.txt").contains("is ignored"));
    assert!(read_error(&environment, ".git/config").contains("version control"));
}

#[test]
fn from_a_sub_folder_printed_paths_open_from_there() {
    let environment =
        Environment::with(&[("a.txt", "needle top\n"), ("sub/a.txt", "needle below\n")]);
    environment.git(&["init", "--quiet"]);
    let run = |tool: &str, arguments: &str| {
        Run::of(
            environment
                .sleuth(&["tool", tool, arguments])
                .current_dir(environment.root.join("sub")),
            b"",
        )
        .stdout
    };
    assert!(
        run("grep", r#"{"pattern": "needle"}"#)
            .ends_with("\n../a.txt:1: needle top\n./a.txt:1: needle below\n")
    );
    assert!(run("read", r#"{"path": "../a.txt:1"}"#).contains("needle top"));
    assert!(run("read", r#"{"path": "./a.txt:1"}"#).contains("needle below"));
}

#[test]
fn secrets_are_withheld_unless_the_user_opts_in() {
    let key = "-----BEGIN RSA PRIVATE KEY-----\nTOKEN\n";
    let environment =
        Environment::with(&[(".env", "TOKEN=1\n"), (".env.example", "TOKEN=\n"), ("deploy", key)]);
    let session = environment.tool("grep", json!({ "pattern": "TOKEN" }));
    assert_eq!(session["tools_used"][0]["result"], "1 match in 1 file");
    assert!(
        [".env", "deploy"].iter().all(|path| read_error(&environment, path).contains("--secrets"))
    );
    let opted_in =
        environment.run(&["--secrets", "--json", "tool", "grep", r#"{"pattern": "TOKEN"}"#]).json();
    assert_eq!(places(&opted_in), [".env:1", ".env.example:1", "deploy:2"]);
}

#[cfg(unix)]
#[test]
fn escape_sequences_are_shown_as_text() {
    let environment = Environment::with(&[("a\x1b[2J.txt", "needle \x1b]0;title\x07 \u{9b}1m\n")]);
    for options in [&["-v"][..], &["--json"]] {
        let run =
            environment.run(&[options, &["tool", "grep", r#"{"pattern": "needle"}"#]].concat());
        assert!(run.stdout.contains("]0;title") && run.stdout.contains("[2J.txt"), "{run:?}");
        assert!(!(run.stdout + &run.stderr).contains(['\x1b', '\x07', '\u{9b}']));
    }
}
