//! Code that runs without being named: by a framework, by the language, or on import.

use std::rc::Rc;

use sleuth_code_graph::{File, Graph, Language, Symbol};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, syntax};
use sleuth_text::scan::{has_word, is_among};

use super::Reach;
use super::node::{Link, Node, holds_tests};

/// A file's name that stands in more files than this is an ordinary word.
const MOST_MENTIONING_FILES: u64 = 40;
/// These decorators leave a function to be called by its name.
const PLAIN_DECORATORS: &str = "staticmethod classmethod property cached_property overload \
    abstractmethod contextmanager wraps lru_cache cache setter deleter";

/// These base classes call no method of their subclasses.
const PLAIN_BASES: &str = "ABC Generic Protocol object Enum NamedTuple Exception Error";

type User = (Node, Link, u32);

/// Call it once the node's named uses are known.
pub fn users(graph: &Graph, reach: &Reach, at: usize) -> Result<Vec<User>> {
    let visit = &reach.nodes[at];
    match &visit.node {
        Node::Data(path) => mentioning(graph, path),
        Node::Module(file) => Ok(sharing_set_up(graph, file)),
        Node::Definition(symbol) if is_fixture(symbol) => fixture_users(graph, symbol),
        Node::Definition(symbol) => {
            let has_users = visit.users.iter().any(|edge| edge.link != Link::NameOnly);
            Ok(owner(graph, symbol, has_users)
                .map(|(it, link)| (it, link, symbol.line))
                .into_iter()
                .collect())
        }
    }
}

fn owner(graph: &Graph, symbol: &Symbol, has_users: bool) -> Option<(Node, Link)> {
    let module = || Node::Module(symbol.file.clone());
    let owner = graph.owner(symbol).filter(Symbol::is_type).map(Node::Definition);
    if symbol.file.role == Role::Test {
        // A class of tests, its fields and its set-up serve every test in the file.
        let has_tests = symbol.is_type()
            && symbol
                .file
                .symbols()
                .any(|it| it.is("test") && it.parent().as_ref() == Some(symbol));
        return match owner {
            _ if has_tests => Some((module(), Link::Part)),
            Some(owner) if symbol.is_constructor() || !has_users => Some((owner, Link::Part)),
            None if !has_users && symbol.is_function() && holds_tests(&symbol.file) => {
                Some((module(), Link::Owner))
            }
            _ => None,
        };
    }
    match owner {
        Some(owner) if symbol.is_constructor() => Some((owner, Link::Part)),
        Some(owner) => is_called_unnamed(graph, symbol, has_users).then_some((owner, Link::Owner)),
        None => {
            let is_unnamed =
                is_registered(symbol) || is_among(&symbol.name, "main init __getattr__");
            is_unnamed.then(|| (module(), Link::Owner))
        }
    }
}

/// Whether the language, a framework or a base class may call a member that no code here does.
fn is_called_unnamed(graph: &Graph, member: &Symbol, has_users: bool) -> bool {
    let bases = graph.owner(member).map(|owner| owner.bases.clone()).unwrap_or_default();
    let calls_hooks = |base: &String| !PLAIN_BASES.split_whitespace().any(|it| has_word(base, it));
    let may_be_hook = member.is_function()
        && !member.is("private")
        && bases.iter().any(calls_hooks)
        && graph.may_override(member);
    // Where a type need not declare its interfaces, any method may serve one.
    let may_serve_interface = !bases.is_empty()
        || member.file.language == Language::Go && member.is("exported")
        || member.file.rules.has("structural-types");
    member.name.ends_with("__")
        || member.is("override")
        || !member.bases.is_empty()
        || is_registered(member)
        || may_be_hook
        || !has_users && (may_serve_interface || !member.is_function())
}

/// Whether a decorator may hand it to a framework.
fn is_registered(symbol: &Symbol) -> bool {
    let is_plain = |line: &str| PLAIN_DECORATORS.split_whitespace().any(|it| has_word(line, it));
    symbol.is("decorated")
        && symbol.is_function()
        && !decorators(symbol).iter().all(|it| is_plain(it))
}

/// The lines above a definition, up to an empty one, that open a decorator.
fn decorators(symbol: &Symbol) -> Vec<&str> {
    let mut lines = preamble(symbol);
    lines.retain(|line| line.starts_with(['@', '[', '#']));
    lines
}

fn preamble(symbol: &Symbol) -> Vec<&str> {
    let above = (1..symbol.line).rev().map(|line| symbol.file.line(line).trim());
    above.take(12).take_while(|line| !line.is_empty()).collect()
}

fn is_fixture(symbol: &Symbol) -> bool {
    symbol.file.rules.has("parameters-from-fixtures")
        && symbol.is("decorated")
        && decorators(symbol).iter().any(|line| line.contains("fixture"))
}

