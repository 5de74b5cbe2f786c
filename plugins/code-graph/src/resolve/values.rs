//! The type of an expression, from declared types, constructors and what functions return.

use sleuth_heuristics::paths::{self, Role};
use sleuth_sdk::syntax::Reference;

use super::clues::{self, Clue, Context};
use super::members::SELVES;
use super::{Meaning, Site, expression};
use crate::{Graph, Language, Symbol};
use sleuth_heuristics::text::is_among;

const BUILT_IN_TYPES: &str = "Array ArrayList BTreeMap Date Dict HashMap HashSet List Map Set String \
    Vec VecDeque bool bytearray bytes dict float frozenset int list number open set str string tuple";
/// Calls that give back what they are called on, as far as its members go.
const PASSING_CALLS: &str = "as_mut as_ref await borrow borrow_mut clone expect lock new unwrap";

impl Graph {
    /// The module or type whose members an expression has.
    pub(super) fn evaluate(&self, site: Site, expression: &str) -> Option<Meaning> {
        self.follow_chain(site, expression, true)
    }

    fn follow_chain(&self, site: Site, expression: &str, sees_locals: bool) -> Option<Meaning> {
        let expression = expression.trim_start();
        let is_dictionary = site.file.language == Language::Python && expression.starts_with('{');
        if expression.starts_with(['"', '\'', '`', '[']) || is_dictionary {
            return Some(Meaning::Foreign);
        }
        let links = expression::chain(expression)?;
        let (first, rest) = links.split_first()?;
        let is_module = site.file.language == Language::Rust && expression.starts_with("self::");
        let mut value = if is_among(first.name, SELVES) && !is_module {
            Meaning::Definition(self.enclosing_type(site)?)
        } else if sees_locals && let Some((line, clue)) = self.local_clue(site, first.name) {
            self.follow_clue(site.moved(site.file, line)?, clue, first.name)?
        } else {
            match self.lookup(site, first.name) {
                Some(meaning) => self.value_of(site, meaning, first.is_called)?,
                None => is_among(first.name, BUILT_IN_TYPES).then_some(Meaning::Foreign)?,
            }
        };
        for link in rest {
            value = match self.member(site, &value, link.name) {
                Some(member) => self.value_of(site, member, link.is_called)?,
                None if is_among(link.name, PASSING_CALLS) => value,
                None => return None,
            };
        }
        Some(value)
    }

    pub(super) fn is_local(&self, site: Site, reference: &Reference) -> bool {
        // In these, a function and a variable of one name are different things.
        let is_apart = matches!(site.file.language, Language::Java | Language::Php)
            && reference.kind == "call";
        let is_function = |line| {
            site.file.symbols().any(|symbol| symbol.line == line && symbol.name == reference.name)
        };
        reference.kind != "type"
            && !is_apart
            && self.local_clue(site, &reference.name).is_some_and(|(line, _)| {
                !is_function(line) && !site.file.imports.iter().any(|import| import.line == line)
            })
    }

    /// The nearest binding of a name above the site, in the functions around it.
    fn local_clue<'a>(&self, site: Site<'a>, name: &'a str) -> Option<(u32, Clue<'a>)> {
        let file = site.file;
        file.around(site.line).filter(Symbol::is_function).find_map(|function| {
            let signature_end = clues::signature_end(&function);
            let last = if site.line > signature_end { site.line - 1 } else { site.line };
            (function.line..=last).rev().find_map(|line| {
                let context =
                    if line <= signature_end { Context::Signature } else { Context::Body };
                let text =
                    Some(file.line(line)).filter(|text| !file.language.looks_like_comment(text))?;
                let clue = clues::clue(text, name, file.language, context)?;
                (!matches!(clue, Clue::Value(" None" | " null;"))).then_some((line, clue))
            })
        })
    }

    fn follow_clue(&self, site: Site, clue: Clue, name: &str) -> Option<Meaning> {
        match clue {
            Clue::Type(written) => self.named_type(site, written),
            Clue::Value(value) => self.evaluate(site, value),
            Clue::Bound => self.returned(site, &self.fixture(site, name)?),
        }
    }

    fn named_type(&self, site: Site, written: &str) -> Option<Meaning> {
        let path = expression::core_type(written)?;
        let name = path.rsplit(['.', ':']).next()?;
        if is_among(name, "Self this static") {
            return self.enclosing_type(site).map(Meaning::Definition);
        }
        // These say nothing of the value, whoever defines them.
        self.follow_chain(site, path, false).filter(|_| !is_among(name, "Any any object Object"))
    }

    /// The value that a name gives when it is read or called.
    fn value_of(&self, site: Site, meaning: Meaning, is_called: bool) -> Option<Meaning> {
        let symbol = match meaning {
            Meaning::Definition(symbol) => symbol,
            // A foreign function may well return something of ours.
            Meaning::Foreign if is_called => return None,
            other => return Some(other),
        };
        let site = site.moved(&symbol.file, symbol.line)?;
        match symbol.kind.as_str() {
            // A decorated method that is read and not called is a property.
            "function" | "method"
                if is_called || (symbol.is("decorated") && symbol.is_member()) =>
            {
                self.returned(site, &symbol)
            }
            "field" | "variable" | "constant" => {
                let clue = clues::clue(
                    symbol.file.line(symbol.line),
                    &symbol.name,
                    symbol.file.language,
                    Context::Member,
                )?;
                match clue {
                    Clue::Value(value)
                        if value.trim_start().starts_with('{')
                            && symbol.file.language == Language::JavaScript =>
                    {
                        Some(Meaning::Definition(symbol.clone()))
                    }
                    _ => self.follow_clue(site, clue, &symbol.name),
                }
            }
            _ => Some(Meaning::Definition(symbol.clone())),
        }
    }

    fn returned(&self, site: Site, function: &Symbol) -> Option<Meaning> {
        let file = &function.file;
        if let Some(written) = clues::return_type(function) {
            return self.named_type(site.moved(file, function.line)?, &written);
        }
        let (line, value) = (function.line..=function.span.end_line).rev().find_map(|line| {
            let text = file.line(line).trim_start();
            Some((line, text.strip_prefix("return ").or(text.strip_prefix("yield "))?))
        })?;
        self.evaluate(site.moved(file, line)?, value)
    }

    /// pytest gives a test's parameter the value of the fixture of that name.
    fn fixture(&self, site: Site, name: &str) -> Option<Symbol> {
        if site.file.language != Language::Python || site.file.role != Role::Test {
            return None;
        }
        let from = &site.file.path;
        let mut shared: Vec<_> = self
            .modules
            .named("conftest")
            .filter(|path| paths::is_within(from, paths::folder(path)))
            .collect();
        shared.sort_by_key(|path| std::cmp::Reverse(path.len()));
        [from.as_str()].into_iter().chain(shared).find_map(|path| {
            let file = self.file(path)?;
            let mut fixtures =
                file.symbols().filter(|symbol| symbol.name == name && symbol.is("decorated"));
            fixtures.find(|fixture| {
                path != from || !(fixture.line..=fixture.span.end_line).contains(&site.line)
            })
        })
    }
}
