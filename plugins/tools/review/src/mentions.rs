//! Where each defined name occurs, by text. Text sees what a parser does not: strings, templates,
//! settings and the bodies of macros.

use std::collections::{BTreeSet, HashMap};

use sleuth_code_graph::Language;
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::text::is_among;
use sleuth_sdk::syntax::{self, FileMentions};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files, ui};

use crate::fragments::Fragments;
use crate::survey::Survey;

/// A name with more mentions than this is in use, and no more of them are kept.
pub const MOST_KEPT: usize = 48;
const FILES_A_CALL: usize = 1000;
const MOST_FILES: u32 = 60_000;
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
    is_documented: bool,
    is_quoted_in_a_test: bool,
}

pub struct Mentions<'a> {
    names: HashMap<&'a str, Name>,
    /// For each file of the survey, the files whose top-level names it holds, or whose module it
    /// names in a string, as a command or a plugin is named.
    pub named_files: Vec<BTreeSet<usize>>,
    fragments: Fragments,
    /// Whether every file was read. If not, the files under review were.
    pub is_complete: bool,
}

impl<'a> Mentions<'a> {
    pub fn count(survey: &'a Survey) -> Result<Self> {
        let mut names: HashMap<&str, Name> = HashMap::new();
        for (position, file) in survey.files.iter().enumerate() {
            names.entry(paths::module_name(&file.path)).or_default().modules.push(position);
            for definition in &file.definitions {
                let name =
                    names.entry(definition.name.trim_matches(['#', '$', '?', '!'])).or_default();
                let is_top_level = !is_among(&definition.kind, "method field variant module")
                    && !definition.is("local");
                if (is_top_level
                    || definition.kind == "method"
                        && matches!(file.language, Language::Go | Language::Rust))
                    && name.definers.last() != Some(&position)
                {
                    name.definers.push(position);
                }
            }
        }
        let words: Vec<_> = names.keys().copied().collect();
        let mut mentions = Self {
            names,
            named_files: vec![BTreeSet::new(); survey.files.len()],
            fragments: Fragments::find()?,
            is_complete: survey.is_complete,
        };
        let listing = files::paths(&Scope::all(), &[], MOST_FILES)?;
        mentions.is_complete &= !listing.truncated;
        let mut paths: Vec<_> = survey.subjects().map(|(_, file)| file.path.clone()).collect();
        if mentions.is_complete {
            let is_subject =
                |path: &str| survey.position(path).is_some_and(|it| survey.is_subject(it));
            paths
                .extend(listing.paths.into_iter().filter(|it| !is_subject(it) && may_use_code(it)));
        }
        let sought: Vec<_> = words.iter().map(|&word| word.to_owned()).collect();
        for (index, batch) in paths.chunks(FILES_A_CALL).enumerate() {
            ui::progress(
                "files searched for uses",
                (index * FILES_A_CALL) as u64,
                Some(paths.len() as u64),
            )?;
            let found = syntax::mentions(&sought, &Scope::paths(batch), MOST_KEPT as u32 + 1)?;
            found.iter().for_each(|file| mentions.add(survey, &words, file));
        }
        Ok(mentions)
    }

    /// Outside comments and documentation, definitions included.
    pub fn of(&self, name: &str) -> &[Mention] {
        self.names.get(name.trim_matches(['#', '$', '?', '!'])).map_or(&[], |name| &name.mentions)
    }

    pub fn is_documented(&self, name: &str) -> bool {
        self.names.get(name).is_some_and(|name| name.is_documented)
    }

    pub fn is_quoted_in_a_test(&self, module: &str) -> bool {
        self.names.get(module).is_some_and(|name| name.is_quoted_in_a_test)
    }

    pub fn may_be_assembled(&self, name: &str, language: Language) -> bool {
        self.fragments.may_be_assembled(name, language)
    }

    fn add(&mut self, survey: &Survey, words: &[&'a str], file: &FileMentions) {
        let (path, role) = (&file.path, paths::role(&file.path));
        let (position, language) = (survey.position(path), Language::of(path));
        let is_documentation =
            role == Role::Documentation && !is_among(paths::extension(path), "html mdx");
        for mention in &file.mentions {
            let word = words[mention.name as usize];
            let Some(name) = self.names.get_mut(word) else { continue };
            if is_documentation {
                name.is_documented = true;
                continue;
            }
            name.is_quoted_in_a_test |= role == Role::Test && mention.follows_quote;
            if name.mentions.len() <= MOST_KEPT {
                name.mentions
                    .push(Mention { file: position.map(|it| it as u32), line: mention.line });
            }
            let Some(position) = position else { continue };
            if mention.ends_string && name.modules.len() <= MOST_DEFINERS {
                self.named_files[position].extend(&name.modules);
            }
            if name.definers.len() <= MOST_DEFINERS && word.len() > 3 {
                let is_kin = |definer: &&usize| Some(survey.files[**definer].language) == language;
                self.named_files[position].extend(name.definers.iter().filter(is_kin));
            }
        }
    }
}

/// A bundle repeats the source, dead parts and all.
fn may_use_code(path: &str) -> bool {
    let is_built = paths::role(path) == Role::Derived
        && (path.contains(".min.")
            || path.split('/').any(|part| is_among(part, "dist node_modules")));
    !is_built && !is_among(paths::extension(path), NOT_CODE)
}
