//! The router that a call's receiver stands for: one made in its chain, a variable, or a parameter.

use super::names::{Meaning, Names, Node};
use super::prefix::Prefix;
use super::routers::{DEEPEST, Routers, distinct};
use crate::expression::{bare, leading_name, name_parts, split};
use crate::framework::Kind;
use crate::site::Site;
use crate::source::Shape;

impl<'a> Routers<'a> {
    /// The last call in the expression's own chain that makes a router.
    fn router_in(&self, file: usize, expression: &str) -> Option<&'a Site<'a>> {
        let source = &self.sources[file];
        let (whole, bare) = (source.range_of(expression)?, source.range_of(bare(expression))?);
        Names::sites_of(self.sites, file).iter().rfind(|site| {
            site.rule.kind == Kind::Router
                && (whole.start..=bare.start).contains(&site.call.range.start)
                && site.call.range.end <= whole.end
        })
    }

    pub fn is_router(&self, site: &Site<'a>, expression: &str) -> bool {
        let (mut file, mut expression) = (site.file, expression);
        let has_matching_name = |name: &str| {
            site.framework.receivers.split_whitespace().any(|it| name.to_lowercase().ends_with(it))
        };
        for _ in 0..DEEPEST {
            if self.router_in(file, expression).is_some() {
                return true;
            }
            let name = receiver_name(expression);
            let offset = self.sources[file].range_of(expression).map_or(0, |it| it.start);
            match self.names.meaning(file, name, offset) {
                _ if has_matching_name(name) => return true,
                Some(Meaning::Node(Node { file: other, definition: Some(at) }))
                    if self.sources[other].definitions[at].shape == Shape::Variable =>
                {
                    (file, expression) = (
                        other,
                        self.sources[other].at(&self.sources[other].definitions[at].detail),
                    );
                }
                Some(Meaning::Parameter { function, position }) => {
                    // The first parameter of a function that is mounted is its router.
                    let range = &self.sources[file].definitions[function].range;
                    let is_mounted =
                        self.mounts.groups[file].iter().any(|(group, _)| group == range);
                    return is_mounted
                        || has_matching_name(self.sources[file].parameters(function)[position]);
                }
                _ => return false,
            }
        }
        false
    }

    /// None unless the expression is a router that has a place of its own.
    pub fn of_expression(&self, file: usize, expression: &str) -> Option<Vec<Prefix>> {
        if let Some(router) = self.router_in(file, expression) {
            return Some(self.through(router));
        }
        let offset = self.sources[file].range_of(expression)?.start;
        match self.names.meaning(file, receiver_name(expression), offset)? {
            Meaning::Node(node @ Node { file, definition: Some(at) }) => {
                let (source, definition) =
                    (&self.sources[file], &self.sources[file].definitions[at]);
                if definition.shape != Shape::Variable {
                    return None;
                }
                let value = source.at(&definition.detail);
                let is_made_here = self.router_in(file, value).is_some();
                if self.mounts.of_nodes.contains_key(&node) && !is_made_here {
                    return Some(self.of_node(node));
                }
                let own = self.guarded((file, definition.range.start + 1), || {
                    self.of_expression(file, value)
                });
                Some(own.unwrap_or_else(|| self.of_node(node)))
            }
            Meaning::Node(_) => None,
            Meaning::Parameter { function, position } => self.passed(file, function, position),
        }
    }

    /// The prefixes of the routers that a function is called with.
    fn passed(&self, file: usize, function: usize, position: usize) -> Option<Vec<Prefix>> {
        let source = &self.sources[file];
        if !self.sites.iter().any(|it| it.framework.passes_routers) {
            return None;
        }
        let is_extension = source.parameters(function)[position].starts_with("this ");
        let mut prefixes = Vec::new();
        for (caller, call) in self.names.callers(Node { file, definition: Some(function) }) {
            let text = &self.sources[caller];
            let argument = match &call.receiver {
                Some(receiver) if is_extension => Some(text.at(receiver)),
                _ => split(text.at(&call.arguments), ",").get(position).copied(),
            };
            prefixes.extend(self.guarded((caller, call.name.start), || {
                let found = argument.and_then(|argument| self.of_expression(caller, argument));
                found.unwrap_or_else(|| self.around(caller, call.name.start, None))
            }));
        }
        (!prefixes.is_empty()).then(|| distinct(prefixes))
    }
}

/// The name at the start of a chain, without the method that is called on it.
fn receiver_name(expression: &str) -> &str {
    let name = leading_name(expression);
    let is_called =
        bare(expression)[name.len().min(bare(expression).len())..].starts_with(['(', '<']);
    match name_parts(name).last() {
        Some(method) if is_called && name.contains('.') => {
            name[..name.len() - method.len()].trim_end_matches('.')
        }
        _ => name,
    }
}
