//! Finds the definitions of a name.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files, syntax};
use sleuth_text::question;
use sleuth_text::words;

use crate::{Graph, Symbol};

/// Of the files that may define one name, unless the question is exhaustive.
const MOST_DEFINING_FILES: usize = 48;
const MOST_BATCHES: usize = 8;
const KIND_WORDS: &str = "function method class struct type trait interface enum constant variable \
    field macro property component";

/// The one name that a question's words stand for: "the `Db::open()` method" gives `Db::open`.
pub fn written_name(text: &str) -> Option<String> {
    let [name] = question::without_kind_words(text, KIND_WORDS)[..] else { return None };
    let name = name.trim_matches(['`', '"', '\'', '@']).trim_end_matches("()");
    let name = name.replace("->", ".");
    question::is_name(&name).then_some(name)
}

impl Graph {
    /// The definitions that `Type.method`, `module.function` or a bare name stands for, the
    /// likeliest first. Those in tests count only if there are no others.
    pub fn definitions(&self, written: &str) -> Result<Vec<Symbol>> {
        self.definitions_in(written, None)
    }

    /// As [`Graph::definitions`], in one file or folder if that is given.
    pub fn definitions_in(&self, written: &str, place: Option<&str>) -> Result<Vec<Symbol>> {
        if let Some(place) = place {
            // Listing a place that does not exist is an error that names it.
            files::paths(&Scope::paths(Some(place)), &[], 1)?;
            self.load([place]);
        }
        let spelt = |written: &str| self.definitions_named(written, place.unwrap_or_default());
        let (mut found, bare) = (spelt(written)?, question::without_mark(written));
        // A `?` or `!` may be the name's own, or the sentence's or a macro's.
        let last = question::name_parts(bare).next_back().unwrap_or_default();
        if bare != written && found.is_empty() {
            found = spelt(bare)?;
        } else if bare == written && !self.known(&format!("{last}?")).is_empty() {
            found.extend(spelt(&format!("{written}?"))?);
        }
        if place.is_some() && found.iter().any(|symbol| !symbol.is_member()) {
            found.retain(|symbol| !symbol.is_member());
        }
        Ok(found)
    }

    fn definitions_named(&self, written: &str, place: &str) -> Result<Vec<Symbol>> {
        let mut parts = question::name_parts(written).rev();
        let (name, qualifier) = (parts.next().unwrap_or_default(), parts.next());
        let mut found = Vec::new();
        if let Some(qualifier) = qualifier {
            self.discover_in(&[qualifier], place)?;
            let mut owners = self.known(qualifier);
            owners.retain(|owner| owner.is_type() || owner.kind == "module");
            // An outer qualifier chooses among types of one name.
            if let Some(outer) = parts.next()
                && owners.iter().any(|owner| is_directly_in(owner, outer))
            {
                owners.retain(|owner| is_directly_in(owner, outer));
            }
            found.extend(owners.iter().filter_map(|owner| self.member_of_type(owner, name)));
            let modules = self.modules.named(qualifier).filter_map(|path| self.file(path));
            found.extend(modules.filter_map(|file| self.offered_by(&file, name)));
            found.retain(|symbol| paths::is_within(&symbol.file.path, place));
        }
        if found.is_empty() {
            self.discover_in(&[name], place)?;
            // The `#` of a private member is lost where it reads as a separator.
            found = [self.known(name), self.known(&format!("#{name}"))].concat();
            found.retain(|symbol| {
                paths::is_within(&symbol.file.path, place)
                    && qualifier.is_none_or(|qualifier| is_directly_in(symbol, qualifier))
            });
        }
        let standing = |symbol: &Symbol| {
            (
                symbol.is_in_tests() || symbol.file.role != Role::Source,
                symbol.is("local"),
                symbol.kind == "field",
                // A constructor that has its type's name is not what that name means.
                symbol.is_constructor() && symbol.owner_name() == Some(name),
                // A file of type declarations repeats what another file defines.
                symbol.file.path.contains(".d."),
            )
        };
        let best = found.iter().map(standing).min();
        found.retain(|symbol| Some(standing(symbol)) == best);
        found.sort_by_key(|symbol| {
            let is_script = paths::is_dev_script(&symbol.file.path);
            (symbol.is("declaration"), symbol.is_member(), is_script, symbol.place())
        });
        let mut distinct: Vec<Symbol> = Vec::new();
        for symbol in found {
            if !distinct.iter().any(|known| known.is_same_as(&symbol)) {
                distinct.push(symbol);
            }
        }
        Ok(distinct)
    }

    /// Parses the files that may define these names, so that [`Graph::known`] has them.
    pub fn discover(&self, names: &[&str]) -> Result<()> {
        self.discover_in(names, "")
    }

    fn discover_in(&self, names: &[&str], place: &str) -> Result<()> {
        let is_new = |name: &&&str| !name.is_empty() && !self.was_looked_up(name, place);
        let names: Vec<_> = names.iter().filter(is_new).map(|&name| name.to_owned()).collect();
        if names.is_empty() {
            return Ok(());
        }
        let scope = Scope::paths(Some(place).filter(|place| !place.is_empty()));
        let scan = || Ok(syntax::definitions_named(&names, &scope, 0)?.remaining);
        let mut files = if place.is_empty() { self.budget.scan(scan)? } else { scan()? };
        files.retain(|path| paths::role(path) != Role::Derived);
        let folded: Vec<_> = names.iter().map(|name| words::folded(name)).collect();
        files.sort_by_cached_key(|path| {
            let is_named_for_it = folded.contains(&words::folded(paths::module_name(path)));
            (paths::role(path) != Role::Source, !is_named_for_it, !paths::is_header(path))
        });
        let most =
            if self.is_exhaustive { files.len() } else { MOST_DEFINING_FILES * names.len().min(4) };
        let mut batches = files.chunks(most.max(1)).take(MOST_BATCHES);
        // One batch is always parsed, and more only while the host has them ready.
        while batches.next().is_some_and(|batch| {
            self.budget.runs_without_parsing(|| self.load(batch.iter().map(String::as_str)))
        }) {}
        self.sought.borrow_mut().extend(names.into_iter().map(|name| (name, place.to_owned())));
        Ok(())
    }

    fn was_looked_up(&self, name: &str, place: &str) -> bool {
        let has = |place: &str| self.sought.borrow().contains(&(name.to_owned(), place.to_owned()));
        has("") || has(place)
    }

    /// Every definition of a name in a folder, or `None` if the budget allows no more scans.
    pub(crate) fn all_named(&self, name: &str, folder: &str) -> Option<Vec<Symbol>> {
        if !self.was_looked_up(name, folder) {
            if folder.is_empty() && !self.budget.allows_scan() {
                return None;
            }
            self.discover_in(&[name], folder).ok()?;
        }
        let mut found = self.known(name);
        found.retain(|symbol| paths::is_within(&symbol.file.path, folder));
        Some(found)
    }
}

/// Whether the type, module, package or folder directly around a symbol has this name.
fn is_directly_in(symbol: &Symbol, name: &str) -> bool {
    let path = &symbol.file.path;
    symbol.owner_name() == Some(name)
        || symbol.container.is_none() && paths::module_name(path) == name
        || paths::name(paths::folder(path)) == name
}
