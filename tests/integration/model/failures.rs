//! Whatever the server does, the answer from the evidence is shown and the session is saved.

use serde_json::json;

use super::{KEY, QUESTION, Reply, Server, command, repository, run, stored};
use crate::environment::Run;

#[test]
fn each_failure_gets_its_attempts_and_then_its_message() {
    let environment = repository();
    environment.configure("[model]\nstall_seconds = 1");
    let now = "retry-after: 0\r\n";
    for (reply, attempts, cause) in [
        (Reply::status(401, "", &format!("bad key {KEY}")), 1, "key was refused"),
        (Reply::status(404, "", "no such model"), 1, "no such model"),
        (Reply::status(307, "location: /elsewhere\r\n", ""), 1, "HTTP 307"),
        (Reply::status(429, now, "slow down"), 3, "rate limit"),
        (Reply::status(429, "retry-after: 3600\r\n", ""), 1, "retry after 3600 s"),
        (Reply::status(429, now, "insufficient_quota"), 1, "quota is spent"),
        (Reply::status(529, now, "overloaded"), 3, "HTTP 529"),
        (Reply::status(400, "", "context_length_exceeded"), 3, "evidence_tokens"),
        (Reply::cut("").data(json!({ "error": { "message": "overloaded" } })), 3, "overloaded"),
        (Reply::cut(""), 3, "cut off"),
        (Reply::cut("It sums the"), 1, "cut off"),
        (Reply::stalled(""), 2, "stalled"),
        (Reply::cut("It sums").end("length"), 1, "reply_tokens"),
        (Reply::text(""), 1, "empty"),
    ] {
        let server = Server::start(vec![reply]);
        let run = run(&environment, &server, &[QUESTION]);
        assert!(run.status == 0 && run.stdout.contains("basket.py:1"), "{run:?}");
        assert!(run.stderr.contains(cause) && !run.stderr.contains(KEY), "{cause}: {run:?}");
        assert_eq!(server.requests().len(), attempts, "{cause}");
        let session = stored(&environment);
        assert!(session["warnings"].to_string().contains(cause));
        assert_ne!(session["explanation"]["complete"], true);
    }
}

#[test]
fn a_refused_connection_is_named() {
    let environment = repository();
    let released = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let url = format!("http://{released}");
    let run = Run::of(&mut command(&environment, &url, &[QUESTION]), b"");
    assert!(run.status == 0 && run.stdout.contains("basket.py:1"), "{run:?}");
    assert!(run.stderr.contains(&format!("cannot connect to {url}")), "{run:?}");
}

#[test]
fn retries_recover_and_an_overflow_sends_less() {
    let environment = repository();
    let server = Server::start(vec![
        Reply::status(503, "retry-after-ms: 1\r\n", "busy"),
        Reply::status(400, "", "exceed_context_size_error"),
        Reply::text(&format!("It sums, says {KEY}.")),
    ]);
    let session = run(&environment, &server, &["--json", QUESTION]).json();
    assert_eq!(session["explanation"]["text"], "It sums, says [key].");
    assert_eq!(session["warnings"], json!([]));
    let sizes: Vec<_> = server.requests().iter().map(|it| it.body.to_string().len()).collect();
    assert!(sizes[0] == sizes[1] && sizes[2] < sizes[1], "{sizes:?}");
}

#[cfg(unix)]
#[test]
fn words_show_as_they_come_and_ctrl_c_stops_them() {
    use std::io::Read;

    use rustix::process::{Pid, Signal, kill_process};

    let (environment, server) = (repository(), Server::start(vec![Reply::stalled("It sums the")]));
    let mut command = command(&environment, &server.url, &[QUESTION]);
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut shown = Vec::new();
    while !shown.ends_with(b"It sums") {
        let mut byte = [0];
        child.stdout.as_mut().unwrap().read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let session = stored(&environment);
    assert_eq!(session["outcome"], "cancelled");
    assert_eq!(session["results"][0]["path"], "basket.py");
    assert!(session["warnings"].to_string().contains("cancelled"));
}
