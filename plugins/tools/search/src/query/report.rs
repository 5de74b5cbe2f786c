//! The parts of a bug report: its sentences, and the code and output that were pasted into it.

use sleuth_text::words;

/// Where in the text a word stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// The whole of a question, or the first line of a report.
    Title,
    /// A sentence, or code between backticks.
    Prose,
    Pasted,
}

/// The lines of a report's body, each cut where its setting changes. What a template put there
/// is left out: comments, headings, check boxes and lines that give a version.
pub fn passages(body: &str) -> Vec<(Setting, &str)> {
    let mut passages = Vec::new();
    let (mut in_fence, mut in_comment) = (false, false);
    for line in body.lines().map(str::trim) {
        in_comment |= !in_fence && line.starts_with("<!--") && body.contains("-->");
        if in_comment {
            in_comment = !line.contains("-->");
        } else if line.starts_with("```") && line.matches("```").count() == 1 {
            in_fence = !in_fence;
        } else if in_fence {
            passages.push((Setting::Pasted, line));
        } else if !is_from_template(line) {
            let plain = if is_sentence(line) { Setting::Prose } else { Setting::Pasted };
            passages.extend([plain, Setting::Prose].into_iter().cycle().zip(line.split('`')));
        }
    }
    passages
}

fn is_from_template(line: &str) -> bool {
    let is_short = line.split_whitespace().count() < 9;
    let is_heading = line.starts_with("##") || (line.starts_with("**") && line.ends_with("**"));
    let is_box =
        ["- [x]", "- [X]", "- [ ]", "* [x]", "* [ ]"].iter().any(|it| line.starts_with(it));
    let gives_version = line.split_once(':').is_some_and(|(label, _)| label.contains("ersion"));
    is_box || (is_short && (is_heading || gives_version))
}

fn is_sentence(line: &str) -> bool {
    let pieces = || line.split_whitespace();
    let fillers = pieces().filter(|piece| words::is_filler(&piece.to_lowercase())).count();
    fillers * 7 > pieces().count() && !line.ends_with([';', '{'])
}
