//! `blame`: the commit that last changed each line, by git's method.
//!
//! Each line starts as the charge of the newest commit, which passes on to its parents the lines
//! that they already had and keeps the rest. gix has a blame of its own, but it cannot be
//! cancelled, report progress, or stop at the edge of a shallow or partial clone.

mod changed_lines;
mod ignored;
mod moves;
mod suspect;
mod unformatted;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use gix::ObjectId;
use gix::bstr::BString;
use gix::diff::blob::Hunk;

use self::changed_lines::changed_lines;
use self::ignored::{IgnoredRevisions, likeliest_sources};
use self::moves::{Added, removed_part};
use self::suspect::{Line, Suspect};
use super::reader::{Node, Reader};
use super::{Git, Progress, capped, count};
use crate::capability::options::parse_options;
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::git::{Attribution, Attributions, Stop};
use crate::wit::types::Span;

/// Which lines to blame, and how far back.
pub(crate) struct Blamed<'a> {
    pub(crate) path: &'a str,
    pub(crate) lines: Option<Span>,
    pub(crate) revision: Option<&'a str>,
    /// Commits before this time are not examined.
    pub(crate) since: i64,
}

impl<'a> Blamed<'a> {
    pub(crate) fn file(path: &'a str) -> Self {
        Self { path, lines: None, revision: None, since: i64::MIN }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Commit { committed: i64, id: ObjectId },
    Uncommitted,
    Unknown,
}

struct Blame<'a> {
    reader: &'a Reader<'a>,
    ignores_whitespace: bool,
    follows_moves: bool,
    ignored: IgnoredRevisions,
    /// Newest first.
    suspects: BTreeMap<(Reverse<i64>, ObjectId, BString), Suspect>,
    settled: Vec<(Line, Origin, Rc<str>)>,
    stop: Option<Stop>,
}

impl Git {
    pub(crate) fn blame(
        &self,
        &Blamed { path, lines: span, revision, since }: &Blamed<'_>,
        options: &[String],
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<Attributions> {
        let [ignores_whitespace, follows_moves, ignores_revisions] =
            parse_options(options, ["ignore-whitespace", "follow-moves", "ignore-revisions"])?;
        let submodule = self.submodule_for(&[path.to_owned()], &[])?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, progress)?;
        let (text, mut first) = reader.starting_point(path, revision)?;
        let total = text::count_lines(&text);
        let Span { start_line, end_line } = span.unwrap_or(Span { start_line: 1, end_line: total });
        if span.is_some() && (start_line == 0 || start_line > end_line.min(total)) {
            return Err(Error::invalid(format!(
                "{path} has {total} lines, so not {start_line} to {end_line}"
            )));
        }
        let wanted = start_line - 1..end_line.min(total);
        let mut blame = Blame {
            reader: &reader,
            ignores_whitespace,
            follows_moves,
            ignored: if ignores_revisions {
                IgnoredRevisions::read(&reader)
            } else {
                IgnoredRevisions::default()
            },
            suspects: BTreeMap::new(),
            settled: Vec::new(),
            stop: (wanted.len() > capped(limit)).then(|| reader.stop("limit", None)),
        };
        let mut lines = wanted.take(capped(limit)).map(|at| Line { blamed: at, own: at }).collect();
        if let Some(suspect) = &mut first {
            blame.pass_unchanged(&text, &mut lines, suspect)?;
        }
        blame.settle(lines, Origin::Uncommitted, &reader.view.resolve(path)?);
        first.into_iter().for_each(|suspect| blame.accuse(suspect));
        blame.run(since)?;
        blame.into_attributions()
    }
}

