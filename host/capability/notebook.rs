//! A Jupyter notebook as a script. Outputs and metadata are dropped, and each cell opens with a
//! comment that numbers it.
//!
//! Jupyter saves each line of source on a line of its own, and such a line keeps its number. Where
//! several share a line, they push the later ones down.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use crate::capability::text::{count_lines, count_newlines};
use crate::wit::types::Span;

const CELL_HEADING: &str = "# %% cell ";
/// A JSON parser does not say where a value stands, so the strings are found again in the text.
static STRING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*""#).expect("the pattern is valid"));

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Lines(Vec<String>),
    Whole(String),
}

/// The script, if this is a notebook's path and its JSON.
pub(crate) fn code_of_file(path: &str, text: &str) -> Option<String> {
    if path.ends_with(".ipynb") { code(text) } else { None }
}

/// `None` if the text is not a notebook's JSON.
pub(super) fn code(text: &str) -> Option<String> {
    let notebook: Notebook = serde_json::from_str(text).ok()?;
    let mut strings = STRING.find_iter(text).peekable();
    let (mut code, mut written, mut counted, mut line) = (String::new(), 0, 0, 0);
    let mut write_at = |offset: usize, content: &str| {
        line += count_newlines(&text.as_bytes()[counted..offset]);
        counted = offset;
        code.extend((written..line).map(|_| '\n'));
        code.push_str(content);
        code.push('\n');
        written = written.max(line) + 1;
    };
    for (number, cell) in (1..).zip(&notebook.cells) {
        let pieces = match &cell.source {
            Source::Lines(lines) => lines,
            Source::Whole(whole) => std::slice::from_ref(whole),
        };
        let Some(first) = pieces.first() else { continue };
        let key = loop {
            let (key, value) = (strings.next()?, strings.peek()?.as_str());
            if key.as_str() == r#""source""#
                && serde_json::from_str::<String>(value).ok()? == *first
            {
                break key;
            }
        };
        write_at(key.start(), &format!("{CELL_HEADING}{number}"));
        // IPython's commands are not Python: `%%` takes a cell, and `%` or `!` a line.
        let is_code =
            cell.cell_type == "code" && (!first.starts_with("%%") || first.starts_with("%%time"));
        for (piece, written) in pieces.iter().zip(&mut strings) {
            for content in piece.lines() {
                let mark = if is_code && !content.starts_with(['%', '!']) { "" } else { "# " };
                write_at(written.start(), &format!("{mark}{content}"));
            }
        }
    }
    Some(code)
}

/// The lines of each cell in what [`code`] returned. An empty cell has none.
pub(crate) fn cells(code: &str) -> Vec<Span> {
    let (mut cells, end_line): (Vec<Span>, _) = (Vec::new(), count_lines(code));
    for (start_line, line) in (1..).zip(code.lines()) {
        let number =
            line.strip_prefix(CELL_HEADING).and_then(|number| number.parse::<usize>().ok());
        if let Some(number) = number.filter(|&number| number > cells.len() && number < code.len()) {
            if let Some(last) = cells.last_mut() {
                last.end_line = start_line - 1;
            }
            cells.resize(number - 1, Span { start_line, end_line: start_line - 1 });
            cells.push(Span { start_line, end_line });
        }
    }
    cells
}
