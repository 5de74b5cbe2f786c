//! A name after a dot: in a module, or in a type and its bases.

use sleuth_heuristics::paths;

use super::{Meaning, Site};
use crate::{Graph, Language, Symbol};
use sleuth_heuristics::text::is_among;

pub(super) const SELVES: &str = "self this cls Self static";

impl Graph {
    pub(super) fn member_of_expression(
        &self,
        site: Site,
        receiver: &str,
        name: &str,
    ) -> Option<Meaning> {
        let receiver = receiver.trim_start_matches('$');
        if is_among(receiver, SELVES)
            && let Some(member) = self.member_of_self(site, name)
        {
            return Some(Meaning::Definition(member));
        }
        if is_among(receiver, "super super() parent base") || receiver.starts_with("super(") {
            let inherited =
                self.enclosing_type(site).and_then(|owner| self.inherited(site, &owner, name));
            match (inherited, site.file.language) {
                (Some(member), _) => return Some(Meaning::Definition(member)),
                (None, Language::Python | Language::JavaScript | Language::Java)
                    if receiver.starts_with("super") =>
                {
                    let has_bases =
                        self.enclosing_type(site).is_some_and(|owner| !owner.bases.is_empty());
                    return has_bases.then_some(Meaning::Foreign);
                }
                _ => {}
            }
        }
        self.member(site, &self.evaluate(site, receiver)?, name)
    }

    pub(super) fn member(&self, site: Site, of: &Meaning, name: &str) -> Option<Meaning> {
        match of {
            Meaning::Definition(owner) => {
                self.find_member(site, owner, name).map(Meaning::Definition)
            }
            Meaning::Module(paths) => {
                self.load(paths.iter().map(String::as_str));
                paths
                    .iter()
                    .find_map(|path| self.member_of_module(site.moved(&self.file(path)?, 0)?, name))
            }
            Meaning::Foreign => Some(Meaning::Foreign),
            Meaning::Local | Meaning::Unknown => None,
        }
    }

    fn member_of_module(&self, site: Site, name: &str) -> Option<Meaning> {
        let path = &site.file.path;
        self.offered(site, name).or_else(|| match site.file.language {
            Language::Python if paths::stands_for_folder(path) => Some(Meaning::Module(vec![
                self.modules.resolve_within(path, ".", name)?.to_owned(),
            ])),
            Language::JavaScript if name == "default" => self.default_export(site),
            _ => None,
        })
    }

    pub(super) fn member_of_self(&self, site: Site, name: &str) -> Option<Symbol> {
        let method = site.file.around(site.line).find(|scope| scope.kind == "method");
        // An `impl` or a prototype has members, yet need not be a type that this file defines.
        let sibling = method
            .filter(|method| method.container.is_some() && !method.is("local"))
            .and_then(|method| {
                let siblings = site
                    .file
                    .symbols()
                    .filter(|other| other.name == name && other.container == method.container);
                siblings.min_by_key(|other| (!other.is_member(), other.is("declaration")))
            });
        sibling.or_else(|| self.find_member(site, &self.enclosing_type(site)?, name))
    }

    pub(super) fn enclosing_type(&self, site: Site) -> Option<Symbol> {
        let scope =
            site.file.around(site.line).find(|scope| scope.is_type() || scope.kind == "method")?;
        if scope.is_type() { Some(scope) } else { self.owner_at(site, &scope) }
    }

    pub(super) fn owner_at(&self, site: Site, member: &Symbol) -> Option<Symbol> {
        let name = member.owner_name()?;
        let around =
            member.file.around(member.line).find(|scope| scope.name == name && scope != member);
        around.or_else(|| self.offered_or_beside(site.moved(&member.file, member.line)?, name))
    }

    fn offered_or_beside(&self, site: Site, name: &str) -> Option<Symbol> {
        match site.file.language {
            // `lookup` would ask for the enclosing type, which is what is being sought.
            language if language.has_implicit_receiver() => {
                self.known(name).into_iter().find(Symbol::is_type)
            }
            _ => self.lookup(site, name)?.definition(),
        }
    }

    pub(super) fn find_member(&self, site: Site, owner: &Symbol, name: &str) -> Option<Symbol> {
        let language = owner.file.language;
        if language == Language::Go {
            self.load(self.modules.siblings(&owner.file.path));
        }
        let lines = owner.span.start_line..=owner.span.end_line;
        let belongs = |member: &Symbol| match language {
            _ if member.owner_name() != Some(&owner.name) || member.file.language != language => {
                false
            }
            Language::Python => member.file.path == owner.file.path && lines.contains(&member.line),
            _ if member.file.path == owner.file.path => true,
            Language::Go => paths::folder(&member.file.path) == paths::folder(&owner.file.path),
            Language::Rust => {
                self.owner_at(site, member).is_some_and(|found| found.is_same_as(owner))
            }
            Language::C | Language::CSharp | Language::Ruby => true,
            _ => false,
        };
        // A Rust field and its getter share a name, and the getter is the likelier to be meant.
        let own = self
            .known(name)
            .into_iter()
            .filter(belongs)
            .min_by_key(|member| (!member.is_function(), member.is("declaration")));
        own.or_else(|| self.inherited(site, owner, name))
    }

    /// A member of one of the bases of a type, or of the trait that a method implements.
    pub(super) fn inherited(&self, site: Site, heir: &Symbol, name: &str) -> Option<Symbol> {
        let site = site.moved(&heir.file, heir.span.start_line.saturating_sub(1))?;
        heir.bases.iter().find_map(|base| {
            let base = self.evaluate(site, base)?.definition().filter(|base| base != heir)?;
            self.find_member(site, &base, name)
        })
    }
}
