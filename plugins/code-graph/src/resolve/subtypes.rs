//! Which types extend or implement which, and which methods override which.

use std::rc::Rc;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, syntax};

use super::value::{Arguments, Site, Value, Wanted};
use crate::{File, Graph, Symbol};

const MOST_ANCESTORS: usize = 64;

/// A type that extends or implements another.
pub struct Subtype {
    pub file: Rc<File>,
    /// Where it says so.
    pub line: u32,
    pub name: String,
    /// Its definition, if that is what says so.
    pub symbol: Option<Symbol>,
}

impl Graph {
    /// The type itself, and all that it extends, implements or embeds in this repository.
    fn ancestors(&self, subtype: &Symbol) -> Vec<Symbol> {
        let mut found = vec![subtype.clone()];
        let mut next = 0;
        while next < MOST_ANCESTORS
            && let Some(symbol) = found.get(next).cloned()
        {
            let mut bases = self.bases(&symbol, &Arguments::default());
            // An object literal has the type that its variable declares.
            bases.extend(self.contents(&symbol, &Arguments::default()));
            for base in bases.iter().flat_map(Value::alternatives).filter_map(Value::symbol) {
                if !found.contains(&base) {
                    found.push(base);
                }
            }
            next += 1;
        }
        found
    }

    pub(crate) fn is_subtype(&self, subtype: &Symbol, base: &Symbol) -> bool {
        if base.kind == "interface" && base.file.rules.has("structural-interfaces") {
            return self.has_methods_of(subtype, base);
        }
        self.ancestors(subtype).iter().any(|ancestor| ancestor.is_same_as(base))
    }

    /// A dynamic language does not say so, and a base from outside may have any method.
    pub fn may_override(&self, member: &Symbol) -> bool {
        let has_foreign_base =
            |owner: Symbol| self.bases(&owner, &Arguments::default()).iter().any(Value::is_foreign);
        member.is("override")
            || member.file.rules.has("dynamic") && self.owner(member).is_some_and(has_foreign_base)
    }

    /// The methods that a type and its bases declare.
    fn methods(&self, owner: &Symbol) -> Vec<Symbol> {
        let of = |owner: Symbol| {
            let methods = owner
                .file
                .symbols()
                .filter(|it| it.is_function() && it.parent().as_ref() == Some(&owner));
            methods.collect::<Vec<_>>()
        };
        self.ancestors(owner).into_iter().flat_map(of).collect()
    }

    /// Whether a type has every method of an interface, with the same signature where that counts.
    pub(crate) fn has_methods_of(&self, subtype: &Symbol, interface: &Symbol) -> bool {
        let has = |method: &Symbol| {
            let own = self.member(&Value::of(subtype), Wanted::any(&method.name));
            own.is_foreign() || own.symbol().is_some_and(|own| self.has_signature_of(&own, method))
        };
        self.methods(interface).iter().all(has)
    }

    pub(crate) fn has_signature_of(&self, method: &Symbol, other: &Symbol) -> bool {
        let (Some(own), Some(others)) = (method.details(), other.details()) else { return true };
        if !method.file.rules.has("structural-interfaces") {
            let counts = [method, other].map(|it| it.parameters().map(<[_]>::len));
            return !method.file.rules.has("fixed-arity") || counts[0] == counts[1];
        }
        method.file.terms.has_same_type_text(own.value, &other.file.terms, others.value)
    }

    /// Whether a call of `base` can arrive at `method`, on a receiver of one of these types.
    pub(crate) fn dispatches_to(
        &self,
        base: &Symbol,
        method: &Symbol,
        receivers: &[Symbol],
    ) -> bool {
        let Some(base_owner) = self.owner(base) else { return false };
        // In Rust, a method itself names the trait that it implements.
        let site = Site::of_file(&method.file, &Arguments::default());
        let mut traits = method.details().into_iter().flat_map(|details| &details.bases);
        if traits.any(|&it| {
            self.outside(method, || self.evaluate(&site, it)).symbol() == Some(base_owner.clone())
        }) {
            return true;
        }
        let Some(owner) = self.owner(method) else { return false };
        // What a Go struct embeds knows nothing of the struct, and Rust's other methods override none.
        let rules = base.file.rules;
        let is_virtual = !rules.has("smart-pointers")
            && (!rules.has("structural-interfaces") || base_owner.kind == "interface");
        is_virtual
            && !base.is_constructor()
            && method
                .file
                .symbols_named(&method.name)
                .any(|it| it.is_same_as(method) && self.has_signature_of(&it, base))
            && self.is_subtype(&owner, &base_owner)
            && (receivers.is_empty()
                || receivers.iter().any(|it| {
                    self.is_subtype(&owner, it)
                        || rules.has("structural-interfaces") && it.kind != "interface"
                }))
    }

