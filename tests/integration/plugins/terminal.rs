//! What needs a terminal or a signal: being asked for a grant, and Ctrl-C.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Stdio};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};

use super::{Fixture, QUESTION, repository};
use crate::environment::Environment;

/// Sleuth, with a pseudo-terminal for standard input and error.
struct InTerminal {
    child: Child,
    terminal: File,
}

impl InTerminal {
    fn start(environment: &Environment, arguments: &[&str]) -> Self {
        let terminal = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&terminal).and_then(|()| pty::unlockpt(&terminal)).unwrap();
        let name = pty::ptsname(&terminal, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let open = || rustix::fs::open(&*name, flags, Mode::empty()).unwrap();
        let mut command = environment.sleuth(arguments);
        let child = command.stdin(open()).stderr(open()).stdout(Stdio::piped()).spawn().unwrap();
        Self { child, terminal: terminal.into() }
    }

    /// Returns all that was shown up to there.
    fn wait_for(&mut self, expected: &str) -> String {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(expected.as_bytes()) {
            let read = self.terminal.read_exact(&mut byte);
            assert!(read.is_ok(), "no `{expected}` in {}", String::from_utf8_lossy(&shown));
            shown.extend(byte);
        }
        String::from_utf8(shown).unwrap()
    }

    /// Returns the exit status and the standard output.
    fn finish(self) -> (Option<i32>, String) {
        let done = self.child.wait_with_output().unwrap();
        (done.status.code(), String::from_utf8(done.stdout).unwrap())
    }
}

#[test]
fn install_and_plugin_show_what_is_exposed_and_ask() {
    let repository = repository();
    let file = repository.build(&Fixture::tool().reading_files());
    for arguments in [["--plugin", &file, QUESTION], ["plugin", "install", &file]] {
        for (answer, status) in [("\n", 2), ("why\n", 2), ("y\n", 0)] {
            let mut sleuth = InTerminal::start(&repository, &arguments);
            assert!(sleuth.wait_for("[y/N]").contains("list and read the repository's files"));
            sleuth.terminal.write_all(answer.as_bytes()).unwrap();
            assert_eq!(sleuth.finish().0, Some(status), "{arguments:?} {answer}");
            let is_installed = repository.run(&["plugin", "info", "unruly"]).status == 0;
            assert_eq!(is_installed, status == 0 && arguments[1] == "install");
        }
    }
}

#[test]
fn an_update_asks_only_about_what_is_new() {
    let repository = repository();
    repository.install(&Fixture::release("1.0.0"));
    repository.build(&Fixture::release("1.1.0"));
    assert_eq!(InTerminal::start(&repository, &["plugin", "update"]).finish().0, Some(0));
    repository.build(&Fixture::release("2.0.0").reading_files());
    for (answer, version) in [("n\n", "1.1.0"), ("y\n", "2.0.0")] {
        let mut sleuth = InTerminal::start(&repository, &["plugin", "update"]);
        assert!(sleuth.wait_for("[y/N]").contains("list and read the repository's files"));
        sleuth.terminal.write_all(answer.as_bytes()).unwrap();
        sleuth.finish();
        assert_eq!(repository.ask(QUESTION)["conclusion"], version);
    }
}

#[test]
fn an_interrupt_ends_a_looping_plugin_as_cancelled() {
    let repository = repository();
    let fixture = Fixture::tool()
        .import("ui", "note", "(param i32 i32 i32)")
        .text("remark", "looping now")
        .body("(call $note (call $remark) (i32.const 64)) (loop $again (br $again))");
    // Were the signal missed, the test would hang rather than pass when the time ran out.
    repository.configure("[plugins.unruly]\nseconds = 3600\n");
    let file = repository.build(&fixture);
    let mut sleuth =
        InTerminal::start(&repository, &["--plugin", &file, "--allow", "ui", QUESTION]);
    sleuth.wait_for("looping now");
    kill_process(Pid::from_child(&sleuth.child), Signal::INT).unwrap();
    assert_eq!(sleuth.finish(), (Some(130), "Cancelled.\n".to_owned()));
}
