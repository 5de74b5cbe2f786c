//! Finds a name by text, which tells which few files are worth parsing.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sleuth_heuristics::definitions::{self, KEYWORDS};
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::{question, words};
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Hit, Pattern};

use crate::{Graph, Language, Symbol};
use sleuth_heuristics::text::{any_of, around, has_word, is_among, last_word};

const HITS_A_FILE: u32 = 300;
const MOST_HITS: u32 = 40_000;
const MOST_DEFINING_FILES: usize = 48;
const SORTS: &str = "function method class struct type trait interface enum constant variable \
    field macro property";

/// The one name that a question's words stand for: "the `Db::open()` method" gives `Db::open`.
pub fn written_name(text: &str) -> Option<String> {
    let [name] = question::without_sorts(text, SORTS)[..] else { return None };
    let name = name.trim_matches(['`', '"', '\'', '@']).trim_end_matches("()");
    let name = name.replace("->", ".");
    question::is_name(&name).then_some(name)
}

impl Graph {
    /// The definitions that `Type.method`, `module.function` or a bare name stands for, the
    /// likeliest first. Those in tests count only if there are no others.
    pub fn definitions(&self, written: &str) -> Result<Vec<Symbol>> {
        let mut found = self.spelt_so(written)?;
        let bare = question::without_mark(written);
        if bare != written && found.is_empty() {
            // The mark was the sentence's, or a macro's.
            return self.spelt_so(bare);
        }
        // A name's own `?` is lost with the question's.
        let last = question::name_parts(written).next_back().unwrap_or_default();
        if self.mentions_of(last).iter().any(|hit| hit.text.contains(&format!("def {last}?"))) {
            found.extend(self.spelt_so(&format!("{written}?"))?);
        }
        Ok(found)
    }

    fn spelt_so(&self, written: &str) -> Result<Vec<Symbol>> {
        let mut parts = question::name_parts(written).rev();
        let (name, qualifier) = (parts.next().unwrap_or_default(), parts.next());
        let mut found = Vec::new();
        if let Some(qualifier) = qualifier {
            self.search(&[name, qualifier])?;
            self.discover(&[qualifier])?;
            let owners = self.known(qualifier).into_iter().filter(Symbol::is_type);
            found.extend(owners.filter_map(|owner| self.member_of_type(&owner, name)));
            let modules = self.modules.named(qualifier).filter_map(|path| self.file(path));
            found.extend(modules.filter_map(|file| self.offered_by(&file, name)));
        }
        if found.is_empty() {
            self.discover(&[name])?;
            found = self.known(name);
            found.retain(|symbol| {
                qualifier.is_none_or(|qualifier| {
                    symbol.owner_name() == Some(qualifier)
                        || paths::name(paths::folder(&symbol.file.path)) == qualifier
                })
            });
        }
        let standing = |symbol: &Symbol| {
            (
                symbol.is_in_tests() || symbol.file.role != Role::Source,
                symbol.is("local"),
                symbol.kind == "field",
            )
        };
        let best = found.iter().map(standing).min();
        found.retain(|symbol| Some(standing(symbol)) == best);
        // A file of type declarations repeats what another file defines.
        if found.iter().any(|symbol| !symbol.file.path.contains(".d.")) {
            found.retain(|symbol| !symbol.file.path.contains(".d."));
        }
        found.sort_by_key(|symbol| (symbol.is("declaration"), symbol.is_member(), symbol.place()));
        let mut distinct: Vec<Symbol> = Vec::new();
        for symbol in found {
            if !distinct.iter().any(|known| known.is_same_as(&symbol)) {
                distinct.push(symbol);
            }
        }
        Ok(distinct)
    }

