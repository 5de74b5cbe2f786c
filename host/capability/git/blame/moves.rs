//! Finds, among the lines that a commit seems to have written, those that it only moved or
//! reformatted.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use gix::diff::blob::Hunk;

use super::suspect::{Line, Suspect};
use super::unformatted::{Block, Unformatted};
use crate::capability::git::delta::{Delta, Version};
use crate::capability::git::reader::{Node, Reader};
use crate::capability::{Deadline, Result};

/// Shorter code is too often written twice by chance. These are git's numbers of letters and digits.
const LEAST_MOVED_WITHIN_A_FILE: usize = 20;
const LEAST_MOVED_BETWEEN_FILES: usize = 40;
/// How many places are tried for one line.
const MOST_CANDIDATES: usize = 32;
/// A commit that changes more files than this is searched only in those with the same extension.
const MOST_FILES: usize = 200;
/// A reformatted statement may end this many lines after the last changed one.
const LINES_AFTER: u32 = 20;

/// The changed parts of a suspect's text that hold lines still to be explained.
pub(super) struct Added<'a> {
    pub(super) text: Unformatted,
    pub(super) hunks: Vec<&'a Hunk>,
}

/// For some lines of the suspect, the line that each was before.
pub(super) type Sources = BTreeMap<u32, u32>;

impl<'a> Added<'a> {
    /// None if no hunk holds one of `lines`.
    pub(super) fn new(text: &[u8], hunks: &'a [Hunk], lines: &[Line]) -> Option<Self> {
        let mut is_wanted = vec![false; hunks.len()];
        for line in lines {
            let position = hunks.partition_point(|hunk| hunk.after.end <= line.own);
            is_wanted.get_mut(position).into_iter().for_each(|it| *it = true);
        }
        let hunks: Vec<_> =
            hunks.iter().zip(is_wanted).filter(|(_, it)| *it).map(|(hunk, _)| hunk).collect();
        let lines = hunks.first()?.after.start..hunks.last()?.after.end + LINES_AFTER;
        Some(Self { text: Unformatted::new(text, lines), hunks })
    }

    /// The lines that come from what the same file lost: reformatted in place, or moved.
    pub(super) fn sources_in_file(
        &self,
        old: &Unformatted,
        all_hunks: &[Hunk],
        deadline: &Deadline,
    ) -> Result<Sources> {
        let removed = by_key(old, all_hunks.iter().flat_map(|hunk| hunk.before.clone()));
        self.sources(deadline, |hunk, line| {
            let in_place = nearest(hunk, line).map(|source| self.text.block(line, old, source));
            let moved = self.longest_moved(line, old, &removed, LEAST_MOVED_WITHIN_A_FILE);
            moved.into_iter().chain(in_place).max_by_key(|it| (it.length, it.sources.len()))
        })
    }

    /// Gives the lines that came from other files to those files' versions in `parent`.
    pub(super) fn pass_to_other_files(
        &self,
        reader: &Reader<'_>,
        suspect: &mut Suspect,
        parent: &Node,
    ) -> Result<Vec<Suspect>> {
        let mut found = Vec::new();
        let size = |hunk: &&Hunk| {
            hunk.after.clone().map(|line| letters(self.text.line(line))).sum::<usize>()
        };
        if self.hunks.iter().map(size).sum::<usize>() < LEAST_MOVED_BETWEEN_FILES {
            return Ok(found);
        }
        for delta in possible_sources(reader, suspect, parent)? {
            let Some(old) = delta.old.as_ref() else { continue };
            let sources = self.sources_in_other_file(reader, old, delta.new.as_ref())?;
            if !sources.is_empty()
                && let Some(mut source) = reader.suspect(parent.clone(), old.path.clone())?
            {
                suspect.pass(&sources, &mut source);
                found.push(source);
            }
            if suspect.lines.is_empty() {
                break;
            }
        }
        Ok(found)
    }

