//! Where each defined name occurs, by text. Text sees what a parser does not: strings, templates,
//! settings and the bodies of macros.

use std::collections::{BTreeSet, HashMap};

use sleuth_code_graph::Language;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::syntax::{self, FileMentions};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files, ui};
use sleuth_text::scan::is_among;

use crate::clock::Stage;
use crate::fragments::Fragments;
use crate::survey::{Shortfall, Survey};
use crate::{Review, unused};

/// A name with more mentions than this is in use, and no more of them are kept.
pub const MOST_KEPT: usize = 48;
const FILES_A_PAGE: usize = 2500;
const MOST_FILES: u32 = 300_000;
/// A name that more files define than this says nothing about which of them is meant.
const MOST_DEFINERS: usize = 3;
const NOT_CODE: &str = "css csv lock log map mo po pot svg";

#[derive(Clone, Copy)]
pub struct Mention {
    /// Its position in the survey, if it is there.
    pub file: Option<u32>,
    pub line: u32,
}

#[derive(Default)]
struct Name {
    mentions: Vec<Mention>,
    /// The files that define it at their top level.
    definers: Vec<usize>,
    /// The files whose module name it is.
    modules: Vec<usize>,
    /// Only then are its mentions kept.
    is_judged: bool,
    is_documented: bool,
    is_quoted_in_a_test: bool,
}

pub struct Mentions<'a> {
    names: HashMap<&'a str, Name>,
    /// For each file of the survey, the files whose top-level names it holds, or whose module it
    /// names in a string, as a command or a plugin is named.
    pub named_files: Vec<Vec<usize>>,
    fragments: Fragments,
    /// Whether every file was read. If not, only what is private to a file can be judged.
    pub is_complete: bool,
    /// Set if this search, and not only the survey, was cut short.
    pub shortfall: Option<Shortfall>,
}

impl<'a> Mentions<'a> {
    pub fn count(review: &'a Review) -> Result<Self> {
        let survey = &review.survey;
        let listing = files::paths(&Scope::all(), &[], MOST_FILES)?;
        let is_complete = survey.shortfall.is_none() && !listing.truncated;
        let mut mentions = Self {
            names: sought_names(survey, is_complete),
            named_files: vec![Vec::new(); survey.files.len()],
            fragments: Fragments::find()?,
            is_complete,
            shortfall: None,
        };
        let mut paths: Vec<_> = survey.subjects().map(|(_, file)| file.path.clone()).collect();
        if is_complete {
            let is_subject =
                |path: &str| survey.position(path).is_some_and(|it| survey.is_subject(it));
            paths
                .extend(listing.paths.into_iter().filter(|it| !is_subject(it) && may_use_code(it)));
        }
        let words: Vec<_> = mentions.names.keys().map(|&word| word.to_owned()).collect();
        for (index, page) in paths.chunks(FILES_A_PAGE).enumerate() {
            if index > 0 && review.clock.must_end(Stage::FindingUses) {
                mentions.is_complete = false;
                let (read, total) = (index * FILES_A_PAGE, paths.len());
                mentions.shortfall = Some(Shortfall { read, total, cause: "time ran out" });
                break;
            }
            let done = (index * FILES_A_PAGE) as u64;
            ui::progress("files searched for uses", done, Some(paths.len() as u64))?;
            let found = syntax::mentions(&words, &Scope::paths(page), MOST_KEPT as u32 + 1)?;
            found.iter().for_each(|file| mentions.add(survey, &words, file));
        }
        Ok(mentions)
    }

    /// Outside comments and documentation, definitions included.
    pub fn of(&self, name: &str) -> &[Mention] {
        self.names.get(as_word(name)).map_or(&[], |name| &name.mentions)
    }

    pub fn is_documented(&self, name: &str) -> bool {
        self.names.get(name).is_some_and(|name| name.is_documented)
    }

