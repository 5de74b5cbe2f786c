//! `search-messages`: the commits whose messages best match some terms, and the files they changed.

use gix::ObjectId;

use super::MessageStore;
use super::reader::Reader;
use super::{Git, capped, count};
use crate::capability::terms::TermMatcher;
use crate::capability::{Deadline, Result};
use crate::wit::git::{MatchingCommit, MessageTerm};
use crate::wit::search::Term;

const MOST_COMMITS: usize = 200;
const MOST_PATHS: usize = 100;
/// In a sub-folder most matches lie elsewhere, so this many are tried for each one that is listed.
const TRIES: usize = 4;
/// What an occurrence in the body counts for, beside one in the subject.
const BODY: f32 = 0.4;
const SATURATION: f32 = 0.5;
/// A message of this many bytes is of ordinary length.
const USUAL_LENGTH: f32 = 120.0;
const LENGTH_NORMALISATION: f32 = 0.25;

/// A message that holds a term.
struct Matched {
    id: ObjectId,
    length: usize,
    /// Pairs of a term and its count.
    counts: Vec<(usize, f32)>,
}

impl Git {
    pub(crate) fn search_messages(
        &self,
        terms: &[MessageTerm],
        depth: u32,
        limit: u32,
        index: Option<&dyn MessageStore>,
        deadline: &Deadline,
    ) -> Result<Vec<MatchingCommit>> {
        let terms: Vec<_> =
            terms.iter().map(|it| Term { forms: it.forms.clone(), weight: it.weight }).collect();
        let matcher = TermMatcher::new(&terms)?;
        let reader = Reader::new(self, deadline, &|_| {})?;
        let (mut messages, mut matched) = (0, Vec::new());
        reader.for_each_message(capped(depth), index, |id, message| {
            messages += 1;
            matched.extend(count_terms(&matcher, id, message));
        })?;

        let limit = (limit as usize).min(MOST_COMMITS);
        let root = reader.view.resolve_all(&[])?;
        let mut commits = Vec::new();
        for (score, id) in ranked(&terms, messages, &matched).into_iter().take(TRIES * limit) {
            if commits.len() == limit {
                break;
            }
            let node = reader.node(id)?;
            if node.is_boundary {
                continue;
            }
            let deltas = reader.commit_deltas(&node, &root)?;
            let paths: Vec<_> = deltas.iter().filter_map(|delta| delta.new.as_ref()).collect();
            if !paths.is_empty() {
                let shown = paths.iter().map(|version| reader.view.shown(version.path.as_ref()));
                commits.push(MatchingCommit {
                    commit: reader.commit(id)?,
                    score,
                    paths: shown.take(MOST_PATHS).collect(),
                    total_paths: count(paths.len()),
                });
            }
        }
        Ok(commits)
    }
}

fn count_terms(matcher: &TermMatcher, id: ObjectId, message: &str) -> Option<Matched> {
    let subject_end = message.find('\n').unwrap_or(message.len());
    let mut counts: Vec<(usize, f32)> = Vec::new();
    matcher.find(message, |term, at| {
        let worth = if at < subject_end { 1.0 } else { BODY };
        match counts.iter_mut().find(|(known, _)| *known == term as usize) {
            Some((_, count)) => *count += worth,
            None => counts.push((term as usize, worth)),
        }
    });
    (!counts.is_empty()).then_some(Matched { id, length: message.len(), counts })
}

/// Best first, and newest first among equals.
fn ranked(terms: &[Term], messages: u32, matched: &[Matched]) -> Vec<(f32, ObjectId)> {
    let mut holders = vec![0.0_f32; terms.len()];
    matched.iter().flat_map(|it| &it.counts).for_each(|&(term, _)| holders[term] += 1.0);
    let weigh = |(term, &holders): (&Term, &f32)| {
        term.weight * (1.0 + (messages as f32 - holders + 0.5) / (holders.max(1.0) + 0.5)).ln()
    };
    let weights: Vec<f32> = terms.iter().zip(&holders).map(weigh).collect();
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    let score = |message: &Matched| {
        let excess = message.length as f32 / USUAL_LENGTH - 1.0;
        let half_at = SATURATION * (1.0 + LENGTH_NORMALISATION * excess);
        let shares = message.counts.iter().map(|&(term, n)| weights[term] * n / (n + half_at));
        (shares.sum::<f32>() / total, message.id)
    };
    let mut ranked: Vec<_> = matched.iter().map(score).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked
}

#[cfg(test)]
mod tests {
    use super::super::tests::Sample;
    use super::*;
    use crate::capability::secrets::Secrets;

    fn subjects(root: &std::path::Path, depth: u32) -> Vec<(String, Vec<String>)> {
        let terms = ["retry", "upload"]
            .map(|form| MessageTerm { forms: vec![form.to_owned()], weight: 1.0 });
        let git = Git::open(root, Secrets::Hidden).unwrap();
        let found = git.search_messages(&terms, depth, 5, None, &Deadline::distant()).unwrap();
        found.into_iter().map(|it| (it.commit.subject, it.paths)).collect()
    }

    #[test]
    fn messages_are_ranked_within_the_depth_and_the_root() {
        let sample = Sample::new(&[]);
        assert_eq!(subjects(&sample.root, 10), []);
        std::fs::create_dir(sample.root.join("net")).unwrap();
        for (path, message) in [
            ("net/send.py", "Retry a failed upload"),
            ("notes.md", "Describe the upload"),
            ("net/dns.py", "Cache addresses"),
        ] {
            std::fs::write(sample.root.join(path), "x\n").unwrap();
            sample.git(&["add", "."]);
            sample.git(&["commit", "-m", message]);
        }
        let found = |subject: &str, path: &str| (subject.to_owned(), vec![path.to_owned()]);
        let notes = found("Describe the upload", "notes.md");
        assert_eq!(
            subjects(&sample.root, 10),
            [found("Retry a failed upload", "net/send.py"), notes.clone()]
        );
        assert_eq!(subjects(&sample.root, 2), [notes]);
        assert_eq!(
            subjects(&sample.root.join("net"), 10),
            [found("Retry a failed upload", "send.py")]
        );
    }
}
