//! `sleuth plugin list`

use serde_json::json;

use crate::cli::terminal::{self, BOLD, DIM, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::Plugin;
use crate::session::PluginKind;

pub(super) fn run(context: &Context) -> anyhow::Result<Exit> {
    let catalog = context.host()?.catalog;
    let kinds = [(PluginKind::Tool, "Tools"), (PluginKind::Planner, "Planners")];
    if context.options.json {
        let entry = |plugin: &Plugin| {
            json!({
                "name": plugin.name(),
                "kind": plugin.manifest.kind,
                "purpose": plugin.manifest.descriptor.purpose,
                "built_in": plugin.is_built_in(),
                "capabilities": plugin.manifest.capabilities,
                "digest": plugin.manifest.digest,
            })
        };
        terminal::print_json(
            &kinds
                .iter()
                .flat_map(|&(kind, _)| catalog.of_kind(kind))
                .map(entry)
                .collect::<Vec<_>>(),
        );
        return Ok(Exit::Success);
    }
    let mut text = Text::default();
    for (kind, heading) in kinds {
        text.styled(BOLD, heading).end_line();
        for plugin in catalog.of_kind(kind) {
            let purpose = &plugin.manifest.descriptor.purpose;
            text.plain(format!(
                "  {:<12}{}",
                plugin.name(),
                purpose.split_inclusive(". ").next().unwrap_or_default().trim()
            ));
            let capabilities: Vec<_> =
                plugin.manifest.capabilities.iter().map(String::as_str).collect();
            if !capabilities.is_empty() {
                text.styled(DIM, format!("  [{}]", capabilities.join(", ")));
            }
            text.end_line();
        }
    }
    text.print();
    Ok(Exit::Success)
}
