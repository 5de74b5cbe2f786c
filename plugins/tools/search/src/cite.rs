//! From a ranked place to a citation: its lines, and those among them that matter most.

use std::collections::BTreeSet;

use sleuth_sdk::Citation;
use sleuth_sdk::search::Occurrence;
use sleuth_sketch::lines::Part;

use crate::corpus::Corpus;
use crate::nearness::{best_window, within};
use crate::place::Place;

/// A longer definition is cited by the part of it that matches best.
const LONGEST_WHOLE: u32 = 90;
const PART_LINES: u32 = 36;
/// How many lines of that part are context for the matches.
const MARGIN: u32 = 8;
/// A first result up to this long is shown in full.
const LONGEST_SHOWN: u32 = 14;
const LINES_HIGHLIGHTED: usize = 3;
/// The lines shown before and after the best line of the first result.
const CONTEXT: (u32, u32) = (1, 3);
/// Below so many results, each file has just one, so that the list reaches more files.
const RESULTS_SHARING_FILES: usize = 6;

pub fn cite(corpus: &Corpus, ranked: &[Place<'_>], limit: usize) -> Vec<Citation> {
    let mut files = BTreeSet::new();
    let chosen = (ranked.iter().enumerate()).filter(|(rank, place)| {
        files.insert(place.file_index)
            || (*rank < RESULTS_SHARING_FILES
                && (!place.occurrences.is_empty() || place.closest.is_some()))
    });
    chosen.take(limit).map(|(rank, place)| citation(corpus, place, rank == 0)).collect()
}

/// The first and last line to cite.
pub fn lines(corpus: &Corpus, place: &Place<'_>) -> (u32, u32) {
    let (first, last) = (place.extent.line, place.extent.end);
    if place.extent.length() <= LONGEST_WHOLE {
        return (first, last);
    }
    let in_body = within(place.occurrences, first, last);
    let start = match best_window(corpus, &corpus.weight, in_body, PART_LINES - MARGIN).occurrences
    {
        [] => place.closest.as_ref().map_or(first, |passage| passage.span.start_line),
        [only] => only.line.saturating_sub(MARGIN),
        [top, .., bottom] => ((top.line + bottom.line) / 2).saturating_sub(PART_LINES / 2),
    };
    let start = start.clamp(first, last + 1 - PART_LINES);
    let is_filled = |number: &u32| place.file.line(*number).text.contains(char::is_alphanumeric);
    ((start..start + MARGIN / 2).find(is_filled).unwrap_or(start), start + PART_LINES - 1)
}

fn citation(corpus: &Corpus, place: &Place<'_>, is_first: bool) -> Citation {
    let (start, end) = lines(corpus, place);
    let mut citation = Citation::lines(place.file.path, start, end)
        .data("score", (f64::from(place.score) * 100.0).round() / 100.0);
    citation.symbol = (!place.extent.symbol.is_empty()).then(|| place.extent.symbol.clone());
    // The comment above a definition often says it best.
    let top = if start == place.extent.line { place.extent.start } else { start };
    let mut shown = best_excerpt_lines(corpus, place, within(place.occurrences, top, end));
    if is_first {
        let in_body =
            shown.iter().map(|&(line, _)| line).find(|&line| line > start).unwrap_or(start);
        let context = if end - start < LONGEST_SHOWN {
            start..=end
        } else {
            start.max(in_body.saturating_sub(CONTEXT.0))..=end.min(in_body + CONTEXT.1)
        };
        shown.extend(
            context.filter(|&line| place.file.line(line).part != Part::Blank).map(|line| (line, 0)),
        );
    }
    shown.sort_by_key(|&(line, _)| line);
    shown.dedup_by_key(|&mut (line, _)| line);
    shown.into_iter().fold(citation, |citation, (line, column)| citation.highlight(line, column))
}

/// A few lines, best first, each chosen for the concepts that those before it lack, with a column.
fn best_excerpt_lines(
    corpus: &Corpus,
    place: &Place<'_>,
    occurrences: &[Occurrence],
) -> Vec<(u32, u32)> {
    /// What a concept is still worth once it has been shown, and what a comment is worth beside code.
    const REPEATED: f32 = 0.4;
    const COMMENT: f32 = 0.7;
    let (signature, mut rest): (Vec<_>, Vec<_>) = occurrences
        .chunk_by(|a, b| a.line == b.line)
        .partition(|line| line[0].line == place.extent.line);
    let mut wanted = corpus.weight.clone();
    let mut chosen = Vec::new();
    while chosen.len() < LINES_HIGHLIGHTED {
        let worth = |line: &[Occurrence]| {
            let is_code = place.file.line(line[0].line).part == Part::Code;
            best_window(corpus, &wanted, line, 1).weight * if is_code { 1.0 } else { COMMENT }
        };
        let worths = rest.iter().map(|line| worth(line)).enumerate();
        let Some((at, _)) = worths.min_by(|a, b| b.1.total_cmp(&a.1)) else { break };
        let line = rest.remove(at);
        line.iter().for_each(|found| wanted[corpus.meaning(found).0] *= REPEATED);
        chosen.push(line);
    }
    chosen.into_iter().chain(signature).map(|line| (line[0].line, line[0].column)).collect()
}
