//! Source files that the host does not parse, for their language or length. Text shows their size.

use std::collections::BTreeMap;

use sleuth_code_graph::Language;
use sleuth_heuristics::definitions::Kind;
use sleuth_heuristics::lines::{Part, Sketch};
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::prose::{self, count};
use sleuth_sdk::types::{Scope, Span};
use sleuth_sdk::{Result, files};

use crate::survey::is_generated;

const MOST_FILES: u32 = 10_000;
const LARGEST_FILE: u32 = 2 << 20;

pub struct Sketched {
    pub path: String,
    pub total_lines: u32,
    pub functions: Vec<Function>,
    /// Only its start was read, so it may have more functions.
    pub is_cut: bool,
}

pub struct Function {
    pub name: String,
    pub span: Span,
    pub lines_of_code: usize,
}

/// `refused` are those in a known language that the parser would not take.
pub fn within(folder: &str, refused: Vec<String>) -> Result<Vec<Sketched>> {
    let globs = Language::unparsed_extensions().map(|extension| format!("*.{extension}"));
    let mut listed = files::paths(&Scope::globs(globs), &[], MOST_FILES)?.paths;
    listed.extend(refused);
    listed.retain(|path| {
        paths::is_within(path, folder) && paths::role(path) == Role::Source && !is_generated(path)
    });
    Ok(listed.into_iter().filter_map(sketch).collect())
}

fn sketch(path: String) -> Option<Sketched> {
    let file = files::read(&path, None, LARGEST_FILE).ok()?;
    let sketch = Sketch::new(&path, &file.text);
    let units = sketch.units.iter().enumerate();
    let functions =
        units.filter(|(_, unit)| unit.defined.kind == Kind::Function).map(|(index, unit)| {
            let span = Span { start_line: unit.line, end_line: sketch.last_line(unit) };
            let lines = &sketch.lines[span.start_line as usize - 1..span.end_line as usize];
            let lines_of_code = lines.iter().filter(|line| line.part == Part::Code).count();
            Function { name: sketch.qualified_name(index), span, lines_of_code }
        });
    Some(Sketched {
        functions: functions.collect(),
        total_lines: file.total_lines,
        is_cut: file.truncated,
        path,
    })
}

/// "49 Swift files and 2 Shell files", if there are any.
pub fn tally(files: &[Sketched]) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for language in files.iter().filter_map(|file| paths::language(&file.path)) {
        *counts.entry(language).or_default() += 1;
    }
    let each = counts.iter().map(|(language, &files)| count(files, &format!("{language} file")));
    (!files.is_empty()).then(|| prose::list(each, "and"))
}
