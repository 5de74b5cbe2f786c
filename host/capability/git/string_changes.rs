//! `string-changes`: the commits that changed how often a string occurs, as `git log -S` finds them.

use std::borrow::Cow;

use gix::ObjectId;
use gix::hashtable::HashMap;
use memchr::memmem::Finder;

use super::content::Withheld;
use super::delta::{Delta, Version};
use super::reader::{Reader, missing};
use super::walk::{Visit, Walk};
use super::{Git, Progress, capped, count};
use crate::capability::options::parse_options;
use crate::capability::secrets::MASK;
use crate::capability::warnings::Caveat;
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::git::{FoundStringChanges, Occurrences, Selection, Stop, StringChange};

const FILES_PER_COMMIT: usize = 100;
const MOST_COMMITS: usize = 1000;
/// Packs store old versions as changes to newer ones, so reading forwards in time is several times
/// slower. A search from the oldest commit therefore reads this many at a time, each lot backwards.
const COMMITS_PER_LOT: usize = 1024;

impl Git {
    pub(crate) fn string_changes(
        &self,
        sought: &str,
        selection: &Selection,
        options: &[String],
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<FoundStringChanges> {
        let [oldest_first, whole_word, ignore_case] =
            parse_options(options, ["oldest-first", "whole-word", "ignore-case"])?;
        if sought.is_empty() {
            return Err(Error::invalid("the text to look for is empty"));
        }
        let submodule = self.submodule_for(&selection.paths, &selection.revisions)?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, progress)?;
        let sought = if ignore_case { sought.to_ascii_lowercase() } else { sought.to_owned() };
        let mut search = Search {
            reader: &reader,
            finder: Finder::new(&sought),
            whole_word,
            ignore_case,
            counts: HashMap::default(),
        };
        let mut walk = Walk::new(&reader, selection)?;
        let limit = capped(limit).min(MOST_COMMITS);
        let mut changes = Vec::new();
        if oldest_first {
            search.forwards(&mut walk, limit, &mut changes)?;
        } else {
            search.backwards(&mut walk, limit, &mut changes)?;
        }
        Ok(FoundStringChanges { changes, stop: walk.stop })
    }
}

struct Search<'a> {
    reader: &'a Reader<'a>,
    finder: Finder<'a>,
    whole_word: bool,
    ignore_case: bool,
    /// Most versions are met twice, as one commit's new side and another's old.
    counts: HashMap<ObjectId, u32>,
}

