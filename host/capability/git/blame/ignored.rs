//! The commits that a project asks blame to pass over, and where their lines came from.

use std::cmp::Reverse;

use gix::ObjectId;
use gix::bstr::ByteSlice;
use gix::hash::Prefix;

use super::moves::{Added, Sources, counterpart, nearest};
use super::unformatted::Unformatted;
use crate::capability::git::reader::Reader;
use crate::capability::{Deadline, Result, text};

const USUAL_FILE: &str = ".git-blame-ignore-revs";

#[derive(Default)]
pub(super) struct IgnoredRevisions(Vec<Prefix>);

impl IgnoredRevisions {
    /// Those in the usual file, and in the one that `blame.ignoreRevsFile` names.
    pub(super) fn read(reader: &Reader<'_>) -> Self {
        let configured = reader.repository.config_snapshot().string("blame.ignoreRevsFile");
        let configured = configured.map(|name| name.to_str_lossy().into_owned());
        let mut ids = Vec::new();
        for name in [USUAL_FILE].into_iter().chain(configured.as_deref()) {
            let bytes = reader.work_tree_file(name).unwrap_or_default();
            let text = text::decode(&bytes).text;
            let words =
                text.lines().filter_map(|line| line.split('#').next()?.split_whitespace().next());
            ids.extend(words.filter_map(|word| Prefix::from_hex(word).ok()));
        }
        Self(ids)
    }

    pub(super) fn contains(&self, id: ObjectId) -> bool {
        self.0.iter().any(|prefix| prefix.cmp_oid(&id).is_eq())
    }
}

/// Each added line is taken to be the removed line that it is most like. As in git, one that
/// replaced nothing stays with the commit, since nobody else wrote it.
pub(super) fn likeliest_sources(
    added: &Added<'_>,
    old: &Unformatted,
    deadline: &Deadline,
) -> Result<Sources> {
    let mut sources = Sources::new();
    for hunk in &added.hunks {
        for line in hunk.after.clone() {
            deadline.check()?;
            let own = pairs(added.text.line(line));
            let likeness = |source: &u32| {
                let other = pairs(old.line(*source));
                let shared = own.iter().filter(|pair| other.binary_search(pair).is_ok()).count();
                (shared, Reverse(source.abs_diff(counterpart(hunk, line))))
            };
            sources.extend(nearest(hunk, line).max_by_key(likeness).map(|source| (line, source)));
        }
    }
    Ok(sources)
}

/// The pairs of adjacent bytes, sorted.
fn pairs(line: &[u8]) -> Vec<[u8; 2]> {
    let lower = |pair: &[u8]| [pair[0].to_ascii_lowercase(), pair[1].to_ascii_lowercase()];
    let mut pairs: Vec<_> = line.windows(2).map(lower).collect();
    pairs.sort_unstable();
    pairs
}