    /// The types that directly extend or implement the type of this name, which `bases` define if
    /// this repository does. Second comes the number of files that the budget left unparsed.
    pub fn subtypes(
        &self,
        name: &str,
        bases: &[Symbol],
        scope: &Scope,
    ) -> Result<(Vec<Subtype>, usize)> {
        let interfaces: Vec<_> = bases
            .iter()
            .filter(|it| it.kind == "interface" && it.file.rules.has("structural-interfaces"))
            .collect();
        let mut paths = syntax::references_to(&[name.to_owned()], scope, 0)?.remaining;
        for interface in &interfaces {
            let rarest = self.methods(interface).into_iter().max_by_key(|method| method.name.len());
            let names: Vec<_> = rarest.iter().map(|method| method.name.clone()).collect();
            paths.extend(syntax::definitions_named(&names, scope, 0)?.remaining);
        }
        paths.retain(|path| paths::role(path) != Role::Derived);
        paths.sort_by_cached_key(|path| (paths::role(path) != Role::Source, path.clone()));
        paths.dedup();

        let (mut found, mut left) = (Vec::<Subtype>::new(), paths.len());
        for batch in paths.chunks(8).take_while(|_| !self.is_spent()) {
            self.load(batch.iter().map(String::as_str));
            left -= batch.len();
            for file in batch.iter().filter_map(|path| self.file(path)) {
                let site = Site::of_file(&file, &Arguments::default());
                let is_it = |&base: &u32| self.names_type(&site, base, name, bases);
                let mut heirs: Vec<_> =
                    file.symbols().filter(|it| it.is_type() || it.kind == "module").collect();
                heirs.retain(|subtype| {
                    self.outside(subtype, || {
                        subtype.details().is_some_and(|it| it.bases.iter().any(is_it))
                    })
                });
                for interface in &interfaces {
                    let methods = self.methods(interface);
                    let own = file.symbols().filter(|it| {
                        !it.is("declaration") && methods.iter().any(|method| method.name == it.name)
                    });
                    heirs.extend(
                        own.filter_map(|it| self.owner(&it))
                            .filter(|it| self.has_methods_of(it, interface)),
                    );
                }
                for subtype in heirs {
                    if !found
                        .iter()
                        .filter_map(|it| it.symbol.as_ref())
                        .any(|it| it.is_same_as(&subtype))
                    {
                        let (file, line, name) =
                            (subtype.file.clone(), subtype.line, subtype.qualified_name());
                        found.push(Subtype { file, line, name, symbol: Some(subtype) });
                    }
                }
                for extension in file.extensions.iter().filter(|it| it.bases.iter().any(is_it)) {
                    let name = written_name(&site, extension.owner)
                        .unwrap_or("(a built-in type)")
                        .to_owned();
                    found.push(Subtype {
                        file: file.clone(),
                        line: extension.line,
                        name,
                        symbol: None,
                    });
                }
            }
        }
        Ok((found, left))
    }

    /// Whether a base may be one of `types`. It is not if it is shown to be something else.
    fn names_type(&self, site: &Site, base: u32, name: &str, types: &[Symbol]) -> bool {
        let written = written_name(site, base).unwrap_or_default();
        let is_renamed = |it: &syntax::Imported| {
            it.alias.as_deref() == Some(written) && it.name.as_deref() == Some(name)
        };
        if written != name && !site.file.imports.iter().any(is_renamed) {
            return false;
        }
        let value = self.evaluate(site, base);
        match value.symbol() {
            Some(found) => types.iter().any(|it| it.is_same_as(&found)),
            None => types.is_empty() || !value.is_foreign(),
        }
    }
}

/// The last name of a type, without its arguments.
fn written_name(site: &Site, id: u32) -> Option<&str> {
    let term = site.terms.get(id)?;
    match &*term.kind {
        "generic" | "call" | "list" => written_name(site, *term.parts.first()?),
        "definition" => site.file.definitions.get(term.position as usize).map(|it| &*it.name),
        _ => Some(&*term.name).filter(|name| !name.is_empty()),
    }
}