/// pytest runs a fixture for each test or fixture that has its name as a parameter.
fn fixture_users(graph: &Graph, fixture: &Symbol) -> Result<Vec<User>> {
    let (file, preamble) = (&fixture.file, preamble(fixture).join(" "));
    if preamble.contains("autouse=True") {
        return Ok(vec![(Node::Module(file.clone()), Link::Part, fixture.line)]);
    }
    let given = preamble.split_once("name=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    let name = given.unwrap_or(&fixture.name);
    let scope = match paths::stem(&file.path) {
        "conftest" => Scope::paths(Some(paths::folder(&file.path)).filter(|it| !it.is_empty())),
        _ if holds_tests(file) => Scope::paths([&file.path]),
        _ => Scope::all(),
    };
    let mut users = Vec::new();
    for found in syntax::mentions(&[name.to_owned()], &scope, u32::MAX)? {
        let is_test =
            paths::role(&found.path) == Role::Test && paths::extension(&found.path) == "py";
        let Some(file) = is_test.then(|| graph.file(&found.path)).flatten() else { continue };
        for line in found.mentions.iter().map(|mention| mention.line) {
            let user = Node::around(&file, line);
            let asks_for_it = file.line(line).contains("fixture")
                || user.symbol().is_some_and(|it| is_in_parameters(it, line));
            if asks_for_it {
                users.push((user, Link::Use, line));
            }
        }
    }
    Ok(users)
}

fn is_in_parameters(function: &Symbol, line: u32) -> bool {
    let ends_list = |it: u32| function.file.line(it).trim_end().ends_with(':');
    line >= function.line && !(function.line..line).any(ends_list)
}

/// The tests that load a file without importing it: below a `conftest.py`, or in a Go package.
fn sharing_set_up(graph: &Graph, file: &Rc<File>) -> Vec<User> {
    let (paths, link): (Vec<_>, _) = match file.language {
        Language::Python if paths::stem(&file.path) == "conftest" => {
            (graph.modules.below(paths::folder(&file.path)).collect(), Link::Import)
        }
        Language::Go if file.role != Role::Test => {
            (graph.modules.siblings(&file.path).collect(), Link::Import)
        }
        _ => return Vec::new(),
    };
    let is_test =
        |path: &&str| paths::role(path) == Role::Test && Language::of(path) == Some(file.language);
    let paths: Vec<_> = paths.into_iter().filter(is_test).collect();
    graph.load(paths.iter().copied());
    let files = paths.into_iter().filter_map(|path| graph.file(path)).filter(holds_tests);
    files.map(|file| (Node::Module(file), link, 1)).collect()
}

/// The code that has a file's name in it.
fn mentioning(graph: &Graph, path: &str) -> Result<Vec<User>> {
    let found = search::grep(
        &Pattern::literal(paths::name(path)).option("whole-word"),
        &Language::scope(),
        5,
        200,
    )?;
    if found.total_files > MOST_MENTIONING_FILES {
        return Ok(Vec::new());
    }
    let user = |hit: &search::Hit| {
        let file = graph.file(&hit.path).filter(|it| !it.language.looks_like_comment(&hit.text))?;
        Some((Node::around(&file, hit.line), Link::NameOnly, hit.line))
    };
    Ok(found.hits.iter().filter_map(user).collect())
}

/// The files that import the modules among these nodes, each with the node's position and a line.
pub fn importers(graph: &Graph, nodes: &[(usize, Node)]) -> Result<Vec<(usize, Node, u32)>> {
    let module = |(at, node): &(usize, Node)| match node {
        Node::Module(file) if !node.is_test() => Some((*at, file.path.clone())),
        _ => None,
    };
    let modules: Vec<_> = nodes.iter().filter_map(module).collect();
    let mut names = Vec::new();
    for (_, path) in &modules {
        names.push(paths::module_name(path).to_owned());
        // A package's entry is imported by the package's name, or by a path of dots.
        let packages = graph.modules.packages().iter().filter(|it| it.roots.contains(path));
        names.extend(packages.map(|it| it.name.clone()));
    }
    names.retain(|name| !name.is_empty());
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let mut paths = syntax::importers_of(&names, &Scope::all(), 0)?.remaining;
    paths.retain(|path| paths::role(path) != Role::Derived);
    let mut found = Vec::new();
    for batch in paths.chunks(32).take_while(|_| !graph.is_spent()) {
        graph.load(batch.iter().map(String::as_str));
        for file in batch.iter().filter_map(|path| graph.file(path)) {
            for import in file.imports.iter().filter(|import| !import.is("type-only")) {
                let imported = graph.modules.imported(&file, import);
                let used = modules.iter().filter(|(_, path)| imported.contains(&path.as_str()));
                found.extend(used.map(|(at, _)| (*at, Node::Module(file.clone()), import.line)));
            }
        }
    }
    Ok(found)
}
