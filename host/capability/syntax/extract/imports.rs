//! Imports and exports, from `@import` and `@export`.

use std::collections::HashSet;

use super::Extractor;
use crate::capability::syntax::query::Label;
use crate::capability::syntax::tree::NodeId;
use crate::wit::syntax::{Definition, Imported};

/// How far above an import a group that it belongs to may stand.
const DEEPEST_GROUP: usize = 24;

impl<'a> Extractor<'a> {
    pub(super) fn add_import(&mut self, node: NodeId) {
        if self.notes.detail(node, Label::Import) != Some("") {
            return;
        }
        let notes = self.notes;
        let link = |label| notes.link(node, Label::Import, label);
        let (name, alias) = (link(Label::Name), link(Label::Alias));
        self.declared_names.extend(name.into_iter().chain(alias));
        // In `const a = require("a")`, the declaration has said all that the call would.
        let is_repeated = link(Label::Module).is_some_and(|it| !self.imported_modules.insert(it));
        if !self.wanted.imports || is_repeated && name.or(alias).or(link(Label::Path)).is_none() {
            return;
        }

        let is_group = |&outer: &NodeId| notes.detail(outer, Label::Import) == Some("group");
        let mut levels: Vec<_> =
            self.tree.ancestors(node).take(DEEPEST_GROUP).filter(is_group).collect();
        levels.reverse();
        levels.push(node);
        let is = |name| levels.iter().any(|&level| notes.is(level, Label::Import, name));
        let (mut module, last) = self.imported_path(&levels, is("wildcard"));
        if is("relative") && !module.starts_with('.') {
            module = format!("./{}", module.trim_start_matches('/'));
        }
        let name = match name {
            _ if is("wildcard") => Some("*".to_owned()),
            _ if is("default") => Some("default".to_owned()),
            Some(name) => Some(self.import_text(name).to_owned()),
            None => last,
        };
        let alias = alias.map(|alias| self.import_text(alias).to_owned());
        let alias = alias.filter(|alias| Some(alias) != name.as_ref());
        let traits = ["type-only", "re-export"].into_iter().filter(|name| is(name));
        let traits =
            traits.chain(self.scope.is_local.then_some("local")).map(str::to_owned).collect();
        if !module.is_empty() && self.has_room(self.facts.outline.imports.len()) {
            let line = self.tree[node].line;
            self.facts.outline.imports.push(Imported { module, name, alias, line, traits });
        }
    }

    /// The module that an import and its groups spell, and the name that a `@path` ends with.
    fn imported_path(&self, levels: &[NodeId], is_whole: bool) -> (String, Option<String>) {
        let separator = self.manifest.separator.as_deref().unwrap_or(".");
        let links =
            |label| levels.iter().flat_map(move |&it| self.notes.links(it, Label::Import, label));
        let parts =
            links(Label::Module).chain(links(Label::Path)).map(|part| self.import_text(part));
        let path = parts.collect::<Vec<_>>().join(separator);
        if links(Label::Path).next().is_none() {
            return (path, None);
        }
        let path = path.trim_start_matches(separator);
        let path = path.strip_suffix(&format!("{separator}self")).unwrap_or(path);
        match path.rsplit_once(separator) {
            Some((module, name)) if !is_whole => (module.to_owned(), Some(name.to_owned())),
            _ => (path.to_owned(), None),
        }
    }

    fn import_text(&self, node: NodeId) -> &'a str {
        self.tree.text(node).trim_matches(['"', '\'', '`', '<', '>'])
    }

    /// Each export's name and value.
    fn exports(&self) -> Vec<(&'a str, NodeId)> {
        let values = self
            .notes
            .all()
            .iter()
            .filter(|it| (it.about, it.label) == (Label::Export, Label::Value));
        let name = |export| self.notes.link(export, Label::Export, Label::Name);
        values
            .map(|it| (name(it.node).map_or("default", |name| self.import_text(name)), it.target))
            .collect()
    }

    /// Marks the top-level definitions and the imports that a statement exports by name.
    pub(super) fn mark_exported(&mut self) {
        let names: HashSet<_> =
            self.exports().iter().map(|&(_, value)| self.tree.text(value)).collect();
        for Definition { name, container, traits, .. } in &mut self.facts.outline.definitions {
            if container.is_none()
                && names.contains(&**name)
                && !traits.iter().any(|it| it == "local")
            {
                traits.retain(|name| name != "private" && name != "exported");
                traits.push("exported".to_owned());
                traits.sort_unstable();
            }
        }
        for Imported { name, alias, traits, .. } in &mut self.facts.outline.imports {
            let is_exported =
                alias.as_ref().or(name.as_ref()).is_some_and(|it| names.contains(&**it));
            if is_exported && !traits.iter().any(|name| name == "re-export") {
                traits.push("re-export".to_owned());
            }
        }
    }

    pub(super) fn add_exports(&mut self) {
        for (name, value) in self.exports() {
            let term = self.term(value);
            self.facts.exports.push((name.to_owned(), term));
        }
    }
}
