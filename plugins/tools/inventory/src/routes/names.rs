//! Which variable, function or file a name in a mount or a receiver stands for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use sleuth_code_graph::{Imports, Modules, Rules};
use sleuth_paths as paths;
use sleuth_sdk::Result;
use sleuth_sdk::syntax::{self, Imported};
use sleuth_sdk::types::Scope;
use sleuth_text::scan::{first_word, has_word, is_among};
use sleuth_text::words::identifiers;

use crate::expression::{bare, bracketed, leading_name, literal, name_parts, split, unquoted};
use crate::site::Site;
use crate::source::{Binding, Call, Shape, Source};

pub const DEEPEST: usize = 8;

/// A definition, or a whole file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub file: usize,
    pub definition: Option<usize>,
}

pub enum Meaning {
    Node(Node),
    Parameter { function: usize, position: usize },
}

pub struct Names<'a> {
    /// Sorted by path.
    pub sources: &'a [Source],
    sites: &'a [Site<'a>],
    pub modules: Modules,
    pub imports: RefCell<BTreeMap<String, Rc<Vec<Imported>>>>,
}

impl<'a> Names<'a> {
    pub fn new(sources: &'a [Source], sites: &'a [Site<'a>]) -> Result<Self> {
        Ok(Self { sources, sites, modules: Modules::list()?, imports: RefCell::default() })
    }

    pub fn sites_of(sites: &'a [Site<'a>], file: usize) -> &'a [Site<'a>] {
        &sites[sites.partition_point(|it| it.file < file)
            ..sites.partition_point(|it| it.file <= file)]
    }

    pub fn has_sites(&self, file: usize, range: &Range<usize>) -> bool {
        Self::sites_of(self.sites, file).iter().any(|site| range.contains(&site.offset()))
    }

    /// What a mount's target names. It may be wrapped, as in `include("shop.urls")`.
    pub fn targets(&self, file: usize, expression: &str, depth: usize) -> Vec<Node> {
        let (source, expression) = (&self.sources[file], bare(expression));
        let (Some(Range { start: offset, .. }), ..DEEPEST) = (source.range_of(expression), depth)
        else {
            return Vec::new();
        };
        if expression.starts_with(':') {
            let name = unquoted(expression);
            let named = self.sources.iter().position(|other| paths::stem(&other.path) == name);
            let local =
                source.defined(name, None).first().map(|&at| Node { file, definition: Some(at) });
            return Vec::from_iter(local.or(named.map(|file| Node { file, definition: None })));
        }
        if let Some(literal) =
            literal(expression.trim_start_matches("__DIR__").trim_start_matches([' ', '.']))
        {
            let found = self.modules.resolve(&source.path, literal.content).first().copied();
            let ending = literal.content.trim_start_matches(['.', '/']);
            let by_ending = || {
                self.sources
                    .iter()
                    .map(|it| &*it.path)
                    .find(|it| ending.contains('.') && it.ends_with(ending))
            };
            return Vec::from_iter(
                found.or_else(by_ending).and_then(|path| self.member(path, &[], 0)),
            );
        }
        let name = leading_name(expression);
        let rest = expression.get(name.len()..).unwrap_or_default();
        let inner = bracketed(rest).map(|(inner, _)| split(inner, ",")).unwrap_or_default();
        let mut nodes = Vec::new();
        if let Some(Meaning::Node(node)) = self.meaning(file, name, offset) {
            nodes.push(node);
            // A variable may only pass on what another holds.
            if let Some(definition) =
                node.definition.map(|at| &self.sources[node.file].definitions[at])
                && definition.shape == Shape::Variable
                && !self.has_sites(node.file, &definition.range)
            {
                nodes.extend(self.targets(
                    node.file,
                    self.sources[node.file].at(&definition.detail),
                    depth + 1,
                ));
            }
        }
        if nodes.is_empty() {
            let wrapped =
                if rest.starts_with('[') { &inner[..] } else { &inner[..inner.len().min(1)] };
            nodes.extend(wrapped.iter().flat_map(|it| self.targets(file, it, depth + 1)));
        }
        if nodes.is_empty() {
            nodes.extend(self.method(file, expression, offset));
        }
        nodes
    }

    pub fn meaning(&self, file: usize, name: &str, offset: usize) -> Option<Meaning> {
        let source = &self.sources[file];
        let parts = name_parts(name);
        let (&first, rest) = parts.split_first()?;
        let node = |at| Meaning::Node(Node { file, definition: Some(at) });
        let binding = source.binding(first, offset);
        let is_required =
            |at: usize| source.at(&source.definitions[at].detail).starts_with("require(");
        match (binding, rest) {
            (Some(Binding::Parameter { function, position }), []) => {
                return Some(Meaning::Parameter { function, position });
            }
            (Some(Binding::Definition(at)), []) if !is_required(at) => return Some(node(at)),
            // As in `router.urls`.
            (Some(Binding::Definition(at)), _)
                if (rest == ["urls"] || self.has_sites(file, &source.definitions[at].range))
                    && source.definitions[at].shape == Shape::Variable =>
            {
                return Some(node(at));
            }
            _ => {}
        }
        if let Some(found) = self.imported(&source.path, &parts, source.line(offset), 0) {
            return Some(Meaning::Node(found));
        }
        let last = *parts.last()?;
        if !rest.is_empty() {
            let is_own =
                binding.is_some() || is_among(first, "self this Self") || name.contains("::");
            let is_member = |at: &usize| {
                source.name(*at).contains('.')
                    || is_among(first, "self this Self")
                    || name.contains("::") && source.code.contains(&format!("mod {first} {{"))
            };
            return source
                .defined(last, None)
                .into_iter()
                .find(|at| is_own && is_member(at))
                .map(node);
        }
        // In Go, the files of a folder share their names.
        let shares_names = Rules::of(&source.path)?.imports() == Imports::Go;
        let siblings = self
            .sources
            .iter()
            .filter(|it| shares_names && paths::folder(&it.path) == paths::folder(&source.path));
        siblings.filter_map(|it| self.member(&it.path, &[last], DEEPEST)).next().map(Meaning::Node)
    }

    /// A method whose receiver's type is not known, if its name or the words around it single it out.
    fn method(&self, file: usize, expression: &str, offset: usize) -> Option<Node> {
        let source = &self.sources[file];
        if !expression.contains('.') {
            return None;
        }
        let called = *split(expression, ".").last()?;
        let mut candidates = Vec::new();
        for (file, other) in self.sources.iter().enumerate() {
            let functions = other.defined(first_word(called), None).into_iter();
            let functions = functions.filter(|&at| other.definitions[at].shape == Shape::Function);
            candidates.extend(functions.map(|at| Node { file, definition: Some(at) }));
        }
        let receiver = &expression[..expression.len() - called.len()];
        let mut hints: Vec<_> = identifiers(receiver).collect();
        match source.binding(first_word(receiver), offset) {
            Some(Binding::Definition(at)) => {
                hints.extend(identifiers(source.at(&source.definitions[at].detail)))
            }
            Some(Binding::Parameter { function, position }) => {
                hints.extend(identifiers(source.parameters(function)[position]))
            }
            None => {}
        }
        if let Some(around) = source
            .enclosing(offset, Shape::Function)
            .filter(|&at| has_word(header(source, at), first_word(receiver)))
        {
            hints.extend(identifiers(header(source, around)).skip(2));
        }
        let score = |node: &Node| {
            let other = &self.sources[node.file];
            let words = identifiers(header(other, node.definition.unwrap_or_default())).skip(2);
            let words: Vec<_> = words
                .chain([paths::name(paths::folder(&other.path))])
                .map(str::to_lowercase)
                .collect();
            let fits =
                |hint: &&&str| words.contains(&hint.trim_start_matches("New").to_lowercase());
            hints.iter().filter(fits).count()
        };
        let best = candidates.iter().map(score).max()?;
        candidates.retain(|node| score(node) == best);
        (candidates.len() == 1).then(|| candidates[0])
    }

    /// Each call of a function, with the position of its file.
    pub fn callers(&self, function: Node) -> Vec<(usize, &'a Call)> {
        let name = function.definition.map_or("", |at| self.sources[function.file].name(at));
        let mut callers = Vec::new();
        for (file, source) in self.sources.iter().enumerate() {
            for call in source.calls.iter().filter(|call| source.at(&call.name) == name) {
                let written = source.at(&(call.range.start..call.name.end));
                let meant = match self.meaning(file, written, call.range.start) {
                    Some(Meaning::Node(node)) => Some(node),
                    _ => self.method(file, written, call.range.start),
                };
                if meant == Some(function) {
                    callers.push((file, call));
                }
            }
        }
        callers
    }

    pub fn base_class(&self, node: Node) -> Option<Node> {
        let source = &self.sources[node.file];
        let class = &source.definitions[node.definition?];
        let after = source.at(&(class.name.end..class.range.end)).trim_start();
        let after = bracketed(after).map_or(after, |(_, rest)| rest.trim_start());
        let base = after.strip_prefix(':').or(after.strip_prefix("extends"));
        if class.shape != Shape::Class {
            return None;
        }
        let base = first_word(base?.trim_start());
        self.sources.iter().find_map(|other| self.member(&other.path, &[base], DEEPEST))
    }
}

/// What stands before a function's name, such as its receiver in Go.
fn header(source: &Source, definition: usize) -> &str {
    let definition = &source.definitions[definition];
    source.at(&(definition.range.start..definition.name.start))
}

/// The names of the methods of a class, wherever it is defined.
pub fn methods_of(class: &str) -> Vec<String> {
    let found = syntax::definitions_named(&[class.to_owned()], &Scope::all(), 4);
    let files = found.map(|page| page.files).unwrap_or_default();
    let definitions = files.into_iter().flat_map(|file| file.outline.definitions);
    definitions.filter(|it| it.container.as_deref() == Some(class)).map(|it| it.name).collect()
}
