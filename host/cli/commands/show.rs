//! `sleuth show`

use serde_json::{Map, json};

use super::ask;
use crate::cli::{Context, Exit};
use crate::session::PluginKind;
use crate::{Error, Request};

const ROLE: &str = "show-definition";

/// Print a whole definition with its comment
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A name such as `Session.save`, PATH:LINE or PATH#NAME. Several words are taken as a question
    #[arg(value_name = "NAME", required = true)]
    words: Vec<String>,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let [name] = &args.words[..] else {
        return ask::answer(context, format!("show {}", args.words.join(" ")));
    };
    let host = context.host()?;
    // As for planners, a tool that the user added comes before a built-in of its role.
    let tool = (host.catalog.of_kind(PluginKind::Tool))
        .filter(|tool| tool.manifest.descriptor.roles().contains(&ROLE))
        .min_by_key(|tool| tool.is_built_in())
        .ok_or_else(|| {
            Error::new(format!("no tool has the role `{ROLE}`"))
                .with_hint("`sleuth plugin list` shows which plugin replaced the built-in")
        })?;
    let request = Request::tool(tool.name(), Map::from_iter([("name".to_owned(), json!(name))]));
    context.answer(&host, request)
}
