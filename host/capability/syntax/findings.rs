//! The lists that a walk fills, and the scopes that give each entry its context.

use std::collections::HashSet;

use super::item::{Item, Visibility, dotted};
use super::node::Node;
use crate::wit::syntax::{Definition, Imported, Outline, Reference, Request};

/// Every member copies its container, so absurd nesting would otherwise cost quadratic memory.
const LONGEST_CONTAINER: usize = 512;

/// What holds for everything up to some byte.
#[derive(Clone)]
pub(super) struct Scope {
    end: usize,
    /// The kind of definition that opened it, `module` for the file.
    pub(super) kind: &'static str,
    container: Option<String>,
    definition: Option<u32>,
    /// Whether this is a function or lies in one.
    is_local: bool,
    pub(super) is_test: bool,
    /// The visibility of members that state none.
    pub(super) members: Visibility,
    /// The trait that the members implement.
    pub(super) implements: Option<String>,
}

impl Scope {
    /// Whether a function here is a method.
    pub(super) fn is_type(&self) -> bool {
        matches!(self.kind, "class" | "struct" | "interface" | "trait" | "enum" | "type")
    }

    /// Whether a variable here is a local one, which outlines leave out.
    pub(super) fn is_function(&self) -> bool {
        matches!(self.kind, "function" | "method")
    }
}

/// An outline in the making.
pub(super) struct Findings<'a> {
    pub(super) path: &'a str,
    limit: usize,
    wants_references: bool,
    wants_imports: bool,
    wanted_names: HashSet<&'a str>,
    definitions: Vec<Definition>,
    references: Vec<Reference>,
    imports: Vec<Imported>,
    truncated: bool,
    scope: Scope,
    outer_scopes: Vec<Scope>,
    /// Where the names of definitions start: those are no references.
    defining_names: HashSet<usize>,
    /// Names that a statement exports, apart from their definitions.
    published: HashSet<String>,
    /// Names given a value, with the definition in which that happened.
    bound: HashSet<(Option<u32>, String)>,
}

impl<'a> Findings<'a> {
    /// Whether a word of the file's path is `test` or `tests`, which `latest` is not.
    pub(super) fn is_file_of_tests(&self) -> bool {
        self.path
            .split(['/', '_', '-', '.'])
            .any(|word| matches!(word, "test" | "tests" | "testing"))
    }

    pub(super) fn new(path: &'a str, request: &'a Request, limit: usize) -> Self {
        let wants = |part: &str| request.parts.iter().any(|wanted| wanted == part);
        Self {
            path,
            limit,
            wants_references: wants("references"),
            wants_imports: wants("imports"),
            wanted_names: request.names.iter().map(String::as_str).collect(),
            definitions: Vec::new(),
            references: Vec::new(),
            imports: Vec::new(),
            truncated: false,
            scope: Scope {
                end: usize::MAX,
                kind: "module",
                container: None,
                definition: None,
                is_local: false,
                is_test: false,
                members: Visibility::Unmarked,
                implements: None,
            },
            outer_scopes: Vec::new(),
            defining_names: HashSet::new(),
            published: HashSet::new(),
            bound: HashSet::new(),
        }
    }

    /// Closes the scopes that end before `offset`.
    pub(super) fn advance_to(&mut self, offset: usize) {
        while self.scope.end <= offset
            && let Some(outer) = self.outer_scopes.pop()
        {
            self.scope = outer;
        }
    }

    pub(super) fn scope(&mut self) -> &mut Scope {
        &mut self.scope
    }

    /// Opens a scope that no definition stands for, such as a closure or a Rust `impl`.
    pub(super) fn enter(
        &mut self,
        kind: &'static str,
        name: Option<&str>,
        node: Node<'_>,
    ) -> &mut Scope {
        let container = joined(self.scope.container.clone(), name.map(dotted).as_deref());
        self.open(kind, container, node.bytes().end)
    }

    fn open(&mut self, kind: &'static str, container: Option<String>, end: usize) -> &mut Scope {
        let inner = Scope {
            end,
            kind,
            container,
            members: Visibility::Unmarked,
            implements: None,
            ..self.scope
        };
        self.outer_scopes.push(std::mem::replace(&mut self.scope, inner));
        self.scope.is_local |= self.scope.is_function();
        &mut self.scope
    }

