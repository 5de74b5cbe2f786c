//! From a ranked file to a place in it: the function or class, and the lines that match best.

use std::ops::RangeInclusive;

use sleuth_heuristics::lines::Part;
use sleuth_sdk::syntax::{self, Outline, Request};
use sleuth_sdk::{Citation, Result};

use crate::candidate::Candidate;
use crate::corpus::Corpus;
use crate::query::Query;

/// Parsing is slow beside the rest, so only the first places get the parser's exact spans.
const FILES_PARSED: usize = 2;
const MOST_DEFINITIONS: u32 = 5000;
const LINES_HIGHLIGHTED: usize = 3;

pub fn cite(query: &Query, corpus: &Corpus, ranked: &[Candidate<'_>]) -> Result<Vec<Citation>> {
    let paths: Vec<_> = ranked.iter().take(FILES_PARSED).map(|file| file.path.to_owned()).collect();
    let outlines = syntax::outlines(&paths, &Request::definitions(), MOST_DEFINITIONS)?;
    let cite = |(rank, file): (usize, &Candidate<'_>)| {
        let place = place(file, outlines.get(rank));
        let lines = match (
            file.best_unit.filter(|_| place.symbol.is_some()),
            place.start_line.zip(place.end_line),
        ) {
            // The comment above a definition often says it best.
            (Some(unit), Some((first, last))) => {
                let above = file.sketch.lines[..first as usize - 1]
                    .iter()
                    .rev()
                    .take_while(|line| line.unit == Some(unit))
                    .count();
                first - above as u32..=last
            }
            (_, Some((first, last))) => first..=last,
            (_, None) => return place,
        };
        let highlights = telling_lines(query, corpus, file, lines, place.start_line);
        let place = place.data("score", (f64::from(file.score) * 100.0).round() / 100.0);
        highlights.into_iter().fold(place, |place, (line, column)| place.highlight(line, column))
    };
    Ok(ranked.iter().enumerate().map(cite).collect())
}

fn place(file: &Candidate<'_>, outline: Option<&Outline>) -> Citation {
    if let Some(index) = file.best_unit {
        let unit = &file.sketch.units[index];
        let definitions = outline.into_iter().flat_map(|outline| &outline.definitions);
        let around = definitions.filter(|definition| definition.span.contains(unit.line));
        return match around
            .filter(|definition| definition.kind != "module" || definition.line == unit.line)
            .min_by_key(|definition| definition.span.lines())
        {
            Some(found) => Citation::lines(file.path, found.line, found.span.end_line)
                .symbol(found.qualified_name()),
            None => Citation::lines(file.path, unit.line, file.sketch.last_line(unit))
                .symbol(file.sketch.qualified_name(index)),
        };
    }
    match file.passages.windows.first() {
        Some(window) => {
            let with_context = (window.span.start_line + 2).min(file.sketch.lines.len() as u32);
            Citation::lines(
                file.path,
                window.span.start_line,
                window.span.end_line.max(with_context),
            )
        }
        None => Citation::file(file.path),
    }
}

/// A few lines, each chosen for the concepts that those before it lack, with a column in each.
fn telling_lines(
    query: &Query,
    corpus: &Corpus,
    file: &Candidate<'_>,
    lines: RangeInclusive<u32>,
    first: Option<u32>,
) -> Vec<(u32, u32)> {
    let within = file
        .occurrences()
        .chunk_by(|a, b| a.line == b.line)
        .filter(|line| lines.contains(&line[0].line));
    let (opening, mut rest): (Vec<_>, Vec<_>) =
        within.partition(|line| Some(line[0].line) == first);
    let mut wanted = corpus.weight.clone();
    let mut chosen = Vec::new();
    let mut next = opening.first().copied();
    for _ in 0..=LINES_HIGHLIGHTED {
        if let Some(line) = next {
            line.iter().for_each(|found| wanted[query.meanings[found.term as usize].0] *= 0.4);
            chosen.push((line[0].line, line[0].column));
            rest.retain(|other| other[0].line != line[0].line);
        }
        let worth = |line: &[sleuth_sdk::search::Occurrence]| {
            let mut concepts: Vec<_> =
                line.iter().map(|found| query.meanings[found.term as usize].0).collect();
            concepts.sort_unstable();
            concepts.dedup();
            let is_code = file.sketch.lines[line[0].line as usize - 1].part == Part::Code;
            concepts.iter().map(|&concept| wanted[concept]).sum::<f32>()
                * if is_code { 1.0 } else { 0.8 }
        };
        next = rest.iter().copied().min_by(|a, b| worth(b).total_cmp(&worth(a)));
    }
    chosen.sort_unstable();
    chosen
}
