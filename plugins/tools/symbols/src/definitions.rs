//! Finds a name's definitions: one scan for the word, then a parse of the likeliest files.

use sleuth_code_graph::Rules;
use sleuth_paths::build_output::Sources;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::syntax::{self, Definition, Imported, Outline, Request};
use sleuth_sdk::types::{Scope, Span};
use sleuth_sketch::definitions;
use sleuth_text::question;
use sleuth_text::words;

use crate::outline;

pub const MOST_HITS: u32 = 4000;
const MOST_FILES_PARSED: usize = 16;
/// On the scale of [`log_odds`].
const BODY_BONUS: f32 = 4.0;
const COMPONENT_MERIT: f32 = 6.0;
pub const RE_EXPORT: &str = "re-export";
pub const MOST_RESULTS: usize = 12;

pub struct Name<'a> {
    pub written: &'a str,
    /// Without the `?` or `!` that may be its own or the question's.
    pub last: &'a str,
    /// The part before the last: a type, a module or a package.
    pub qualifier: Option<&'a str>,
}

impl<'a> Name<'a> {
    pub fn new(written: &'a str) -> Option<Self> {
        let written = written.strip_suffix("()").unwrap_or(written);
        let mut parts = question::name_parts(question::without_mark(written)).rev();
        question::is_name(written).then_some(Self {
            written,
            last: parts.next()?,
            qualifier: parts.next(),
        })
    }
}

pub struct Lookup {
    /// Best first.
    pub definitions: Vec<Found>,
    pub mentioning_files: u64,
    /// One line of each file that only uses the name, likeliest first.
    pub uses: Vec<Hit>,
}

pub struct Found {
    pub path: String,
    pub definition: Definition,
    pub log_odds: f32,
}

/// The lines of one file that have the name.
struct Mentions<'a> {
    hits: &'a [Hit],
    /// The line that reads like its definition.
    defining: Option<&'a Hit>,
    promise: f32,
}

pub fn look_up(name: &Name<'_>, within: Option<&str>, wants_bodies: bool) -> Result<Lookup> {
    let scope = Scope::paths(within);
    let found = search::grep(
        &Pattern::literal(name.last).option("whole-word"),
        &scope,
        MOST_HITS,
        MOST_HITS,
    )?;
    let hits = if found.truncated {
        search::grep(&Pattern::regex(definitions::pattern(name.last)), &scope, 20, 5 * MOST_HITS)?
            .hits
    } else {
        found.hits
    };
    let mut files: Vec<_> =
        hits.chunk_by(|a, b| a.path == b.path).map(|hits| mentions(name, hits)).collect();
    let sources = Sources::among(hits.iter().map(|hit| hit.path.as_str()));
    files.retain(|file| !sources.is_build_output(&file.hits[0].path));
    files.sort_by(|a, b| b.promise.total_cmp(&a.promise));

    // The host says which files may define it. Their text only puts them in order.
    let mentioning = Scope::paths(files.iter().take(MOST_HITS as usize).map(|it| &it.hits[0].path));
    let names = [name.last.to_owned()];
    let candidates = if files.is_empty() {
        Vec::new()
    } else {
        syntax::definitions_named(&names, &mentioning, 0)?.remaining
    };
    let may_define = |file: &&Mentions<'_>| {
        file.defining.is_some() || candidates.binary_search(&file.hits[0].path).is_ok()
    };
    let is_sure = |file: &Mentions<'_>| {
        file.defining.is_some() && paths::role(&file.hits[0].path) == Role::Source
    };
    let mut parsed: Vec<_> = files.iter().filter(may_define).collect();
    parsed.sort_by_key(|file| !is_sure(file));
    let has_sure = parsed.first().is_some_and(|file| is_sure(file));
    parsed.retain(|file| !has_sure || file.defining.is_some());
    parsed.truncate(MOST_FILES_PARSED);
    let outlines = outline::definitions(
        &parsed.iter().map(|file| file.hits[0].path.clone()).collect::<Vec<_>>(),
    )?;

    let mut definitions = Vec::new();
    for (file, mut all) in parsed.into_iter().zip(outlines) {
        let path = &file.hits[0].path;
        // Macros can hide from the parser what the text plainly shows.
        if file.defining.is_some()
            && all.iter().all(|definition| definition.name != name.last)
            && paths::is_header(path)
        {
            all = outline::from_text(path);
        }
        // A test that is described by the name, as `it("save")` is, does not define it.
        all.retain(|definition| file.defining.is_some() || !definition.is("test"));
        let own = all.into_iter().filter(|definition| {
            question::without_mark(&definition.name) == name.last
                && is_qualified(name, path, definition)
        });
        definitions.extend(own.map(|definition| Found {
            log_odds: log_odds(name, file, &definition),
            path: path.clone(),
            definition,
        }));
    }
    if wants_bodies {
        definitions.extend(bodies(name, &files, &definitions)?);
    }
    if name.qualifier.is_none() && name.last.starts_with(char::is_uppercase) {
        definitions.extend(components(name, &scope)?);
    }
    if definitions.is_empty() && name.qualifier.is_none() {
        definitions = re_exports(name, &files)?;
    }
    definitions.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
    let only_uses =
        files.iter().filter(|file| definitions.iter().all(|found| found.path != file.hits[0].path));
    let uses =
        only_uses.take(MOST_RESULTS).map(|file| file.hits[file.hits.len() / 2].clone()).collect();
    Ok(Lookup { definitions, mentioning_files: found.total_files, uses })
}

