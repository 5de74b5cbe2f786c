//! The files whose imports lead to a module, and those that use it with no import.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sleuth_code_graph::{File, Graph, Language, Symbol};
use sleuth_graph_report::Unparsed;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::syntax::Imported;
use sleuth_text::scan::{any_of, around, first_word, is_among};

use crate::Subject;

const MOST_NAMES: usize = 60;
const HITS_A_FILE: u32 = 300;
const MOST_HITS: u32 = 40_000;

pub struct Importer {
    pub path: String,
    pub line: u32,
    /// What it takes from the module.
    pub what: String,
}

/// The importers, source first, and how many files the budget left unparsed.
pub fn find(graph: &Graph, subject: &Subject) -> Result<(Vec<Importer>, usize)> {
    let own: BTreeSet<_> = subject.files.iter().copied().collect();
    let spellings = [
        subject.name.to_owned(),
        subject.name.replace('-', "_"),
        subject.name.to_lowercase().replace('-', "_"),
    ];
    let offered = offered_by(graph, subject);
    // Its own name finds direct imports, and its definitions' names find those through re-exports.
    let words: Vec<_> = spellings
        .iter()
        .chain(offered.iter().map(|symbol| &symbol.name))
        .map(String::as_str)
        .collect();
    let mut candidates: BTreeMap<String, Vec<Hit>> = BTreeMap::new();
    for hit in lines_with(&words)? {
        let is_comment = Language::of(&hit.path).is_some_and(|it| it.looks_like_comment(&hit.text));
        let is_skipped =
            is_comment || own.contains(&*hit.path) || paths::role(&hit.path) == Role::Derived;
        if !is_skipped && words.iter().any(|word| may_import(&hit, word)) {
            candidates.entry(hit.path.clone()).or_default().push(hit);
        }
    }
    let mut paths: Vec<_> = candidates.keys().map(String::as_str).collect();
    paths.sort_by_cached_key(|path| paths::role(path) != Role::Source);

    let (mut importers, mut unparsed) = (Vec::new(), 0);
    for batch in paths.chunks(8) {
        if graph.is_spent() {
            for path in batch {
                let found = candidates[*path]
                    .iter()
                    .find_map(|hit| from_line(graph, hit, &own, &spellings));
                unparsed += usize::from(
                    found.is_none()
                        && candidates[*path].iter().any(|hit| written_import(hit).is_none()),
                );
                importers.extend(found);
            }
            continue;
        }
        graph.load(batch.iter().copied());
        for file in batch.iter().filter_map(|path| graph.file(path)) {
            let leads_there = |import: &&Imported| {
                let files = graph.modules.imported(&file, import);
                if own.is_empty() {
                    return files.is_empty()
                        && spellings.iter().any(|name| is_within(&import.module, name));
                }
                let name = import.alias.as_ref().or(import.name.as_ref());
                let is_offered =
                    offered.iter().any(|symbol| Some(&symbol.name) == import.name.as_ref());
                files.iter().any(|path| own.contains(path))
                    || is_offered
                        && name
                            .and_then(|name| graph.offered_by(&file, name))
                            .is_some_and(|symbol| own.contains(&*symbol.file.path))
            };
            let imports: Vec<_> = file.imports.iter().filter(leads_there).collect();
            importers.extend(
                from_imports(&file, &imports).or_else(|| {
                    by_path(graph, &file, &candidates[&file.path], &spellings[1], &own)
                }),
            );
        }
    }
    // Within a package, and in languages with global names, a use needs no import.
    if offered.first().is_some_and(|symbol| {
        symbol.file.language.has_global_names() || symbol.file.language == Language::Go
    }) {
        let uses = graph.uses(&offered)?;
        unparsed += uses.unparsed.len();
        for found in uses
            .found
            .iter()
            .filter(|found| found.basis.is_resolved() && !own.contains(&*found.file.path))
        {
            if !importers.iter().any(|known: &Importer| known.path == found.file.path) {
                importers.push(Importer {
                    path: found.file.path.clone(),
                    line: found.reference.line,
                    what: format!("uses {}", found.reference.name),
                });
            }
        }
    }
    importers.extend(in_unparsed_code(subject)?);
    importers.sort_by_cached_key(|importer| {
        (paths::role(&importer.path) != Role::Source, importer.path.clone())
    });
    Ok((importers, unparsed))
}

/// The lines of source that hold one of the words.
fn lines_with(words: &[&str]) -> Result<Vec<Hit>> {
    let pattern = Pattern::regex(any_of(words)).option("whole-word");
    let found = search::grep(&pattern, &Language::scope(), HITS_A_FILE, MOST_HITS)?;
    if found.hits.len() < MOST_HITS as usize {
        return Ok(found.hits);
    }
    // Better a few lines of every file than all the lines of the first files.
    let share = (u64::from(MOST_HITS) / found.total_files.max(1)).max(1) as u32;
    Ok(search::grep(&pattern, &Language::scope(), share, MOST_HITS)?.hits)
}

