//! The `syntax` capability's loop over files; `syntax` itself parses one.

use super::files::Tree;
use super::options::parse_options;
use super::{Deadline, Error, Result, syntax};
use crate::wit::syntax::{Outline, Request};

const MOST_PATHS: usize = 256;
/// The most entries that one list holds, over all the files of a call.
const MOST_ENTRIES: usize = 4_000_000;

pub(crate) fn outlines(
    tree: &Tree,
    paths: &[String],
    request: &Request,
    limit: u32,
    deadline: &Deadline,
) -> Result<Vec<Outline>> {
    if paths.len() > MOST_PATHS {
        return Err(Error::too_large(format!("one call outlines at most {MOST_PATHS} files")));
    }
    parse_options(&request.parts, ["references", "imports"])?;
    let limit = (limit as usize).min(MOST_ENTRIES / paths.len().max(1));
    let parsed = tree.map_texts(paths, deadline, |path, text| {
        syntax::outline(path, text, request, limit, deadline)
    })?;
    deadline.check()?;
    let unread = |path: &String| Outline {
        path: path.clone(),
        language: None,
        total_lines: 0,
        definitions: Vec::new(),
        references: Vec::new(),
        imports: Vec::new(),
        truncated: false,
    };
    Ok(parsed
        .into_iter()
        .zip(paths)
        .map(|(outline, path)| outline.unwrap_or_else(|| unread(path)))
        .collect())
}
