//! The file, folder or lines that a question is about.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::{Scope, Span};
use sleuth_sdk::{Citation, syntax};
use sleuth_sketch::definitions::KEYWORDS;
use sleuth_text::question::{is_name, name_parts, without_kind_words};
use sleuth_text::scan::{any_of, escaped, first_word, is_among};
use sleuth_text::words::looks_like_code;

use crate::answer::Outcome;
use crate::names;

/// Words around a name that only say what sort of thing it is.
const KIND_WORDS: &str = "the function method class struct enum type trait constant variable field flag \
    option setting parameter argument string text word file folder directory module package crate \
    command feature support for code in first originally";
/// Those of them that say that it is a path.
pub const PATH_NOUNS: &str = "file folder directory dir module package crate";
const MOST_FILES_PARSED: usize = 24;

pub struct Place {
    pub path: String,
    pub lines: Option<Span>,
    pub symbol: Option<String>,
}

impl Place {
    /// The place that `subject` spells out: `src/net`, `lib.rs:10-20`, `line 7 of lib.rs`.
    pub fn from_explicit_path(subject: &str) -> Outcome<Option<Self>> {
        let words = bare_words(subject);
        let (name, lines) = match words[..] {
            ["line" | "lines", lines, "of" | "in", name] | [name, "line" | "lines", lines] => {
                (name, span(lines))
            }
            ["lines", first, "to" | "and", last, "of" | "in", name] => {
                (name, span(&format!("{first}-{last}")))
            }
            [word] => word
                .rsplit_once(':')
                .and_then(|(name, lines)| Some((name, Some(span(lines)?))))
                .unwrap_or((word, None)),
            _ => (names::unquote(subject), None),
        };
        // A bare word is more likely the name of some code, unless the question says otherwise.
        let is_called_a_path = subject.split_whitespace().any(|word| is_among(word, PATH_NOUNS));
        let is_like_path = name.contains(['/', '.'])
            || is_called_a_path
            || lines.is_some()
            || name.eq_ignore_ascii_case("readme");
        let path = if is_like_path { names::path(name)? } else { names::exact_path(name) };
        Ok(path.map(|path| Self { path, lines, symbol: None }))
    }

    /// The definition that has exactly this name, such as `get` or `Pool::get`.
    pub fn of_definition(name: &str) -> Option<Self> {
        let name = name.trim_end_matches("()");
        if !is_name(name) {
            return None;
        }
        let mut parts = name_parts(name);
        let (own, container) = (parts.next_back()?, parts.next_back());
        let files_with = |pattern: Pattern| {
            let hits = search::grep(&pattern.option("whole-word"), &Scope::all(), 1, 500)
                .map(|found| found.hits);
            let mut found: Vec<_> =
                hits.unwrap_or_default().into_iter().map(|hit| hit.path).collect();
            found
                .sort_by_key(|path| (paths::role(path) != Role::Source, path.matches('/').count()));
            found.truncate(MOST_FILES_PARSED);
            found
        };
        let defined_in = |pattern: Pattern| {
            // One at a time, since the first file is usually the one.
            files_with(pattern).into_iter().find_map(|path| {
                let outline = syntax::outlines(&[path], &syntax::Request::definitions(), 20_000)
                    .ok()?
                    .pop()?;
                let is_inside = |it: &syntax::Definition, outer: &str| {
                    it.container.as_ref().map_or(outline.path.contains(outer), |around| {
                        around.split('.').any(|part| part == outer)
                    })
                };
                let fitting = outline.definitions.iter().filter(|it| {
                    it.name == own && container.is_none_or(|outer| is_inside(it, outer))
                });
                let found = fitting.filter(|it| !it.is("declaration")).min_by_key(|it| {
                    (it.is("local"), it.kind == "field", it.container.is_some())
                })?;
                Some(Self {
                    path: outline.path.clone(),
                    lines: Some(found.span),
                    symbol: Some(found.qualified_name()),
                })
            })
        };
        defined_in(Pattern::regex(format!("{} {}", any_of(KEYWORDS.split(' ')), escaped(own))))
            .or_else(|| defined_in(Pattern::literal(own)))
    }

    /// The first line of source code to use a name such as `sync.Pool`. A plain word may be prose.
    pub fn of_first_use(name: &str) -> Option<Self> {
        if !is_name(name) || !looks_like_code(name) && name_parts(name).count() < 2 {
            return None;
        }
        let pattern = Pattern::literal(name).option("whole-word");
        let hits = search::grep(&pattern, &Scope::all(), 20, 500).ok()?.hits;
        let is_use = |hit: &search::Hit| {
            let line = hit.text.trim_start();
            paths::role(&hit.path) == Role::Source
                && !line.starts_with(['/', '#', '*'])
                && !is_among(first_word(line), "import from use using")
        };
        hits.into_iter().find(is_use).map(|hit| Self::of_hit(&hit))
    }

    pub fn of_hit(hit: &search::Hit) -> Self {
        let lines = Some(Span { start_line: hit.line, end_line: hit.line });
        Self { path: hit.path.clone(), lines, symbol: None }
    }

    /// "`retry` (src/net.rs:10-20)", or as much of that as is known.
    pub fn label(&self) -> String {
        let lines = match self.lines {
            Some(Span { start_line, end_line }) if start_line < end_line => {
                format!(":{start_line}-{end_line}")
            }
            Some(span) => format!(":{}", span.start_line),
            None => String::new(),
        };
        match &self.symbol {
            Some(symbol) => format!("`{symbol}` ({}{lines})", self.path),
            None => format!("{}{lines}", self.path),
        }
    }

    pub fn citation(&self) -> Citation {
        let mut citation = match self.lines {
            Some(lines) => Citation::lines(&self.path, lines.start_line, lines.end_line),
            None => Citation::file(&self.path),
        };
        citation.symbol.clone_from(&self.symbol);
        citation
    }
}

/// The words of `subject`, less those at its ends that say what sort of thing it is.
pub fn bare_words(subject: &str) -> Vec<&str> {
    without_kind_words(subject, KIND_WORDS).into_iter().map(names::unquote).collect()
}

fn span(text: &str) -> Option<Span> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(Span { start_line: first.parse().ok()?, end_line: last.parse().ok()? })
}
