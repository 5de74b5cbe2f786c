//! The types that extend a class, or implement an interface or a trait.

use std::collections::BTreeMap;

use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::prose::count;
use sleuth_heuristics::text::{any_of, escaped, has_word};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::syntax::Definition;
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Report, Result, Status};

use crate::definitions::Name;
use crate::outline;

const MOST_FILES: usize = 256;
const MOST_HITS: u32 = 20_000;
const SHOWN: usize = 16;

pub fn of(name: &Name<'_>, within: Option<&str>) -> Result<Report> {
    let base = escaped(name.last);
    let heading = format!(
        r"\b(class|interface|struct|trait|enum|object|record|protocol|extension|impl|extends|implements)\b.*\b{base}\b|^\s*(\)? *[:,].*\b)?{base}\b[^=;]*[,{{]$|^type {base}\b"
    );
    let hits = search::grep(&Pattern::regex(heading), &Scope::paths(within), 1, MOST_HITS)?.hits;
    let mut files: Vec<_> = hits.into_iter().map(|hit| hit.path).collect();
    files.retain(|path| paths::language(path).is_some() && paths::role(path) != Role::Derived);
    files.sort_by_cached_key(|path| paths::role(path) != Role::Source);
    let unread = files.split_off(files.len().min(MOST_FILES)).len();

    let mut found = Vec::new();
    for (path, definitions) in files.iter().zip(outline::definitions(&files)?) {
        let is_heir = |it: &&Definition| it.bases.iter().any(|base| is_named(base, name.last));
        for heir in definitions.iter().filter(is_heir) {
            // In Rust it is the methods of an `impl` that name the trait.
            found.push(match (heir.kind.as_str(), &heir.container) {
                ("method" | "function" | "constant", Some(owner)) => {
                    Citation::line(path, heir.line).symbol(owner)
                }
                _ => outline::cite(path, heir).quote(1),
            });
        }
        let is_interface = |it: &Definition| it.name == name.last && it.kind == "interface";
        if path.ends_with(".go") && definitions.iter().any(is_interface) {
            let methods =
                definitions.iter().filter(|it| it.container.as_deref() == Some(name.last));
            found.extend(with_methods(&methods.map(|it| it.name.as_str()).collect::<Vec<_>>())?);
        }
    }
    found.dedup_by(|a, b| a.path == b.path && a.symbol == b.symbol);
    found.sort_by_cached_key(|heir| heir.path.as_deref().map(paths::role) != Some(Role::Source));
    if found.is_empty() {
        return Ok(Report::new("no type derives from it").status(Status::NotApplicable));
    }
    let row = |heir: &Citation| {
        format!("{}  {}", heir.place(), heir.symbol.as_deref().unwrap_or_default())
    };
    let mut rows: Vec<_> = found.iter().take(SHOWN).map(row).collect();
    rows.extend((found.len() > SHOWN).then(|| format!("… and {} more", found.len() - SHOWN)));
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

/// Whether a base, such as `shop.Store<Item>`, is the type of this name.
fn is_named(base: &str, name: &str) -> bool {
    base.split(['<', '[', '('])
        .next()
        .is_some_and(|path| path.rsplit(['.', ':', '\\']).next() == Some(name))
}

/// Go's types implement an interface by having its methods, and do not say so.
fn with_methods(methods: &[&str]) -> Result<Vec<Citation>> {
    if methods.is_empty() {
        return Ok(Vec::new());
    }
    let pattern = Pattern::regex(format!(r"^func \([^)]*\) {}\(", any_of(methods)));
    let hits = search::grep(&pattern, &Scope::globs(["*.go"]), MOST_HITS, MOST_HITS)?.hits;
    let mut by_type: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for hit in &hits {
        let receiver =
            hit.text.split([')', '[']).next().and_then(|head| head.rsplit([' ', '*', '(']).next());
        by_type
            .entry((paths::folder(&hit.path), receiver.unwrap_or_default()))
            .or_default()
            .push(hit);
    }
    by_type.retain(|_, own| {
        methods.iter().all(|method| own.iter().any(|hit| has_word(&hit.text, method)))
    });
    Ok(by_type
        .iter()
        .map(|(&(_, name), own)| Citation::line(&own[0].path, own[0].line).symbol(name))
        .collect())
}
