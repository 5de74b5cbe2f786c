//! `sleuth plugin`

mod candidate;
mod changes;
mod check;
mod compile;
mod export;
mod info;
mod install;
mod language;
pub(in crate::cli) mod list;
mod new;
mod pinned_list;
mod publish;
mod remove;
mod routes;
mod source;
mod test;
mod update;

use crate::cli::{Context, Exit};
use crate::session::PluginKind;

/// Manage tools, planners and languages
#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// List the tools, planners and added languages
    List,
    Info(info::Args),
    Install(install::Args),
    Update(update::Args),
    Remove(remove::Args),
    Export(export::Args),
    New(new::Args),
    Check(check::Args),
    Test(test::Args),
    Publish(publish::Args),
    #[command(hide = true)]
    Compile(compile::Args),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Self::List => list::run(context),
            Self::Info(args) => info::run(context, args),
            Self::Install(args) => install::run(context, args),
            Self::Remove(args) => remove::run(context, args),
            Self::Update(args) => update::run(context, args),
            Self::Export(args) => export::run(context, args),
            Self::Publish(args) => publish::run(context, args),
            Self::Check(args) => check::run(context, args),
            Self::New(args) => new::run(context, args),
            Self::Test(args) => test::run(context, args),
            Self::Compile(args) => compile::run(args),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Tool,
    Planner,
}

impl From<Kind> for PluginKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Tool => Self::Tool,
            Kind::Planner => Self::Planner,
        }
    }
}
