//! A language: a manifest, a grammar and queries, all from one folder.

mod grammar;
mod manifest;
mod registry;
mod wasm;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use regex::bytes::{Regex, RegexBuilder};
use tree_sitter::{Range, Tree};

use self::grammar::Grammar;
pub(crate) use self::manifest::{Manifest, Visibility};
pub(crate) use self::registry::Languages;
use self::wasm::WasmGrammar;
use super::parse::TimeLimit;
use super::query::{Queries, UnknownNames};

pub(crate) const MANIFEST_FILE: &str = "language.toml";
/// In the order in which their patterns count. An outline with no references needs the first two.
pub(crate) const QUERY_FILES: [&str; 4] =
    ["definitions.scm", "imports.scm", "references.scm", "scopes.scm"];

/// The name and text of each file in a language's folder.
pub(crate) type Files = Vec<(String, Cow<'static, str>)>;

pub(crate) struct Language {
    pub(crate) manifest: Manifest,
    /// A hash of a plugin's files and grammar. Zero for a built-in language.
    pub(crate) digest: u64,
    parent: Option<Arc<Language>>,
    files: Files,
    grammar: Grammar,
    outline_queries: OnceLock<Result<Queries, String>>,
    all_queries: OnceLock<Result<Queries, String>>,
    test_files: OnceLock<Option<Regex>>,
    defining_line: OnceLock<Option<Regex>>,
    disclaims: OnceLock<Option<Regex>>,
    claims: OnceLock<Vec<Option<Regex>>>,
}

impl Language {
    /// Reads the manifest. Everything else waits until a file needs it.
    fn new(
        files: Files,
        wasm: Option<Vec<u8>>,
        built_in: impl FnOnce(&str) -> Option<Arc<Self>>,
    ) -> Result<Self, String> {
        let text = text_of(&files, MANIFEST_FILE).ok_or(format!("it has no {MANIFEST_FILE}"))?;
        let mut manifest: Manifest = toml::from_str(text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = text[..start].matches('\n').count() + 1;
            format!("{MANIFEST_FILE}, line {line}: {}", error.message())
        })?;
        let parent = (manifest.inherits.as_deref())
            .map(|name| {
                built_in(name).ok_or(format!("it inherits `{name}`, which is not built in"))
            })
            .transpose()?;
        parent.iter().for_each(|parent| manifest.inherit(&parent.manifest));
        let name = &manifest.grammar;
        let grammar = match wasm {
            Some(module) => Grammar::Wasm(WasmGrammar::new(name, module)),
            None => Grammar::built_in(name)
                .ok_or(format!("it has no grammar.wasm, and no grammar `{name}` is built in"))?,
        };
        Ok(Self {
            manifest,
            digest: 0,
            parent,
            files,
            grammar,
            outline_queries: OnceLock::new(),
            all_queries: OnceLock::new(),
            test_files: OnceLock::new(),
            defining_line: OnceLock::new(),
            disclaims: OnceLock::new(),
            claims: OnceLock::new(),
        })
    }

    /// Compiles all of it now, to find any fault.
    pub(crate) fn check(&self) -> Result<(), String> {
        let Manifest { test_files, defining_line, disclaims, claims, .. } = &self.manifest;
        for pattern in
            [test_files, defining_line, disclaims].into_iter().flatten().chain(claims.values())
        {
            compiled(pattern).map_err(|error| format!("{MANIFEST_FILE}: {error}"))?;
        }
        self.queries(true)?.check()
    }

    pub(super) fn grammar(&self) -> Result<&tree_sitter::Language, String> {
        self.grammar.language().map_err(|error| format!("its grammar cannot be loaded: {error}"))
    }

    /// Parses `ranges` of the text, or all of it if there are none.
    pub(super) fn parse(&self, text: &[u8], ranges: &[Range], limit: &TimeLimit) -> Option<Tree> {
        if limit.has_passed() { None } else { self.grammar.parse(text, ranges, limit) }
    }

    pub(super) fn queries(&self, has_references: bool) -> Result<&Queries, String> {
        let (compiled, files) = if has_references {
            (&self.all_queries, &QUERY_FILES[..])
        } else {
            (&self.outline_queries, &QUERY_FILES[..2])
        };
        compiled.get_or_init(|| self.compile(files)).as_ref().map_err(Clone::clone)
    }

    fn compile(&self, names: &[&str]) -> Result<Queries, String> {
        let mut lineage: Vec<_> =
            std::iter::successors(Some(self), |language| language.parent.as_deref()).collect();
        lineage.reverse();
        let mut queries = Queries::default();
        for name in names {
            for &language in &lineage {
                let is_own = std::ptr::eq(language, self);
                let unknown = if is_own { UnknownNames::Refuse } else { UnknownNames::NeverMatch };
                let text = text_of(&language.files, name).unwrap_or_default();
                queries
                    .add(text, self.grammar()?, unknown)
                    .map_err(|it| format!("{name}, {it}"))?;
            }
        }
        Ok(queries)
    }

    pub(super) fn is_test_file(&self, path: &str) -> bool {
        matches(&self.test_files, &self.manifest.test_files, path).unwrap_or(false)
    }

    /// Whether a line, with `§` in place of a name, may define that name. It errs towards yes.
    pub(super) fn may_define(&self, line: &str) -> bool {
        matches(&self.defining_line, &self.manifest.defining_line, line).unwrap_or(true)
    }

    fn disclaims(&self, text: &str) -> bool {
        matches(&self.disclaims, &self.manifest.disclaims, text).unwrap_or(false)
    }

    fn claims(&self, extension: &str, text: &str) -> bool {
        let claims = &self.manifest.claims;
        claims.keys().position(|claimed| claimed == extension).is_some_and(|position| {
            let compile = || claims.values().map(|pattern| compiled(pattern).ok()).collect();
            self.claims.get_or_init(compile)[position]
                .as_ref()
                .is_some_and(|it| it.is_match(text.as_bytes()))
        })
    }
}

fn text_of<'a>(files: &'a Files, name: &str) -> Option<&'a str> {
    files.iter().find(|(known, _)| known == name).map(|(_, text)| &**text)
}

fn matches(kept: &OnceLock<Option<Regex>>, pattern: &Option<String>, text: &str) -> Option<bool> {
    let kept = kept.get_or_init(|| compiled(pattern.as_ref()?).ok());
    kept.as_ref().map(|pattern| pattern.is_match(text.as_bytes()))
}

/// With ASCII classes, which compile many times faster than Unicode's.
fn compiled(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).unicode(false).build()
}