    /// Parses the files that seem to define these names, so that [`Graph::known`] has them.
    pub fn discover(&self, names: &[&str]) -> Result<()> {
        self.search(names)?;
        for name in names {
            let mut hits = self.mentions_of(name);
            if hits.len() > MOST_HITS as usize / 2 {
                // Only some of its lines were kept, and perhaps not the one that defines it.
                let pattern = Pattern::regex(definitions::pattern(name));
                hits = Rc::new(search::grep(&pattern, &Language::scope(), 20, MOST_HITS)?.hits);
            }
            let mut likely: Vec<_> = hits.iter().filter(|hit| may_define(hit, name)).collect();
            // Every use of a C struct has a keyword before it, so the plainest go first.
            let is_plain = |hit: &Hit| definitions::defines(&hit.path, &hit.text, name);
            let at_margin = |hit: &Hit| !hit.text.starts_with(char::is_whitespace);
            likely.sort_by_cached_key(|hit| {
                (paths::role(&hit.path) != Role::Source, !is_plain(hit), !at_margin(hit))
            });
            let mut seen = BTreeSet::new();
            let files =
                likely.iter().map(|hit| hit.path.as_str()).filter(|path| seen.insert(*path));
            self.load(files.take(MOST_DEFINING_FILES));
        }
        Ok(())
    }

    /// The lines of code that hold a name which [`Graph::search`] was given.
    pub fn mentions_of(&self, name: &str) -> Rc<Vec<Hit>> {
        self.mentions.borrow().get(name).cloned().unwrap_or_default()
    }

    /// Looks for all the names that are new in one pass over the source files.
    pub fn search(&self, names: &[&str]) -> Result<()> {
        let is_new = |name: &&str| !name.is_empty() && !self.mentions.borrow().contains_key(*name);
        let names: BTreeSet<_> = names.iter().copied().filter(is_new).collect();
        if names.is_empty() {
            return Ok(());
        }
        let pattern = Pattern::regex(any_of(&names)).option("whole-word");
        let mut found = search::grep(&pattern, &Language::scope(), HITS_A_FILE, MOST_HITS)?;
        if found.hits.len() == MOST_HITS as usize {
            // Better a few lines of every file than all the lines of the first files.
            let share = (u64::from(MOST_HITS) / found.total_files.max(1)).max(1) as u32;
            found = search::grep(&pattern, &Language::scope(), share, MOST_HITS)?;
        }
        let mut by_name: BTreeMap<_, Vec<Hit>> =
            names.iter().map(|&name| (name, Vec::new())).collect();
        for hits in found.hits.chunk_by(|a, b| a.path == b.path) {
            let path = &hits[0].path;
            let language = Language::of(path).filter(|_| paths::role(path) != Role::Derived);
            let Some(language) = language else { continue };
            for hit in hits.iter().filter(|hit| !language.is_comment(&hit.text)) {
                for (_, kept) in by_name.iter_mut().filter(|(name, _)| has_word(&hit.text, name)) {
                    kept.push(hit.clone());
                }
            }
        }
        let entries = by_name.into_iter().map(|(name, hits)| (name.to_owned(), Rc::new(hits)));
        self.mentions.borrow_mut().extend(entries);
        Ok(())
    }
}

/// Errs towards yes: the parse decides.
fn may_define(hit: &Hit, name: &str) -> bool {
    let Some(language) = Language::of(&hit.path) else { return false };
    around(&hit.text, name).any(|(before, after)| {
        let (lead, after) = (before.trim(), after.trim());
        let is_assigned = after.starts_with(['=', ':']) && !after.starts_with("==");
        if lead == "macro_rules!" || is_among(last_word(lead.trim_end_matches('*')), KEYWORDS) {
            return true;
        }
        match language {
            Language::Python => {
                is_assigned && (lead == "self." || (lead.is_empty() && before.len() <= 4))
            }
            Language::Ruby => {
                lead == "def self." || lead.starts_with("attr_") || (lead.is_empty() && is_assigned)
            }
            Language::Go => lead.is_empty() || (lead.starts_with("func (") && lead.ends_with(')')),
            Language::Rust => {
                lead.starts_with("pub")
                    || (lead.is_empty() && (is_assigned || name.starts_with(char::is_uppercase)))
            }
            _ => {
                let is_statement = lead.contains(['=', '('])
                    || lead.ends_with("->")
                    || words::identifiers(lead)
                        .any(|word| is_among(word, "return new await import"));
                let is_plain_call = after.starts_with('(') && after.ends_with(';');
                !is_statement && !(is_plain_call && (lead.is_empty() || lead.ends_with('.')))
            }
        }
    })
}
