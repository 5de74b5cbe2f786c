//! Finds a definition of one side of a change among the files as they are now.

use sleuth_code_graph::{Graph, Symbol};
use sleuth_sdk::syntax::Definition;

/// The same definition in the file on disk. Of overloads, the nearest.
pub fn on_disk(graph: &Graph, path: &str, definition: &Definition) -> Option<Symbol> {
    let is_it = |it: &Symbol| {
        it.name == definition.name
            && it.container == definition.container
            && it.is("local") == definition.is("local")
    };
    graph.file(path)?.symbols().filter(is_it).min_by_key(|it| it.line.abs_diff(definition.line))
}
