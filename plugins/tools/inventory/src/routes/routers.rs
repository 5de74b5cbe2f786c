//! Follows a route outwards, through its router, groups and mounts, to each prefix that it has.
//!
//! A route belongs to the router that it is called on. Failing that, it belongs to what surrounds
//! it: a group, a variable, a function, or at last the file. Any of those can be mounted.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use sleuth_sdk::Result;

use super::mounts::{Mount, Mounts};
use super::names::{Names, Node};
use super::prefix::Prefix;
use super::resources;
use crate::constants::{Constants, Text};
use crate::expression::{elements, unquoted};
use crate::framework::Kind;
use crate::listing::Gaps;
use crate::site::Site;
use crate::source::Source;

/// Routers that mount each other many times over would otherwise multiply without end.
const MOST_PREFIXES: usize = 64;
pub const DEEPEST: usize = 60;

pub struct Routers<'a> {
    pub constants: &'a Constants,
    pub names: Names<'a>,
    pub sources: &'a [Source],
    /// Grouped by file.
    pub sites: &'a [Site<'a>],
    pub mounts: Mounts<'a>,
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
        let written = site.select(&site.rule.path).into_iter().flat_map(|it| {
            if site.source.range_of(it).is_some() { elements(it) } else { vec![it] }
        });
        let mut paths: Vec<_> = written
            .flat_map(|it| {
                let is_own_name =
                    site.subject().is_some_and(|at| std::ptr::eq(it, site.source.name(at)));
                if is_own_name {
                    vec![Text::known(it)]
                } else {
                    self.constants.values(site.source, it)
                }
            })
            .collect();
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

    pub fn guarded<T: Default>(&self, key: (usize, usize), follow: impl FnOnce() -> T) -> T {
        if self.trail.borrow().contains(&key) || self.trail.borrow().len() > DEEPEST {
            return T::default();
        }
        self.trail.borrow_mut().push(key);
        let found = follow();
        self.trail.borrow_mut().pop();
        found
    }

    /// The prefixes within a router or a mount: its own, after those before it.
    pub fn through(&self, site: &Site<'a>) -> Vec<Prefix> {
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
    pub fn around(&self, file: usize, offset: usize, within: Option<usize>) -> Vec<Prefix> {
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

    pub fn of_node(&self, node: Node) -> Vec<Prefix> {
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

pub fn distinct(prefixes: Vec<Prefix>) -> Vec<Prefix> {
    let mut kept = Vec::new();
    for prefix in prefixes {
        if !kept.contains(&prefix) && kept.len() < MOST_PREFIXES {
            kept.push(prefix);
        }
    }
    kept
}
