//! Puts a citation's code into an answer, or takes it out, so that no line is sent twice.

use std::ops::Range;

use crate::Citation;
use crate::cli::markdown::fenced;

/// The first lines of a result's snippet.
pub(super) struct Quotation<'s> {
    pub(super) result: &'s Citation,
    pub(super) code: &'s str,
}

impl Quotation<'_> {
    /// The answer without the rows of its excerpt that this quotation holds.
    pub(super) fn removed_from(&self, answer: &str) -> String {
        self.replacing_rows(answer, "").unwrap_or_else(|| answer.to_owned())
    }

    /// The answer with this quotation in place of its excerpt, or else after its end.
    pub(super) fn added_to(&self, answer: &str) -> String {
        if self.code.lines().all(|line| answer.contains(line.trim())) {
            return answer.to_owned();
        }
        let block = fenced(self.code);
        self.replacing_rows(answer, &block).unwrap_or_else(|| {
            format!("{}\n\n{}\n{}", answer.trim_end(), heading(self.result), block.trim_end())
        })
    }

    /// None if the answer has no excerpt of this place.
    fn replacing_rows(&self, answer: &str, block: &str) -> Option<String> {
        let (place, first) = (self.result.place(), self.result.start_line?);
        let mut lines: Vec<_> = answer.split('\n').collect();
        let (opening, rows) = (0..lines.len()).find_map(|at| {
            let rest = lines[at].strip_prefix(&place)?;
            if rest.starts_with(|letter: char| letter.is_ascii_digit()) {
                return None;
            }
            Some((at, self.rows_below(&lines, at)?))
        })?;
        let quoted = first..first + self.code.split('\n').count() as u32;
        let is_unquoted = |row: &&str| row_number(row).is_some_and(|it| !quoted.contains(&it));
        let kept: Vec<_> = lines[rows.clone()].iter().copied().filter(is_unquoted).collect();
        lines.splice(rows, block.lines().chain(kept));
        // A block has no numbers, so its heading says how far the place goes.
        let rest = &lines[opening][place.len()..];
        let heading = match self.result.end_line {
            Some(last) if last > first && !block.is_empty() && !rest.starts_with('-') => {
                format!("{place}-{last}{rest}")
            }
            _ => lines[opening].to_owned(),
        };
        lines[opening] = &heading;
        Some(lines.join("\n"))
    }

    /// The excerpt under a heading: numbered rows, or the one line of code alone.
    fn rows_below(&self, lines: &[&str], heading: usize) -> Option<Range<usize>> {
        let start = heading + 1 + usize::from(lines.get(heading + 1)?.is_empty());
        let is_row = |line: &&&str| {
            row_number(line).is_some() || is_gap(line) || line.trim() == self.code.trim()
        };
        let length = lines[start..].iter().take_while(is_row).count();
        (length > 0).then_some(start..start + length)
    }
}

/// Whether the answer names the result's place, and not just a later line that starts alike.
pub(super) fn is_mentioned(result: &Citation, answer: &str) -> bool {
    let place = result.place();
    let is_whole = |(at, _): (usize, &str)| {
        !answer[at + place.len()..].starts_with(|letter: char| letter.is_ascii_digit())
    };
    !place.is_empty() && answer.match_indices(&place).any(is_whole)
}

pub(super) fn heading(result: &Citation) -> String {
    let end = result.end_line.filter(|&end| Some(end) != result.start_line);
    let end = end.map_or(String::new(), |end| format!("-{end}"));
    let symbol = result.symbol.as_deref().unwrap_or_default();
    format!("{}{end}  {symbol}", result.place()).trim_end().replace('\n', "\\n")
}

fn row_number(line: &str) -> Option<u32> {
    line.split_once('│')?.0.trim().parse().ok()
}

/// A row that stands for lines left out of an excerpt.
fn is_gap(line: &str) -> bool {
    line.starts_with(' ') && !line.trim().is_empty() && line.chars().all(|it| " │…⋮".contains(it))
}
