//! The one writer. Whatever a file, a commit or a plugin says is shown, never obeyed.

use std::fmt::Write as _;
use std::io::{ErrorKind, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

pub(in crate::cli) const BOLD: Style = Style::new().bold();
pub(in crate::cli) const DIM: Style = Style::new().dimmed();
pub(in crate::cli) const GOOD: Style = AnsiColor::Green.on_default();
pub(in crate::cli) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(in crate::cli) const WARNING: Style = AnsiColor::Yellow.on_default();
pub(in crate::cli) const PLACE: Style = AnsiColor::Cyan.on_default();

/// Output in the making. Its styles are dropped when it is piped or NO_COLOR is set.
#[derive(Default)]
pub(in crate::cli) struct Text(String);

impl Text {
    /// Adds to the current line. Control characters, line breaks among them, are spelt out.
    pub(in crate::cli) fn styled(&mut self, style: Style, text: impl AsRef<str>) -> &mut Self {
        let _ = write!(self.0, "{style}{}{style:#}", harmless(text.as_ref()));
        self
    }

    pub(in crate::cli) fn plain(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.styled(Style::new(), text)
    }

    /// Adds text with its line breaks, and ends the last line.
    pub(in crate::cli) fn lines(&mut self, text: &str) -> &mut Self {
        for line in text.trim_end_matches('\n').split('\n') {
            self.plain(line).end_line();
        }
        self
    }

    /// Adds words from column `indent` on, going on there whenever the terminal's line is full.
    pub(in crate::cli) fn wrapped(&mut self, text: &str, indent: usize) -> &mut Self {
        let columns =
            std::io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
        let width = columns
            .map(|(columns, _)| usize::from(columns))
            .filter(|&columns| columns > indent + 20)
            .unwrap_or(usize::MAX);
        let mut column = indent;
        for word in text.split_whitespace() {
            let length = word.chars().count();
            if column > indent && column + 1 + length >= width {
                self.end_line().plain(" ".repeat(indent));
                column = indent;
            }
            let gap = if column > indent { " " } else { "" };
            self.plain(gap).plain(word);
            column += gap.len() + length;
        }
        self.end_line()
    }

    pub(in crate::cli) fn end_line(&mut self) -> &mut Self {
        self.0.push('\n');
        self
    }

    pub(in crate::cli) fn print(&self) {
        let mut stdout = anstream::stdout();
        match stdout.write_all(self.0.as_bytes()).and_then(|()| stdout.flush()) {
            // A reader that has seen enough, such as `head`, is no failure.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                super::print_error(&crate::Error::new(format!("cannot write the output: {error}")));
                std::process::exit(crate::cli::Exit::Error as i32);
            }
            _ => {}
        }
    }

    pub(in crate::cli) fn eprint(&self) {
        let _ = anstream::stderr().write_all(self.0.as_bytes());
    }
}

pub(in crate::cli) fn print_json(value: &impl Serialize) {
    let json = serde_json::to_string_pretty(value).expect("output has only strings as keys");
    // JSON lets some control characters stand raw in a string. Escaped, they mean the same.
    let mut text = String::with_capacity(json.len() + 1);
    for letter in json.chars() {
        let _ = if letter > '~' && is_control(letter) {
            write!(text, "\\u{:04x}", u32::from(letter))
        } else {
            text.write_char(letter)
        };
    }
    Text(text).end_line().print();
}

/// The text with its control characters spelt out.
pub(in crate::cli) fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_control(letter) { shown.extend(letter.escape_default()) } else { shown.push(letter) }
    }
    shown
}

/// Also the characters that reorder text, with which code can be made to read as other code.
fn is_control(letter: char) -> bool {
    (letter.is_control() && letter != '\t')
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
