//! `sleuth plugin list`

use super::info;
use crate::cli::terminal::{self, BOLD, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::Catalog;
use crate::session::PluginKind;

pub(super) fn run(context: &Context) -> anyhow::Result<Exit> {
    let catalog = context.host()?.catalog;
    print_warnings(&catalog);
    if context.options.json {
        terminal::print_json(&catalog.all().map(info::summary).collect::<Vec<_>>());
        return Ok(Exit::Success);
    }
    let mut text = Text::default();
    for (kind, heading) in [(PluginKind::Tool, "Tools"), (PluginKind::Planner, "Planners")] {
        text.styled(BOLD, heading).end_line();
        add_plugins(&mut text, &catalog, kind);
    }
    text.print();
    Ok(Exit::Success)
}

/// A line or two for each plugin of a kind.
pub(in crate::cli) fn add_plugins(text: &mut Text, catalog: &Catalog, kind: PluginKind) {
    let width = catalog.all().map(|plugin| plugin.name().len()).max().unwrap_or_default();
    for plugin in catalog.of_kind(kind) {
        let purpose = &plugin.manifest.descriptor.purpose;
        let mut line =
            format!("{:.200}", purpose.split_inclusive(". ").next().unwrap_or_default().trim());
        let capabilities: Vec<_> =
            plugin.manifest.capabilities.iter().map(String::as_str).collect();
        if !capabilities.is_empty() {
            line += &format!(" [{}]", capabilities.join(", "));
        }
        if !plugin.is_built_in() {
            line += &format!(" ({})", info::origin(plugin));
        }
        text.plain(format!("  {:<width$}  ", plugin.name())).wrapped(&line, width + 4);
    }
}

/// This also checks each installed component against its digest, which a question has no time for.
pub(super) fn print_warnings(catalog: &Catalog) {
    catalog.warnings.iter().for_each(|warning| terminal::print_warning(warning));
    for plugin in catalog.all() {
        if let Err(error) = plugin.component_bytes() {
            let label = plugin.manifest.label();
            terminal::print_warning(&format!("{label}: {error}; install it again"));
        }
    }
}
