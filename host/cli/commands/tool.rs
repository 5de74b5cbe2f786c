//! `sleuth tool`

use crate::cli::{Context, Exit};
use crate::session::PluginKind;
use crate::{Error, Request};

/// Run one tool, with no planner
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The tool's name, from `sleuth plugin list`
    name: String,
    /// Its arguments as a JSON object, such as '{"pattern": "TODO"}'
    #[arg(default_value = "{}")]
    arguments: String,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let host = context.host()?;
    let descriptor = &host.catalog.get(PluginKind::Tool, &args.name)?.manifest.descriptor;
    let usage = descriptor.usage();
    let mut arguments = serde_json::from_str(&args.arguments).map_err(|error| {
        Error::new(format!("the arguments are not a JSON object: {error}")).with_hint(format!(
            r#"write them as '{{"name": "value"}}'; `{}` takes: {usage}"#,
            args.name
        ))
    })?;
    crate::coercion::fit_arguments(&mut arguments, &descriptor.parameters);
    context.answer(&host, Request::tool(args.name, arguments))
}
