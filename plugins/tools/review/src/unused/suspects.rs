//! Narrows a file's definitions down to those that may be unused, while the file is at hand.
//!
//! Most definitions are used in their own file, or are public whatever other files do. Dropping
//! those is what lets the review of a very large repository fit in memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use sleuth_code_graph::{File, Language, Symbol};
use sleuth_paths as paths;
use sleuth_sdk::Result;
use sleuth_sdk::syntax::{self, Outline};
use sleuth_sdk::types::Scope;
use sleuth_text::scan::is_among;

use super::exempt_in_file::FileExemptions;
use super::{Candidate, holds, is_confined, is_declaration, rule, surface, sweep};
use crate::mentions::{MOST_KEPT, Mention, as_word};
use crate::survey::DroppedNames;

/// The trait that marks a definition which nothing live in its own file uses.
pub(super) const SUSPECT: &str = "suspect";

/// For each file's path, the line and name of each suspect.
pub fn suspects(files: &[&Rc<File>]) -> Result<BTreeMap<String, BTreeSet<(u32, String)>>> {
    let is_judged = |symbol: &Symbol| {
        rule(symbol).is_some()
            && !surface::is_always_public(symbol)
            && !FileExemptions::is_marked(symbol)
    };
    let judged: HashMap<_, Vec<_>> = files
        .iter()
        .map(|file| (&*file.path, file.symbols().filter(is_judged).collect()))
        .collect();
    let names: BTreeSet<_> =
        judged.values().flatten().map(|symbol| as_word(&symbol.name)).collect();
    let names: Vec<_> = names.into_iter().map(str::to_owned).collect();
    let paths = files.iter().map(|file| &*file.path).filter(|path| !judged[path].is_empty());
    let mut suspects = BTreeMap::new();
    if names.is_empty() {
        return Ok(suspects);
    }
    for found in syntax::mentions(&names, &Scope::paths(paths), MOST_KEPT as u32 + 1)? {
        let Some(symbols) = judged.get(&*found.path) else { continue };
        let mut mentions = found.mentions;
        mentions.sort_by_key(|mention| mention.name);
        let candidates = symbols.iter().filter_map(|symbol| {
            let name =
                names.binary_search_by(|it| it.as_str().cmp(as_word(&symbol.name))).ok()? as u32;
            let own = &mentions[mentions.partition_point(|it| it.name < name)..];
            let own = &own[..own.partition_point(|it| it.name == name)];
            let lines = own.iter().map(|it| it.line).filter(|&line| !holds(symbol, line));
            let uses = lines.map(|line| Mention { file: Some(0), line }).collect();
            (own.len() <= MOST_KEPT).then(|| Candidate { file: 0, symbol: symbol.clone(), uses })
        });
        let mut candidates: Vec<_> = candidates.collect();
        for Candidate { symbol, uses, .. } in &mut candidates {
            // One use settles it, unless that is in dead code, so telling declarations apart can wait.
            if uses.len() <= 2 || symbol.is_type() {
                uses.retain(|mention| !is_declaration(symbol, mention.line));
            }
        }
        let exemptions = FileExemptions::default();
        let dead = sweep(candidates, |candidate| Ok(exemptions.cover(&candidate.symbol)))?;
        suspects.insert(
            found.path,
            dead.iter().map(|it| (it.symbol.line, it.symbol.name.clone())).collect(),
        );
    }
    Ok(suspects)
}

/// The file with only what later rules need: its suspects, marked, and what they are judged by.
pub fn trimmed(
    file: &Rc<File>,
    suspects: Option<&BTreeSet<(u32, String)>>,
) -> (Rc<File>, DroppedNames) {
    let by_line: BTreeSet<_> =
        suspects.into_iter().flatten().map(|(line, name)| (*line, &**name)).collect();
    let is_suspect = |symbol: &Symbol| by_line.contains(&(symbol.line, &symbol.name));
    let names: BTreeSet<_> = by_line.iter().map(|(_, name)| *name).collect();
    let (mut definitions, mut dropped) = (Vec::new(), DroppedNames::default());
    for symbol in file.symbols() {
        let is_related = (symbol.is("declaration") && names.contains(&*symbol.name))
            || symbol.owner_name().is_some_and(|owner| names.contains(owner));
        if is_suspect(&symbol) || is_related || is_known_elsewhere(&symbol) {
            let mut definition = (*symbol).clone();
            definition.traits.extend(is_suspect(&symbol).then(|| SUSPECT.to_owned()));
            definitions.push(definition);
        } else if symbol.kind != "macro" || !paths::is_header(&file.path) {
            dropped.insert(&symbol.name);
        }
    }
    definitions.shrink_to_fit();
    // Only in these do imports decide what is public, or which class a base is.
    let needs_imports = matches!(
        file.language,
        Language::JavaScript | Language::Python | Language::Ruby | Language::Rust
    );
    let outline = Outline {
        path: file.path.clone(),
        language: Some(file.rules.name().to_owned()),
        total_lines: file.total_lines,
        definitions,
        references: Vec::new(),
        imports: if needs_imports { file.imports.clone() } else { Vec::new() },
        truncated: false,
    };
    (File::new(outline).map_or_else(|| file.clone(), Rc::new), dropped.finish())
}

/// Whether it may be a base of another file's type, or the name by which a test reaches this file.
fn is_known_elsewhere(symbol: &Symbol) -> bool {
    let language = symbol.file.language;
    if language == Language::C {
        // A test reaches a header by including it, and another file by calling into it.
        let is_called =
            symbol.kind == "function" && !symbol.is("private") && !symbol.is("declaration");
        return is_called && !paths::is_header(&symbol.file.path);
    }
    let is_part = is_among(&symbol.kind, "field variant")
        || (symbol.kind == "method" && !matches!(language, Language::Go | Language::Rust));
    symbol.is_type() || !(is_part || symbol.is("local") || is_confined(symbol))
}
