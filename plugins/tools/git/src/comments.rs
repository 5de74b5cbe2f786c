//! The comments at a place that may say why the code is as it is.

use sleuth_sdk::types::Span;
use sleuth_sketch::lines::{Part, Sketch};
use sleuth_text::scan::has_word;

/// Words with which a comment gives a reason, rather than describing the code.
const REASONS: &str = "because|since|so that|so we|so it|so the|otherwise|in order to|to avoid|avoids|\
    to prevent|prevents|to ensure|to allow|to support|to keep|due to|reason|why|workaround|work around|\
    works around|hack|bug|legacy|compatibility|compat|historical|historically|deliberately|\
    intentionally|on purpose|needed|necessary|requires|we need|we must|we can't|we cannot|\
    we don't|safety|issues|rfc";
/// Comments that are addressed to a program.
const DIRECTIVES: &str = "noqa|type: ignore|pylint|eslint|prettier-ignore|nolint|rubocop|@ts-|spdx-|copyright|sleuth-ignore";
/// In a place this short, any comment is about all of it.
const SHORT_PLACE: u32 = 15;
const MOST_SHOWN: usize = 3;

#[derive(Debug, PartialEq)]
pub struct Comment {
    pub span: Span,
    /// On one line, without its markers.
    pub text: String,
    pub gives_reason: bool,
}

/// Those above and within `place`, the likeliest first. What stands above a function or a type
/// usually says what it does, so there it must have the words of a reason.
pub fn at(path: &str, text: &str, place: Span, is_definition: bool) -> Vec<Comment> {
    let sketch = Sketch::new(path, text);
    let line = |number: u32| sketch.lines.get(number as usize - 1);
    let is_heading = |number: &u32| {
        line(*number).is_some_and(|it| {
            it.part == Part::Comment || it.text.trim_start().starts_with(['@', '#'])
        })
    };
    // A question about a line of a short paragraph is answered by the comment that opens it.
    let is_same_paragraph = |number: &u32| {
        !is_definition
            && line(*number)
                .is_some_and(|it| it.part == Part::Code && !opens_unit(&sketch, *number))
    };
    let above = (1..place.start_line).rev().take(2).take_while(is_same_paragraph).last();
    let top = above.unwrap_or(place.start_line);
    let top = (1..top).rev().take_while(is_heading).last().unwrap_or(place.start_line);

    let (mut comments, mut is_open) = (Vec::<Comment>::new(), false);
    for number in top..=place.end_line {
        let Some(line) = line(number) else { break };
        let words = match line.part {
            Part::Comment => without_markers(line.text),
            Part::Code if place.contains(number) => trailing(line.text),
            _ => "",
        };
        let span = Span { start_line: number, end_line: number };
        match comments.last_mut() {
            _ if words.is_empty() => {}
            Some(last) if is_open && line.part == Part::Comment => {
                (last.span.end_line, last.text) = (number, format!("{} {words}", last.text));
            }
            _ => comments.push(Comment { span, text: words.to_owned(), gives_reason: false }),
        }
        is_open = line.part == Part::Comment && !words.is_empty();
    }
    comments.retain_mut(|comment| {
        let lower = comment.text.to_lowercase();
        comment.gives_reason = REASONS.split('|').any(|words| has_word(&lower, words));
        let is_docstring = (place.start_line..=comment.span.start_line)
            .filter_map(line)
            .any(|it| it.text.contains("\"\"\""))
            && line(comment.span.start_line)
                .is_some_and(|it| !it.text.trim_start().starts_with('#'));
        let is_documentation = is_definition
            && place.lines() > 1
            && (comment.span.end_line < place.start_line || is_docstring);
        is_prose(&lower)
            && (comment.gives_reason || (!is_documentation && place.lines() <= SHORT_PLACE))
    });
    comments.sort_by_key(|comment| !comment.gives_reason);
    comments.truncate(MOST_SHOWN);
    comments
}

fn opens_unit(sketch: &Sketch<'_>, line: u32) -> bool {
    sketch.units.iter().any(|unit| unit.line == line)
}

fn without_markers(line: &str) -> &str {
    let line = line.trim().trim_end_matches("*/").trim_end_matches("\"\"\"");
    line.trim_start_matches("\"\"\"").trim_start_matches(['/', '*', '#', '!', '-']).trim()
}

/// The comment that ends a line of code.
fn trailing(line: &str) -> &str {
    let is_outside_strings = |at: &usize| {
        ['"', '\'', '`'].iter().all(|quote| line[..*at].matches(*quote).count() % 2 == 0)
    };
    let starts = [" // ", "\t// ", " # ", " /* ", "\t/* "]
        .into_iter()
        .flat_map(|opening| line.match_indices(opening));
    let start = starts.map(|(at, _)| at).filter(is_outside_strings).min();
    start.map_or("", |at| without_markers(&line[at..]))
}

/// Not code that was commented out, a label or a directive.
fn is_prose(lower: &str) -> bool {
    let is_word = |word: &&str| {
        word.trim_matches(['.', ',', ':']).chars().all(|it| it.is_alphabetic() || it == '\'')
    };
    let (all, words) =
        (lower.split_whitespace().count(), lower.split_whitespace().filter(is_word).count());
    let is_spaced = lower.is_ascii();
    (!is_spaced || (words >= 3 && words * 2 > all))
        && !lower.ends_with([';', '{'])
        && !DIRECTIVES.split('|').any(|directive| lower.contains(directive))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(path: &str, text: &str, lines: (u32, u32), is_definition: bool) -> Vec<String> {
        let place = Span { start_line: lines.0, end_line: lines.1 };
        at(path, text, place, is_definition).into_iter().map(|it| it.text).collect()
    }

    #[test]
    fn a_reason_comes_first_and_a_description_is_left_out() {
        let text = "/// Sends the mail.\nfn send() {\n    // Open the socket first.\n    open();\n    \
            // Twice, because the relay\n    // drops the first.\n    write(); // eslint-disable this rule here\n    // old(a, b);\n}\n";
        let expected = ["Twice, because the relay drops the first.", "Open the socket first."];
        assert_eq!(texts("a.rs", text, (2, 9), true), expected);
        assert_eq!(
            texts("a.py", "def f():\n    \"\"\"Sends the mail.\"\"\"\n    go()\n", (1, 3), true),
            [""; 0]
        );
    }

    #[test]
    fn a_line_has_the_comment_above_it_or_at_its_end() {
        let text =
            "# The proxy allows a minute.\nLIMIT = 60\nPORT = 80  # Firewalls let it through.\n";
        assert_eq!(texts("a.py", text, (2, 2), true), ["The proxy allows a minute."]);
        assert_eq!(texts("a.py", text, (3, 3), true), ["Firewalls let it through."]);
        assert_eq!(texts("a.py", "x = \"a # b c d e\"\n", (1, 1), false), [""; 0]);
    }
}