/// For a type that a header declares, the first of its methods in each file that has their bodies.
fn bodies(name: &Name<'_>, files: &[Mentions<'_>], found: &[Found]) -> Result<Vec<Found>> {
    let declared = found.iter().filter(|it| paths::is_header(&it.path)).map(|it| it.log_odds);
    let Some(log_odds) = declared.reduce(f32::max) else { return Ok(Vec::new()) };
    let sources =
        files.iter().map(|file| file.hits[0].path.clone()).filter(|it| !paths::is_header(it));
    let sources: Vec<_> = sources.take(MOST_FILES_PARSED).collect();
    let first_body = |(path, all): (&String, Vec<Definition>)| {
        let is_own = |it: &Definition| {
            it.kind == "method"
                && it.container.as_deref().and_then(|it| it.rsplit('.').next()) == Some(name.last)
        };
        let own: Vec<_> = all.into_iter().filter(is_own).collect();
        let log_odds = log_odds + BODY_BONUS + (own.len() as f32).ln();
        Some(Found { path: path.clone(), definition: own.into_iter().next()?, log_odds })
    };
    Ok(sources.iter().zip(outline::definitions(&sources)?).filter_map(first_body).collect())
}

/// The files that are a component of this name, and need not mention it.
fn components(name: &Name<'_>, scope: &Scope) -> Result<Vec<Found>> {
    let globs = Rules::all().filter(|rules| rules.has("components")).flat_map(Rules::globs);
    let scope = Scope { globs: globs.collect(), paths: scope.paths.clone() };
    let mut found = Vec::new();
    for file in
        syntax::definitions_named(&[name.last.to_owned()], &scope, MOST_FILES_PARSED as u32)?.files
    {
        let Outline { path, definitions, total_lines, .. } = file.outline;
        if let Some(mut definition) =
            definitions.into_iter().find(|it| it.kind == "component" && it.name == name.last)
        {
            definition.span.end_line = total_lines.max(1);
            found.push(Found {
                log_odds: standing(name, &path) + COMPONENT_MERIT,
                path,
                definition,
            });
        }
    }
    Ok(found)
}

