//! What a call of something from outside the repository gives. Only its name can tell, by the lists
//! in the language's manifest.

use sleuth_sdk::syntax::{Term, TermId};

use super::value::{Site, Value};
use crate::Graph;

pub(super) struct ForeignCall<'a> {
    pub(super) graph: &'a Graph,
    pub(super) site: &'a Site,
    /// The callee.
    pub(super) named: &'a Term,
    pub(super) arguments: &'a [TermId],
}

impl ForeignCall<'_> {
    pub(super) fn argument(&self, index: usize) -> Option<Value> {
        Some(self.graph.evaluate(self.site, *self.arguments.get(index)?))
    }

    pub(super) fn of_function(&self, function: Value) -> Option<Value> {
        let rules = self.site.file.rules;
        // A foreign name with a capital is a type, whose instances are foreign too.
        let is_type =
            self.named.name.starts_with(char::is_uppercase) || self.is_listed("built-in-types");
        match function {
            _ if rules.has("implicit-receiver") && self.is_listed("passing-calls") => {
                self.graph.own_type(self.site, self.named)
            }
            Value::Collection(_) => Some(function),
            // As `Some(x)` does.
            Value::Foreign if is_type && rules.has("smart-pointers") => {
                Some(Value::list(self.argument(0)?))
            }
            Value::Foreign | Value::Primitive if is_type => Some(function),
            Value::Foreign => self.returns_external_value().then_some(Value::Foreign),
            _ => None,
        }
    }

    /// `method` is unknown where an extension of this repository may be meant.
    pub(super) fn of_method(&self, receiver: &Value, method: &Value) -> Option<Value> {
        let (graph, site, rules) = (self.graph, self.site, self.site.file.rules);
        if self.is_listed("factories") && rules.lists("wrappers", self.receiver_name()) {
            return self.argument(0);
        }
        Some(graph.through(receiver, &|value| match value {
            Value::Named(..) if self.is_listed("factories") => value.clone(),
            Value::Named(..) | Value::Collection(_) if self.is_listed("passing-calls") => {
                value.clone()
            }
            Value::Named(..) | Value::Collection(_) if self.is_listed("element-calls") => {
                graph.held(site, value, |held| &held.1)
            }
            Value::Collection(_) if self.is_listed("mapping-calls") => Value::list(
                self.argument(0).map_or(Value::Unknown, |function| graph.result(&function, &[])),
            ),
            Value::Collection(held) if self.is_listed("numbering-calls") => {
                Value::list(Value::Tuple([held.0.clone(), held.1.clone()].into()))
            }
            _ if method.is_unknown()
                || self.is_listed("converting-calls")
                || self.is_listed("mapping-calls") =>
            {
                Value::Unknown
            }
            Value::Primitive => Value::Primitive,
            // A generic type, such as `Vec::new()` makes, may come to hold anything.
            Value::Foreign
                if self.is_listed("factories")
                    && rules.lists("built-in-types", self.receiver_name()) =>
            {
                Value::list(self.argument(0).unwrap_or(Value::Unknown))
            }
            _ if value.is_foreign() && self.returns_external_value() => Value::Foreign,
            _ => Value::Unknown,
        }))
    }

    /// With static types, foreign code can give back one of ours only if it was given one.
    fn returns_external_value(&self) -> bool {
        let rules = self.site.file.rules;
        let is_foreign = |index| self.argument(index).is_some_and(|it| it.is_foreign());
        rules.has("few-generics") && !rules.lists("generic-libraries", self.receiver_name())
            || !rules.has("dynamic") && (0..self.arguments.len()).all(is_foreign)
    }

    fn receiver_name(&self) -> &str {
        self.named.parts.first().and_then(|&it| self.site.terms.get(it)).map_or("", |it| &it.name)
    }

    fn is_listed(&self, key: &str) -> bool {
        self.site.file.rules.lists(key, &self.named.name)
    }
}