    fn sources_in_other_file(
        &self,
        reader: &Reader<'_>,
        old: &Version,
        new: Option<&Version>,
    ) -> Result<Sources> {
        // A file that is secret, binary or missing from a partial clone reads as empty.
        let read = |version: &Version| -> Result<_> {
            let text = reader.unmasked_content(version)?.unwrap_or_default();
            Ok(Unformatted::new(text.as_bytes(), 0..u32::MAX))
        };
        let old = read(old)?;
        let wanted = by_key(&self.text, self.hunks.iter().flat_map(|hunk| hunk.after.clone()));
        let is_wanted = |line: &u32| old.key(*line).is_some_and(|key| wanted.contains_key(key));
        let places = by_key(&old, old.lines().filter(is_wanted));
        let longest = |line| self.longest_moved(line, &old, &places, LEAST_MOVED_BETWEEN_FILES);
        let sources = self.sources(reader.deadline, |_, line| longest(line))?;
        let Some(new) = new else { return Ok(sources) };
        if sources.is_empty() {
            return Ok(sources);
        }
        // Code that the other file still has was copied, and the copy is this commit's work.
        let kept = read(new)?;
        self.sources(reader.deadline, |_, line| {
            let block = longest(line)?;
            let text = &self.text.rest(line)[..block.length];
            memchr::memmem::find(kept.rest(0), text).is_none().then_some(block)
        })
    }

    /// Covers the hunks with the blocks that `block_at` finds, from the top.
    fn sources(
        &self,
        deadline: &Deadline,
        block_at: impl Fn(&Hunk, u32) -> Option<Block>,
    ) -> Result<Sources> {
        let (mut sources, mut line) = (Sources::new(), 0);
        for hunk in &self.hunks {
            line = line.max(hunk.after.start);
            while line < hunk.after.end {
                deadline.check()?;
                let block = block_at(hunk, line).unwrap_or_default();
                let length = block.sources.len() as u32;
                sources.extend((line..).zip(block.sources));
                line += length.max(1);
            }
        }
        Ok(sources)
    }

    fn longest_moved(
        &self,
        line: u32,
        old: &Unformatted,
        places: &HashMap<&[u8], Vec<u32>>,
        least: usize,
    ) -> Option<Block> {
        let places = places.get(self.text.key(line)?)?.iter().take(MOST_CANDIDATES);
        let blocks = places.map(|&source| self.text.block(line, old, source));
        let longest = blocks.max_by_key(|block| block.length)?;
        (letters(&self.text.rest(line)[..longest.length]) >= least).then_some(longest)
    }
}

/// The part of the old text that the hunks removed lines from.
pub(super) fn removed_part(old: &[u8], hunks: &[Hunk]) -> Unformatted {
    let start = hunks.first().map_or(0, |hunk| hunk.before.start);
    Unformatted::new(old, start..hunks.last().map_or(0, |hunk| hunk.before.end + LINES_AFTER))
}

/// The removed lines of a hunk that stand about where `line` does among the added ones.
pub(super) fn nearest(hunk: &Hunk, line: u32) -> Range<u32> {
    let (middle, reach) = (counterpart(hunk, line), MOST_CANDIDATES as u32 / 2);
    middle.saturating_sub(reach).max(hunk.before.start)..(middle + reach).min(hunk.before.end)
}

/// The removed line that is as far through the hunk as the added `line` is.
pub(super) fn counterpart(hunk: &Hunk, line: u32) -> u32 {
    let through = u64::from(line - hunk.after.start) * hunk.before.len() as u64;
    hunk.before.start + (through / hunk.after.len() as u64) as u32
}

/// The other files that the commit changed or deleted, the deleted ones first.
fn possible_sources(reader: &Reader<'_>, suspect: &Suspect, parent: &Node) -> Result<Vec<Delta>> {
    let (path, everywhere) = (&suspect.trail.path, reader.view.resolve_all(&[])?);
    let mut deltas = reader.tree_deltas(parent.tree, suspect.node.tree, &everywhere)?;
    deltas.retain(|delta| delta.old.is_some() && delta.path() != path);
    if deltas.len() > MOST_FILES {
        let extension = path.rsplit(|byte| *byte == b'.').next().unwrap_or_default();
        deltas.retain(|delta| delta.path().ends_with(extension));
    }
    deltas.sort_by_key(|delta| delta.new.is_some());
    Ok(deltas)
}

fn by_key(text: &Unformatted, lines: impl Iterator<Item = u32>) -> HashMap<&[u8], Vec<u32>> {
    let mut places = HashMap::<_, Vec<_>>::default();
    for line in lines {
        text.key(line).into_iter().for_each(|key| places.entry(key).or_default().push(line));
    }
    places
}

/// How many letters and digits a text has. Each byte beyond ASCII counts as one.
fn letters(text: &[u8]) -> usize {
    text.iter().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).count()
}
