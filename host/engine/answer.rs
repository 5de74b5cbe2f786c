//! Lays out checked results as the body of an answer: `path:line`, then a short excerpt.

use std::collections::BTreeMap;

use crate::session::Citation;

/// How much of a snippet is shown when no line of it is highlighted.
const EXCERPT_LINES: usize = 4;
const WIDEST_EXCERPT: usize = 110;

pub(crate) fn lay_out(results: &[Citation]) -> String {
    let mut text = String::new();
    let mut was_block = false;
    for entry in results.iter().map(entry) {
        let is_block = entry.contains('\n');
        if !text.is_empty() {
            text += if is_block || was_block { "\n\n" } else { "\n" };
        }
        text += &entry;
        was_block = is_block;
    }
    text
}

/// The paragraph that follows a list which was cut short, and nothing for a whole one.
pub(super) fn note_of_cut(shown: usize, total: usize) -> String {
    if shown == total {
        return String::new();
    }
    format!(
        "\n\nShowing {shown} of {total} results. `sleuth inspect --results` lists them all, as does --json."
    )
}

fn entry(result: &Citation) -> String {
    let (heading, lines) = (result.heading(), excerpt(result));
    match lines.first_key_value() {
        None => heading,
        Some((_, line))
            if lines.len() == 1
                && result.symbol.is_none()
                && result.start_line == result.end_line =>
        {
            format!("{heading}: {}", line.trim())
        }
        Some(_) => heading + &numbered(&lines),
    }
}

fn excerpt(result: &Citation) -> BTreeMap<u32, &str> {
    let highlights = result.highlights.iter().filter(|highlight| !highlight.text.is_empty());
    let opening = if result.highlights.is_empty() { EXCERPT_LINES } else { 1 };
    let snippet = result.snippet.iter().flat_map(|snippet| snippet.lines()).take(opening);
    let numbered =
        (result.start_line.unwrap_or(1)..).zip(snippet).filter(|(_, line)| !line.trim().is_empty());
    numbered.chain(highlights.map(|highlight| (highlight.line, highlight.text.as_str()))).collect()
}

fn numbered(lines: &BTreeMap<u32, &str>) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared_indent = lines.values().map(|line| indent(line)).min().unwrap_or(0);
    let width = lines.keys().last().map_or(0, |last| last.to_string().len());
    let row = |(number, line): (&u32, &&str)| {
        let line = line[shared_indent..].trim_end().replace('\t', "    ");
        let (shown, cut) = line
            .char_indices()
            .nth(WIDEST_EXCERPT)
            .map_or((&*line, ""), |(end, _)| (&line[..end], "…"));
        format!("\n  {number:>width$} │ {shown}{cut}")
    };
    lines.iter().map(row).collect()
}
