//! Where the walk starts: the code on disk that a change touches.

use sleuth_code_graph::Graph;
use sleuth_paths::{self as paths, Role};

use super::node::Node;
use crate::edits::Kind;
use crate::on_disk::on_disk;
use crate::source::Source;
use crate::{Change, ChangedFile};

/// Each with its edit, and how much it counts.
pub fn of(graph: &Graph, change: &Change) -> Vec<(Node, Option<usize>, f32)> {
    let parsed =
        change.files.iter().filter(|file| file.new.language.is_some() && !file.is_deleted());
    graph.load(parsed.map(|file| file.path.as_str()));
    let mut seeds = Vec::new();
    for (at, edit) in change.edits.iter().enumerate().filter(|(_, it)| it.kind != Kind::Cosmetic) {
        let sides = [edit.after(&change.files), edit.before(&change.files)].into_iter().flatten();
        let symbol = sides.into_iter().find_map(|it| on_disk(graph, it.path, it.definition()));
        let side = edit.latest(&change.files);
        let owner = || {
            let owner = &side.source.units[side.unit.parent?].definition;
            on_disk(graph, &side.file.path, owner).filter(|it| it.is_type())
        };
        // What used a deleted member, or will use a new one, now goes through its type.
        let (symbol, weight) = match symbol {
            Some(symbol) if symbol.is_function() => (Some(symbol), 1.0),
            Some(symbol) => (Some(symbol), 0.6),
            None => (owner(), 0.3),
        };
        let node = symbol.filter(|it| it.kind != "module").map(Node::Definition);
        seeds.extend(node.map(|node| (node, Some(at), weight)));
    }
    for file in change.files.iter().filter(|file| paths::role(&file.path) != Role::Derived) {
        if file.new.language.is_none() {
            if is_read_by_code(&file.path) {
                seeds.push((Node::Data(file.path.clone()), None, 0.6));
            }
        } else if has_other_changes(file, change) {
            seeds.extend(graph.file(&file.path).map(|it| (Node::Module(it), None, 0.6)));
        }
    }
    seeds
}

fn is_read_by_code(path: &str) -> bool {
    !paths::is_manifest(path) && !path.starts_with('.') && paths::role(path) != Role::Documentation
}

/// Whether code outside the definitions changed. New imports only serve the definitions that did.
fn has_other_changes(file: &ChangedFile, change: &Change) -> bool {
    let has_edits = change.edits.iter().any(|edit| {
        edit.kind != Kind::Cosmetic && edit.latest(&change.files).file.path == file.path
    });
    let code = |source: &Source| {
        source.code(&if has_edits { source.statements() } else { source.top_level.clone() })
    };
    !file.is_deleted() && code(&file.old) != code(&file.new)
}
