//! Turns what a language's queries captured into facts. Nothing here knows any one language.

mod definitions;
mod imports;
mod locals;
mod references;
mod scopes;
mod sources;
mod terms;
mod tokens;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use self::definitions::Defined;
use self::locals::Local;
use self::scopes::Scope;
use super::language::Manifest;
use super::names::dotted;
use super::query::{Label, Note, Notes};
use super::tree::{NodeId, SyntaxTree};
use crate::wit::syntax::{Extension, FileFacts, Request, TermId};

/// What a call asks for.
pub(crate) struct Wanted<'a> {
    pub(super) references: bool,
    pub(super) imports: bool,
    /// Whether to leave out the definitions that do not bear on the references.
    pub(super) is_nearby_only: bool,
    /// Whether to work out terms, which an outline has no place for.
    pub(super) terms: bool,
    pub(super) names: HashSet<&'a str>,
    pub(super) limit: usize,
}

impl<'a> Wanted<'a> {
    pub(crate) fn outline(request: &'a Request, limit: usize) -> Self {
        let has = |part: &str| request.parts.iter().any(|wanted| wanted == part);
        let names = request.names.iter().map(String::as_str).collect();
        Self {
            references: has("references"),
            imports: has("imports"),
            is_nearby_only: has("nearby"),
            terms: false,
            names,
            limit,
        }
    }

    pub(crate) fn facts(request: &'a Request, limit: usize) -> Self {
        Self { terms: true, ..Self::outline(request, limit) }
    }
}

struct Extractor<'a> {
    tree: &'a SyntaxTree<'a>,
    notes: &'a Notes<'a>,
    manifest: &'a Manifest,
    wanted: &'a Wanted<'a>,
    facts: &'a mut FileFacts,

    scope: Scope,
    outer_scopes: Vec<Scope>,
    /// For each node, the position of the innermost definition around it.
    enclosing: Vec<Option<u32>>,
    /// The nodes of each of the outline's definitions.
    defined: Vec<Defined>,
    /// The position of the definition that a node is.
    definition_at: HashMap<NodeId, u32>,
    /// Names that wait for the walk to reach them, each with its declaration.
    listed: HashMap<NodeId, (NodeId, NodeId)>,
    /// The members that an assignment has defined, by their container.
    assigned: HashSet<(Option<String>, &'a str)>,
    /// The names of definitions, imports and locals, which are no references.
    declared_names: HashSet<NodeId>,
    /// The module paths that an import has been made of.
    imported_modules: HashSet<NodeId>,
    /// Blocks that add to a type: the block, and the name of the type.
    extensions: Vec<(NodeId, NodeId)>,

    /// For each node, the innermost block around it.
    blocks: Vec<u32>,
    locals: HashMap<(NodeId, &'a str), Vec<Local>>,
    /// The link by which a node is part of a term.
    part_of: HashMap<NodeId, Note<'a>>,
    /// The link by which a node is bound to a value, or is that value.
    bound_by: HashMap<NodeId, Note<'a>>,
    /// The values that each function returns.
    returned: HashMap<NodeId, Vec<NodeId>>,
    terms: HashMap<NodeId, TermId>,
    depth: usize,
}

/// Fills the lists of `facts`.
pub(super) fn extract(
    tree: &SyntaxTree<'_>,
    notes: &Notes<'_>,
    manifest: &Manifest,
    wanted: &Wanted<'_>,
    facts: &mut FileFacts,
) {
    let mut extractor = Extractor {
        tree,
        notes,
        manifest,
        wanted,
        facts,
        scope: Scope::of_file(manifest.visibility),
        outer_scopes: Vec::new(),
        enclosing: Vec::with_capacity(tree.len()),
        defined: Vec::new(),
        definition_at: HashMap::new(),
        listed: HashMap::new(),
        assigned: HashSet::new(),
        declared_names: HashSet::new(),
        imported_modules: HashSet::new(),
        extensions: Vec::new(),
        blocks: Vec::new(),
        locals: HashMap::new(),
        part_of: HashMap::new(),
        bound_by: HashMap::new(),
        returned: HashMap::new(),
        terms: HashMap::new(),
        depth: 0,
    };
    extractor.walk();
    extractor.mark_exported();
    if wanted.references || wanted.terms {
        extractor.bind_locals();
    }
    if wanted.terms {
        extractor.add_details();
    }
    if wanted.references {
        extractor.add_references();
    }
}

impl Extractor<'_> {
    /// Records definitions and imports, in the order of the text.
    fn walk(&mut self) {
        for node in 0..self.tree.len() {
            self.close_scopes_before(node);
            if !self.notes.is_plain(node) {
                self.add_import(node);
                self.enter(node);
                if self.notes.has(node, Label::Package) {
                    let (outer, name) = (&self.facts.package_name, dotted(self.tree.text(node)));
                    self.facts.package_name = scopes::joined(outer.clone(), Some(&name));
                }
            }
            if !self.listed.is_empty()
                && let Some((whole, end)) = self.listed.remove(&node)
            {
                self.define(whole, node, end);
            }
            self.enclosing.push(self.scope.definition);
        }
    }

    fn add_details(&mut self) {
        self.add_term("unknown", "", 0, Vec::new());
        self.add_definition_details();
        for (block, name) in std::mem::take(&mut self.extensions) {
            let bases = self.terms_of(self.notes.links(block, Label::Scope, Label::Base));
            if !bases.is_empty() {
                let (owner, line) = (self.term(name), self.tree[block].line);
                self.facts.extensions.push(Extension { owner, bases, line });
            }
        }
        self.add_exports();
    }

    /// Whether a list of this length has room for another entry. If not, the outline is cut short.
    fn has_room(&mut self, length: usize) -> bool {
        self.facts.outline.truncated |= length >= self.wanted.limit;
        length < self.wanted.limit
    }
}
