//! The grounds on which a reference is taken to mean a definition.

use std::rc::Rc;

use sleuth_heuristics::{paths, words};
use sleuth_sdk::syntax::Reference;

use crate::{File, Graph, Language, Meaning, Symbol};
use sleuth_heuristics::text::{has_word, is_among};

/// Standard libraries have methods of these names, so having one definition here proves nothing.
const STANDARD_NAMES: &str = "addEventListener and_then as_bytes as_mut as_ref as_str forEach \
    from_str getMessage getName getValue hashCode indexOf into_inner into_iter isEmpty is_empty \
    is_some iter_mut map_err poll_next read_to_end setUp toJSON toString to_owned to_string \
    try_from valueOf write_all write_str ServeHTTP WriteString ToString";

/// Why a reference is taken to mean a definition, surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Scope,
    Import,
    Receiver,
    UniqueName,
    /// It names a method that the definition overrides, so it arrives only for some receivers.
    Dispatch,
    NameOnly,
}

impl Basis {
    pub fn is_resolved(self) -> bool {
        self < Self::Dispatch
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Scope => "by scope",
            Self::Import => "by import",
            Self::Receiver => "by receiver",
            Self::UniqueName => "by unique name",
            Self::Dispatch => "through a base type",
            Self::NameOnly => "name only",
        }
    }
}

impl Graph {
    /// The one definition that a reference of unknown meaning can have, going by its name.
    pub fn only_definition(&self, file: &File, reference: &Reference) -> Option<Symbol> {
        let name = reference.name.as_str();
        let is_distinctive = name.starts_with('_') || words::split(name).len() > 1;
        if !is_distinctive || name.ends_with("__") || is_among(name, STANDARD_NAMES) {
            return None;
        }
        let mut known = self.known(name);
        known.retain(|symbol| symbol.file.language == file.language);
        let first = known.iter().min_by_key(|symbol| symbol.is("declaration"))?;
        let fits = match reference.receiver {
            Some(_) => first.is_member() || file.language != Language::Python,
            None => file.language != Language::Python && can_mean(file, reference, first),
        };
        (fits && !is_overriding(first) && known.iter().all(|other| other.is_same_as(first)))
            .then(|| first.clone())
    }

    /// Which of the targets a reference may mean, given the methods that each overrides.
    pub(crate) fn judge<'a>(
        &self,
        file: &Rc<File>,
        reference: &Reference,
        targets: &'a [Symbol],
        overridden: &[Vec<Symbol>],
    ) -> Option<(&'a Symbol, Basis)> {
        let matching = |symbol: &Symbol| targets.iter().find(|target| target.is_same_as(symbol));
        let mut namesakes = targets
            .iter()
            .filter(|target| target.name == reference.name && can_mean(file, reference, target));
        let meaning = match self.meaning(file, reference) {
            Meaning::Foreign if namesakes.clone().any(extends_other_types) => Meaning::Unknown,
            meaning => meaning,
        };
        match meaning {
            Meaning::Definition(symbol) => {
                if let Some(target) = matching(&symbol) {
                    let is_beside = paths::folder(&file.path) == paths::folder(&target.file.path);
                    let basis = match file.language {
                        _ if target.is_member() => Basis::Receiver,
                        _ if Rc::ptr_eq(file, &target.file) => Basis::Scope,
                        Language::Go | Language::Java if is_beside => Basis::Scope,
                        Language::C | Language::CSharp | Language::Ruby => Basis::UniqueName,
                        _ => Basis::Import,
                    };
                    return Some((target, basis));
                }
                if reference
                    .receiver
                    .as_deref()
                    .is_some_and(|receiver| receiver.starts_with("super"))
                {
                    return None;
                }
                let overriding = overridden
                    .iter()
                    .position(|bases| bases.iter().any(|base| base.is_same_as(&symbol)));
                // Go's types implement an interface without saying so.
                let is_interface = file.language == Language::Go && symbol.is("declaration");
                let target = overriding
                    .map(|index| &targets[index])
                    .or_else(|| namesakes.find(|_| is_interface));
                Some((target?, Basis::Dispatch))
            }
            Meaning::Unknown => {
                match self.only_definition(file, reference).as_ref().and_then(matching) {
                    Some(target) => Some((target, Basis::UniqueName)),
                    None => Some((namesakes.next()?, Basis::NameOnly)),
                }
            }
            // `require` gives a module whose value is one function.
            Meaning::Module(paths) if reference.kind == "call" => {
                Some((namesakes.find(|target| paths.contains(&target.file.path))?, Basis::Import))
            }
            Meaning::Module(_) | Meaning::Foreign | Meaning::Local => None,
        }
    }
}

/// Whether the reference has a shape that could reach the target.
fn can_mean(file: &File, reference: &Reference, target: &Symbol) -> bool {
    let is_elsewhere = file.path != target.file.path;
    let is_confined = target.is("local")
        || (file.language == Language::C
            && target.is("private")
            && !paths::is_header(&target.file.path));
    let lacks_receiver = reference.receiver.is_none()
        && target.kind == "method"
        && !file.language.has_implicit_receiver();
    // In Rust, `value.name` with no call is a field.
    let is_field = file.language == Language::Rust
        && target.is_function()
        && reference.kind != "call"
        && reference.receiver.as_deref().is_some_and(|receiver| {
            receiver.starts_with(char::is_lowercase) && !receiver.contains("::")
        });
    file.language == target.file.language
        && !(lacks_receiver || is_field || is_elsewhere && is_confined)
}

/// A C# extension method is called on values of types that are not the repository's.
fn extends_other_types(method: &Symbol) -> bool {
    method.file.language == Language::CSharp && method.file.line(method.line).contains("(this ")
}

/// Whether it overrides a method, so that another definition exists even if it is not here.
fn is_overriding(method: &Symbol) -> bool {
    let calls_base = |line: &str| {
        (has_word(line, "super") || line.contains("parent::")) && has_word(line, &method.name)
    };
    method.is("override")
        || (method.kind == "method"
            && (method.line..=method.span.end_line).any(|line| calls_base(method.file.line(line))))
}
