//! Puts a planner's question to the user, who answers with one key.

use std::io::{IsTerminal, stderr, stdin, stdout};
use std::sync::Mutex;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::{BOLD, DIM, Text};

/// A letter that was no choice, but the start of the next question.
static SPARE_KEY: Mutex<Option<char>> = Mutex::new(None);

pub(in crate::cli) fn take_spare_key() -> Option<char> {
    SPARE_KEY.lock().ok()?.take()
}

pub(super) fn choose(question: &str, options: &[String]) -> Option<usize> {
    if !(stdin().is_terminal() && stdout().is_terminal() && stderr().is_terminal()) {
        return None;
    }
    // Keys that were typed ahead are meant for the prompt.
    if in_raw_mode(|| event::poll(Duration::ZERO))? {
        return None;
    }
    let mut text = Text::default();
    text.styled(BOLD, format!("? {question}")).end_line();
    for (number, option) in (1..).zip(options) {
        text.plain(format!("  {number}  {option}")).end_line();
    }
    text.eprint();
    // The invitation comes in raw mode, so that a Ctrl-C that answers it arrives as a key.
    let key = in_raw_mode(|| {
        Text::default().styled(DIM, "  Press a number, or Enter to let sleuth choose").eprint();
        next_key()
    });
    Text::default().end_line().eprint();
    let key = key?;
    match (key.code, key.modifiers) {
        (KeyCode::Char('c'), KeyModifiers::CONTROL) => {
            signal_hook::low_level::raise(signal_hook::consts::SIGINT).ok().and(None)
        }
        (KeyCode::Char(digit @ '1'..='9'), _) => Some(digit as usize - '1' as usize),
        (KeyCode::Char(letter), KeyModifiers::NONE | KeyModifiers::SHIFT) => {
            *SPARE_KEY.lock().ok()? = Some(letter);
            None
        }
        _ => None,
    }
}

fn next_key() -> std::io::Result<KeyEvent> {
    loop {
        if let Event::Key(key) = event::read()? {
            return Ok(key);
        }
    }
}

fn in_raw_mode<T>(work: impl FnOnce() -> std::io::Result<T>) -> Option<T> {
    enable_raw_mode().ok()?;
    let value = work();
    disable_raw_mode().ok()?;
    value.ok()
}
