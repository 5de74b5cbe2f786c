//! A name after a dot: in a module, or in a type and its bases.

use sleuth_paths as paths;
use sleuth_sdk::syntax::TermId;

use super::value::{Arguments, Site, Usage, Value, Wanted};
use crate::{Graph, Imports, Symbol};

impl Graph {
    pub(super) fn member(&self, of: &Value, wanted: Wanted) -> Value {
        let found = of.map(|of| {
            self.step(|| self.member_of_one(of, wanted)).flatten().unwrap_or(Value::Unknown)
        });
        if found.alternatives().is_empty() { Value::Unknown } else { found }
    }

    fn member_of_one(&self, of: &Value, wanted: Wanted) -> Option<Value> {
        match of {
            Value::Named(symbol, arguments) => self.member_of_symbol(symbol, arguments, wanted),
            Value::Module(paths) => self.member_of_files(paths, wanted),
            Value::Namespace(outer) => self.member_of_namespace(outer, wanted),
            Value::Record(site, id) => self.member_of_record(site, *id, wanted),
            Value::Tuple(values) => Some(match wanted.name.parse::<usize>() {
                Ok(position) => values.get(position)?.clone(),
                Err(_) => Value::Foreign,
            }),
            Value::Foreign | Value::Primitive | Value::Function(..) | Value::Collection(_) => {
                Some(Value::Foreign)
            }

            Value::Unknown | Value::Either(_) => None,
        }
    }

    fn member_of_symbol(
        &self,
        symbol: &Symbol,
        arguments: &Arguments,
        wanted: Wanted,
    ) -> Option<Value> {
        if symbol.kind == "variant"
            && let Some(owner) = symbol.parent()
        {
            let own = self.own_member(symbol, wanted).as_ref().map(Value::of);
            // A Java constant with a body has its enum's type, so a call of its method names both.
            let found: Vec<_> =
                own.into_iter().chain(self.member_of_symbol(&owner, arguments, wanted)).collect();
            return (!found.is_empty()).then(|| Value::either(found));
        }
        let mut arguments = arguments.to_vec();
        arguments.retain(|(name, _)| name != "self");
        let arguments = Arguments::from(arguments);
        let found = self.member_of_hierarchy(symbol, &arguments, wanted);
        if let Some(Value::Named(member, inner)) = &found {
            // An inherited method that returns `this` returns the subtype.
            let is_inherited = symbol.is_type() && member.owner_name() != Some(&symbol.name);
            let own =
                is_inherited.then(|| ("self".to_owned(), Value::Named(symbol.clone(), arguments)));
            return Some(Value::Named(member.clone(), inner.iter().cloned().chain(own).collect()));
        }
        match self.contents(symbol, &arguments) {
            Some(inner) if found.is_none() && inner.symbol().as_ref() != Some(symbol) => {
                Some(self.member(&inner, wanted))
            }
            _ if found.is_none() && symbol.kind == "module" => {
                self.member_of_module_named(symbol, wanted)
            }
            _ => found,
        }
    }

    /// A member that a type has or inherits. It is foreign if only a foreign base can have it.
    pub(super) fn member_of_hierarchy(
        &self,
        symbol: &Symbol,
        arguments: &Arguments,
        wanted: Wanted,
    ) -> Option<Value> {
        if let Some(own) = self.own_member(symbol, wanted) {
            return Some(Value::Named(own, arguments.clone()));
        }
        let (rules, bases) = (symbol.file.rules, self.bases(symbol, arguments));
        // A Go struct has what it embeds as a field too.
        let is_embedded = |base: &String| base.rsplit('.').next() == Some(wanted.name);
        if rules.imports() == Imports::Go
            && symbol.kind == "struct"
            && let Some(position) = symbol.bases.iter().position(is_embedded)
        {
            return bases.get(position).cloned();
        }
        let mut found: Vec<_> = bases.iter().map(|base| self.member(base, wanted)).collect();
        let is_complete =
            found.iter().zip(&bases).all(|(it, base)| !it.is_unknown() || base.symbol().is_some());
        // A class's method comes before an interface's, and a body before a declaration.
        found.sort_by_key(|member| {
            member.symbol().map_or((true, true), |it| (false, it.is("declaration")))
        });
        let is_foreign = is_complete
            && !rules.has("dynamic")
            && !rules.has("smart-pointers")
            && found.iter().any(Value::is_foreign);
        let inherited = found.into_iter().next().filter(|first| first.symbol().is_some());
        inherited.or(is_foreign.then_some(Value::Foreign))
    }

