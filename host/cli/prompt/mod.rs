//! `sleuth` with no arguments: one question or `/command` after another.

mod commands;
mod editor;
mod keys;
mod open;

use std::io::{BufRead, IsTerminal, Read};

use self::editor::{Editor, Entry};
use super::terminal::{self, BOLD, DIM, GOOD, Modes, Text};
use super::{Context, Exit, as_error};
use crate::facade::{EARLIER_QUESTIONS_KEPT, LONGEST_QUESTION};
use crate::{Host, InvestigationSession, Outcome, Request, disk};

struct Conversation {
    context: Context,
    host: Host,
    /// Oldest first.
    sessions: Vec<InvestigationSession>,
    /// `None` with piped input.
    modes: Option<Modes>,
}

/// What came of one line.
enum Turn {
    /// An investigation ran.
    Asked(Outcome),
    Done(Exit),
    Quit,
}

pub(super) fn run(context: Context) -> anyhow::Result<Exit> {
    let is_interactive = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    let modes = is_interactive.then(Modes::take).transpose()?;
    context.watch_for_ctrl_c(!is_interactive)?;
    let mut host = context.host()?;
    context.keep_index_current(&mut host);
    let mut conversation = Conversation { host, context, sessions: Vec::new(), modes };
    if is_interactive { conversation.at_the_terminal() } else { conversation.through_a_pipe() }
}

impl Conversation {
    fn at_the_terminal(&mut self) -> anyhow::Result<Exit> {
        let root = self.host.location.root.file_name().unwrap_or_default().to_string_lossy();
        let mut greeting = Text::default();
        greeting
            .styled(BOLD, "sleuth")
            .plain(format!(" in {root}. "))
            .styled(DIM, "Ask a question, or type /help.")
            .end_line()
            .print();
        let mut editor = Editor::new(self.context.history_file(), self.completions());
        loop {
            let line = match editor.read()? {
                Entry::Line(line) => line,
                Entry::Inspect => "/inspect".to_owned(),
                Entry::Suspend => {
                    self.modes.iter().for_each(Modes::suspend);
                    continue;
                }
                Entry::End => return Ok(Exit::Success),
            };
            match self.take(&line) {
                Turn::Asked(outcome @ (Outcome::Success | Outcome::InsufficientEvidence)) => {
                    self.offer_inspection(outcome);
                    editor.listen_for_inspection();
                }
                Turn::Quit => return Ok(Exit::Success),
                _ => {}
            }
        }
    }

    /// The exit status is that of the last line, or of any that failed.
    fn through_a_pipe(&mut self) -> anyhow::Result<Exit> {
        let (mut input, mut line, mut status) =
            (std::io::stdin().lock(), Vec::new(), Exit::Success);
        while input.by_ref().take(LONGEST_QUESTION as u64 + 1).read_until(b'\n', &mut line)? > 0 {
            if line.len() > LONGEST_QUESTION && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            let text = disk::decode(&std::mem::take(&mut line));
            let exit = match self.take(&text) {
                _ if text.trim().is_empty() => continue,
                Turn::Asked(Outcome::Cancelled) => return Ok(Exit::Cancelled),
                Turn::Asked(outcome) => outcome.into(),
                Turn::Done(exit) => exit,
                Turn::Quit => break,
            };
            status = if status == Exit::Error { status } else { exit };
        }
        Ok(status)
    }

    fn take(&mut self, line: &str) -> Turn {
        let turn = match commands::split(line) {
            _ if line.trim().is_empty() => Ok(Turn::Done(Exit::Success)),
            Some((name, argument)) => self.command(name, argument),
            None => self.ask(line),
        };
        turn.unwrap_or_else(|error| {
            super::report(&as_error(error), self.context.options.json).into()
        })
    }

    fn ask(&mut self, question: &str) -> anyhow::Result<Turn> {
        let request =
            Request::question(question).planner(self.context.planner()).after(&self.sessions);
        let session = self.context.investigate(&self.host, request)?;
        self.context.print(&self.host, &session);
        let outcome = session.outcome;
        self.sessions.drain(..self.sessions.len().saturating_sub(EARLIER_QUESTIONS_KEPT - 1));
        self.sessions.push(session);
        Ok(Turn::Asked(outcome))
    }

    fn offer_inspection(&self, outcome: Outcome) {
        let mut text = Text::default();
        text.end_line()
            .styled(if outcome == Outcome::Success { GOOD } else { terminal::WARNING }, "✓ ")
            .plain("Investigation complete");
        if self.context.config.compact_hint {
            text.styled(DIM, "   [press I for evidence]").end_line();
        } else {
            text.end_line()
                .end_line()
                .lines("▶ Ready to explain")
                .styled(DIM, "Press I to inspect evidence")
                .end_line();
        }
        text.print();
    }
}

impl From<Exit> for Turn {
    fn from(exit: Exit) -> Self {
        Self::Done(exit)
    }
}
