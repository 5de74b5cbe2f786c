//! Flattens Rust's `use` trees into one import a name.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::node::{Node, Place};
use crate::wit::syntax::Imported;

/// Every branch copies its prefix, so absurd nesting would otherwise cost quadratic time.
const LONGEST_PREFIX: usize = 512;

pub(super) fn record(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let is_public = at.child("visibility_modifier").is_some();
    if let Some(name) = at.field("name") {
        let import = Imported::of_module(name.text(), name).known_as(at.field("alias"));
        return found.import(import.marked("re-export", is_public));
    }
    let mut pending = vec![(String::new(), at.field("argument")?)];
    while let Some((prefix, tree)) = pending.pop() {
        match tree.kind() {
            _ if prefix.len() > LONGEST_PREFIX => {}
            "scoped_use_list" => {
                pending.push((extended(&prefix, tree.field("path")), tree.field("list")?))
            }
            "use_list" => {
                let branches: Vec<_> = tree.children().collect();
                pending.extend(branches.into_iter().rev().map(|branch| (prefix.clone(), branch)));
            }
            kind => {
                let path = extended(
                    &prefix,
                    if kind == "use_as_clause" { tree.field("path") } else { Some(tree) },
                );
                let import =
                    Imported::of_path(path.strip_suffix("::self").unwrap_or(&path), "::", tree);
                found.import(import.known_as(tree.field("alias")).marked("re-export", is_public));
            }
        }
    }
    Some(())
}

fn extended(prefix: &str, path: Option<Node<'_>>) -> String {
    match path.map(Node::text) {
        Some(path) if prefix.is_empty() => path.to_owned(),
        Some(path) => format!("{prefix}::{path}"),
        None => prefix.to_owned(),
    }
}
