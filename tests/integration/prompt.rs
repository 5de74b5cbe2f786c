//! The prompt, in a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::environment::Environment;

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const HINT: &str = "Press I to inspect evidence";
const CHEVRON: &str = "❯ ";

struct Terminal {
    keyboard: File,
    output: Receiver<Vec<u8>>,
    /// What has been printed since the last text that was waited for.
    unread: Vec<u8>,
    child: Child,
}

impl Terminal {
    fn start(mut command: Command, typed_ahead: &str) -> Self {
        let mut keyboard = File::from(
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap(),
        );
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        tcsetwinsize(&keyboard, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let device = rustix::fs::open(
            ptsname(&keyboard, Vec::new()).unwrap(),
            flags,
            rustix::fs::Mode::empty(),
        )
        .unwrap();
        keyboard.write_all(typed_ahead.as_bytes()).unwrap();
        command.env("TERM", "xterm").env("NO_COLOR", "1");
        command
            .stdin(device.try_clone().unwrap())
            .stdout(device.try_clone().unwrap())
            .stderr(device);
        // SAFETY: both are plain system calls, which may be made between fork and exec.
        unsafe {
            command.pre_exec(|| {
                Ok(rustix::process::setsid()
                    .and_then(|_| rustix::process::ioctl_tiocsctty(std::io::stdin()))?)
            });
        }
        let child = command.spawn().unwrap();

        let (sender, output) = channel();
        let mut screen = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                // The editor asks where the cursor is, and a terminal must answer.
                for _ in buffer[..length].windows(4).filter(|bytes| bytes == b"\x1b[6n") {
                    let _ = screen.write_all(b"\x1b[10;1R");
                }
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { keyboard, output, unread: Vec::new(), child }
    }

    fn at_the_prompt(environment: &Environment) -> Self {
        let mut terminal = Self::start(environment.sleuth(&[]), "");
        terminal.wait_for(CHEVRON);
        terminal
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Returns what was printed before the text.
    fn wait_for(&mut self, text: &str) -> String {
        loop {
            if let Some(at) =
                self.unread.windows(text.len()).position(|bytes| bytes == text.as_bytes())
            {
                return String::from_utf8_lossy(
                    &self.unread.drain(..at + text.len()).collect::<Vec<_>>(),
                )
                .into_owned();
            }
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(error) => panic!(
                    "{error} before {text:?}, after {:?}",
                    String::from_utf8_lossy(&self.unread)
                ),
            }
        }
    }

    fn answer(&mut self) -> String {
        let answer = self.wait_for(HINT);
        self.wait_for(CHEVRON);
        answer
    }

    fn is_restored(&self) -> bool {
        tcgetattr(&self.keyboard)
            .unwrap()
            .local_modes
            .contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG)
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Oldest first.
fn goals(environment: &Environment) -> Vec<String> {
    let listing = environment.run(&["sessions", "--json"]).json();
    listing["sessions"]
        .as_array()
        .unwrap()
        .iter()
        .rev()
        .map(|session| session["goal"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn i_opens_the_panel_but_eats_no_key() {
    let shop = Environment::fixture("shop");
    let mut terminal = Terminal::at_the_prompt(&shop);
    assert!(
        terminal
            .press("where is Basket\r")
            .answer()
            .contains("✓ Investigation complete\r\n\r\n▶ Ready to explain")
    );
    for letter in "is replay tested?\r".chars() {
        terminal.press(&letter.to_string());
        std::thread::sleep(Duration::from_millis(20));
    }
    let answer = terminal.answer();
    assert!(
        answer.contains("tests/replay_test.cpp") && !answer.contains("▼ Investigation"),
        "{answer}"
    );
    assert!(
        terminal.press("i").wait_for("Conclusion").contains("Goal            is replay tested?")
    );
    terminal.wait_for(CHEVRON);
    terminal.press("where is Client\r").answer();
    assert_eq!(goals(&shop), ["where is Basket", "is replay tested?", "where is Client"]);
}

#[test]
fn early_keys_a_paste_history_and_completion() {
    let shop = Environment::fixture("shop");
    let mut terminal = Terminal::start(shop.sleuth(&[]), "where is Basket\rwhere is Cl");
    terminal.wait_for("Checking symbols");
    terminal.press("ient\r").answer();
    terminal.answer();
    terminal.press("\x1b[200~retries are slow\rthe backoff is exponential\x1b[201~\r").answer();
    terminal.press("/verb\t").wait_for("/verbose");
    terminal.press("\r").wait_for("Verbose output is on.");
    terminal.press("/quit\r");
    assert!(terminal.child.wait().unwrap().success() && terminal.is_restored());
    assert_eq!(
        goals(&shop),
        ["where is Basket", "where is Client", "retries are slow\nthe backoff is exponential"]
    );

    Terminal::at_the_prompt(&shop).press("\x1b[A\x1b[A").wait_for("/verbose");
}

#[test]
fn the_history_file_gets_no_secret() {
    let shop = Environment::fixture("shop");
    let mut terminal = Terminal::at_the_prompt(&shop);
    terminal.press("grep pg://app:hunter2@host\r").answer();
    terminal.press("/quit\r");
    assert!(terminal.child.wait().unwrap().success());
    let history = std::fs::read_to_string(shop.home().join(".local/state/sleuth/history"));
    assert_eq!(history.unwrap(), "grep pg://app:•••@host\n/quit\n");
}

#[test]
fn the_planner_asks_and_ctrl_c_cancels_only_the_question() {
    let environment = Environment::with(&[
        ("a.py", "class Config:\n    pass\n"),
        ("b.py", "class Config:\n    pass\n"),
    ]);
    assert_eq!(environment.ask("where is Config")["results"][0]["path"], "a.py");
    let mut terminal = Terminal::at_the_prompt(&environment);
    terminal.press("where is Config\r").wait_for("Press a number");
    assert!(terminal.press("2").answer().contains("`Config` is defined at b.py:1."));
    terminal.press("where is Config\r").wait_for("Press a number");
    terminal.press("\x03").wait_for("Cancelled.");
    terminal.wait_for(CHEVRON);
    assert_eq!(environment.run(&["inspect", "--json"]).json()["outcome"], "cancelled");
    terminal.press("half a question\x03").wait_for("\x1b[?2004h");
    terminal.press("\x04");
    assert!(terminal.child.wait().unwrap().success() && terminal.is_restored());
}

#[test]
fn suspending_and_terminating_restore_the_terminal() {
    let environment = Environment::new();
    let mut terminal = Terminal::at_the_prompt(&environment);
    assert!(!terminal.is_restored());
    terminal.press("\x1a");
    let (_, status) =
        waitpid(Some(Pid::from_child(&terminal.child)), WaitOptions::UNTRACED).unwrap().unwrap();
    assert!(status.stopped() && terminal.is_restored());
    terminal.signal(Signal::CONT);
    terminal.wait_for("\x1b[?2004h");
    terminal.press("/help\r").wait_for("/quit");
    terminal.wait_for(CHEVRON);
    terminal.signal(Signal::TERM);
    assert!(terminal.child.wait().unwrap().signal() == Some(15) && terminal.is_restored());
}

#[test]
fn the_compact_hint_the_editor_and_a_changed_file() {
    let environment = Environment::with(&[
        ("a b;$(c).py", "\ndef needle():\n    pass\n"),
        ("../home/.config/sleuth/config.toml", "\u{feff}\r\ncompact_hint = true\r\n"),
    ]);
    let mut command = environment.sleuth(&[]);
    command.env("EDITOR", "printf '<%s>'");
    let mut terminal = Terminal::start(command, "where is needle defined\r/open 1\r");
    terminal.wait_for("✓ Investigation complete   [press I for evidence]");
    terminal.wait_for(&format!("<+2><{}/a b;$(c).py>", environment.root.display()));
    environment.write("a b;$(c).py", "\n\n\ndef needle():\n    pass\n");
    terminal.press("where is needle defined\r").wait_for("a b;$(c).py:4");
}
