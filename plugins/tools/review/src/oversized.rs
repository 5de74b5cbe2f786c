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
        let in_tests: usize = tests.map(|module| length(&module)).sum();
        let lines = (file.total_lines as usize).saturating_sub(in_tests);
        let functions: Vec<_> = file
            .symbols()
            .filter(|symbol| symbol.is_function() && !symbol.is("test") && !symbol.is("local"))
            .collect();
        // A long table of data is not hard to follow.
        if lines >= FILE_LINES[0] && functions.len() > 1 {
            found.push((
                lines,
                Finding {
                    rule: "oversized-file",
                    title: format!("Oversized file {}", file.path),
                    risk: Risk::graded(lines, FILE_LINES[1], FILE_LINES[2]),
                    place: Citation::file(&file.path).data("lines", lines),
                    evidence: vec![format!(
                        "{}  {lines} lines and {} functions",
                        file.path,
                        functions.len()
                    )],
                    next_step: "split it by the jobs that it does".to_owned(),
                },
            ));
        }
        for function in functions.iter().filter(|function| length(function) >= FUNCTION_LINES[0]) {
            // In C, a table with an attribute after its name can parse as a function.
            if file.language == Language::C && file.line(function.line).contains(") = ") {
                continue;
            }
            let lines = lines_of_code(function);
            found.extend((lines >= FUNCTION_LINES[0]).then(|| {
                (
                    lines,
                    Finding {
                        rule: "oversized-function",
                        title: format!("Oversized function `{}`", function.label()),
                        risk: Risk::graded(lines, FUNCTION_LINES[1], FUNCTION_LINES[2]),
                        place: function.citation().data("lines", lines),
                        evidence: vec![format!(
                            "{}  {lines} lines, not counting comments and blank ones",
                            function.place()
                        )],
                        next_step: "give its steps functions of their own".to_owned(),
                    },
                )
            }));
        }
    }
    found.sort_by_key(|&(lines, _)| std::cmp::Reverse(lines));
    found.into_iter().map(|(_, finding)| finding).collect()
}

fn length(symbol: &Symbol) -> usize {
    (symbol.span.end_line - symbol.span.start_line + 1) as usize
}

fn lines_of_code(function: &Symbol) -> usize {
    let (file, mut is_in_docstring) = (&function.file, false);
    let is_code = |line: &&str| {
        let was_in_docstring = is_in_docstring;
        is_in_docstring ^= line.matches("\"\"\"").count() % 2 == 1;
        !(was_in_docstring
            || is_in_docstring
            || line.trim().is_empty()
            || file.language.is_comment(line))
    };
    (function.line..=function.span.end_line).map(|line| file.line(line)).filter(is_code).count()
}
