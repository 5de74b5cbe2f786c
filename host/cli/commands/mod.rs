//! One file a command: an `Args` struct whose comments are its help, and a function to run it.

pub(super) mod ask;
mod completions;
mod eval;
mod index;
mod inspect;
mod man;
mod mcp;
pub(super) mod plugin;
mod replay;
mod review;
pub(super) mod sessions;
mod show;
mod tool;

use super::{Context, Exit};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Ask(ask::Args),
    Show(show::Args),
    Review(review::Args),
    Tool(tool::Args),
    Index(index::Args),
    Sessions(sessions::Args),
    Inspect(inspect::Args),
    Replay(replay::Args),
    #[command(subcommand)]
    Plugin(plugin::Command),
    Eval(eval::Args),
    Mcp(mcp::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Self::Ask(args) => ask::run(context, args),
            Self::Show(args) => show::run(context, args),
            Self::Review(args) => review::run(context, args),
            Self::Tool(args) => tool::run(context, args),
            Self::Index(args) => index::run(context, args),
            Self::Sessions(args) => sessions::run(context, args),
            Self::Inspect(args) => inspect::run(context, args),
            Self::Replay(args) => replay::run(context, args),
            Self::Plugin(command) => command.run(context),
            Self::Eval(args) => eval::run(context, args),
            Self::Mcp(args) => mcp::run(context, args),
            Self::Completions(args) => completions::run(args),
            Self::Man(args) => man::run(args),
        }
    }
}
