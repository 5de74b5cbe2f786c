//! The definitions, references and imports of one source file, from its tree-sitter parse.
//!
//! Compiling a tags query takes as long as a whole question may, so there are no queries. One
//! [`walk`] visits the tree and asks the file's [`rules::Rules`] about each node.

mod findings;
mod item;
mod languages;
mod node;
mod reference;
mod rules;
#[cfg(test)]
mod tests;
mod walk;

use std::time::Duration;

use self::findings::Findings;
use self::walk::Walk;
use super::Deadline;
use super::text::count_lines;
use crate::wit::syntax::{Outline, Request};

/// Anything larger is generated, and its tree would take hundreds of megabytes.
const LARGEST_FILE: usize = 2 * 1024 * 1024;
/// Error recovery can crawl, and one file must not spend the time of all the others.
const LONGEST_TIME_A_FILE: Duration = Duration::from_secs(5);

/// Outlines `text`, with at most `limit` entries a list.
///
/// A file that is unsupported, too large or not finished in time has no language and no entries.
pub(crate) fn outline(
    path: &str,
    text: &str,
    request: &Request,
    limit: usize,
    deadline: &Deadline,
) -> Outline {
    let unparsed = Outline {
        path: path.to_owned(),
        language: None,
        total_lines: count_lines(text),
        definitions: Vec::new(),
        references: Vec::new(),
        imports: Vec::new(),
        truncated: false,
    };
    if text.len() > LARGEST_FILE {
        return unparsed;
    }
    let Some(rules) = languages::rules_for(path, text) else { return unparsed };
    let mut found = Findings::new(path, request, limit);
    match Walk::new(rules, text, deadline, LONGEST_TIME_A_FILE).run(&mut found) {
        Some(()) => found.fill(Outline { language: Some(rules.name.to_owned()), ..unparsed }),
        None => unparsed,
    }
}
