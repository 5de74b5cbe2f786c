//! What was left out or may have been misread, for the warnings of every tool's answer.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard};

/// The most warnings that are kept about single files.
const MOST_WARNINGS: usize = 20;
/// Of the files that share a caveat.
const MOST_NAMED: usize = 5;

/// A cause that many files can share, and that is told once for them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Caveat {
    HasNulBytes,
    OutsideSparseCheckout,
    TooLargeForHistory,
    NotUtf8,
    LoneCarriageReturns,
    Masked,
    Secret,
    SubmoduleAbsent,
}

/// What decides whether a caveat bears on an answer.
pub(crate) struct Answer<'a> {
    pub(crate) is_found: bool,
    /// The question has letters that a misread file would not match.
    pub(crate) asks_beyond_ascii: bool,
    /// The files that were cited or read.
    pub(crate) used: BTreeSet<&'a str>,
    /// Those whose quoted text may hold a mask.
    pub(crate) starred: BTreeSet<&'a str>,
}

impl Caveat {
    /// A warning on every answer would go unread, so most are given only where they can matter.
    fn bears_on(self, answer: &Answer<'_>, path: &str) -> bool {
        match self {
            Self::HasNulBytes | Self::OutsideSparseCheckout | Self::TooLargeForHistory => true,
            Self::NotUtf8 => answer.asks_beyond_ascii || answer.used.contains(path),
            Self::LoneCarriageReturns => answer.used.contains(path),
            Self::Masked => answer.starred.contains(path),
            Self::Secret | Self::SubmoduleAbsent => !answer.is_found,
        }
    }

    fn sentence(self, paths: &str) -> String {
        match self {
            Self::HasNulBytes => format!(
                "skipped as binary, for NUL bytes in what seems to be text (such as UTF-16 with no byte order mark): {paths}"
            ),
            Self::OutsideSparseCheckout => {
                format!("not searched, being outside the sparse checkout: {paths}")
            }
            Self::TooLargeForHistory => format!("too large to search in history: {paths}"),
            Self::NotUtf8 => format!(
                "not valid UTF-8, so letters beyond ASCII are misread: {paths}; `working-tree-encoding` in .gitattributes can name the encoding"
            ),
            Self::LoneCarriageReturns => format!(
                "mixed line endings, in which a carriage return alone does not count as one: {paths}"
            ),
            Self::Masked => format!("secrets are masked with `*` in {paths}; --secrets shows them"),
            Self::Secret => format!("not searched without --secrets: {paths}"),
            Self::SubmoduleAbsent => {
                format!("not searched, being submodules that are not checked out: {paths}")
            }
        }
    }
}

/// Everything is sorted, so that it does not depend on the order of the threads.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    single: Mutex<BTreeSet<String>>,
    caveats: Mutex<BTreeMap<Caveat, BTreeSet<String>>>,
}

impl Warnings {
    pub(crate) fn warn(&self, warning: String) {
        locked(&self.single).insert(warning);
    }

    pub(crate) fn note(&self, caveat: Caveat, path: &str) {
        locked(&self.caveats).entry(caveat).or_default().insert(path.to_owned());
    }

    pub(super) fn has(&self, caveat: Caveat, path: &str) -> bool {
        locked(&self.caveats).get(&caveat).is_some_and(|paths| paths.contains(path))
    }

    pub(super) fn add_all(&self, other: &Self) {
        locked(&self.single).extend(locked(&other.single).iter().cloned());
        for (&caveat, paths) in &*locked(&other.caveats) {
            paths.iter().for_each(|path| self.note(caveat, path));
        }
    }

    pub(super) fn single(&self) -> Vec<String> {
        let warnings = locked(&self.single);
        let mut kept: Vec<_> = warnings.iter().take(MOST_WARNINGS).cloned().collect();
        if warnings.len() > kept.len() {
            kept.push(format!("skipped {} more files", warnings.len() - kept.len()));
        }
        kept
    }

    pub(super) fn caveats(&self, answer: &Answer<'_>) -> Vec<String> {
        let sentence = |(caveat, paths): (&Caveat, &BTreeSet<String>)| {
            let mut paths: Vec<_> = paths.iter().map(String::as_str).collect();
            paths.retain(|path| caveat.bears_on(answer, path));
            paths.sort_by_key(|path| !answer.used.contains(path));
            let named = paths[..paths.len().min(MOST_NAMED)].join(", ");
            match paths.len() {
                0 => None,
                1..=MOST_NAMED => Some(caveat.sentence(&named)),
                all => Some(caveat.sentence(&format!("{named} and {} more", all - MOST_NAMED))),
            }
        };
        locked(&self.caveats).iter().filter_map(sentence).collect()
    }
}

pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("a scan does not panic")
}
