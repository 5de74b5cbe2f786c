//! What a pattern's groups capture, on the lines that `grep` finds.

use grep_matcher::{Captures as _, Matcher};
use grep_regex::RegexMatcher;

use super::grep;
use super::lines::LineMatcher;
use crate::capability::files::Tree;
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::search::{Capture, Captured, Hit, Pattern};
use crate::wit::types::Scope;

const MOST_CAPTURES: u32 = 100_000;
/// A pattern may have thousands of groups, so the number of matches does not bound their size.
const MOST_BYTES: usize = 32 << 20;

pub(crate) fn captures(
    tree: &Tree,
    pattern: &Pattern,
    scope: &Scope,
    per_file: u32,
    limit: u32,
    deadline: &Deadline,
) -> Result<Captured> {
    let limit = limit.min(MOST_CAPTURES);
    let found = grep(tree, pattern, scope, per_file, limit, deadline)?;
    let extractor = Extractor::new(pattern)?;
    let (mut captures, mut truncated, mut bytes) = (Vec::new(), found.truncated, 0);
    for hits in found.hits.chunk_by(|a, b| a.path == b.path) {
        // A hit holds only part of a long line, so the whole line has to come from the file.
        let is_clipped = |hit: &Hit| hit.text.starts_with('…') || hit.text.ends_with('…');
        let mut file = String::new();
        if hits.iter().any(is_clipped) {
            file = tree.load(&tree.resolve(&hits[0].path, deadline)?)?;
        }
        let lines: Vec<_> = file.lines().collect();
        let most = (limit as usize).min(captures.len() + per_file as usize);
        for hit in hits {
            deadline.check()?;
            let line = lines.get(hit.line as usize - 1).copied().unwrap_or(&hit.text);
            extractor.for_each_match(line, |column, groups| {
                let has_room = captures.len() < most && bytes < MOST_BYTES;
                if has_room {
                    let texts = groups.iter().flatten().map(String::len).sum::<usize>();
                    bytes += texts + size_of_val(&groups[..]);
                    captures.push(Capture {
                        path: hit.path.clone(),
                        line: hit.line,
                        column,
                        groups,
                    });
                }
                truncated |= !has_room;
                has_room
            });
        }
    }
    Ok(Captured {
        captures,
        names: group_names(pattern)?,
        total_lines: found.total_lines,
        total_files: found.total_files,
        truncated,
    })
}

fn group_names(pattern: &Pattern) -> Result<Vec<Option<String>>> {
    if pattern.options.iter().any(|option| option == "literal") {
        return Ok(vec![None]);
    }
    let regex = regex::bytes::Regex::new(&pattern.text)
        .map_err(|error| Error::invalid(format!("bad regular expression: {error}")))?;
    Ok(regex.capture_names().map(|name| name.map(str::to_owned)).collect())
}

struct Extractor {
    exact: RegexMatcher,
    /// For whole words in Chinese, Japanese or Korean, where a regular expression finds no edge.
    without_edges: Option<RegexMatcher>,
}

impl Extractor {
    fn new(pattern: &Pattern) -> Result<Self> {
        let mut loose = pattern.clone();
        loose.options.retain(|option| option != "whole-word");
        let without_edges =
            if loose == *pattern { None } else { Some(LineMatcher::new(&loose)?.exact) };
        Ok(Self { exact: LineMatcher::new(pattern)?.exact, without_edges })
    }

    /// Gives `visit` each match's column and groups, until it returns false.
    fn for_each_match(&self, line: &str, mut visit: impl FnMut(u32, Vec<Option<String>>) -> bool) {
        let (matcher, checks_edges) = match &self.without_edges {
            Some(matcher) if line.contains(text::is_unspaced) => (matcher, true),
            _ => (&self.exact, false),
        };
        let is_edge = |at| line.is_char_boundary(at) && !text::splits_word(line, at);
        let Ok(mut groups) = matcher.new_captures() else { return };
        let _ = matcher.captures_iter(line.as_bytes(), &mut groups, |groups| {
            let Some(whole) = groups.get(0) else { return true };
            if checks_edges && !(is_edge(whole.start()) && is_edge(whole.end())) {
                return true;
            }
            let group = |number| {
                let captured = String::from_utf8_lossy(&line.as_bytes()[groups.get(number)?]);
                Some(text::clip_line(&captured, 0).into_owned())
            };
            visit(whole.start() as u32, (0..groups.len()).map(group).collect())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capability::files::tree_of;

    /// Each match as `line:column` and its groups, with `-` for one that took no part.
    fn found(text: &str, pattern: &str, options: &[&str], limit: u32) -> (Vec<String>, Captured) {
        let (_folder, tree) = tree_of(&[("a.txt", text)]);
        let options = options.iter().map(|&option| option.into()).collect();
        let (pattern, scope) =
            (Pattern { text: pattern.into(), options }, Scope { paths: vec![], globs: vec![] });
        let found = captures(&tree, &pattern, &scope, limit, 100, &Deadline::distant()).unwrap();
        let line = |capture: &Capture| {
            let groups: Vec<_> =
                capture.groups.iter().map(|it| it.as_deref().unwrap_or("-")).collect();
            format!("{}:{} {}", capture.line, capture.column, groups.join("|"))
        };
        (found.captures.iter().map(line).collect(), found)
    }

    #[test]
    fn every_match_has_its_groups() {
        let (text, pattern) = ("\u{feff}a=1 b=\r\nnone\r\né=3\r\n", r"(?<key>\w)=(\d)?");
        let (matches, all) = found(text, pattern, &[], 100);
        assert_eq!(matches, ["1:0 a=1|a|1", "1:4 b=|b|-", "3:0 é=3|é|3"]);
        assert_eq!(
            (all.names, all.total_lines, all.truncated),
            (vec![None, Some("key".into()), None], 2, false)
        );
        let (matches, some) = found(text, pattern, &[], 2);
        assert_eq!((matches.len(), some.truncated), (2, true));
    }

    #[test]
    fn the_options_mean_what_they_do_for_grep() {
        assert_eq!(
            found("F(x) f(x)\n", "f(x)", &["literal", "ignore-case"], 9).0,
            ["1:0 F(x)", "1:5 f(x)"]
        );
        let text = "checks check\n调用checks和check函数\n";
        assert_eq!(found(text, "ch(e)ck", &["whole-word"], 9).0, ["1:7 check|e", "2:15 check|e"]);
    }

    #[test]
    fn a_long_line_is_matched_whole_and_a_secret_stays_masked() {
        let text = format!("id=1 {} id=2\n", "x".repeat(5000));
        assert_eq!(found(&text, r"id=(\d)", &[], 9).0, ["1:0 id=1|1", "1:5006 id=2|2"]);
        let text = format!("{} postgres://app:hunter2hunter@db/shop\n", "x".repeat(5000));
        assert!(found(&text, "app:(.*)@", &[], 9).0[0].ends_with("|*************"));
    }
}
