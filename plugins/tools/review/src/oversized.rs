//! Files and functions too long to hold in one's head.

use sleuth_code_graph::{Language, Symbol};
use sleuth_sdk::Citation;

use crate::finding::{Finding, Risk};
use crate::survey::Survey;

/// The lengths from which the risk is low, medium and high.
const FILE_LINES: [usize; 3] = [1000, 2000, 5000];
const FUNCTION_LINES: [usize; 3] = [100, 200, 500];

pub fn findings(survey: &Survey) -> Vec<Finding> {
    let mut found = Vec::new();
    for (_, file) in survey.subjects() {
        let tests = file.symbols().filter(|symbol| {
            symbol.kind == "module" && symbol.is("test") && symbol.container.is_none()
        });
        let lines = file.total_lines.saturating_sub(tests.map(|module| module.span.lines()).sum());
        let functions: Vec<_> = file
            .symbols()
            .filter(|symbol| symbol.is_function() && !symbol.is("test") && !symbol.is("local"))
            .collect();
        found.extend(long_file(&file.path, lines as usize, functions.len(), false));
        for function in functions.iter().filter(|it| it.span.lines() as usize >= FUNCTION_LINES[0])
        {
            // In C, a table with an attribute after its name can parse as a function.
            if file.language != Language::C || !file.line(function.line).contains(") = ") {
                let lines = lines_of_code(function);
                found.extend(long_function(&function.label(), function.citation(), lines));
            }
        }
    }
    for file in &survey.sketched {
        found.extend(long_file(
            &file.path,
            file.total_lines as usize,
            file.functions.len(),
            file.is_cut,
        ));
        for function in &file.functions {
            let place =
                Citation::lines(&file.path, function.span.start_line, function.span.end_line);
            let place = place.symbol(&function.name);
            found.extend(long_function(&function.name, place, function.lines_of_code));
        }
    }
    found.sort_by_key(|&(lines, _)| std::cmp::Reverse(lines));
    found.into_iter().map(|(_, finding)| finding).collect()
}

/// A long table of data is not hard to follow, so the file must have several functions.
fn long_file(path: &str, lines: usize, functions: usize, is_cut: bool) -> Option<(usize, Finding)> {
    let at_least = if is_cut { "at least " } else { "" };
    let finding = || Finding {
        rule: "oversized-file",
        title: format!("Oversized file {path}"),
        risk: Risk::graded(lines, FILE_LINES[1], FILE_LINES[2]),
        place: Citation::file(path).data("lines", lines),
        evidence: vec![format!("{path}  {lines} lines and {at_least}{functions} functions")],
        next_step: "split it by the jobs that it does".to_owned(),
    };
    (lines >= FILE_LINES[0] && functions > 1).then(|| (lines, finding()))
}

fn long_function(name: &str, place: Citation, lines: usize) -> Option<(usize, Finding)> {
    let finding = || Finding {
        rule: "oversized-function",
        title: format!("Oversized function `{name}`"),
        risk: Risk::graded(lines, FUNCTION_LINES[1], FUNCTION_LINES[2]),
        evidence: vec![format!(
            "{}  {lines} lines, not counting comments and blank ones",
            place.place()
        )],
        place: place.data("lines", lines),
        next_step: "give its steps functions of their own".to_owned(),
    };
    (lines >= FUNCTION_LINES[0]).then(|| (lines, finding()))
}

fn lines_of_code(function: &Symbol) -> usize {
    let (file, mut is_in_docstring) = (&function.file, false);
    let is_comment = |line: &str| file.language.looks_like_comment(line);
    let is_code = |line: &&str| {
        let was_in_docstring = is_in_docstring;
        is_in_docstring ^= line.matches("\"\"\"").count() % 2 == 1;
        !(is_comment(line) || was_in_docstring || is_in_docstring || line.trim().is_empty())
    };
    (function.line..=function.span.end_line).map(|line| file.line(line)).filter(is_code).count()
}
