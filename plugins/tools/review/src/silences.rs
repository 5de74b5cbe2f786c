//! Finds the comments that silence findings: `sleuth-ignore[RULE, …]` and `sleuth-ignore-file`.

use std::collections::BTreeSet;

use sleuth_review_report::{Silence, Silences};
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::{Scope, Span};

use crate::source::{is_comment, read};

const MARKER: &str = "sleuth-ignore";
const MOST_FILES: u32 = 20_000;
const COMMENT_OPENINGS: &[&str] = &["#", "//", "//!", "/*", "*", "--", ";", "%"];

pub fn find() -> Result<Silences> {
    let hits = search::grep(&Pattern::literal(MARKER), &Scope::all(), 1, MOST_FILES)?.hits;
    let paths: BTreeSet<_> = hits.into_iter().map(|hit| hit.path).collect();
    Ok(paths
        .iter()
        .flat_map(|path| in_text(&read(path)).into_iter().map(|it| (path.clone(), it)))
        .collect())
}

fn in_text(text: &str) -> Vec<Silence> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let is_blank_or_comment = |line: &&str| line.is_empty() || is_comment(line);
    let mut silences = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some((before, after)) = line.split_once(MARKER) else { continue };
        let before = before.trim_end();
        let is_in_a_string = ['"', '`'].iter().any(|quote| before.matches(*quote).count() % 2 == 1);
        if is_in_a_string || !COMMENT_OPENINGS.iter().any(|opening| before.ends_with(opening)) {
            continue;
        }
        let (is_for_file, after) =
            after.strip_prefix("-file").map_or((false, after), |it| (true, it));
        let listed = after.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let rules = listed.map_or("", |(rules, _)| rules).split([',', ' ']);
        let rules = rules.filter(|rule| !rule.is_empty()).map(str::to_lowercase).collect();
        let stands_alone = !before.contains(char::is_alphanumeric);
        let is_heading = |line: &&&str| {
            is_blank_or_comment(line) || line.starts_with(['@', '[']) || line.starts_with("#[")
        };
        let below = if stands_alone {
            1 + lines[index + 1..].iter().take_while(is_heading).count()
        } else {
            0
        };
        let own = index as u32 + 1;
        let span = Span { start_line: own, end_line: own + below as u32 };
        silences.push(Silence { lines: if is_for_file { None } else { Some(span) }, rules });
    }
    silences
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_covers_its_line_or_the_next_line_of_code() {
        let text = "x = 1  # sleuth-ignore\n// sleuth-ignore[unused, Hotspot] Kept for plugins.\n/// Docs.\n#[inline]\n\
            fn f() {}\n/* sleuth-ignore-file[import-cycle] */\nsay(\"# sleuth-ignore\")\nsleuth-ignore\n";
        let found: Vec<_> = in_text(text)
            .into_iter()
            .map(|it| (it.lines.map(|span| (span.start_line, span.end_line)), it.rules.join(" ")))
            .collect();
        let expected =
            [(Some((1, 1)), ""), (Some((2, 5)), "unused hotspot"), (None, "import-cycle")];
        assert_eq!(found, expected.map(|(lines, rules)| (lines, rules.to_owned())));
    }
}
