//! Follows a route outwards, through its router, groups and mounts, to each prefix that it has.
//!
//! A route belongs to the router that it is called on. Failing that, it belongs to what surrounds
//! it: a group, a variable, a function, or at last the file. Any of those can be mounted.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use sleuth_sdk::Result;

use super::mounts::{Mount, Mounts};
use super::names::{Meaning, Names, Node};
use super::prefix::Prefix;
use super::resources;
use crate::constants::{Constants, Text};
use crate::expression::{bare, elements, leading_name, name_parts, split, unquoted};
use crate::framework::Kind;
use crate::listing::Gaps;
use crate::site::Site;
use crate::source::{Shape, Source};

/// Routers that mount each other many times over would otherwise multiply without end.
const MOST_PREFIXES: usize = 64;
const DEEPEST: usize = 60;

pub struct Routers<'a> {
    pub constants: &'a Constants,
    names: Names<'a>,
    sources: &'a [Source],
    /// Grouped by file.
    sites: &'a [Site<'a>],
    mounts: Mounts<'a>,
    /// What is being followed, so that a cycle ends.
    trail: RefCell<Vec<(usize, usize)>>,
    known: RefCell<BTreeMap<Node, Vec<Prefix>>>,
}

impl<'a> Routers<'a> {
    pub fn new(
        sources: &'a [Source],
        sites: &'a [Site<'a>],
        constants: &'a Constants,
        gaps: &mut Gaps,
    ) -> Result<Self> {
        let names = Names::new(sources, sites)?;
        let mounts = Mounts::find(sources, sites, &names, gaps);
        let (trail, known) = Default::default();
        Ok(Self { constants, names, sources, sites, mounts, trail, known })
    }

    /// Each path that a call gives, or the empty one.
    pub fn paths(&self, site: &Site<'a>) -> Vec<Text> {
        let written = site.select(&site.rule.path).into_iter().flat_map(elements);
        let mut paths: Vec<_> =
            written.flat_map(|it| self.constants.values(site.source, it)).collect();
        paths
            .iter_mut()
            .filter(|path| matches!(&*path.text, "‹None›" | "‹nil›"))
            .for_each(|path| *path = Text::default());
        if paths.is_empty() { vec![Text::default()] } else { paths }
    }

    /// The prefixes that stand before a call's own path.
    pub fn prefixes(&self, site: &Site<'a>) -> Vec<Prefix> {
        let parent = match site.rule.kind {
            Kind::Router => site.first(&site.rule.parent),
            _ => site.receiver(),
        };
        let offset =
            site.subject().map_or(site.offset(), |at| site.source.definitions[at].name.start);
        self.guarded((site.file, site.offset()), || {
            match parent.and_then(|parent| self.of_expression(site.file, parent)) {
                Some(prefixes) => prefixes,
                None if site.rule.kind == Kind::Mount => {
                    self.around(site.file, offset, site.subject())
                }
                None => self.around(site.file, offset, None),
            }
        })
    }

    fn guarded<T: Default>(&self, key: (usize, usize), follow: impl FnOnce() -> T) -> T {
        if self.trail.borrow().contains(&key) || self.trail.borrow().len() > DEEPEST {
            return T::default();
        }
        self.trail.borrow_mut().push(key);
        let found = follow();
        self.trail.borrow_mut().pop();
        found
    }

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
        let is_named_so = |name: &str| {
            site.framework.receivers.split_whitespace().any(|it| name.to_lowercase().ends_with(it))
        };
        for _ in 0..DEEPEST {
            if self.router_in(file, expression).is_some() {
                return true;
            }
            let name = receiver_name(expression);
            let offset = self.sources[file].range_of(expression).map_or(0, |it| it.start);
            match self.names.meaning(file, name, offset) {
                _ if is_named_so(name) => return true,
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
                        || is_named_so(self.sources[file].parameters(function)[position]);
                }
                _ => return false,
            }
        }
        false
    }

    /// None unless the expression is a router that has a place of its own.
    fn of_expression(&self, file: usize, expression: &str) -> Option<Vec<Prefix>> {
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

    /// The prefixes within a router or a mount: its own, after those before it.
    fn through(&self, site: &Site<'a>) -> Vec<Prefix> {
        let (rule, mut inner) = (site.rule, Vec::new());
        if rule.kind == Kind::Resources {
            return resources::prefixes(site, self);
        }
        for outer in self.prefixes(site) {
            let outer = outer.at_level(site.first(&rule.level));
            for path in self.paths(site) {
                let is_replaced = rule.kind == Kind::Router && outer.replaces_next;
                let mut prefix =
                    outer.joined(&if is_replaced { Text::default() } else { path.clone() }, site);
                prefix.replaces_next = rule.replaces && site.first(&rule.path).is_some();
                prefix.lacks_mount |= rule.needs_mount && !outer.is_mounted;
                prefix.is_mounted |= rule.kind == Kind::Mount;
                prefix.is_shallow |= site.first("shallow") == Some("true");
                if let Some(controller) = site.first(&rule.handler) {
                    prefix.controller = resources::controller_name(controller);
                }
                if let Some(module) = site.first(&rule.module) {
                    prefix.module += &format!("{}/", unquoted(module));
                }
                inner.push(prefix);
            }
        }
        distinct(inner)
    }

    /// The prefixes that a place has from what surrounds it, leaving out the definition `within`
    /// and all that is inside it.
    fn around(&self, file: usize, offset: usize, within: Option<usize>) -> Vec<Prefix> {
        let source = &self.sources[file];
        let definition = source.around(offset).find(|&at| within.is_none_or(|inner| at < inner));
        let is_outside = |range: &Range<usize>| {
            within
                .map(|at| &source.definitions[at].range)
                .is_none_or(|it| range.start <= it.start && it.end <= range.end)
        };
        let groups = self.mounts.groups[file]
            .iter()
            .filter(|(range, _)| range.contains(&offset) && is_outside(range));
        match groups.min_by_key(|(range, _)| range.len()) {
            Some((range, site))
                if definition.is_none_or(|at| source.definitions[at].range.len() > range.len()) =>
            {
                self.through(site)
            }
            _ => self.of_node(Node { file, definition }),
        }
    }

    fn of_node(&self, node: Node) -> Vec<Prefix> {
        if let Some(known) = self.known.borrow().get(&node) {
            return known.clone();
        }
        let of_mount = |mount: &Mount<'a>| match mount {
            Mount::Declared(site) => self.through(site),
            Mount::Chained(site) => self.guarded((site.file, site.offset() + 1), || {
                self.around(site.file, site.offset(), None)
            }),
            Mount::Folder(site, path) => {
                self.through(site).iter().map(|it| it.joined(&Text::known(path), site)).collect()
            }
        };
        let source = &self.sources[node.file];
        let inherited =
            self.names.base_class(node).filter(|base| self.mounts.of_nodes.contains_key(base));
        let mounts = self
            .mounts
            .of_nodes
            .get(&node)
            .or(inherited.and_then(|base| self.mounts.of_nodes.get(&base)));
        let mut prefixes = distinct(mounts.into_iter().flatten().flat_map(of_mount).collect());
        if !prefixes.is_empty() {
            self.known.borrow_mut().insert(node, prefixes.clone());
        } else if let Some(at) = node.definition {
            prefixes = self.around(node.file, source.definitions[at].range.start, Some(at));
        } else {
            let mut by_file = Names::sites_of(self.sites, node.file)
                .iter()
                .flat_map(|it| &it.framework.file_prefixes);
            let path = by_file
                .find(|(ending, _)| source.path.ends_with(*ending))
                .map(|(_, path)| path.clone());
            prefixes.push(Prefix { path: path.unwrap_or_default(), ..Prefix::default() });
        }
        prefixes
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

fn distinct(prefixes: Vec<Prefix>) -> Vec<Prefix> {
    let mut kept = Vec::new();
    for prefix in prefixes {
        if !kept.contains(&prefix) && kept.len() < MOST_PREFIXES {
            kept.push(prefix);
        }
    }
    kept
}
