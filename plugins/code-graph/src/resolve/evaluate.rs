//! The value of a term.

use std::rc::Rc;

use sleuth_sdk::syntax::{Term, TermId};

use super::value::{Arguments, Site, Usage, Value};
use crate::{Graph, Symbol};

impl Graph {
    pub(super) fn evaluate(&self, site: &Site, id: TermId) -> Value {
        let kept = site.terms.values.borrow().get(id as usize).cloned().flatten();
        let is_general = site.arguments.is_empty();
        if is_general && let Some(kept) = kept {
            return kept;
        }
        let cuts = self.progress.cuts.get();
        let value = self.evaluate_as(site, id, Usage::Read);
        if is_general
            && self.progress.cuts.get() == cuts
            && let Some(kept) = site.terms.values.borrow_mut().get_mut(id as usize)
        {
            *kept = Some(value.clone());
        }
        value
    }

    pub(super) fn evaluate_as(&self, site: &Site, id: TermId, usage: Usage) -> Value {
        let Some(term) = site.terms.get(id) else { return Value::Unknown };
        match self.step(|| self.work_out(site, id, term, usage)).flatten() {
            // `Any` is imported from outside, and yet stands for this repository's types too.
            Some(Value::Foreign) if site.file.rules.lists("top-types", &term.name) => {
                Value::Unknown
            }
            value => value.unwrap_or(Value::Unknown),
        }
    }

    fn work_out(&self, site: &Site, id: TermId, term: &Term, usage: Usage) -> Option<Value> {
        let part = |index: usize| {
            term.parts.get(index).map_or(Value::Unknown, |&it| self.evaluate(site, it))
        };
        let parts = || term.parts.iter().map(|&part| self.evaluate(site, part));
        let position = term.position as usize;
        Some(match &*term.kind {
            "name" => self.look_up(site, term, usage),
            "local" if term.parts == [0] => self.fixture(site, term)?,
            "local" | "optional" | "variadic" | "field" => part(0),
            "type-parameter" => given(&site.arguments, &term.name).unwrap_or_else(|| part(0)),
            "definition" => {
                Value::Named(site.file.symbol(Some(term.position))?, site.arguments.clone())
            }
            "member" | "path" => self.member_or_extension(site, &part(0), term, usage),
            "call" => self.evaluate_call(site, id, term)?,
            "self" => given(&site.arguments, "self").or_else(|| self.own_type(site, term))?,
            "super" => {
                let own = self.own_type(site, term)?.symbol()?;
                // Only the first base is a class, unless several can be, and then any may have it.
                let bases = self.bases(&own, &Arguments::default());
                if site.file.rules.has("dynamic") {
                    Value::either(bases)
                } else {
                    bases.into_iter().next().unwrap_or(Value::Foreign)
                }
            }
            "literal" => Value::Primitive,
            "import" => Value::module(self.modules.resolve(&site.file.path, &term.name))
                .unwrap_or_else(|| self.unresolved(&site.file, &term.name)),
            "function" => Value::Function(site.clone(), id),
            "record" => Value::Record(site.clone(), id),
            "generic" => self.instantiate(site, term)?,
            "list" => Value::list(part(0)),
            "map" => Value::Collection(Rc::new((part(0), part(1)))),
            "tuple" => Value::Tuple(parts().collect()),
            "either" => Value::either(parts()),
            "element" => self.held(site, &part(0), |held| &held.1),
            "key" => self.held(site, &part(0), |held| &held.0),
            "item" => self.item(&part(0), position, site),
            "argument" => self.expected_argument(site, *term.parts.first()?, position)?,
            "parameter" => self.parameter(&part(0), position),
            _ => return None,
        })
    }

    /// The type of `self` where a term stands.
    pub(super) fn own_type(&self, site: &Site, term: &Term) -> Option<Value> {
        let mut around = std::iter::successors(site.file.symbol(term.enclosing), Symbol::parent);
        around.find_map(|symbol| match &*symbol.kind {
            "class" | "struct" | "interface" | "trait" | "enum" | "module" => {
                Some(Value::Named(symbol, site.arguments.clone()))
            }
            _ => self.attached_to(&symbol).or_else(|| {
                // A method of an object literal belongs to the variable that holds that.
                let holder =
                    symbol.parent().filter(|holder| !holder.is_type() && holder.kind != "module");
                let is_held = |holder: &Symbol| !holder.is_function();
                (symbol.kind == "method" && (holder.is_some() || symbol.parent().is_none()))
                    .then(|| holder.filter(is_held).as_ref().map_or(Value::Unknown, Value::of))
            }),
        })
    }

    /// The type that a definition is added to from outside, if it is.
    pub(super) fn attached_to(&self, symbol: &Symbol) -> Option<Value> {
        let owner = symbol.details()?.owner?;
        Some(self.outside(symbol, || {
            self.evaluate(&Site::of_file(&symbol.file, &Arguments::default()), owner)
        }))
    }

