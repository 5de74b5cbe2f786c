//! Where a name stands in code that the host has no grammar for. No answer about a name's uses is
//! whole without these.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result};
use sleuth_sketch::definitions::{self, Dialect, Kind};
use sleuth_text::prose::{self, count};
use sleuth_text::question;
use sleuth_text::scan::{any_of, has_word};

use sleuth_code_graph::{Language, Symbol};

use crate::layout;

const MOST_HITS: u32 = 5000;

#[derive(Default)]
pub struct Unparsed {
    /// The lines that read as the name's definitions.
    pub definitions: Vec<Hit>,
    /// Its other lines, less comments, source first.
    pub uses: Vec<Hit>,
    pub is_cut_short: bool,
}

impl Unparsed {
    /// In the files that can use these definitions.
    pub fn users_of(targets: &[Symbol]) -> Result<Self> {
        let names: Vec<_> = targets.iter().map(|target| target.name.as_str()).collect();
        let extensions = targets.iter().flat_map(|target| target.file.language.companions());
        Self::search(&names, extensions)
    }

    /// In those that can use a module that is written in `language`.
    pub fn importers_of(module: &str, language: Language) -> Result<Self> {
        let mut found = Self::search(&[module], language.companions())?;
        let is_import =
            |line: &str| ["import", "from", "require"].iter().any(|it| has_word(line, it));
        found.uses.retain(|hit| language.has_global_names() || is_import(&hit.text));
        Ok(found)
    }

    /// For a name, perhaps qualified, that no parsed file defines.
    pub fn anywhere(written: &str) -> Result<Self> {
        let mut parts = question::name_parts(written).rev();
        let (name, qualifier) = (parts.next().unwrap_or_default(), parts.next());
        let mut found = Self::search(&[name], Language::unparsed_extensions())?;
        if let Some(qualifier) = qualifier {
            let owns =
                search::grep(&whole_words(&[qualifier]), &found.defining_files(), 1, MOST_HITS)?
                    .hits;
            found.definitions.retain(|hit| owns.iter().any(|owner| owner.path == hit.path));
            let is_named_for = |hit: &Hit| same_name(paths::stem(&hit.path), qualifier);
            if found.definitions.iter().any(is_named_for) {
                found.definitions.retain(is_named_for);
            }
            // Where some lines spell out the qualifier, those that do not mean something else.
            let qualified = format!("{qualifier}.{name}");
            if found.definitions.is_empty()
                || found.uses.iter().any(|hit| hit.text.contains(&qualified))
            {
                let imports = found
                    .uses
                    .iter()
                    .filter(|hit| hit.text.starts_with("import ") && hit.text.contains(&qualified));
                let related_files: Vec<_> =
                    imports.chain(&found.definitions).map(|it| it.path.clone()).collect();
                found.uses.retain(|hit| {
                    hit.text.contains(&qualified) || related_files.contains(&hit.path)
                });
            }
        }
        Ok(found)
    }

    fn search<'a>(names: &[&str], extensions: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut globs: Vec<_> = extensions.map(|extension| format!("*.{extension}")).collect();
        globs.sort();
        globs.dedup();
        if globs.is_empty() {
            return Ok(Self::default());
        }
        let found = search::grep(&whole_words(names), &Scope::globs(globs), MOST_HITS, MOST_HITS)?;
        let mut hits = found.hits;
        hits.retain(|hit| paths::role(&hit.path) != Role::Derived && !is_comment(&hit.text));
        hits.sort_by_cached_key(|hit| paths::role(&hit.path) != Role::Source);
        let defines = |hit: &Hit| {
            let dialect = paths::language(&hit.path).map(Dialect::of);
            let defined = dialect.and_then(|dialect| definitions::in_line(&hit.text, dialect));
            defined
                .is_some_and(|it| it.kind != Kind::Extension && names.contains(&&hit.text[it.name]))
        };
        let (definitions, uses) = hits.into_iter().partition(defines);
        Ok(Self { definitions, uses, is_cut_short: found.truncated })
    }

    fn defining_files(&self) -> Scope {
        Scope::paths(self.definitions.iter().map(|hit| hit.path.as_str()))
    }

    /// "`save` (Store.kt:12)", if it is defined here.
    pub fn label(&self, written: &str) -> Option<String> {
        self.definitions.first().map(|hit| format!("`{written}` ({}:{})", hit.path, hit.line))
    }

    /// "12 lines of Kotlin".
    pub fn tally(&self) -> String {
        let language = |hit: &Hit| match paths::language(&hit.path) {
            Some(language) => language.to_owned(),
            None => format!(".{} files", paths::extension(&hit.path)),
        };
        let mut languages: Vec<_> = self.uses.iter().map(language).collect();
        languages.sort();
        languages.dedup();
        let at_least = if self.is_cut_short { "at least " } else { "" };
        format!("{at_least}{} of {}", count(self.uses.len(), "line"), prose::list(languages, "and"))
    }

    /// The first few uses under a heading, if there are any.
    pub fn section(&self, shown: usize) -> Option<String> {
        let rows = layout::text_only(&self.uses, shown).join("\n");
        (!rows.is_empty())
            .then(|| format!("In code that is not parsed, and so by text only:\n{rows}"))
    }

    pub fn citations(&self) -> impl Iterator<Item = Citation> {
        let definition = |hit: &Hit| Citation::line(&hit.path, hit.line).data("definition", "text");
        self.uses.iter().map(layout::text_citation).chain(self.definitions.iter().map(definition))
    }
}

fn whole_words(names: &[&str]) -> Pattern {
    Pattern::regex(any_of(names)).option("whole-word")
}

fn same_name(one: &str, other: &str) -> bool {
    sleuth_text::words::folded(one) == sleuth_text::words::folded(other)
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    Language::C.looks_like_comment(line) || line.starts_with("# ") || line.starts_with("-- ")
}
