//! The grounds on which a reference is taken to mean a definition.

use std::rc::Rc;

use sleuth_paths as paths;
use sleuth_text::scan::is_among;
use sleuth_text::words;

use crate::resolve::Resolution;
use crate::{File, Graph, Imports, Meaning, Reference, Symbol};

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
        self != Self::NameOnly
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
        let mut known = self.all_named(name, "")?;
        known.retain(|symbol| {
            symbol.file.language == file.language && self.can_mean(file, reference, symbol)
        });
        let first = known.iter().min_by_key(|symbol| symbol.is("declaration"))?;
        let needs_import = file.rules.imports() == Imports::Python && !first.is_member();
        // One that overrides another has a namesake, even if that is not here.
        (!needs_import
            && !self.may_override(first)
            && known.iter().all(|other| other.is_same_as(first)))
        .then(|| first.clone())
    }

    /// Which of the targets a reference may mean.
    pub(crate) fn judge<'a>(
        &self,
        file: &Rc<File>,
        reference: &Reference,
        targets: &'a [Symbol],
    ) -> Option<(&'a Symbol, Basis)> {
        if targets.iter().all(|target| target.file.language != file.language) {
            return None;
        }
        let resolution = self.resolve(file, reference);
        let verdicts = targets.iter().flat_map(|target| {
            let bases = resolution
                .meanings
                .iter()
                .filter_map(|it| self.basis(file, reference, &resolution, it, target));
            bases.map(move |basis| (target, basis))
        });
        verdicts.min_by_key(|&(_, basis)| basis)
    }

    /// `None` if the meaning is shown not to be the target.
    fn basis(
        &self,
        file: &Rc<File>,
        reference: &Reference,
        resolution: &Resolution,
        meaning: &Meaning,
        target: &Symbol,
    ) -> Option<Basis> {
        let is_namesake =
            || target.name == reference.name && self.can_mean(file, reference, target);
        match meaning {
            Meaning::Definition(symbol) if symbol.is_same_as(target) => {
                let is_beside = paths::folder(&file.path) == paths::folder(&target.file.path);
                let has_rivals = resolution.meanings.len() > 1 && reference.receiver.is_none();
                Some(match file.rules.imports() {
                    _ if has_rivals => Basis::NameOnly,
                    _ if target.is_member() => Basis::Receiver,
                    _ if Rc::ptr_eq(file, &target.file) => Basis::Scope,
                    Imports::Go | Imports::Namespaces if is_beside => Basis::Scope,
                    Imports::Paths | Imports::Modules
                        if !file.rules.has("imports-take-all") && reference.receiver.is_none() =>
                    {
                        Basis::UniqueName
                    }
                    _ => Basis::Import,
                })
            }
            Meaning::Definition(base)
                if base.is_member() && target.is_member() && is_namesake() =>
            {
                if reference.is_on_super() {
                    return None;
                }
                if self.dispatches_to(base, target, &resolution.receivers) {
                    return Some(Basis::Dispatch);
                }
                self.is_structurally_compatible(base, target).then_some(Basis::NameOnly)
            }
            Meaning::Unknown if is_namesake() && !reference.is_on_super() => {
                let is_unique = self
                    .only_definition(file, reference)
                    .is_some_and(|only| only.is_same_as(target));
                Some(if is_unique { Basis::UniqueName } else { Basis::NameOnly })
            }
            // The receiver's type leaves the name to a foreign base, and a subtype of it may still define it.
            Meaning::Foreign if target.is_member() && is_namesake() && !reference.is_on_super() => {
                let owner = self.owner(target)?;
                resolution
                    .receivers
                    .iter()
                    .any(|it| self.is_subtype(&owner, it))
                    .then_some(Basis::NameOnly)
            }
            _ => None,
        }
    }

    /// Where types are matched by their shape, whether the target's owner can be given for the base's.
    fn is_structurally_compatible(&self, base: &Symbol, target: &Symbol) -> bool {
        let is_shape = |owner: &Symbol| {
            owner.file.rules.has("structural-types") && matches!(&*owner.kind, "interface" | "type")
                || owner.bases.iter().any(|base| base.ends_with("Protocol"))
        };
        let Some(shape) = self.owner(base).filter(is_shape) else { return false };
        !target.is("declaration")
            && self
                .owner(target)
                .is_none_or(|owner| !owner.is_type() || self.has_methods_of(&owner, &shape))
    }

    /// Whether the reference has a shape that could reach the target.
    fn can_mean(&self, file: &File, reference: &Reference, target: &Symbol) -> bool {
        let rules = file.rules;
        let is_elsewhere = file.path != target.file.path;
        let is_hidden = match rules.imports() {
            Imports::Go => {
                target.is("private")
                    && paths::folder(&file.path) != paths::folder(&target.file.path)
            }
            _ => {
                is_elsewhere
                    && (target.is_confined()
                        || target.is("private")
                            && target.is_member()
                            && rules.has("explicit-imports"))
            }
        };
        let lacks_receiver = reference.receiver.is_none()
            && target.kind == "method"
            && !rules.has("implicit-receiver")
            && !reference.is_member();
        // Where a module is no value, `value.name` is never a free function.
        let needs_member = reference.is_member()
            && !rules.has("dynamic")
            && !target.is("extension")
            && target.kind == "function"
            && !rules.has("absolute-paths");
        let is_field = rules.has("fields-apart-from-methods")
            && target.is_function()
            && reference.kind != "call"
            && (reference.is_member() || target.is_member() && reference.receiver.is_none());
        let arguments = if reference.is_member() || reference.receiver.is_none() {
            reference.argument_count()
        } else {
            None
        };
        let fits = target
            .file
            .symbols_named(&target.name)
            .any(|it| it.is_same_as(target) && it.takes(arguments));
        file.language == target.file.language
            && fits
            && !(is_hidden || lacks_receiver || needs_member || is_field)
    }
}