impl Blame<'_> {
    fn run(&mut self, since: i64) -> Result<()> {
        while let Some((_, mut suspect)) = self.suspects.pop_first() {
            let Node { id, committed, is_boundary, .. } = suspect.node;
            if committed < since {
                self.stop.get_or_insert_with(|| self.reader.stop("limit", Some(id)));
                self.settle(suspect.lines, Origin::Unknown, &suspect.trail.path);
                continue;
            }
            let stop = match self.pass_to_parents(&mut suspect) {
                // The first commit at which time ran out is where the walk stopped.
                Err(_) if self.stop.as_ref().is_some_and(|it| it.reason == "time") => {
                    self.stop.take()
                }
                Err(error) => Some(self.reader.stop_for(error, Some(id))?),
                Ok(()) => is_boundary.then(|| self.reader.stop("shallow", Some(id))),
            };
            let origin =
                if stop.is_some() { Origin::Unknown } else { Origin::Commit { committed, id } };
            self.stop = stop.or(self.stop.take());
            self.settle(suspect.lines, origin, &suspect.trail.path);
        }
        Ok(())
    }

    fn pass_to_parents(&mut self, suspect: &mut Suspect) -> Result<()> {
        let reader = self.reader;
        reader.step()?;
        let mut parents = Vec::new();
        let mut lacking = Vec::new();
        for &id in &suspect.node.parents {
            let node = reader.node(id)?;
            let trail = reader.retrace(node.tree, &suspect.trail)?;
            if trail.entry.is_none() {
                lacking.push((parents.len() + lacking.len(), node));
            } else {
                parents.extend(Suspect::new(node, trail));
            }
        }
        if !parents.iter().any(|parent| parent.blob() == suspect.blob()) {
            for (position, node) in lacking {
                let source = reader.rename_source(
                    node.tree,
                    suspect.node.tree,
                    suspect.trail.path.as_ref(),
                )?;
                if let Some(source) = source.filter(|it| !reader.view.hides_path(it.path.as_ref()))
                    && let Some(parent) = reader.suspect(node, source.path)?
                {
                    parents.insert(position.min(parents.len()), parent);
                }
            }
        }
        if let Some(position) = parents.iter().position(|parent| parent.blob() == suspect.blob()) {
            let lines = std::mem::take(&mut suspect.lines);
            self.accuse(Suspect {
                lines,
                text: suspect.text.take(),
                ..parents.swap_remove(position)
            });
            return Ok(());
        }
        let mut first_hunks = None;
        for parent in &mut parents {
            let hunks = self.pass_unchanged(&suspect.text(reader)?, &mut suspect.lines, parent)?;
            first_hunks.get_or_insert(hunks);
        }
        // If this fails, the lines that were passed on must not be lost with it.
        let moved = self.pass_rewritten(suspect, parents.first_mut().zip(first_hunks));
        parents.into_iter().for_each(|parent| self.accuse(parent));
        moved
    }

    /// Passes on the lines that the suspect only moved or reformatted or, if it is ignored, changed.
    fn pass_rewritten(
        &mut self,
        suspect: &mut Suspect,
        parent: Option<(&mut Suspect, Vec<Hunk>)>,
    ) -> Result<()> {
        let (reader, is_ignored) = (self.reader, self.ignored.contains(suspect.node.id));
        if suspect.lines.is_empty()
            || suspect.node.parents.is_empty()
            || !(self.follows_moves || is_ignored)
        {
            return Ok(());
        }
        let text = suspect.text(reader)?;
        let (mut parent, hunks) = match parent {
            Some((parent, hunks)) => (Some(parent), hunks),
            None => (None, vec![Hunk { before: 0..0, after: 0..text::count_lines(&text) }]),
        };
        let Some(added) = Added::new(text.as_bytes(), &hunks, &suspect.lines) else {
            return Ok(());
        };
        let old =
            parent.as_mut().map(|parent| parent.text(reader)).transpose()?.unwrap_or_default();
        let old = removed_part(old.as_bytes(), &hunks);
        if let Some(parent) = &mut parent {
            suspect.pass(&added.sources_in_file(&old, &hunks, reader.deadline)?, parent);
        }
        // A merge differs from one parent by all the work of the other.
        if let [only] = suspect.node.parents[..]
            && !suspect.lines.is_empty()
        {
            for source in added.pass_to_other_files(reader, suspect, &reader.node(only)?)? {
                self.accuse(source);
            }
        }
        if let Some(parent) = parent
            && is_ignored
        {
            suspect.pass(&likeliest_sources(&added, &old, reader.deadline)?, parent);
        }
        Ok(())
    }

    /// Moves to `parent` those of `lines`, which stand in `text`, that it has too, and returns how
    /// the two differ.
    fn pass_unchanged(
        &self,
        text: &str,
        lines: &mut Vec<Line>,
        parent: &mut Suspect,
    ) -> Result<Vec<Hunk>> {
        let old = parent.text(self.reader)?;
        let hunks = changed_lines(old.as_bytes(), text.as_bytes(), self.ignores_whitespace);
        lines.retain(|line| {
            let next = hunks.partition_point(|hunk| hunk.after.end <= line.own);
            let is_changed = hunks.get(next).is_some_and(|hunk| hunk.after.contains(&line.own));
            if !is_changed {
                let own = hunks[..next]
                    .last()
                    .map_or(line.own, |it| line.own - it.after.end + it.before.end);
                parent.lines.push(Line { own, ..*line });
            }
            is_changed
        });
        Ok(hunks)
    }

    fn accuse(&mut self, suspect: Suspect) {
        if !suspect.lines.is_empty() {
            let key =
                (Reverse(suspect.node.committed), suspect.node.id, suspect.trail.path.clone());
            match self.suspects.get_mut(&key) {
                Some(known) => known.lines.extend(suspect.lines),
                None => drop(self.suspects.insert(key, suspect)),
            }
        }
    }

    fn settle(&mut self, lines: Vec<Line>, origin: Origin, path: &BString) {
        if !lines.is_empty() {
            let path: Rc<str> = self.reader.view.shown(path.as_ref()).into();
            self.settled.extend(lines.into_iter().map(|line| (line, origin, Rc::clone(&path))));
        }
    }

    fn into_attributions(mut self) -> Result<Attributions> {
        let key = |origin: Origin| match origin {
            Origin::Commit { committed, id } => Some((Reverse(committed), id)),
            Origin::Uncommitted | Origin::Unknown => None,
        };
        let mut commits: Vec<_> =
            self.settled.iter().filter_map(|(_, origin, _)| key(*origin)).collect();
        commits.sort();
        commits.dedup();
        self.settled.sort_by_key(|(line, ..)| line.blamed);
        let runs = self
            .settled
            .chunk_by(|a, b| (a.0.own + 1, a.1, &a.2) == (b.0.own, b.1, &b.2))
            .map(|run| {
                let (line, origin, path) = &run[0];
                let name = match origin {
                    Origin::Commit { .. } => "commit",
                    Origin::Uncommitted => "uncommitted",
                    Origin::Unknown => "unknown",
                };
                Attribution {
                    span: Span {
                        start_line: line.blamed + 1,
                        end_line: line.blamed + count(run.len()),
                    },
                    origin: name.to_owned(),
                    commit: key(*origin)
                        .and_then(|key| commits.binary_search(&key).ok())
                        .map(count),
                    original_path: path.to_string(),
                    original_line: line.own + 1,
                }
            });
        Ok(Attributions {
            runs: runs.collect(),
            commits: commits
                .iter()
                .map(|(_, id)| self.reader.commit(*id))
                .collect::<Result<_>>()?,
            stop: self.stop,
        })
    }
}