/// The first line of each file, among those that are not parsed, that names the subject.
fn in_unparsed_code(subject: &Subject) -> Result<Vec<Importer>> {
    let mut found = match subject.files.first().and_then(|path| Language::of(path)) {
        Some(language) => Unparsed::importers_of(subject.name, language)?,
        None if paths::language(subject.name).is_some() => {
            Unparsed::anywhere(paths::stem(subject.name))?
        }
        None => Unparsed::anywhere(subject.name)?,
    };
    let is_defined = !subject.files.is_empty() || !found.definitions.is_empty();
    found.uses.retain(|hit| {
        (is_defined || is_among(first_word(hit.text.trim_start()), "import use alias require"))
            && found.definitions.iter().all(|home| home.path != hit.path)
    });
    found.uses.dedup_by(|a, b| a.path == b.path);
    let importer = |hit: Hit| Importer {
        what: format!("(text only) {}", hit.text.trim()),
        path: hit.path,
        line: hit.line,
    };
    Ok(found.uses.into_iter().map(importer).collect())
}

/// What a subject of one file defines for others.
fn offered_by(graph: &Graph, subject: &Subject) -> Vec<Symbol> {
    let [path] = subject.files[..] else { return Vec::new() };
    let Some(file) = graph.file(path) else { return Vec::new() };
    file.symbols().filter(Symbol::is_offered).take(MOST_NAMES).collect()
}

/// Whether a line is an import, one entry of a long one, or a Rust path.
fn may_import(hit: &Hit, word: &str) -> bool {
    let line = hit.text.trim().trim_start_matches(['#', '}', ' ']);
    let is_entry =
        !line.contains(['(', '=', ';', '.']) || (hit.path.ends_with(".go") && line.ends_with('"'));
    is_among(
        first_word(line),
        "import from use pub export include require require_relative using extern alias source part",
    ) || is_entry
        || line.starts_with(". ")
        || line.contains("require")
        || line.contains("import(")
        || around(line, word).any(|(_, after)| after.starts_with("::"))
}

fn is_within(module: &str, package: &str) -> bool {
    let is_at = |module: &str| {
        module
            .strip_prefix(package)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '/', ':', '\\']))
    };
    // Go's imports open with the host and owner, which people leave out.
    is_at(module.trim_start_matches("node:"))
        || (first_word(module).len() < module.len()
            && module.split('/').skip(1).any(|part| part == package)
            && !module.starts_with('.'))
}

fn from_imports(file: &File, imports: &[&Imported]) -> Option<Importer> {
    let first = imports.first()?;
    let mut names: Vec<_> = imports
        .iter()
        .map(|import| match import.name.as_deref() {
            Some("default") => import.alias.as_deref().unwrap_or("default"),
            name => name.unwrap_or(&import.module),
        })
        .collect();
    names.dedup();
    let all_are = |mark: &str| imports.iter().all(|import| import.is(mark));
    let verb = if all_are("re-export") { "re-exports" } else { "imports" };
    let manner = if all_are("type-only") { " (types only)" } else { "" };
    Some(Importer {
        path: file.path.clone(),
        line: first.line,
        what: format!("{verb} {}{manner}", names.join(", ")),
    })
}

/// The module and names of an import that fits on its line, read with no parser.
fn written_import(hit: &Hit) -> Option<(&str, Vec<&str>)> {
    let line = hit.text.trim();
    match Language::of(&hit.path)? {
        Language::Python => match line.strip_prefix("from ") {
            Some(rest) => rest.split_once(" import ").map(|(module, names)| {
                (
                    module,
                    names
                        .split(',')
                        .map(|name| first_word(name.trim_start_matches([' ', '('])))
                        .collect(),
                )
            }),
            None => Some((line.strip_prefix("import ")?.split([' ', ',']).next()?, Vec::new())),
        },
        Language::JavaScript | Language::C | Language::Go => {
            Some((line.split(['"', '\'', '<', '>']).nth(1)?, Vec::new()))
        }
        _ => None,
    }
}

/// Once the budget for parsing is spent, the line alone must do.
fn from_line(
    graph: &Graph,
    hit: &Hit,
    own: &BTreeSet<&str>,
    spellings: &[String],
) -> Option<Importer> {
    let (module, names) = written_import(hit)?;
    let mut files = graph.modules.resolve(&hit.path, module);
    files.extend(
        names.iter().filter_map(|name| graph.modules.resolve_within(&hit.path, module, name)),
    );
    let leads_there = files.iter().any(|path| own.contains(path))
        || (own.is_empty()
            && files.is_empty()
            && spellings.iter().any(|name| is_within(module, name)));
    leads_there.then(|| Importer {
        path: hit.path.clone(),
        line: hit.line,
        what: hit.text.trim().to_owned(),
    })
}

/// Rust can name a module in full where it is used.
fn by_path(
    graph: &Graph,
    file: &Rc<File>,
    hits: &[Hit],
    name: &str,
    own: &BTreeSet<&str>,
) -> Option<Importer> {
    if file.language != Language::Rust {
        return None;
    }
    hits.iter().find_map(|hit| {
        let (before, after) = around(&hit.text, name).find(|(_, after)| after.starts_with("::"))?;
        let start = before
            .trim_end_matches(|letter: char| letter.is_alphanumeric() || "_:".contains(letter))
            .len();
        let module = format!("{}{name}", &before[start..]);
        let leads_there = match graph.modules.resolve(&file.path, &module).first() {
            Some(path) => own.contains(path),
            None => own.is_empty() && module == name,
        };
        leads_there.then(|| Importer {
            path: file.path.clone(),
            line: hit.line,
            what: format!("uses {module}::{}", first_word(&after[2..])),
        })
    })
}