    /// Records a definition, which is the scope from here to its end.
    pub(super) fn define(&mut self, item: Item<'_>) -> Option<()> {
        if item.name.is_empty() || item.name == "_" {
            return None;
        }
        let is_member_set_in_a_method = item.kind == "field" && self.scope.is_function();
        let is_local = self.scope.is_local && !is_member_set_in_a_method;
        let visibility = if is_local {
            Visibility::Unmarked
        } else {
            item.visibility.unwrap_or(self.scope.members)
        };
        let mut item = item
            .marked("override", self.scope.implements.is_some())
            .marked("exported", visibility == Visibility::Exported)
            .marked("private", visibility == Visibility::Private)
            .marked("test", self.scope.is_test)
            .marked("local", is_local);
        item.bases.extend(self.scope.implements.clone());
        item.traits.sort_unstable();
        self.defining_names.insert(item.name_node.bytes().start);

        let container = joined(self.scope.container.clone(), item.qualifier.as_deref());
        let definition = Definition {
            name: item.name.to_owned(),
            kind: item.kind.to_owned(),
            container: container.clone(),
            span: item.span,
            line: item.name_node.line(),
            bases: item.bases,
            traits: item.traits.iter().map(|&name| name.to_owned()).collect(),
        };
        let position = self.definitions.len();
        self.truncated |= !push_within(self.limit, &mut self.definitions, definition);

        let is_container = !matches!(item.kind, "function" | "method" | "macro");
        let container = joined(container, is_container.then(|| dotted(item.name)).as_deref());
        let definition = (position < self.limit).then_some(position as u32);
        let scope = self.open(item.kind, container, item.extent.end);
        scope.definition = definition;
        scope.members = item.members;
        scope.is_test = item.traits.contains(&"test");
        Some(())
    }

    pub(super) fn import(&mut self, import: Imported) -> Option<()> {
        if self.wants_imports && !import.module.is_empty() {
            let import = import.marked("local", self.scope.is_local);
            self.truncated |= !push_within(self.limit, &mut self.imports, import);
        }
        Some(())
    }

    /// Exports the top-level definition or the import of this name, wherever in the file it is.
    pub(super) fn publish(&mut self, name: &str) {
        self.published.insert(name.to_owned());
    }

    /// Notes that the current definition gives `name` a value, and says whether that is new.
    pub(super) fn bind(&mut self, name: &str) -> bool {
        self.bound.insert((self.scope.definition, name.to_owned()))
    }

    pub(super) fn is_bound(&self, name: &str) -> bool {
        self.bound.contains(&(self.scope.definition, name.to_owned()))
    }

    pub(super) fn wants_references(&self) -> bool {
        self.wants_references
    }

    /// Whether `name`, standing at `offset`, would be kept as a reference.
    pub(super) fn wants_reference(&self, name: &str, offset: usize) -> bool {
        self.wants_references
            && !matches!(name, "" | "_")
            && (self.wanted_names.is_empty() || self.wanted_names.contains(name))
            && !self.defining_names.contains(&offset)
    }

    pub(super) fn refer(&mut self, name: &str, kind: &str, line: u32, receiver: Option<String>) {
        let enclosing = self.scope.definition;
        let reference =
            Reference { name: name.to_owned(), kind: kind.to_owned(), line, receiver, enclosing };
        self.truncated |= !push_within(self.limit, &mut self.references, reference);
    }

    /// Moves the lists into `outline`.
    pub(super) fn fill(mut self, outline: Outline) -> Outline {
        for Definition { name, container, traits, .. } in &mut self.definitions {
            if container.is_none()
                && self.published.contains(name)
                && !traits.iter().any(|name| name == "local")
            {
                traits.retain(|name| name != "private" && name != "exported");
                traits.push("exported".to_owned());
                traits.sort_unstable();
            }
        }
        for Imported { name, alias, traits, .. } in &mut self.imports {
            let is_published =
                alias.as_ref().or(name.as_ref()).is_some_and(|name| self.published.contains(name));
            if is_published && !traits.iter().any(|name| name == "re-export") {
                traits.push("re-export".to_owned());
            }
        }
        let Self { definitions, references, imports, truncated, .. } = self;
        Outline { definitions, references, imports, truncated, ..outline }
    }
}

/// Adds `entry` if there is room, and says whether there was.
fn push_within<T>(limit: usize, list: &mut Vec<T>, entry: T) -> bool {
    let has_room = list.len() < limit;
    if has_room {
        list.push(entry);
    }
    has_room
}

fn joined(outer: Option<String>, inner: Option<&str>) -> Option<String> {
    match (outer, inner.filter(|inner| inner.len() < LONGEST_CONTAINER)) {
        (Some(outer), Some(inner)) if outer.len() < LONGEST_CONTAINER => {
            Some(format!("{outer}.{inner}"))
        }
        (None, inner) => inner.map(str::to_owned),
        (outer, _) => outer,
    }
}
