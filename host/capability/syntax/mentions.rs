//! Where each of very many names stands, in any text: code, strings, templates and settings.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Syntax;
use super::names::is_in_word;
use crate::capability::files::Filter;
use crate::capability::files::index::Clue;
use crate::capability::{Error, Result};
use crate::wit::syntax::{FileMentions, Mention};
use crate::wit::types::Scope;

pub(super) const MOST_NAMES: usize = 1_000_000;
/// Nearly every file holds one of more names than this, so the index would spare no reading.
const MOST_NAMES_LOOKED_UP: usize = 2000;
const MOST_MENTIONS: usize = 4_000_000;
/// How far before a name a quote is looked for.
const CONTEXT_BYTES: usize = 200;
const QUOTES: [char; 2] = ['"', '\''];

impl Syntax<'_> {
    pub(crate) fn mentions(
        &self,
        names: &[String],
        scope: &Scope,
        limit: u32,
    ) -> Result<Vec<FileMentions>> {
        if names.len() > MOST_NAMES {
            return Err(Error::too_large(format!("one call seeks at most {MOST_NAMES} names")));
        }
        let positions: HashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
        let filter = Filter::new(self.tree, scope)?;
        let total = AtomicUsize::new(0);
        let clue =
            if names.len() > MOST_NAMES_LOOKED_UP { Clue::NONE } else { Clue::of_words(names) };
        let found =
            self.tree.scan(&filter, &clue, self.deadline, Vec::new, |found, path, unread| {
                if total.load(Ordering::Relaxed) > MOST_MENTIONS {
                    return;
                }
                let openings = self
                    .languages
                    .of_path(path)
                    .and_then(|it| it.manifest.rules.get("line-comments"));
                let mut comments =
                    Comments { openings: openings.map_or("", String::as_str), is_in_block: false };
                let (mut mentions, mut counts, mut line) = (Vec::new(), HashMap::new(), 0);
                unread.for_each_piece(|piece, _| {
                    for code in piece.lines() {
                        line += 1;
                        if comments.is_comment(code) {
                            continue;
                        }
                        for word in
                            code.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
                        {
                            let Some(&name) = positions.get(word) else { continue };
                            let count: &mut u32 = counts.entry(name).or_default();
                            *count += 1;
                            if *count <= limit {
                                mentions.push(mention(name, line, code, word));
                            }
                        }
                    }
                });
                total.fetch_add(mentions.len(), Ordering::Relaxed);
                if !mentions.is_empty() {
                    found.push(FileMentions { path: path.to_string(), mentions });
                }
            })?;
        if total.into_inner() > MOST_MENTIONS {
            return Err(Error::too_large(format!(
                "the names stand in over {MOST_MENTIONS} places"
            )));
        }
        let mut found: Vec<_> = found.into_iter().flatten().collect();
        found.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(found)
    }
}

/// `word` is a part of `code`.
fn mention(name: u32, line: u32, code: &str, word: &str) -> Mention {
    let start = word.as_ptr().addr() - code.as_ptr().addr();
    let (before, after) = (&code[..start], &code[start + word.len()..]);
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT_BYTES))..];
    Mention {
        name,
        line,
        follows_quote: near.contains(QUOTES),
        ends_string: before.ends_with(['"', '\'', '.', '/']) && after.starts_with(QUOTES),
    }
}

/// Follows a file's comments, line by line.
struct Comments<'a> {
    /// What starts a comment to the end of the line. With `//` goes `/* … */`.
    openings: &'a str,
    is_in_block: bool,
}

impl Comments<'_> {
    /// Whether the next line holds only a comment.
    fn is_comment(&mut self, line: &str) -> bool {
        let line = line.trim();
        if self.is_in_block || line.starts_with("/*") && self.openings.contains("//") {
            let after = line.split_once("*/").map(|(_, after)| after);
            self.is_in_block = after.is_none();
            return after.is_none_or(str::is_empty);
        }
        // Interpolations, attributes and Go's directives only look like comments.
        self.openings.split_whitespace().any(|opening| line.starts_with(opening))
            && !["#{", "#[", "//go:", "//export "].iter().any(|start| line.starts_with(start))
    }
}
