//! What is used without being named, as far as other files show: by a base type or by reflection.

use std::collections::BTreeMap;

use sleuth_code_graph::{Language, Symbol};
use sleuth_text::scan::is_among;

use crate::mentions::Mentions;
use crate::survey::Survey;

/// Bases that never call a method which they do not declare.
const INERT_BASES: &str = "ABC BaseException Dict Enum Exception Generic IntEnum KeyError List Mapping \
    MutableMapping NamedTuple Protocol RuntimeError TypeError TypedDict ValueError dict int list object set str \
    tuple Error";

pub struct Exemptions<'a> {
    mentions: &'a Mentions<'a>,
    types: BTreeMap<&'a str, Vec<Symbol>>,
}

impl<'a> Exemptions<'a> {
    pub fn new(survey: &'a Survey, mentions: &'a Mentions) -> Self {
        let mut types: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for file in &survey.files {
            for (definition, symbol) in
                file.definitions.iter().zip(file.symbols()).filter(|(_, symbol)| symbol.is_type())
            {
                types.entry(definition.name.as_str()).or_default().push(symbol);
            }
        }
        Self { mentions, types }
    }

    pub fn cover(&self, symbol: &Symbol) -> bool {
        self.mentions.may_be_assembled(&symbol.name, symbol.file.language)
            || match symbol.kind.as_str() {
                "method" => self.may_be_dispatched_to(symbol),
                "struct" | "enum" | "type" | "class" if symbol.file.language == Language::C => {
                    false
                }
                // A subclass may be found through its base, as models, commands and plugins are.
                "class" => {
                    !symbol.is("private")
                        && !symbol.bases.iter().all(|base| is_among(last_part(base), INERT_BASES))
                }
                "function" | "macro" | "variant" => false,
                _ => self.is_read_by_a_base(symbol),
            }
    }

    fn may_be_dispatched_to(&self, method: &Symbol) -> bool {
        let owner = self.owner(method);
        if owner.as_ref().is_some_and(|owner| {
            is_among(&owner.kind, "interface trait")
                || owner.bases.iter().any(|base| base.contains("Protocol"))
        }) {
            return true;
        }
        // Visitors name their methods for the types that they take.
        let ending =
            method.name.rsplit('_').next().filter(|ending| ending.len() < method.name.len() - 1);
        if ending.is_some_and(|ending| {
            ending.starts_with(char::is_uppercase) && self.types.contains_key(ending)
        }) {
            return true;
        }
        match method.file.language {
            Language::Python if method.name.starts_with("__") => false,
            Language::Python | Language::Ruby => {
                owner.is_none_or(|owner| self.has_foreign_base(&owner, 0))
            }
            Language::Rust => false,
            _ => !method.is("private"),
        }
    }

    fn is_read_by_a_base(&self, symbol: &Symbol) -> bool {
        symbol.is_member()
            && self
                .owner(symbol)
                .is_none_or(|owner| !symbol.is("private") || self.has_foreign_base(&owner, 0))
    }

    fn owner(&self, member: &Symbol) -> Option<Symbol> {
        let namesakes = self.types.get(member.owner_name()?)?;
        namesakes
            .iter()
            .find(|owner| owner.file.path == member.file.path)
            .or(namesakes.first())
            .cloned()
    }

    /// Whether some ancestor's source is not here, so that what it calls cannot be known.
    fn has_foreign_base(&self, class: &Symbol, depth: usize) -> bool {
        depth > 12
            || class.bases.iter().any(|base| {
                let name = last_part(base);
                // A stand-in for a class that could not be imported.
                let is_stand_in =
                    class.file.imports.iter().any(|import| import.name.as_deref() == Some(name))
                        && class.file.definitions.iter().any(|other| other.name == name);
                let mut ours = self
                    .types
                    .get(name)
                    .into_iter()
                    .flatten()
                    .filter(|other| *other != class)
                    .peekable();
                !is_among(name, INERT_BASES)
                    && (is_stand_in
                        || ours.peek().is_none()
                        || ours.take(3).any(|base| self.has_foreign_base(base, depth + 1)))
            })
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit(['.', ':']).next().unwrap_or(path)
}
