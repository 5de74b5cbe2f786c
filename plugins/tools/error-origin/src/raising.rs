//! Where a message is raised, when its string is kept in a variable, a table or an attribute.

use std::rc::Rc;

use sleuth_code_graph::{File, Graph, Symbol};
use sleuth_sdk::{Citation, Result};
use sleuth_text::scan::{first_word, has_word, is_among, last_word};
use sleuth_text::words;

const SHOWN: usize = 3;

pub struct Raise {
    pub citation: Citation,
    pub code: String,
}

/// The line that opens the call or assignment whose string starts on `line`.
pub fn statement_start(file: &File, line: u32) -> u32 {
    let mut start = line;
    while line - start < 3 && file.line(start - 1).trim_end().ends_with(['(', '=']) {
        start -= 1;
    }
    start
}

/// Empty if the statement raises or prints the string itself.
pub fn places(graph: &Graph, file: &Rc<File>, start: u32, end: u32) -> Result<Vec<Raise>> {
    let statement = file.line(start).trim_start();
    if words::identifiers(statement).take(2).any(|word| is_among(word, "raise throw panic")) {
        return Ok(Vec::new());
    }
    let function = file.around(start).find(Symbol::is_function);
    let raise_at = |line: u32| {
        let mut citation = Citation::line(&file.path, line).note("uses the string");
        citation.symbol = file.around(line).next().map(|symbol| symbol.label());
        Raise { citation, code: file.line(line).to_owned() }
    };
    if let Some(key) = table_key(statement) {
        let last = file
            .around(start)
            .find(Symbol::is_type)
            .map_or(file.total_lines, |owner| owner.span.end_line);
        let lookups = [format!("[\"{key}\"]"), format!("['{key}']"), format!(".{key}")];
        let lines = (end + 1..=last)
            .filter(|&line| lookups.iter().any(|lookup| file.line(line).contains(lookup)));
        return Ok(lines.take(SHOWN).map(raise_at).collect());
    }
    let holder = match &function {
        Some(function) => {
            let code = statement.split(['"', '\'', '`']).next().unwrap_or_default();
            let variable = code
                .split_once('=')
                .map(|(left, _)| last_word(left.trim_end_matches([' ', ':', '+'])));
            if let Some(variable) = variable.filter(|variable| !variable.is_empty()) {
                let mut later = end + 1..=function.span.end_line;
                return Ok(later
                    .find(|&line| has_word(file.line(line), variable))
                    .map(raise_at)
                    .into_iter()
                    .collect());
            }
            // An exception's own constructor holds its text, and is run where the class is raised.
            if function.is_constructor() { graph.owner(function) } else { None }
        }
        None if statement.starts_with("#[") => file.symbols().find(|symbol| symbol.line > end),
        None => file.around(start).next().filter(|symbol| !symbol.is_type()),
    };
    let Some(holder) = holder else { return Ok(Vec::new()) };
    let mut uses = graph.uses_outside_tests(&[holder])?.found;
    uses.retain(|found| {
        found.basis.is_resolved() && found.reference.kind != "type" && !found.is_in_tests()
    });
    let raise = |found: &sleuth_code_graph::Use| Raise {
        citation: found.citation(),
        code: found.file.line(found.reference.line).to_owned(),
    };
    Ok(uses.iter().take(SHOWN).map(raise).collect())
}

/// `invalid` in `"invalid": "Enter a number."`.
fn table_key(statement: &str) -> Option<&str> {
    let inner = statement.strip_prefix(['"', '\''])?;
    let key = first_word(inner);
    let after = inner[key.len()..].strip_prefix(['"', '\''])?.trim_start();
    (after.starts_with(':') || after.starts_with("=>")).then_some(key)
}
