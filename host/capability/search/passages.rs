//! Where terms stand within the few files that are worth a closer look.

use crate::capability::files::Tree;
use crate::capability::terms::TermMatcher;
use crate::capability::{Deadline, Error, Result};
use crate::wit::search::{Occurrence, Passages, Term, Window};
use crate::wit::types::Span;

const MOST_PATHS: usize = 200;
const MOST_OCCURRENCES: u32 = 20_000;
const WINDOWS: usize = 3;

pub(crate) fn term_passages(
    tree: &Tree,
    terms: &[Term],
    paths: &[String],
    window_lines: u32,
    limit: u32,
    deadline: &Deadline,
) -> Result<Vec<Passages>> {
    if paths.len() > MOST_PATHS {
        return Err(Error::too_large(format!("one call takes at most {MOST_PATHS} paths")));
    }
    let matcher = TermMatcher::new(terms)?;
    let limit = limit.min(MOST_OCCURRENCES) as usize;
    let passages = tree.map_texts(paths, deadline, |path, text| {
        let (mut found, mut truncated) = (Vec::new(), false);
        matcher.find(text, |term, at| {
            if found.len() < limit { found.push((at, term)) } else { truncated = true }
        });
        found.sort();
        let occurrences = with_lines(text, &found);
        let windows = best_windows(&occurrences, terms, window_lines.max(1));
        Passages { path: path.to_string(), occurrences, windows, truncated }
    })?;
    Ok(passages.into_iter().flatten().collect())
}

/// Turns sorted pairs of an offset and a term into lines and columns.
fn with_lines(text: &str, found: &[(usize, u32)]) -> Vec<Occurrence> {
    let mut newlines = memchr::memchr_iter(b'\n', text.as_bytes()).peekable();
    let (mut line, mut line_start) = (1, 0);
    let place = |&(at, term): &(usize, u32)| {
        while let Some(newline) = newlines.next_if(|&newline| newline < at) {
            (line, line_start) = (line + 1, newline + 1);
        }
        Occurrence { term, line, column: (at - line_start) as u32 }
    };
    found.iter().map(place).collect()
}

fn best_windows(occurrences: &[Occurrence], terms: &[Term], window_lines: u32) -> Vec<Window> {
    // One window for each occurrence that ends one.
    let mut windows = Vec::with_capacity(occurrences.len());
    let mut counts = vec![0_u32; terms.len()];
    let (mut first, mut weight) = (0, 0.0_f64);
    for last in occurrences {
        counts[last.term as usize] += 1;
        if counts[last.term as usize] == 1 {
            weight += f64::from(terms[last.term as usize].weight);
        }
        // Drop what has fallen out of the window, and what is repeated further on in it.
        while let oldest = &occurrences[first]
            && (last.line - oldest.line >= window_lines || counts[oldest.term as usize] > 1)
        {
            counts[oldest.term as usize] -= 1;
            if counts[oldest.term as usize] == 0 {
                weight -= f64::from(terms[oldest.term as usize].weight);
            }
            first += 1;
        }
        let span = Span { start_line: occurrences[first].line, end_line: last.line };
        windows.push(Window { span, weight: weight as f32 });
    }
    let length = |window: &Window| window.span.end_line - window.span.start_line;
    let mut best = Vec::new();
    while best.len() < WINDOWS
        && let Some(&top) = windows
            .iter()
            .min_by(|a, b| b.weight.total_cmp(&a.weight).then(length(a).cmp(&length(b))))
    {
        windows.retain(|other| {
            other.span.end_line < top.span.start_line || other.span.start_line > top.span.end_line
        });
        best.push(top);
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capability::files::tree_of;

    #[test]
    fn the_best_window_is_the_tightest_with_the_most_terms() {
        let (_folder, tree) =
            tree_of(&[("a.txt", "retry\n\n\n\n\nretry\nretry\n  delay\n\n\n\n\ndelay\n")]);
        let terms = ["retry", "delay"].map(|form| Term { forms: vec![form.into()], weight: 1.0 });
        let found =
            term_passages(&tree, &terms, &["a.txt".into()], 3, 100, &Deadline::distant()).unwrap();
        assert_eq!(
            found[0].windows[0],
            Window { span: Span { start_line: 7, end_line: 8 }, weight: 2.0 }
        );
        assert_eq!(found[0].occurrences[3], Occurrence { term: 1, line: 8, column: 2 });
    }
}
