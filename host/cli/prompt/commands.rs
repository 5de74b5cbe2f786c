//! The prompt's `/commands`.

use super::{Conversation, Turn, open};
use crate::cli::Exit;
use crate::cli::commands::{plugin, sessions};
use crate::cli::terminal::{self, BOLD, Text};
use crate::session::PluginKind;
use crate::{Error, InvestigationSession};

const COMMANDS: &[(&str, &str, &str)] = &[
    ("/inspect", "[--full] [ID]", "show why the last answer, or a stored one, came out as it did"),
    ("/open", "[N]", "open the answer's Nth place in $EDITOR"),
    ("/planner", "[NAME]", "show the planners, or change to another"),
    ("/tools", "", "list the tools"),
    ("/sessions", "", "list stored sessions"),
    ("/verbose", "", "show or hide each step's reason and raw report"),
    ("/help", "", "show this"),
    ("/quit", "", "leave, as Ctrl-D does"),
];

/// The command and what follows it. A line that starts with a path is a question.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let (name, argument) = line.split_once(' ').unwrap_or((line, ""));
    name.strip_prefix('/')?
        .chars()
        .all(|letter| letter.is_ascii_alphabetic())
        .then_some((name, argument.trim()))
}

impl Conversation {
    pub(super) fn completions(&self) -> Vec<String> {
        let planners = self
            .host
            .catalog
            .of_kind(PluginKind::Planner)
            .map(|planner| format!("/planner {}", planner.name()));
        COMMANDS.iter().map(|&(name, ..)| name.to_owned()).chain(planners).collect()
    }

    pub(super) fn command(&mut self, name: &str, argument: &str) -> anyhow::Result<Turn> {
        let mut text = Text::default();
        match name.to_ascii_lowercase().as_str() {
            "/inspect" => self.inspect(argument)?,
            "/open" => {
                let open = || open::in_editor(&self.host, self.last()?, argument);
                self.modes.as_ref().map_or_else(open, |modes| modes.restored(open))?;
            }
            "/planner" if argument.is_empty() => {
                plugin::list::add_plugins(&mut text, &self.host.catalog, PluginKind::Planner);
                text.lines(&format!("The planner is `{}`.", self.context.planner()));
            }
            "/planner" => {
                self.host.catalog.get(PluginKind::Planner, argument)?;
                self.context.options.planner = vec![argument.to_owned()];
                text.lines(&format!("The planner is now `{argument}`."));
            }
            "/tools" => plugin::list::add_plugins(&mut text, &self.host.catalog, PluginKind::Tool),
            "/sessions" => return Ok(sessions::list(&self.context, sessions::LISTED)?.into()),
            "/verbose" => {
                self.context.options.verbose ^= true;
                text.lines(if self.context.options.verbose {
                    "Verbose output is on."
                } else {
                    "Verbose output is off."
                });
            }
            "/help" => {
                text.lines(
                    "Ask in your own words, or paste an error, a stack trace or a bug report.",
                );
                text.lines("Follow up with \"who calls it\" or \"and its tests?\". Ctrl-C cancels a question.").end_line();
                for (name, arguments, purpose) in COMMANDS {
                    text.styled(BOLD, format!("  {:<24}", format!("{name} {arguments}")))
                        .wrapped(purpose, 26);
                }
            }
            "/quit" | "/exit" => return Ok(Turn::Quit),
            _ => {
                return Err(Error::new(format!("`{name}` is not a command"))
                    .with_hint("/help lists them")
                    .into());
            }
        }
        text.print();
        Ok(Exit::Success.into())
    }

    fn inspect(&self, argument: &str) -> Result<(), Error> {
        let id = argument.split_whitespace().find(|&word| word != "--full");
        let opened = id.map(|id| self.context.open_session(Some(id))).transpose()?;
        let session = opened.as_ref().map_or_else(|| self.last(), |opened| Ok(&opened.session))?;
        terminal::panel(
            session,
            argument.contains("--full"),
            opened.as_ref().is_some_and(|opened| opened.is_foreign),
        )
        .print();
        Ok(())
    }

    fn last(&self) -> Result<&InvestigationSession, Error> {
        self.sessions
            .last()
            .ok_or_else(|| Error::new("there is no answer yet").with_hint("ask a question first"))
    }
}
