//! Members that this repository adds to a type from outside it, and fields of foreign collections.

use sleuth_paths as paths;
use sleuth_sdk::syntax::Term;

use super::value::{Site, Usage, Value, Wanted};
use crate::Graph;

impl Graph {
    /// A member in the middle of an expression, where a foreign type's may lead back to one of ours.
    pub(super) fn member_or_extension(
        &self,
        site: &Site,
        receiver: &Value,
        term: &Term,
        usage: Usage,
    ) -> Value {
        let (member, rules) = (self.member(receiver, Wanted::of(term, usage)), site.file.rules);
        // A field of a foreign collection may well hold one of its elements.
        if usage == Usage::Read
            && member.is_foreign()
            && !self.through(receiver, &Value::clone).is_foreign()
        {
            return match &*term.name {
                name if rules.lists("element-calls", name) => {
                    self.held(site, receiver, |held| &held.1)
                }
                name if rules.lists("passing-calls", name) => receiver.clone(),
                _ if rules.has("few-generics") => member,
                _ => Value::Unknown,
            };
        }
        let is_standard = ["passing-calls", "element-calls", "mapping-calls", "factories"]
            .iter()
            .any(|it| rules.lists(it, &term.name));
        if member.symbol().is_some()
            || is_standard
            || term.kind == "path"
            || !rules.has("extensions")
        {
            return member;
        }
        // Kotlin and Scala import an extension by its name, so the file says whether there is one.
        let is_imported = self.import_of(&site.file, term.line, &term.name).is_some();
        let folder = if rules.has("explicit-imports") && !is_imported {
            paths::folder(&site.file.path)
        } else {
            ""
        };
        match self.all_named(&term.name, folder) {
            Some(_) => self.or_extension(member, receiver, site, term),
            None => Value::Unknown,
        }
    }

    /// Where a value's type has no such member, an extension of this repository may add it.
    pub(super) fn or_extension(
        &self,
        member: Value,
        receiver: &Value,
        site: &Site,
        term: &Term,
    ) -> Value {
        if member.symbol().is_some() {
            return member;
        }
        let types = self.types_of(receiver);
        let mut fitting = self.known(&term.name);
        fitting.retain(|symbol| {
            let Some(owner) = self.attached_to(symbol) else { return false };
            let fits = match owner.symbol() {
                // An extension can make a foreign type conform to one of our interfaces.
                Some(owner)
                    if owner.kind == "interface"
                        && site.file.rules.has("extensions")
                        && receiver.is_foreign() =>
                {
                    true
                }
                Some(owner) => {
                    symbol.is("extension")
                        && (receiver.is_unknown()
                            || types.iter().any(|it| self.is_subtype(it, &owner)))
                }
                None => true,
            };
            fits && symbol.file.language == site.file.language
        });
        let Some(first) = fitting.first() else { return member };
        if site.file.rules.has("explicit-imports") {
            let imported = self.look_up(site, term, Usage::Call(None));
            return if imported.symbol().is_some_and(|it| it.is("extension")) {
                imported
            } else {
                member
            };
        }
        let is_sure = !receiver.is_unknown()
            && first.is("extension")
            && fitting.iter().all(|it| it.is_same_as(first));
        if is_sure { Value::of(first) } else { Value::Unknown }
    }
}