    fn own_member(&self, owner: &Symbol, wanted: Wanted) -> Option<Symbol> {
        let rules = owner.file.rules;
        let belongs = |member: &Symbol| match member.details().and_then(|details| details.owner) {
            _ if member.file.language != owner.file.language || member.is("extension") => false,
            // A constructor that has its type's name is reached only by asking for it.
            _ if wanted.usage != Usage::Any
                && member.is_constructor()
                && member.name == owner.name =>
            {
                false
            }
            Some(_) => {
                member.owner_name() == Some(&owner.name)
                    && self.owner(member).is_some_and(|it| it.is_same_as(owner))
            }
            None => !owner.is_function() && member.holder().is_some_and(|it| it.is_same_as(owner)),
        };
        if let Some(own) = wanted.choose(owner.file.symbols_named(wanted.name).filter(belongs)) {
            return Some(own);
        }
        // Other files can add to some types.
        let path = &owner.file.path;
        let folder = match rules.imports() {
            _ if !owner.is_type() && owner.kind != "module" || owner.is("local") => return None,
            Imports::Go if owner.kind != "interface" => paths::folder(path),
            Imports::Cargo if owner.kind != "trait" => {
                paths::folder(self.modules.crate_root(path).unwrap_or(path))
            }
            _ if rules.has("open-types") => "",
            _ => return None,
        };
        let candidates =
            self.all_named(wanted.name, folder).unwrap_or_else(|| self.known(wanted.name));
        wanted.choose(candidates.into_iter().filter(belongs))
    }

    fn member_of_record(&self, site: &Site, id: TermId, wanted: Wanted) -> Option<Value> {
        site.terms.parts(id, "record")?.iter().rev().find_map(|&part| {
            let term = site.terms.get(part)?;
            let defined = site.file.symbol((term.kind == "definition").then_some(term.position));
            if defined.as_ref().map_or(&term.name, |defined| &defined.name) == wanted.name {
                return Some(self.evaluate(site, part));
            }
            // What is spread into it has no name of its own.
            if term.kind != "spread" {
                return None;
            }
            let spread = term.parts.first()?;
            Some(self.member(&self.evaluate(site, *spread), wanted))
                .filter(|found| found.symbol().is_some())
        })
    }

    /// What a type extends, implements or embeds.
    pub(super) fn bases(&self, symbol: &Symbol, arguments: &Arguments) -> Vec<Value> {
        if !symbol.is_type() && symbol.kind != "module" {
            return Vec::new();
        }
        let mut parts = vec![symbol.clone()];
        if symbol.file.rules.has("open-types") {
            let others = self.known(&symbol.name).into_iter();
            parts.extend(others.filter(|other| other != symbol && other.is_same_as(symbol)));
        }
        let mut bases = Vec::new();
        for part in &parts {
            let site = Site::of_file(&part.file, arguments);
            let declared = part.details().into_iter().flat_map(|details| &details.bases);
            self.outside(part, || bases.extend(declared.map(|&base| self.evaluate(&site, base))));
            let is_for_it =
                |owner| self.evaluate(&site, owner).symbol().is_some_and(|it| it == *part);
            let added = part.file.extensions.iter().filter(|extension| is_for_it(extension.owner));
            bases.extend(added.flat_map(|it| &it.bases).map(|&base| self.evaluate(&site, base)));
        }
        bases.retain(|base| base.symbol().as_ref() != Some(symbol));
        bases
    }

    /// The type that a member belongs to.
    pub fn owner(&self, member: &Symbol) -> Option<Symbol> {
        match self.attached_to(member) {
            Some(owner) => owner.symbol(),
            None => member.holder(),
        }
    }
}

impl Symbol {
    /// The definition that it is a member of. A field that a constructor assigns is the type's.
    fn holder(&self) -> Option<Self> {
        let parent = self.parent()?;
        let is_assigned =
            parent.kind == "method" && (self.kind == "field" || parent.is_constructor());
        if is_assigned { parent.parent() } else { Some(parent) }
    }
}