    /// Works something out without looking into a type, or a method's type, that it helps to define.
    pub(super) fn outside<T>(&self, symbol: &Symbol, work: impl FnOnce() -> T) -> T {
        self.progress.heirs.borrow_mut().push(symbol.clone());
        let done = work();
        self.progress.heirs.borrow_mut().pop();
        done
    }

    /// A generic type with its arguments.
    fn instantiate(&self, site: &Site, term: &Term) -> Option<Value> {
        let (&generic, arguments) = term.parts.split_first()?;
        let (rules, name) = (site.file.rules, &site.terms.get(generic)?.name);
        let mut values = arguments.iter().map(|&argument| self.evaluate(site, argument));
        if let Value::Named(symbol, _) = self.evaluate(site, generic) {
            let names = symbol.details()?.type_parameters.iter().cloned();
            let arguments = names.zip(values).collect();
            return Some(Value::Named(symbol, arguments));
        }
        if rules.lists("wrappers", name) {
            return values.next();
        } else if rules.lists("unions", name) {
            return Some(Value::either(values));
        } else if !self.evaluate(site, generic).is_foreign() && !rules.lists("results", name) {
            return None;
        }
        let first = values.next().unwrap_or(Value::Unknown);
        let held = match values.next() {
            Some(second) if !rules.lists("results", name) => (first, second),
            _ => (Value::Primitive, first),
        };
        // Any other foreign type may lend the members of what it holds.
        let lends = rules.has("smart-pointers") && !rules.lists("built-in-types", name);
        let lent = lends.then(|| held.1.clone());
        Some(Value::either([Value::Collection(Rc::new(held))].into_iter().chain(lent)))
    }

    /// What a variable holds, an alias names, or a property gives. `None` for anything else.
    pub(super) fn contents(&self, symbol: &Symbol, arguments: &Arguments) -> Option<Value> {
        let value = symbol.details()?.value;
        let is_holder = matches!(&*symbol.kind, "variable" | "constant" | "field" | "type");
        if !is_holder && !symbol.runs_when_read() {
            return None;
        }
        let value = self.evaluate(&Site::of_file(&symbol.file, arguments), value);
        Some(if is_holder { value } else { self.result(&value, &[]) })
    }

    /// Looks through variables and aliases, and applies `work` to each value that they come to.
    pub(super) fn through(&self, value: &Value, work: &dyn Fn(&Value) -> Value) -> Value {
        let opened = value.map(|value| match value {
            Value::Named(symbol, arguments) => match self.contents(symbol, arguments) {
                Some(inner) if inner.symbol().as_ref() != Some(symbol) => {
                    self.step(|| self.through(&inner, work)).unwrap_or(Value::Unknown)
                }
                _ => work(value),
            },
            _ => work(value),
        });
        if opened.alternatives().is_empty() { Value::Unknown } else { opened }
    }

    /// The keys or the elements of a collection, or of a type that extends one.
    pub(super) fn held(
        &self,
        site: &Site,
        of: &Value,
        pick: fn(&(Value, Value)) -> &Value,
    ) -> Value {
        self.through(of, &|value| match value {
            Value::Collection(held) => pick(held).clone(),
            Value::Tuple(values) => Value::either(values.iter().cloned()),
            Value::Primitive => Value::Primitive,
            Value::Foreign if site.file.rules.has("few-generics") => Value::Foreign,
            Value::Named(symbol, arguments) => {
                let bases = self.bases(symbol, arguments);
                let mut held =
                    bases.iter().filter_map(|base| self.step(|| self.held(site, base, pick)));
                held.find(|held| !held.is_unknown()).unwrap_or(Value::Unknown)
            }
            _ => Value::Unknown,
        })
    }

    fn item(&self, of: &Value, position: usize, site: &Site) -> Value {
        let item = self.through(of, &|value| match value {
            Value::Tuple(values) => values.get(position).cloned().unwrap_or(Value::Unknown),
            Value::Named(variant, arguments) if variant.kind == "variant" => {
                let payload = variant.details().map_or(0, |details| details.value);
                let site = Site::of_file(&variant.file, arguments);
                let part = site
                    .terms
                    .parts(payload, "tuple")
                    .map_or(Some(&payload), |it| it.get(position));
                part.map_or(Value::Unknown, |&part| self.evaluate(&site, part))
            }
            Value::Foreign if !site.file.rules.has("dynamic") => Value::Foreign,
            _ => Value::Unknown,
        });
        // In Go's `value, ok := table[key]`, the first name takes the whole value.
        if item.is_unknown() && position == 0 && site.file.rules.has("comma-ok") {
            of.clone()
        } else {
            item
        }
    }

    /// The types of this repository that a value may have.
    pub(super) fn types_of(&self, value: &Value) -> Vec<Symbol> {
        let types = self.through(value, &Value::clone);
        types.alternatives().iter().filter_map(Value::symbol).filter(Symbol::is_type).collect()
    }
}

fn given(arguments: &Arguments, name: &str) -> Option<Value> {
    let found = arguments.iter().find(|(known, value)| known == name && !value.is_unknown());
    found.map(|(_, value)| value.clone())
}
