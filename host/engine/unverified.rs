//! Marks each `path:line` in a plugin's or a model's text that is not among the checked results.

use std::collections::{HashMap, HashSet};

use crate::session::Citation;

pub(super) const MARK: &str = " (unverified)";
const LONGEST_PATH: usize = 512;

pub(super) fn mark(text: &str, results: &[Citation]) -> String {
    let known = Known::new(results);
    text.split_inclusive('\n').map(|line| known.mark_line(line)).collect()
}

struct Known<'a> {
    /// The first and last line of each place, by path.
    spans: HashMap<&'a str, Vec<(u32, u32)>>,
    /// The lines that the host quoted, trimmed.
    quoted: HashSet<&'a str>,
}

impl<'a> Known<'a> {
    fn new(results: &'a [Citation]) -> Self {
        let mut known = Self { spans: HashMap::new(), quoted: HashSet::new() };
        for result in results {
            let Some(path) = &result.path else { continue };
            let spans = known.spans.entry(path).or_default();
            spans.extend(result.start_line.zip(result.end_line));
            spans
                .extend(result.highlights.iter().map(|highlight| (highlight.line, highlight.line)));
            known
                .quoted
                .extend(result.snippet.iter().flat_map(|snippet| snippet.lines()).map(str::trim));
            known.quoted.extend(result.highlights.iter().map(|highlight| highlight.text.trim()));
        }
        known
    }

    fn mark_line(&self, line: &str) -> String {
        // What a file itself says is no claim of the plugin's.
        let quote = line
            .split_once('│')
            .map(|(_, quote)| quote)
            .filter(|quote| self.quoted.contains(quote.trim()));
        let claims = &line[..line.len() - quote.map_or(0, str::len)];
        let (mut marked, mut copied) = (String::new(), 0);
        for (colon, _) in claims.match_indices(':') {
            let after = &claims[colon + 1..];
            let Ok(number) = after[..digits(after)].parse::<u32>() else { continue };
            let before =
                &claims[claims.ceil_char_boundary(colon.saturating_sub(LONGEST_PATH))..colon];
            if ends_with_path(before) && !self.holds(before, number) {
                let mut end = colon + 1 + digits(after);
                if let Some(last @ 1..) = claims[end..].strip_prefix('-').map(digits) {
                    end += 1 + last;
                }
                marked.extend([&line[copied..end], MARK]);
                copied = end;
            }
        }
        marked + &line[copied..]
    }

    /// Whether `before` ends with a result's path, which may hold spaces, and that has the line.
    fn holds(&self, before: &str, line: u32) -> bool {
        let starts = before.match_indices(is_delimiter).map(|(at, delimiter)| at + delimiter.len());
        let spans = std::iter::once(0)
            .chain(starts)
            .filter_map(|start| self.spans.get(before[start..].trim_start_matches("./")));
        spans.flatten().any(|&(first, last)| (first..=last).contains(&line))
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn is_delimiter(letter: char) -> bool {
    letter.is_whitespace() || "([{<\"'`*,;".contains(letter)
}

/// Tells `src/a.rs` and `Makefile` from the `12` of a time and the host of a URL.
fn ends_with_path(text: &str) -> bool {
    let word = text.rsplit(is_delimiter).next().unwrap_or(text);
    let starts_with_letter = |text: &str| text.starts_with(char::is_alphabetic);
    let name = word.rsplit('/').next().unwrap_or(word);
    let has_extension =
        name.rsplit_once('.').is_some_and(|(_, extension)| starts_with_letter(extension));
    !word.contains("://")
        && (has_extension
            || (word.contains('/') && starts_with_letter(name))
            || name.ends_with("file"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_places_outside_the_results_are_marked() {
        let results = [Citation {
            path: Some("app/(my shop)/a.rs".into()),
            start_line: Some(3),
            end_line: Some(5),
            snippet: Some("// see b.rs:9".into()),
            ..Citation::default()
        }];
        for untouched in [
            "(app/(my shop)/a.rs:4)",
            "3 │ // see b.rs:9",
            "at 12:30 on http://a.com:80, 10.0.0.1:80",
        ] {
            assert_eq!(mark(untouched, &results), untouched);
        }
        assert_eq!(
            mark("a.rs:4, Makefile:1-2.", &results),
            "a.rs:4 (unverified), Makefile:1-2 (unverified)."
        );
        assert_eq!(mark("app/(my shop)/a.rs:6", &results), "app/(my shop)/a.rs:6 (unverified)");
    }
}
