//! What is used without being named: by a decorator, a base type, a runtime or reflection.

use std::collections::BTreeMap;

use sleuth_code_graph::{Language, Symbol};
use sleuth_heuristics::paths;
use sleuth_heuristics::text::{around, first_word, has_word, is_among};

use crate::mentions::Mentions;
use crate::survey::Survey;

/// Names that a runtime, a serialiser or a server looks for.
const HOOKS: &str = "main Main init constructor initialize application app urlpatterns handler lambda_handler \
    serialVersionUID serialPersistentFields readObject writeObject readResolve writeReplace readObjectNoData \
    method_missing respond_to_missing? initialize_copy inherited included extended prepended method_added \
    _asdict _start";
/// Bases that never call a method which they do not declare.
const INERT_BASES: &str = "ABC BaseException Dict Enum Exception Generic IntEnum KeyError List Mapping \
    MutableMapping NamedTuple Protocol RuntimeError TypeError TypedDict ValueError dict int list object set str \
    tuple Error";
const PLAIN_DERIVES: &str =
    "derive Clone Copy Debug Default Eq Error Hash Ord PartialEq PartialOrd Serialize";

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
        let (name, language) = (symbol.name.as_str(), symbol.file.language);
        let is_magic = name.starts_with("__")
            && (name.ends_with("__") || language != Language::Python)
            || (language == Language::Python && name.starts_with('_') && name.ends_with('_'));
        // In Rust, a leading `_` says that a thing is unused on purpose.
        let is_meant = name.starts_with('_') && language == Language::Rust;
        is_magic
            || is_meant
            || is_among(name, HOOKS)
            || name.starts_with("pytest_")
            || ["test", "override", "declaration", "decorated"].iter().any(|mark| symbol.is(mark))
            || self.mentions.may_be_assembled(name, language)
            || (language == Language::C && may_be_pasted(symbol))
            || match symbol.kind.as_str() {
                "method" => self.may_be_dispatched_to(symbol),
                "variant" => is_built_from_data(symbol),
                "struct" | "enum" | "type" | "class" if language == Language::C => {
                    self.is_used_through_its_parts(symbol)
                }
                // One that is nested adds to a type that is declared elsewhere.
                "interface" if language == Language::JavaScript => {
                    symbol.file.line(symbol.line).starts_with([' ', '\t', 'd'])
                }
                // A subclass may be found through its base, as models, commands and plugins are.
                "class" => {
                    !symbol.is("private")
                        && !symbol.bases.iter().all(|base| is_among(last_part(base), INERT_BASES))
                }
                "function" => is_passed_on(symbol),
                "macro" => language == Language::C && is_read_by_headers(symbol),
                _ => self.is_read_by_a_base(symbol) || is_read_from_outside(symbol),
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

    /// A C type may declare a variable after its brace, and an enum's values need no type name.
    fn is_used_through_its_parts(&self, symbol: &Symbol) -> bool {
        let (file, span) = (&symbol.file, symbol.span);
        let declares_a_variable = !file.line(span.end_line).contains("};")
            && !has_word(file.line(span.start_line), "typedef");
        let mut values = file
            .definitions
            .iter()
            .filter(|value| value.kind == "variant" && span.contains(value.line));
        declares_a_variable || values.any(|value| self.mentions.of(&value.name).len() > 1)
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

/// The lines of attributes or decorators directly above a definition.
fn decorators(symbol: &Symbol) -> impl Iterator<Item = &str> {
    let above = (1..symbol.span.start_line).rev().map(|line| symbol.file.line(line).trim());
    above
        .take_while(|line| line.starts_with(['@', '#', ')']) || line.starts_with("///"))
        .filter(|line| !line.starts_with("///"))
}

/// Whether a variant may be made from a number or by derived code.
fn is_built_from_data(variant: &Symbol) -> bool {
    let Some(owner) = variant.file.around(variant.line).find(|outer| outer.kind == "enum") else {
        return true;
    };
    let is_telling = |line: &str| {
        let derives_more = has_word(line, "derive")
            && sleuth_heuristics::words::identifiers(line)
                .any(|word| !is_among(word, PLAIN_DERIVES));
        derives_more || has_word(line, "repr") || line.starts_with([')', '@'])
    };
    // In C, taking one out renumbers the rest.
    matches!(variant.file.language, Language::C | Language::CSharp)
        || decorators(&owner).any(is_telling)
}

/// A named function expression is used where it stands.
fn is_passed_on(function: &Symbol) -> bool {
    let file = &function.file;
    let opens = |text: &str| {
        is_among(first_word(text.trim_start()), "function async export const let var declare")
    };
    let is_argument =
        || file.line(function.line - 1).trim_end().ends_with(['(', ',', '=', '&', '?', ':']);
    match file.language {
        Language::JavaScript => {
            !opens(file.line(function.line))
                || is_argument()
                || (function.is("local")
                    && !file.line(function.line).contains(&format!("function {}", function.name)))
        }
        Language::Rust => has_word(file.line(function.line), "extern"),
        Language::C => {
            (function.span.start_line..=function.line)
                .any(|line| file.line(line).contains("__attribute__"))
                || function.name.starts_with("operator")
        }
        _ => false,
    }
}

/// A macro from outside may make `speed_show` of `ATTRIBUTE(speed)`.
fn may_be_pasted(symbol: &Symbol) -> bool {
    let Some((stem, _)) = symbol.name.rsplit_once('_').filter(|(stem, _)| !stem.is_empty()) else {
        return false;
    };
    let is_argument = |(before, _): (&str, &str)| {
        before.strip_suffix('(').is_some_and(|call| call.ends_with(char::is_uppercase))
    };
    (1..=symbol.file.total_lines).any(|line| around(symbol.file.line(line), stem).any(is_argument))
}

/// `#define _GNU_SOURCE` and its kind configure what is included after them.
fn is_read_by_headers(definition: &Symbol) -> bool {
    let file = &definition.file;
    paths::is_header(&file.path)
        || definition.name.starts_with('_')
        || file.imports.iter().any(|import| import.line > definition.line)
}

/// Frameworks read a Python module's public variables, and C's linker keeps what is marked for it.
fn is_read_from_outside(symbol: &Symbol) -> bool {
    let line = symbol.file.line(symbol.line);
    let is_public_variable = symbol.kind == "variable"
        && !symbol.is("private")
        && symbol.file.language == Language::Python;
    let is_marked = line.contains("__attribute__")
        || line.contains("USED")
        || (symbol.kind == "variable" && line.contains('('));
    (is_public_variable && !super::surface::is_private_module(&symbol.file.path))
        || (symbol.file.language == Language::C && is_marked)
}
