//! Long files and functions. Size alone is seldom a reason to act, so a review only counts them,
//! unless they are what was asked for.

use std::cmp::Reverse;

use sleuth_code_graph::{File, Language};
use sleuth_sdk::{Citation, Result};
use sleuth_text::prose::{self, count};

use crate::Review;
use crate::baseline::Baseline;
use crate::finding::{Finding, Risk};
use crate::source::{Function, read};

/// The lengths from which the risk is low, medium and high.
const FILE_LINES: [usize; 3] = [1000, 2000, 5000];
const FUNCTION_LINES: [usize; 3] = [100, 200, 500];

pub struct Oversized {
    path: String,
    lines: usize,
    what: What,
}

enum What {
    /// `is_cut` if only its start was read, so that it may have more functions.
    File {
        functions: usize,
        is_cut: bool,
    },
    Function(Function),
}

pub fn in_file(file: &File) -> Vec<Oversized> {
    let tests = file
        .definitions
        .iter()
        .filter(|it| it.kind == "module" && it.is("test") && it.container.is_none());
    let lines = file.total_lines.saturating_sub(tests.map(|module| module.span.lines()).sum());
    let functions = Function::among(&file.definitions);
    let text = if functions.iter().any(may_be_long) { read(&file.path) } else { String::new() };
    let mut found = in_text(&file.path, &text, lines, &functions, false);
    // In C, a table with an attribute after its name can parse as a function.
    found.retain(|it| match &it.what {
        What::Function(function) if file.language == Language::C => {
            function.code(&text).next().is_none_or(|(_, line)| !line.contains(") = "))
        }
        _ => true,
    });
    found
}

pub fn in_text(
    path: &str,
    text: &str,
    lines: u32,
    functions: &[Function],
    is_cut: bool,
) -> Vec<Oversized> {
    let oversized = |lines, what| Oversized { path: path.to_owned(), lines, what };
    let outer = functions.iter().filter(|function| !function.is_local);
    let long = outer.clone().filter(|it| may_be_long(it));
    let long = long.map(|it| oversized(it.code(text).count(), What::Function(it.clone())));
    let mut found: Vec<_> = long.filter(|it| it.lines >= FUNCTION_LINES[0]).collect();
    // A long table of data is not hard to follow, so the file must have several functions.
    let functions = outer.count();
    if lines as usize >= FILE_LINES[0] && functions > 1 {
        found.push(oversized(lines as usize, What::File { functions, is_cut }));
    }
    found
}

fn may_be_long(function: &Function) -> bool {
    function.span.lines() as usize >= FUNCTION_LINES[0]
}

impl Oversized {
    /// Whether the change made it so.
    fn is_new(&self, baseline: &Baseline) -> Result<bool> {
        if !baseline.has_changed(&self.path) {
            return Ok(false);
        }
        Ok(match &self.what {
            What::File { .. } => baseline.earlier_lines(&self.path) < FILE_LINES[0],
            What::Function(function) => {
                baseline.earlier_function(&self.path, function)?.is_none_or(|earlier| {
                    earlier.function.code(&earlier.text).count() < FUNCTION_LINES[0]
                })
            }
        })
    }

    pub fn finding(&self) -> Finding {
        let Self { path, lines, what } = self;
        match what {
            What::File { functions, is_cut } => {
                let at_least = if *is_cut { "at least " } else { "" };
                Finding {
                    rule: "oversized-file",
                    title: format!("Oversized file {path}"),
                    risk: Risk::graded(*lines, FILE_LINES[1], FILE_LINES[2]),
                    place: Citation::file(path).data("lines", *lines),
                    evidence: vec![format!(
                        "{path}  {lines} lines and {at_least}{functions} functions"
                    )],
                    next_step: "split it by the jobs that it does".to_owned(),
                }
            }
            What::Function(function) => {
                let place = function.citation(path);
                Finding {
                    rule: "oversized-function",
                    title: format!("Oversized function `{}`", function.label()),
                    risk: Risk::graded(*lines, FUNCTION_LINES[1], FUNCTION_LINES[2]),
                    evidence: vec![format!(
                        "{}  {lines} lines, not counting comments and blank ones",
                        place.place()
                    )],
                    place: place.data("lines", *lines),
                    next_step: "give its steps functions of their own".to_owned(),
                }
            }
        }
    }
}

/// Those that are not silenced and, with a baseline, are new. The longest come first.
pub fn reported(review: &Review) -> Result<Vec<&Oversized>> {
    let mut found = Vec::new();
    for it in &review.survey.oversized {
        let is_silenced = match &it.what {
            What::File { .. } => review.silences.cover("oversized-file", &it.path, None),
            What::Function(function) => review.is_silenced(
                "oversized-function",
                &it.path,
                function.span.start_line,
                function.line,
            ),
        };
        if !is_silenced
            && review.baseline.as_ref().map_or(Ok(true), |baseline| it.is_new(baseline))?
        {
            found.push(it);
        }
    }
    found.sort_by_key(|it| Reverse(it.lines));
    Ok(found)
}

/// One line about them all, if there are any. They come longest first, and `support` gets the places
/// that the line names.
pub fn summary(found: &[&Oversized], support: &mut Vec<Citation>) -> Option<String> {
    let (files, functions): (Vec<&Oversized>, Vec<&Oversized>) =
        found.iter().partition(|it| matches!(it.what, What::File { .. }));
    support.extend(
        [files.first(), functions.first()]
            .into_iter()
            .flatten()
            .map(|it| it.finding().place.quote(1)),
    );
    let part = |all: &[&Oversized], noun: &str, least: usize| {
        let longest = all.first()?;
        let name = match &longest.what {
            What::File { .. } => longest.path.clone(),
            What::Function(function) => format!("`{}`", function.label()),
        };
        Some(format!(
            "{} of {least} lines or more ({name} has {})",
            count(all.len(), noun),
            longest.lines
        ))
    };
    let parts =
        [part(&files, "file", FILE_LINES[0]), part(&functions, "function", FUNCTION_LINES[0])];
    let parts = prose::list(parts.into_iter().flatten(), "and");
    (!found.is_empty())
        .then(|| format!("Size: {parts}. For the list, ask \"find oversized code\"."))
}
