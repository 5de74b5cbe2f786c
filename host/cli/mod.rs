//! The command line. Only this module and those below it print, or read the user's settings.

mod commands;
mod compiler;
mod config;
mod context;
mod indexing;
mod interrupt;
mod markdown;
mod mcp;
mod meaning;
mod model;
mod plugins;
mod prompt;
#[cfg(test)]
mod reference;
mod sections;
mod sessions;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use serde_json::json;

use self::commands::Command;
use self::context::{Context, GlobalOptions};
use crate::{Error, Outcome};

/// A question that opens with one of these needs no quotes.
const NEVER_COMMANDS: &[&str] =
    &["are", "does", "how", "is", "what", "when", "where", "which", "who", "why"];

/// Answers questions about a code repository, with cited evidence.
#[derive(Parser)]
#[command(
    name = "sleuth",
    version,
    max_term_width = 100,
    override_usage = "sleuth [OPTIONS] \"A QUESTION\"\n       sleuth [OPTIONS] [COMMAND]",
    after_help = "Exit status: 0 answered, 1 insufficient evidence, 2 error, 130 cancelled."
)]
struct CommandLine {
    /// A question in quotes, such as "how are retries backed off". With none, the prompt opens
    #[arg(value_name = "QUESTION")]
    words: Vec<String>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: GlobalOptions,
}

/// How the program ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    /// Insufficient evidence, or a check that did not hold.
    Negative = 1,
    Error = 2,
    Cancelled = 130,
}

impl From<Outcome> for Exit {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Success => Self::Success,
            Outcome::InsufficientEvidence => Self::Negative,
            Outcome::Cancelled => Self::Cancelled,
            Outcome::Rejected | Outcome::Error => Self::Error,
        }
    }
}

/// The `sleuth` program, given its arguments. It is public only so that `main` can call it, and is
/// no part of the library's interface.
#[doc(hidden)]
pub fn run_command_line(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let wants_json = arguments.iter().any(|argument| argument == "--json");
    let ending = match CommandLine::try_parse_from(arguments) {
        Ok(line) => run(line).map_err(as_error),
        Err(error) if wants_json && error.use_stderr() => {
            let message = error.render().to_string();
            let cause =
                message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            Err(Error::new(cause).with_hint("see `sleuth --help`"))
        }
        Err(error) => error.exit(),
    };
    ExitCode::from(ending.unwrap_or_else(|error| report(&error, wants_json)) as u8)
}

fn as_error(error: anyhow::Error) -> Error {
    error.downcast().unwrap_or_else(|error| Error::new(format!("{error:#}")))
}

fn report(error: &Error, as_json: bool) -> Exit {
    if as_json {
        terminal::print_json(&json!({ "error": error }));
    } else {
        terminal::print_error(error);
    }
    Exit::Error
}

fn run(line: CommandLine) -> anyhow::Result<Exit> {
    let context = Context::new(line.options)?;
    match (line.command, line.words.as_slice()) {
        (Some(command), []) => command.run(&context),
        (Some(_), words) => Err(unknown_command(words).into()),
        (None, []) => prompt::run(context),
        (None, words) if is_question(words) => commands::ask::answer(&context, words.join(" ")),
        (None, words) => Err(unknown_command(words).into()),
    }
}

/// A first word that stands alone is kept for commands, so that new ones can be added.
fn is_question(words: &[String]) -> bool {
    let opens_question = |word: &str| NEVER_COMMANDS.contains(&word.to_lowercase().as_str());
    words[0].split_whitespace().count() != 1 || (words.len() > 1 && opens_question(&words[0]))
}

fn unknown_command(words: &[String]) -> Error {
    Error::new(format!("`{}` is not a command", words[0])).with_hint(format!(
        "to ask about it, use `sleuth ask {}`; `sleuth --help` lists the commands",
        words.join(" ")
    ))
}