/// Where a name from another package is made part of this one.
fn re_exports(name: &Name<'_>, files: &[Mentions<'_>]) -> Result<Vec<Found>> {
    let mut files: Vec<_> =
        files.iter().filter(|file| paths::role(&file.hits[0].path) == Role::Source).collect();
    files.sort_by_key(|file| {
        !(paths::is_folder_index(&file.hits[0].path) || paths::stem(&file.hits[0].path) == "lib")
    });
    let paths: Vec<_> =
        files.iter().take(MOST_FILES_PARSED).map(|file| file.hits[0].path.clone()).collect();
    let request = Request::imports();
    let found = |(file, outline): (&Mentions<'_>, Outline)| {
        let is_it = |import: &&Imported| {
            import.alias.as_ref().or(import.name.as_ref()).is_some_and(|own| own == name.last)
        };
        let line = outline.imports.iter().filter(is_it).find(|import| import.is(RE_EXPORT))?.line;
        let span = Span { start_line: line, end_line: line };
        let (name, kind) = (name.last.to_owned(), RE_EXPORT.to_owned());
        let definition = Definition {
            name,
            kind,
            container: None,
            span,
            line,
            bases: Vec::new(),
            traits: Vec::new(),
        };
        Some(Found { path: outline.path, definition, log_odds: file.promise })
    };
    Ok(files
        .into_iter()
        .zip(syntax::outlines(&paths, &request, MOST_HITS)?)
        .filter_map(found)
        .collect())
}

fn mentions<'a>(name: &Name<'_>, hits: &'a [Hit]) -> Mentions<'a> {
    let path = &hits[0].path;
    let defining = hits.iter().find(|hit| definitions::defines(path, &hit.text, name.last));
    let names_qualifier = name
        .qualifier
        .is_some_and(|qualifier| words::folded(path).contains(&words::folded(qualifier)));
    let promise =
        standing(name, path) + 0.3 * (hits.len() as f32).ln() + f32::from(names_qualifier);
    Mentions { hits, defining, promise }
}

fn is_qualified(name: &Name<'_>, path: &str, definition: &Definition) -> bool {
    let Some(qualifier) = name.qualifier.map(words::folded) else { return true };
    let is_it = |place: &str| words::folded(place) == qualifier;
    match &definition.container {
        // A type is written with a capital, and a member of another type is not its member.
        Some(container) if name.qualifier.is_some_and(|it| it.starts_with(char::is_uppercase)) => {
            question::name_parts(container).any(is_it)
        }
        Some(container) => question::name_parts(container).chain(path.split(['/', '.'])).any(is_it),
        // A package's own name need not be in its paths, so it qualifies whatever is not a member.
        None => path.split(['/', '.']).any(is_it) || name.written.starts_with(char::is_lowercase),
    }
}

/// What a file's path says for it.
fn standing(name: &Name<'_>, path: &str) -> f32 {
    let by_role = match paths::role(path) {
        Role::Source if paths::is_dev_script(path) => -1.5,
        Role::Source => 0.0,
        Role::Derived => -9.0,
        _ => -7.0,
    };
    let stem = words::folded(paths::module_name(path));
    let (stem, own) = (stem.trim_end_matches('s'), words::folded(name.last));
    let by_name = if stem == own.trim_end_matches('s') {
        2.0
    } else {
        f32::from(stem.len() > 2 && own.contains(stem))
    };
    by_role + by_name - 0.15 * path.matches('/').count() as f32
}

/// The logarithm of its odds of being the definition that is wanted.
fn log_odds(name: &Name<'_>, file: &Mentions<'_>, definition: &Definition) -> f32 {
    let by_kind = match definition.kind.as_str() {
        "class" | "struct" | "interface" | "trait" | "enum" => 2.5,
        "function" | "macro" | "type" => 1.5,
        "method" | "constant" | "module" => 0.0,
        "variable" => -0.5,
        _ => -2.0,
    };
    let by_traits = [
        ("declaration", -3.0),
        ("local", -3.0),
        ("test", -3.0),
        ("private", -0.7),
        ("override", -0.7),
        ("exported", 0.5),
    ];
    let by_traits: f32 =
        by_traits.iter().filter(|(name, _)| definition.is(name)).map(|(_, points)| points).sum();
    let is_member = name
        .qualifier
        .zip(definition.container.as_deref())
        .is_some_and(|(qualifier, container)| container.ends_with(qualifier));
    let length = definition.span.lines().min(200) as f32;
    let has_same_case = name.written.ends_with(&definition.name);
    2.0 * f32::from(has_same_case)
        + file.promise
        + by_kind
        + by_traits
        + 3.0 * f32::from(is_member)
        + 0.4 * length.ln()
}
