//! Checks the commit ids that plugins give, in results and in the text of an answer.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::unverified::MARK;
use crate::capability::files::Tree;
use crate::session::Citation;

/// Past this many, ids in a text are marked without being looked up.
const MOST_LOOKUPS_IN_A_TEXT: usize = 500;

pub(super) struct Commits {
    tree: Arc<Tree>,
    exists: HashMap<String, bool>,
}

impl Commits {
    pub(super) fn new(tree: Arc<Tree>) -> Self {
        Self { tree, exists: HashMap::new() }
    }

    /// A result of the kind `commit` must have the id of one as `id` in its `data`.
    pub(super) fn check(&mut self, result: &Citation) -> Result<(), String> {
        match result.data.get("id").and_then(Value::as_str) {
            Some(id) if self.exists(id) => Ok(()),
            Some(id) => Err(format!("there is no commit {id:.64}")),
            None => Err("a commit has no `id` in its `data`".to_owned()),
        }
    }

    /// Marks each word that reads as a commit id but is none. Quotations, which follow `│`, and
    /// words of the results or of a question that went `unanswered` are no claims about history.
    pub(super) fn mark(&mut self, text: &str, results: &[Citation], unanswered: &str) -> String {
        let cited = results.iter().filter(|result| result.kind == "commit");
        let mut cited: Vec<_> =
            cited.filter_map(|result| result.data.get("id")?.as_str()).collect();
        cited.sort_unstable();
        let is_cited = |id: &str| {
            cited
                .get(cited.partition_point(|known| *known < id))
                .is_some_and(|known| known.starts_with(id))
        };
        let is_quoted = |word: &str| {
            unanswered.contains(word) || results.iter().any(|result| holds(result, word))
        };
        let (mut marked, mut lookups) = (String::with_capacity(text.len()), 0);
        for line in text.split_inclusive('\n') {
            let (claims, quotation) = line.split_at(line.find('│').unwrap_or(line.len()));
            let mut previous = "";
            for piece in claims.split_inclusive(char::is_whitespace) {
                let word = piece.trim_matches(|letter: char| {
                    letter.is_whitespace() || "()[]`\"'*.,:;!?".contains(letter)
                });
                let is_doubtful = reads_as_id(word, previous) && !is_cited(word) && {
                    lookups += 1;
                    lookups > MOST_LOOKUPS_IN_A_TEXT || !(self.exists(word) || is_quoted(word))
                };
                match piece.split_once(word) {
                    Some((before, after)) if is_doubtful => {
                        let (closing, rest) = after.split_at(usize::from(after.starts_with('`')));
                        marked.extend([before, word, closing, MARK, rest]);
                    }
                    _ => marked += piece,
                }
                previous = word;
            }
            marked += quotation;
        }
        marked
    }

    fn exists(&mut self, id: &str) -> bool {
        let look_up = || self.tree.git().is_ok_and(|git| git.has_commit(id));
        id.len() <= 64 && *self.exists.entry(id.to_owned()).or_insert_with(look_up)
    }
}

/// Whether `word` stands in a result's code, or within a longer text of its own, such as a name.
fn holds(result: &Citation, word: &str) -> bool {
    let texts = result.data.values().filter_map(Value::as_str);
    let mut texts = texts
        .filter(|text| text.contains(|letter: char| !letter.is_ascii_hexdigit()))
        .chain(result.snippet.as_deref());
    texts.any(|text| text.contains(word))
}

/// Numbers, words such as `defaced`, and digests such as MD5's are ids only when called commits.
fn reads_as_id(word: &str, previous: &str) -> bool {
    let is_hex = word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    let is_mixed = word.contains(char::is_numeric) && word.contains(char::is_alphabetic);
    let is_called_a_commit =
        previous.eq_ignore_ascii_case("commit") && (7..=64).contains(&word.len());
    is_hex
        && (is_called_a_commit
            || (is_mixed && matches!(word.len(), 7..=12 | 40) && word != "ed25519"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capability::files::Location;
    use crate::capability::git::tests::Sample;
    use crate::capability::secrets::Secrets;

    fn repository() -> (Sample, Commits, String) {
        let sample = Sample::new(&[]);
        sample.git(&["commit", "--allow-empty", "--message", "Start"]);
        let id = sample.git(&["rev-parse", "HEAD"]).remove(0);
        let location = Location {
            root: sample.root.clone(),
            here: "".into(),
            secrets: Secrets::Hidden,
            threads: 1,
            index: None,
        };
        (sample, Commits::new(Arc::new(Tree::new(location))), id)
    }

    #[test]
    fn a_result_must_name_a_commit_that_exists() {
        let (_sample, mut commits, id) = repository();
        let result = |id: &str| Citation {
            data: [("id".to_owned(), id.into())].into_iter().collect(),
            ..Citation::default()
        };
        assert_eq!(commits.check(&result(&id)), Ok(()));
        assert_eq!(commits.check(&result("abc1234")).unwrap_err(), "there is no commit abc1234");
        assert!(commits.check(&Citation::default()).unwrap_err().contains("no `id`"));
    }

    #[test]
    fn only_invented_ids_are_marked() {
        let (_sample, mut commits, id) = repository();
        let results = [Citation {
            snippet: Some("MAGIC = 0a1b2c3d".into()),
            data: [("author".to_owned(), "Bot 7e57ab1e".into())].into_iter().collect(),
            ..Citation::default()
        }];
        let untouched = format!(
            "commit {} ({id}) defaced 20260728, 0a1b2c3d, Bot 7e57ab1e, a/abc1234\n  │ abc1234\n",
            &id[..7]
        );
        assert_eq!(commits.mark(&untouched, &results, ""), untouched);
        assert_eq!(
            commits.mark("See `abc1234`, and commit 1234567.", &results, ""),
            "See `abc1234` (unverified), and commit 1234567 (unverified)."
        );
    }
}
