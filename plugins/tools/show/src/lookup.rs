//! Finds the definitions of a name, and puts the one that a reader most likely wants first.

use std::cmp::Reverse;
use std::rc::Rc;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::syntax::Definition;
use sleuth_sdk::types::Scope;
use sleuth_sketch::definitions;
use sleuth_text::question;
use sleuth_text::scan;
use sleuth_text::words;

use crate::source;

const MOST_HITS: u32 = 4000;
const HITS_PER_FILE: u32 = 100;
const MOST_FILES_PARSED: usize = 24;

#[derive(Clone)]
pub struct Name<'a> {
    pub written: &'a str,
    /// Without a closing `?` or `!`.
    pub last: &'a str,
    /// The types, modules and packages before `last`, innermost first.
    qualifiers: Vec<&'a str>,
}

pub struct Found {
    pub path: String,
    pub definition: Definition,
    /// All that the file defines.
    pub siblings: Rc<[Definition]>,
    pub standing: Standing,
}

/// What counts against a definition, weightiest first. Two that are equal in it are equally likely.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    unmatched_qualifiers: usize,
    /// `Cart.total` may be a function in `cart.py`, but a method of `Cart` comes first.
    is_outside_its_type: bool,
    is_derived: bool,
    is_outside_the_product: bool,
    is_declaration: bool,
    is_local: bool,
    has_other_case: bool,
    holds_only_data: bool,
    /// `Session` means the class before its constructor, and `get` a function before a method.
    is_member: bool,
}

impl<'a> Name<'a> {
    pub fn new(written: &'a str) -> Option<Self> {
        let written = written.strip_suffix("()").unwrap_or(written);
        // Elixir and Erlang write a function with its number of arguments, as `get/2`.
        let written = match written.rsplit_once('/') {
            Some((name, arity)) if arity.parse::<u8>().is_ok() => name,
            _ => written,
        };
        if !question::is_name(&written.replace("->", ".")) {
            return None;
        }
        let parts = question::name_parts(question::without_mark(written));
        let mut parts = parts.rev().flat_map(|part| part.rsplit("->"));
        let last = parts.next()?;
        let qualifiers = parts.filter(|part| !matches!(*part, "crate" | "self" | "super" | "this"));
        Some(Self { written, last, qualifiers: qualifiers.collect() })
    }

    pub fn qualifier(&self) -> Option<&'a str> {
        self.qualifiers.first().copied()
    }

    pub fn unqualified(&self) -> Self {
        Self { written: self.last, last: self.last, qualifiers: Vec::new() }
    }

    fn names(&self, path: &str, definition: &Definition) -> bool {
        let is_inside = |qualifier: &&str| match &definition.container {
            Some(container) if qualifier.starts_with(char::is_uppercase) => {
                has_part(container, qualifier)
            }
            Some(container) => has_part(container, qualifier) || has_part(path, qualifier),
            None => has_part(path, qualifier),
        };
        question::without_mark(&definition.name) == self.last
            && self.qualifiers.first().is_none_or(is_inside)
    }

    fn standing(&self, path: &str, definition: &Definition) -> Standing {
        let container = definition.container.as_deref().unwrap_or_default();
        let is_unmatched = |part: &&&str| !has_part(container, part) && !has_part(path, part);
        Standing {
            unmatched_qualifiers: self.qualifiers.iter().filter(is_unmatched).count(),
            is_outside_its_type: self.qualifier().is_some_and(|qualifier| {
                qualifier.starts_with(char::is_uppercase) && !has_part(container, qualifier)
            }),
            is_derived: paths::role(path) == Role::Derived,
            is_outside_the_product: paths::role(path) != Role::Source || definition.is("test"),
            is_declaration: definition.is("declaration")
                || definition.kind == "extension"
                || matches!(paths::extension(path), "pyi" | "mli")
                || paths::stem(path).ends_with(".d"),
            is_local: definition.is("local"),
            has_other_case: !self.written.ends_with(&definition.name),
            holds_only_data: matches!(&*definition.kind, "field" | "variant" | "variable")
                || (definition.kind == "module" && definition.span.lines() == 1),
            is_member: definition.kind == "method",
        }
    }
}