impl Search<'_> {
    fn backwards(
        &mut self,
        walk: &mut Walk<'_>,
        limit: usize,
        changes: &mut Vec<StringChange>,
    ) -> Result<()> {
        while let Some(visit) = walk.next()? {
            if changes.len() == limit {
                walk.stop = Some(self.reader.stop("limit", Some(visit.node.id)));
                break;
            }
            match self.examine(&visit) {
                Ok(change) => changes.extend(change),
                Err(error) => walk.abandon(error)?,
            }
        }
        Ok(())
    }

    fn forwards(
        &mut self,
        walk: &mut Walk<'_>,
        limit: usize,
        changes: &mut Vec<StringChange>,
    ) -> Result<()> {
        let visits = std::iter::from_fn(|| walk.next().transpose()).collect::<Result<Vec<_>>>()?;
        if walk.stop.as_ref().is_some_and(|stop| stop.reason != "shallow") {
            // The oldest commits were not reached, and any other would be passed off as the first.
            return Ok(());
        }
        for lot in visits.rchunks(COMMITS_PER_LOT) {
            let oldest = lot.last().map(|visit| visit.node.id);
            if changes.len() == limit {
                walk.stop = Some(self.reader.stop("limit", oldest));
                break;
            }
            let examine = |visit| self.reader.step().and_then(|()| self.examine(visit)).transpose();
            match lot.iter().filter_map(examine).collect::<Result<Vec<_>>>() {
                Ok(found) => changes.extend(found.into_iter().rev()),
                Err(error) => {
                    walk.stop = Some(self.reader.stop_for(error, oldest)?);
                    break;
                }
            }
            if changes.len() > limit {
                let at = changes.drain(limit..).next().map(|change| change.commit);
                walk.stop = Some(Stop { reason: "limit".to_owned(), at });
                break;
            }
        }
        Ok(())
    }

    fn examine(&mut self, visit: &Visit) -> Result<Option<StringChange>> {
        if visit.node.parents.len() > 1 {
            return Ok(None);
        }
        let mut candidates = Vec::new();
        for delta in self.reader.commit_deltas(&visit.node, &visit.paths())? {
            self.reader.deadline.check()?;
            if self.count(delta.old.as_ref())? != self.count(delta.new.as_ref())? {
                candidates.push(delta);
            }
        }
        // Pairing is costly, and only matters among the files that hold the string.
        let mut files = Vec::new();
        for delta in self.reader.pair_renames(candidates)? {
            if files.len() < FILES_PER_COMMIT {
                files.extend(self.occurrences(&delta)?);
            }
        }
        if files.is_empty() {
            return Ok(None);
        }
        Ok(Some(StringChange { commit: self.reader.commit(visit.node.id)?, files }))
    }

    /// A secret file counts as holding nothing, and a secret value as its mask, so that a plugin
    /// cannot guess at either.
    fn count(&mut self, version: Option<&Version>) -> Result<u32> {
        let Some(version @ &Version { id: Some(id), .. }) = version else { return Ok(0) };
        // The cache is by content, and a secret file can have the same content as another.
        if self.reader.view.hides_path(version.path.as_ref()) {
            return Ok(0);
        }
        if let Some(&known) = self.counts.get(&id) {
            return Ok(known);
        }
        let found = match self.reader.unmasked_content(version)? {
            Ok(text) if !self.may_hold(&text) => 0,
            Ok(text) => count(self.positions(&self.reader.view.secrets.mask(&text)).len()),
            Err(Withheld::Missing) => return Err(missing(gix::objs::Kind::Blob)),
            Err(Withheld::Secret) => return Ok(0),
            Err(Withheld::TooLarge) => {
                let view = self.reader.view;
                view.warnings.note(Caveat::TooLargeForHistory, &view.shown(version.path.as_ref()));
                0
            }
            Err(_) => 0,
        };
        self.counts.insert(id, found);
        Ok(found)
    }

    fn occurrences(&mut self, delta: &Delta) -> Result<Option<Occurrences>> {
        let (before, after) = (self.count(delta.old.as_ref())?, self.count(delta.new.as_ref())?);
        let quoted = if after > 0 { &delta.new } else { &delta.old };
        if before == after {
            return Ok(None);
        }
        let Some(quoted) = quoted else { return Ok(None) };
        let Ok(text) = self.reader.unmasked_content(quoted)? else { return Ok(None) };
        let text = self.reader.view.secrets.mask(&text);
        Ok(self.positions(&text).first().map(|&at| {
            let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
            let line = text[start..].lines().next().unwrap_or_default();
            Occurrences {
                path: self.reader.view.shown(delta.path()),
                before,
                after,
                line: text::count_newlines(&text.as_bytes()[..at]) + 1,
                text: text::clip_line(line, at - start).into_owned(),
            }
        }))
    }

    /// Whether the string could be in this text once it is masked. Most need no masking to tell.
    fn may_hold(&self, unmasked: &str) -> bool {
        self.finder.needle().contains(&MASK)
            || self.finder.find(self.folded(unmasked).as_bytes()).is_some()
    }

    fn folded<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.ignore_case { text.to_ascii_lowercase().into() } else { text.into() }
    }

    fn positions(&self, text: &str) -> Vec<usize> {
        let text = self.folded(text);
        let splits_word = |at| text::splits_word(&text, at);
        let length = self.finder.needle().len();
        let found = self.finder.find_iter(text.as_bytes());
        found
            .filter(|&at| !self.whole_word || !(splits_word(at) || splits_word(at + length)))
            .collect()
    }
}
