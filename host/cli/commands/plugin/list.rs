//! `sleuth plugin list`

use serde_json::json;

use super::{info, language};
use crate::cli::terminal::{self, BOLD, DIM, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::{Catalog, Setting};
use crate::session::PluginKind;

pub(super) fn run(context: &Context) -> anyhow::Result<Exit> {
    let catalog = context.host()?.catalog;
    if context.options.json {
        let plugins: Vec<_> = catalog.all().map(info::loaded_as_json).collect();
        let languages: Vec<_> = catalog.languages.of_plugins().map(language::as_json).collect();
        terminal::print_json(
            &json!({ "plugins": plugins, "languages": languages, "warnings": warnings(context, &catalog) }),
        );
        return Ok(Exit::Success);
    }
    print_warnings(context, &catalog);
    let mut text = Text::default();
    for (kind, heading) in [(PluginKind::Tool, "Tools"), (PluginKind::Planner, "Planners")] {
        text.styled(BOLD, heading).end_line();
        add_plugins(&mut text, &catalog, kind);
    }
    for (index, added) in catalog.languages.of_plugins().enumerate() {
        if index == 0 {
            text.styled(BOLD, "Added languages").end_line();
        }
        text.plain(format!("  {}  {}", added.manifest.name, language::patterns(added).join(" ")))
            .end_line();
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
        if plugin.is_built_in() {
            continue;
        }
        let version = plugin.manifest.descriptor.version();
        let mut details = version.map_or("no version".to_owned(), |it| format!("version {it}"));
        if let Some(origin) = &plugin.origin {
            details += &format!(", from {}", origin.address);
        }
        text.styled(DIM, format!("  {:width$}  {details}", "")).end_line();
    }
}

pub(super) fn print_warnings(context: &Context, catalog: &Catalog) {
    warnings(context, catalog).iter().for_each(|warning| terminal::print_warning(warning));
}

/// This also checks each installed component against its digest, which a question has no time for.
fn warnings(context: &Context, catalog: &Catalog) -> Vec<String> {
    let changed = catalog.all().filter_map(|plugin| {
        let error = plugin.component_bytes().err()?;
        Some(format!("{}: {error}; install it again", plugin.manifest.label()))
    });
    let unknown = context
        .config
        .limited_plugins()
        .filter(|&name| catalog.all().all(|plugin| plugin.name() != name))
        .map(|name| format!("config.toml sets limits for `{name}`, and no plugin has that name"));
    catalog
        .warnings
        .iter()
        .chain(catalog.languages.warnings())
        .cloned()
        .chain(changed)
        .chain(unknown)
        .chain(catalog.settings.iter().filter_map(|setting| fault(setting, catalog)))
        .collect()
}

fn fault(setting: &Setting, catalog: &Catalog) -> Option<String> {
    let Setting { place, folder, .. } = setting;
    match (catalog.check_setting(setting), folder) {
        (Err(error), _) => Some(error.message),
        (_, Some(folder)) if !folder.is_dir() => {
            Some(format!("{place}: this setting is for {}, which is no folder", folder.display()))
        }
        _ => None,
    }
}