/// Likeliest first. With no `paths`, every file is searched.
pub fn definitions(name: &Name<'_>, paths: &[String]) -> Result<Vec<Found>> {
    let candidates = candidate_files(name, &Scope::paths(paths))?;
    let paths: Vec<_> = candidates.iter().map(|file| file.path.clone()).collect();
    let mut found = Vec::new();
    for (file, mut all) in candidates.iter().zip(source::definitions(&paths)?) {
        // Macros can hide from the parser what the text plainly shows.
        if file.seems_to_define
            && paths::is_header(&file.path)
            && all.iter().all(|definition| definition.name != name.last)
        {
            all = source::unparsed(&file.path);
        }
        let siblings: Rc<[Definition]> = all.into();
        // A test that is described by the name, as `it("save")` is, does not define it.
        let own = siblings.iter().filter(|definition| {
            name.names(&file.path, definition) && (file.seems_to_define || !definition.is("test"))
        });
        found.extend(own.map(|definition| Found {
            path: file.path.clone(),
            standing: name.standing(&file.path, definition),
            definition: definition.clone(),
            siblings: siblings.clone(),
        }));
    }
    // Of overloads and namesakes, the longest is seldom the one that only forwards to another.
    found.sort_by_key(|found| {
        let is_in_own_file =
            words::folded(paths::module_name(&found.path)) == words::folded(name.last);
        let Found { standing, definition, .. } = found;
        (*standing, !is_in_own_file, definition.is("private"), Reverse(definition.span.lines()))
    });
    Ok(found)
}

struct Candidate {
    path: String,
    seems_to_define: bool,
}

/// The files that are worth parsing, of those that hold the name.
fn candidate_files(name: &Name<'_>, scope: &Scope) -> Result<Vec<Candidate>> {
    let word = Pattern::literal(name.last).option("whole-word");
    let mentions = search::grep(&word, scope, HITS_PER_FILE, MOST_HITS)?;
    let mut hits = mentions.hits;
    if mentions.truncated {
        let defining = Pattern::regex(definitions::pattern(name.last));
        hits.extend(search::grep(&defining, scope, HITS_PER_FILE, MOST_HITS)?.hits);
        hits.sort_by(|a, b| a.path.cmp(&b.path));
    }
    let candidate = |hits: &[Hit]| Candidate {
        path: hits[0].path.clone(),
        seems_to_define: hits.iter().any(|it| definitions::defines(&it.path, &it.text, name.last)),
    };
    let mut files: Vec<_> = hits.chunk_by(|a, b| a.path == b.path).map(candidate).collect();
    // A common method, such as `save`, is in more files than are parsed, so its type must choose.
    let with_qualifier = match name.qualifiers.first() {
        Some(qualifier) if files.len() > MOST_FILES_PARSED => files_defining(qualifier, scope)?,
        _ => Vec::new(),
    };
    files.sort_by_cached_key(|Candidate { path, seems_to_define }| {
        let is_named = name.qualifiers.iter().filter(|part| has_part(path, part)).count();
        (
            paths::language(path).is_none(),
            !with_qualifier.contains(path),
            !seems_to_define,
            Reverse(is_named),
            paths::role(path) != Role::Source,
            path.matches('/').count(),
        )
    });
    files.truncate(MOST_FILES_PARSED);
    Ok(files)
}

/// The files that define a type, or add members to it as a Rust `impl` or a Go receiver does.
fn files_defining(owner: &str, scope: &Scope) -> Result<Vec<String>> {
    let escaped = scan::escaped(owner);
    let adding = format!(r"^\s*(?:impl\b.*|func \(.*|extension )\b{escaped}\b|^\S.*\b{escaped}::");
    let pattern = Pattern::regex(format!("{}|{adding}", definitions::pattern(owner)));
    Ok(search::grep(&pattern, scope, 1, MOST_HITS)?.hits.into_iter().map(|hit| hit.path).collect())
}

/// Whether a path or a qualified name has this part, whatever its case and underscores.
fn has_part(whole: &str, part: &str) -> bool {
    let part = words::folded(part);
    whole.split(['/', '.', ':', '\\']).any(|own| words::folded(own) == part)
}
