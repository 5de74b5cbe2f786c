//! Source files that the host does not parse, for their language or length. Text shows their size.

use std::collections::BTreeMap;

use sleuth_code_graph::Language;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files};
use sleuth_text::prose::{self, count};

use crate::oversized::{self, Oversized};
use crate::source::{Function, LARGEST_FILE};

const MOST_FILES: u32 = 200_000;

/// The source files under `folder` that are in a language with no parser.
pub fn list(folder: &str) -> Result<Vec<String>> {
    let globs = Language::unparsed_extensions().map(|extension| format!("*.{extension}"));
    let mut listed = files::paths(&Scope::globs(globs), &[], MOST_FILES)?.paths;
    listed.retain(|path| paths::is_within(path, folder) && paths::role(path) == Role::Source);
    Ok(listed)
}

pub fn oversized(path: &str) -> Vec<Oversized> {
    // A header that is too long to parse is a table of declarations.
    if paths::is_header(path) {
        return Vec::new();
    }
    let Ok(file) = files::read(path, None, LARGEST_FILE) else { return Vec::new() };
    let functions = Function::sketched(path, &file.text);
    oversized::in_text(path, &file.text, file.total_lines, &functions, file.truncated)
}

/// "49 Swift files and 2 Shell files", if there are any.
pub fn tally(files: &[String]) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for language in files.iter().filter_map(|path| paths::language(path)) {
        *counts.entry(language).or_default() += 1;
    }
    let each = counts.iter().map(|(language, &files)| count(files, &format!("{language} file")));
    (!files.is_empty()).then(|| prose::list(each, "and"))
}
