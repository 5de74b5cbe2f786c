//! Where each defined name occurs, by text. Text sees what a parser does not: strings, templates,
//! settings and the bodies of macros.

use std::collections::{BTreeSet, HashMap};

use sleuth_code_graph::Language;
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::text::is_among;
use sleuth_heuristics::words;
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files, ui};

use crate::survey::Survey;

/// A name with more mentions than this is in use, and no more of them are kept.
pub const MOST_KEPT: usize = 48;
const MOST_BYTES: usize = 250 << 20;
const LARGEST_FILE: u32 = 4 << 20;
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
    /// The starts of names that are put together at run time, such as `visit_` in `"visit_" + kind`.
    prefixes: BTreeSet<(Language, String)>,
    suffixes: BTreeSet<(Language, String)>,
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
        let listing = files::paths(&Scope::all(), &[], MOST_FILES)?;
        let mut mentions = Self {
            names,
            named_files: vec![BTreeSet::new(); survey.files.len()],
            prefixes: BTreeSet::new(),
            suffixes: BTreeSet::new(),
            is_complete: survey.is_complete && !listing.truncated,
        };
        // A bundle repeats the source, dead parts and all.
        let is_worth_reading = |path: &&str| {
            let is_built = paths::role(path) == Role::Derived
                && (path.contains(".min.")
                    || path.split('/').any(|part| is_among(part, "dist node_modules")));
            !is_built
                && !is_among(paths::extension(path), NOT_CODE)
                && survey.position(path).is_none_or(|position| !survey.is_subject(position))
        };
        let others = listing
            .paths
            .iter()
            .map(String::as_str)
            .filter(|_| mentions.is_complete)
            .filter(is_worth_reading);
        let paths: Vec<_> =
            survey.subjects().map(|(_, file)| file.path.as_str()).chain(others).collect();
        let mut bytes = 0;
        for (index, path) in paths.iter().enumerate() {
            if index % 64 == 0 {
                ui::progress("files searched for uses", index as u64, Some(paths.len() as u64))?;
            }
            // One that cannot be read as text holds no names.
            let Ok(file) = files::read(path, None, LARGEST_FILE) else { continue };
            mentions.read(survey, path, &file.text);
            bytes += file.text.len();
            if bytes > MOST_BYTES {
                mentions.is_complete = false;
                break;
            }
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
        let has = |parts: &BTreeSet<(Language, String)>, part: &str| {
            parts.contains(&(language, part.to_owned()))
        };
        let opens_a_word =
            |&(at, letter): &(usize, char)| !letter.is_lowercase() || name[..at].ends_with('_');
        name.char_indices()
            .skip(1)
            .filter(opens_a_word)
            .any(|(at, _)| has(&self.prefixes, &name[..at]) || has(&self.suffixes, &name[at..]))
    }

    fn read(&mut self, survey: &Survey, path: &str, text: &str) {
        let (position, language) = (survey.position(path), Language::of(path));
        let is_documentation = paths::role(path) == Role::Documentation
            && !is_among(paths::extension(path), "html mdx");
        let (is_source, is_test) =
            (paths::role(path) == Role::Source, paths::role(path) == Role::Test);
        let mut is_comment = language.map(Language::comment_reader);
        for (line, code) in (1..).zip(text.lines()) {
            // Go's directives, such as `//export` and `//go:linkname`, are written as comments.
            let is_directive = code.starts_with("//go:") || code.starts_with("//export ");
            if is_comment.as_mut().is_some_and(|is_comment| is_comment(code)) && !is_directive {
                continue;
            }
            for word in words::identifiers(code) {
                if let Some(language) = language.filter(|_| is_source && word.len() > 1) {
                    self.note_fragment(language, code, word);
                }
                let Some(name) = self.names.get_mut(word) else { continue };
                if is_documentation {
                    name.is_documented = true;
                    continue;
                }
                if let Some(position) = position
                    && (1..=MOST_DEFINERS).contains(&name.modules.len())
                    && ends_a_string(code, word)
                {
                    self.named_files[position].extend(&name.modules);
                }
                if is_test && !name.modules.is_empty() && !name.is_quoted_in_a_test {
                    name.is_quoted_in_a_test = sides(code, word).0.contains(['"', '\'']);
                }
                if name.mentions.len() <= MOST_KEPT {
                    name.mentions
                        .push(Mention { file: position.map(|position| position as u32), line });
                }
                if let Some(position) =
                    position.filter(|_| name.definers.len() <= MOST_DEFINERS && word.len() > 3)
                {
                    let definers = name
                        .definers
                        .iter()
                        .filter(|&&definer| Some(survey.files[definer].language) == language);
                    self.named_files[position].extend(definers);
                }
            }
        }
    }

    fn note_fragment(&mut self, language: Language, code: &str, word: &str) {
        let (before, after) = sides(code, word);
        let is_quote = |letter: char| matches!(letter, '"' | '\'' | '`');
        if before.ends_with(is_quote) || before.ends_with("\":") {
            let is_joined = after.strip_prefix(is_quote).is_some_and(|rest| {
                word.ends_with('_')
                    || rest.trim_start().starts_with(if language == Language::Php {
                        '.'
                    } else {
                        '+'
                    })
            });
            let is_filled =
                ["{", "%s", "${", "#{", "$"].iter().any(|opening| after.starts_with(opening));
            if (is_joined || is_filled) && word.contains(char::is_alphabetic) {
                self.prefixes.insert((language, word.to_owned()));
            }
        }
        if after.starts_with(is_quote) {
            let suffix = match word.strip_prefix('s').filter(|_| before.ends_with('%')) {
                Some(suffix) => suffix,
                None if before.ends_with('}')
                    || before
                        .strip_suffix(is_quote)
                        .is_some_and(|rest| rest.trim_end().ends_with('+')) =>
                {
                    word
                }
                None => "",
            };
            if suffix.len() > 2 && !suffix.starts_with(char::is_lowercase) {
                self.suffixes.insert((language, suffix.to_owned()));
            }
        }
        // C's preprocessor pastes tokens.
        if language == Language::C && after.trim_start().starts_with("##") {
            self.prefixes.insert((language, word.to_owned()));
        } else if language == Language::C && before.trim_end().ends_with("##") {
            self.suffixes.insert((language, word.to_owned()));
        }
    }
}

/// What stands before and after `word`, which is a part of `code`.
fn sides<'a>(code: &'a str, word: &str) -> (&'a str, &'a str) {
    let start = word.as_ptr().addr() - code.as_ptr().addr();
    (&code[..start], &code[start + word.len()..])
}

fn ends_a_string(code: &str, word: &str) -> bool {
    let (before, after) = sides(code, word);
    before.ends_with(['"', '\'', '.', '/']) && after.starts_with(['"', '\''])
}
