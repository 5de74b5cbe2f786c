//! The types that extend a class, or implement an interface or a trait.

use sleuth_code_graph::{Graph, Language, Subtype, Symbol};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::syntax::Definition;
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Report, Result, Status, json};
use sleuth_text::prose::count;
use sleuth_text::scan::escaped;

use crate::definitions::Name;
use crate::outline;

const MOST_UNPARSED_FILES: u32 = 256;
const SHOWN: usize = 16;

pub fn of(name: &Name<'_>, within: Option<&str>, is_exhaustive: bool) -> Result<Report> {
    let graph = Graph::open(is_exhaustive)?;
    let mut bases = graph.definitions(name.written)?;
    bases.retain(|base: &Symbol| base.is_type() || base.kind == "module");
    let (heirs, unread) = graph.subtypes(name.last, &bases, &Scope::paths(within))?;
    let cite = |successor: &Subtype| match &successor.symbol {
        Some(symbol) if symbol.is("anonymous") => {
            let around = symbol.parent().map_or("the file".to_owned(), |around| around.label());
            symbol.citation().symbol(format!("an anonymous class in {around}")).quote(1)
        }
        Some(symbol) => symbol.citation().quote(1),
        None => Citation::line(&successor.file.path, successor.line).symbol(&successor.name),
    };
    let mut found: Vec<_> = heirs.iter().map(cite).collect();
    found.extend(in_unparsed_code(name.last, within)?);
    found.sort_by_cached_key(|successor| {
        successor.path.as_deref().map(paths::role) != Some(Role::Source)
    });
    if found.is_empty() {
        return Ok(Report::new("no type derives from it").status(Status::NotApplicable));
    }
    let row = |successor: &Citation| {
        format!("{}  {}", successor.place(), successor.symbol.as_deref().unwrap_or_default())
    };
    let mut rows: Vec<_> = found.iter().take(SHOWN).map(row).collect();
    rows.extend((found.len() > SHOWN).then(|| format!("… and {} more", found.len() - SHOWN)));
    if unread > 0 {
        let arguments = json!({ "name": name.written, "subtypes": true, "exhaustive": true });
        let files = count(unread, "more file");
        rows.push(format!("Not parsed, to keep this quick: {files}. For all of them:\n  sleuth tool symbols '{arguments}'"));
    }
    let (types, at_least) = (count(found.len(), "type"), if unread > 0 { "at least " } else { "" });
    Ok(Report::new(&types)
        .headline(format!(
            "`{}` is extended or implemented directly by {at_least}{types}.",
            name.last
        ))
        .text(rows.join("\n"))
        .confidence(0.9)
        .results(found))
}

/// By the headings of their definitions, in the languages that have no grammar.
fn in_unparsed_code(name: &str, within: Option<&str>) -> Result<Vec<Citation>> {
    let globs = Language::unparsed_extensions().map(|it| format!("*.{it}"));
    let scope = Scope { globs: globs.collect(), ..Scope::paths(within) };
    let hits = search::grep(
        &Pattern::regex(escaped(name)).option("whole-word"),
        &scope,
        1,
        MOST_UNPARSED_FILES,
    )?
    .hits;
    let mut found = Vec::new();
    for hit in hits.iter().filter(|hit| paths::role(&hit.path) != Role::Derived) {
        let is_heir = |it: &&Definition| it.bases.iter().any(|base| base == name);
        let definitions = outline::from_text(&hit.path);
        found.extend(
            definitions
                .iter()
                .filter(is_heir)
                .map(|successor| outline::cite(&hit.path, successor).quote(1)),
        );
    }
    Ok(found)
}
