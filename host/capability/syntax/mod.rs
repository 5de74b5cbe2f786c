//! The `syntax` capability: what source files define, refer to and import.
//!
//! A [`language`] is a folder of data. A file is [`parse`]d, its language's [`query`] files are run
//! on the tree, and [`extract`] turns the captures into facts.

mod count;
mod extract;
mod file;
mod language;
mod lookup;
mod mentions;
mod names;
mod node_imports;
mod packages;
mod packed;
mod parse;
mod prepare;
mod query;
mod structural;
#[cfg(test)]
mod tests;
mod texts;
mod tree;

use self::extract::Wanted;
pub(crate) use self::language::{Files, Language, Languages, MANIFEST_FILE, QUERY_FILES};
pub(crate) use self::lookup::Sought;
pub(crate) use self::node_imports::NodeImports;
pub(crate) use self::packages::packages;
use self::prepare::Preparation;
use super::files::Tree;
use super::files::index::{Parsed, Parser};
use super::options::parse_options;
use super::{Deadline, Error, Result};
use crate::wit::syntax::{self as wit, FileFacts, Outline, Request};

const MOST_PATHS: usize = 256;
/// The most entries that one list holds, over all the files of a call.
const MOST_ENTRIES: usize = 4_000_000;

/// The repository's files, in the languages that the host has, for one call.
pub(crate) struct Syntax<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) languages: &'a Languages,
    pub(crate) deadline: &'a Deadline,
}

impl Syntax<'_> {
    pub(crate) fn languages(&self) -> Vec<wit::Language> {
        let described = |Language { manifest, .. }: &Language| wit::Language {
            name: manifest.name.clone(),
            family: manifest.family().to_owned(),
            extensions: manifest.extensions.clone(),
            file_names: manifest.file_names.clone(),
            rules: manifest.rules.clone().into_iter().collect(),
        };
        self.languages.warnings().for_each(|warning| self.tree.warn(warning.clone()));
        self.languages.all().map(described).collect()
    }

    pub(crate) fn outlines(
        &self,
        paths: &[String],
        request: &Request,
        limit: u32,
    ) -> Result<Vec<Outline>> {
        let facts =
            self.read(paths, &Wanted::outline(request, entries_a_file(paths, request, limit)?))?;
        Ok(facts.into_iter().map(|facts| facts.outline).collect())
    }

    pub(crate) fn facts(
        &self,
        paths: &[String],
        request: &Request,
        limit: u32,
    ) -> Result<Vec<FileFacts>> {
        self.read(paths, &Wanted::facts(request, entries_a_file(paths, request, limit)?))
    }

    fn read(&self, paths: &[String], wanted: &Wanted<'_>) -> Result<Vec<FileFacts>> {
        let view = self.tree.view(self.deadline)?;
        let parsed = self.tree.map_files(paths, self.deadline, |path, file| {
            if let Some(stored) =
                view.and_then(|view| packed::unpack(&view.facts(path)?, path, wanted))
            {
                return Some(stored);
            }
            let text = &file.text()?;
            let facts = file::facts(self.languages, path, text, wanted, self.deadline);
            if facts.outline.language.is_some() {
                self.tree.effort.add_lines(facts.outline.total_lines);
            } else if let Some(language) = self.languages.of_file(path, text) {
                let cause = match language.grammar() {
                    Err(fault) => format!("is in `{}`, and {fault}", language.manifest.name),
                    Ok(_) if text.len() > parse::LARGEST_FILE => "is over 2 MiB".to_owned(),
                    Ok(_) => "took too long to parse".to_owned(),
                };
                self.tree
                    .warn(format!("{path} {cause}, so its definitions and calls may be missed"));
            }
            if wanted.is_nearby_only && facts.outline.language.is_some() && !facts.outline.truncated
            {
                return packed::unpack(&packed::pack(&facts), path, wanted);
            }
            Some(facts)
        })?;
        self.deadline.check()?;
        let or_unread =
            |(facts, path): (Option<_>, &String)| facts.unwrap_or_else(|| file::unparsed(path, 0));
        Ok(parsed.into_iter().zip(paths).map(or_unread).collect())
    }
}

/// Checks a request, and says how long each list may be.
fn entries_a_file(paths: &[String], request: &Request, limit: u32) -> Result<usize> {
    if paths.len() > MOST_PATHS {
        return Err(Error::too_large(format!("one call outlines at most {MOST_PATHS} files")));
    }
    parse_options(&request.parts, ["references", "imports", "nearby"])?;
    Ok((limit as usize).min(MOST_ENTRIES / paths.len().max(1)))
}

impl Parser for Languages {
    fn parse(&self, path: &str, text: &str, deadline: &Deadline) -> Parsed {
        let request = Request {
            parts: vec!["references".to_owned(), "imports".to_owned()],
            names: Vec::new(),
        };
        let facts = file::facts(self, path, text, &Wanted::facts(&request, usize::MAX), deadline);
        let prepare = self.of_path(path).and_then(|language| language.manifest.prepare);
        Parsed {
            facts: facts.outline.language.is_some().then(|| packed::pack(&facts)),
            embeds_code: prepare.is_some_and(Preparation::embeds_code),
        }
    }

    fn version(&self) -> String {
        self.of_plugins().map(|it| format!("-{:016x}", it.digest)).collect()
    }
}