    /// The files that a mention of the name is taken to lead to.
    pub fn files_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let lists = self.names.get(name).into_iter().flat_map(|it| [&it.definers, &it.modules]);
        lists.filter(|files| files.len() <= MOST_DEFINERS).flatten().copied()
    }

    pub fn is_quoted_in_a_test(&self, module: &str) -> bool {
        self.names.get(module).is_some_and(|name| name.is_quoted_in_a_test)
    }

    pub fn may_be_assembled(&self, name: &str, language: Language) -> bool {
        self.fragments.may_be_assembled(name, language)
    }

    fn add(&mut self, survey: &Survey, words: &[String], file: &FileMentions) {
        let (path, role) = (&file.path, paths::role(&file.path));
        let (position, language) = (survey.position(path), Language::of(path));
        let is_documentation =
            role == Role::Documentation && !is_among(paths::extension(path), "html mdx");
        let mut seen = BTreeSet::new();
        for mention in &file.mentions {
            let word = &*words[mention.name as usize];
            let Some(name) = self.names.get_mut(word) else { continue };
            if is_documentation {
                name.is_documented = true;
                continue;
            }
            name.is_quoted_in_a_test |= role == Role::Test && mention.follows_quote;
            if name.is_judged && name.mentions.len() <= MOST_KEPT {
                name.mentions
                    .push(Mention { file: position.map(|it| it as u32), line: mention.line });
            }
            let Some(position) = position else { continue };
            if mention.ends_string && name.modules.len() <= MOST_DEFINERS {
                self.named_files[position].extend(&name.modules);
            }
            // Rust uses a module of its own as `part::item`, with no import beside `mod part;`.
            if language == Some(Language::Rust) && !seen.insert(mention.name) {
                let is_part = |module: &&usize| {
                    paths::is_within(&survey.files[**module].path, paths::folder(path))
                };
                self.named_files[position].extend(name.modules.iter().filter(is_part));
            }
            if name.definers.len() <= MOST_DEFINERS && word.len() > 3 {
                let is_kin = |definer: &&usize| Some(survey.files[**definer].language) == language;
                self.named_files[position].extend(name.definers.iter().filter(is_kin));
            }
        }
        if let Some(named) = position.map(|position| &mut self.named_files[position]) {
            named.sort_unstable();
            named.dedup();
            named.shrink_to_fit();
        }
    }
}

/// A name as it stands in text, without the signs that some languages allow in it.
pub fn as_word(name: &str) -> &str {
    name.trim_matches(['#', '$', '?', '!'])
}

fn sought_names(survey: &Survey, is_complete: bool) -> HashMap<&str, Name> {
    let mut names: HashMap<&str, Name> = HashMap::new();
    for (position, file) in survey.files.iter().enumerate() {
        if is_complete {
            names.entry(paths::module_name(&file.path)).or_default().modules.push(position);
        }
        for (definition, symbol) in file.definitions.iter().zip(file.symbols()) {
            let is_suspect = unused::is_suspect(&symbol);
            let is_decidable_alone = is_suspect && unused::is_confined(&symbol);
            if !is_complete && !is_decidable_alone {
                continue;
            }
            let name = names.entry(as_word(&definition.name)).or_default();
            // Whether a variant is public depends on where its enum is named.
            name.is_judged |= is_suspect || definition.kind == "enum";
            let is_linked = match &*definition.kind {
                "method" => matches!(file.language, Language::Go | Language::Rust),
                kind => !is_among(kind, "field variant module") && !definition.is("local"),
            };
            if is_linked && !unused::is_confined(&symbol) && name.definers.last() != Some(&position)
            {
                name.definers.push(position);
            }
        }
    }
    names
}

/// A bundle repeats the source, dead parts and all.
fn may_use_code(path: &str) -> bool {
    let is_built = paths::role(path) == Role::Derived
        && (path.contains(".min.")
            || path.split('/').any(|part| is_among(part, "dist node_modules")));
    !is_built && !is_among(paths::extension(path), NOT_CODE)
}
