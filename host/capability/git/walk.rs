//! Yields the commits of a selection in git's order, simplifying history as `git log -- PATH` does.
//!
//! gix has a walk of its own, but it cannot prune a merge's parents by path, which is what keeps
//! changes that a merge discarded out of a file's log.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gix::ObjectId;
use gix::bstr::BString;
use gix::hashtable::HashSet;

use super::reader::{Node, Reader};
use super::records::parse_time;
use super::trail::Trail;
use crate::capability::options::parse_options;
use crate::capability::{Error, Result};
use crate::wit::git::{Selection, Stop};

/// A commit, and the selected paths as they are named and stand in it.
pub(super) struct Visit {
    pub(super) node: Node,
    trails: Vec<Trail>,
}

impl Visit {
    /// The selected paths or, with none selected, the top of the work tree.
    pub(super) fn paths(&self) -> Vec<BString> {
        let paths: Vec<_> = self.trails.iter().map(|trail| trail.path.clone()).collect();
        if paths.is_empty() { vec![BString::default()] } else { paths }
    }

    fn has_same_entries(&self, other: &Self) -> bool {
        self.trails.iter().zip(&other.trails).all(|(a, b)| a.entry == b.entry)
    }
}

pub(super) struct Walk<'a> {
    reader: &'a Reader<'a>,
    /// Newest first, and then in order of arrival.
    queue: BTreeMap<(Reverse<i64>, usize), Visit>,
    seen: HashSet<ObjectId>,
    excluded: Vec<ObjectId>,
    /// With revisions excluded, the commits that are left.
    range: Option<HashSet<ObjectId>>,
    author: Option<String>,
    message: Option<String>,
    since: i64,
    before: i64,
    skips_merges: bool,
    takes_first_parent: bool,
    follows_renames: bool,
    reached: Option<ObjectId>,
    /// Set once the walk has missed some history.
    pub(super) stop: Option<Stop>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(reader: &'a Reader<'a>, selection: &Selection) -> Result<Self> {
        let [skips_merges, takes_first_parent, follows_renames, all_branches] = parse_options(
            &selection.options,
            ["no-merges", "first-parent", "follow", "all-branches"],
        )?;
        let resolve = |names: &[String]| -> Result<Vec<_>> {
            names
                .iter()
                .map(|name| reader.deadline.check().and_then(|()| reader.resolve(name)))
                .collect()
        };
        let (mut tips, excluded) = (resolve(&selection.revisions)?, resolve(&selection.excluding)?);
        if tips.is_empty() {
            tips.extend(reader.head()?);
        }
        if all_branches {
            tips.extend(reader.branch_tips()?);
        }
        let range = (!excluded.is_empty()).then(|| reader.range(&tips, &excluded)).transpose()?;
        let time = |text: &Option<String>, default| text.as_deref().map_or(Ok(default), parse_time);
        let mut walk = Self {
            reader,
            queue: BTreeMap::new(),
            seen: HashSet::default(),
            excluded,
            range: range.map(|range| range.into_keys().collect()),
            author: selection.author.as_deref().map(str::to_lowercase),
            message: selection.message.as_deref().map(str::to_lowercase),
            since: time(&selection.since, i64::MIN)?,
            before: time(&selection.before, i64::MAX)?,
            skips_merges,
            takes_first_parent,
            follows_renames,
            reached: None,
            stop: None,
        };
        let mut paths = reader.view.resolve_all(&selection.paths)?;
        paths.retain(|path| !path.is_empty());
        for tip in tips {
            let node = reader.node(tip)?;
            let trails = paths.iter().map(|path| reader.trail(node.tree, path.clone()));
            walk.enqueue(Visit { trails: trails.collect::<Result<_>>()?, node });
        }
        Ok(walk)
    }

    /// The next selected commit. If there is none, [`Walk::stop`] says whether history was missed.
    pub(super) fn next(&mut self) -> Result<Option<Visit>> {
        while let Some((_, visit)) = self.queue.pop_first() {
            self.reached = Some(visit.node.id);
            match self.examine(&visit) {
                Ok(true) => return Ok(Some(visit)),
                Ok(false) => {}
                Err(error) => self.abandon(error)?,
            }
        }
        Ok(None)
    }

    /// Ends the walk where it stands if `error` leaves a partial answer, and returns it otherwise.
    pub(super) fn abandon(&mut self, error: Error) -> Result<()> {
        self.stop = Some(self.reader.stop_for(error, self.reached)?);
        self.queue.clear();
        Ok(())
    }

    /// Whether the walk has commits left to examine, selected or not.
    pub(super) fn has_more(&self) -> bool {
        !self.queue.is_empty()
    }

    fn enqueue(&mut self, visit: Visit) {
        let Node { id, committed, .. } = visit.node;
        if committed >= self.since && self.is_in_range(id) && self.seen.insert(id) {
            self.queue.insert((Reverse(committed), self.seen.len()), visit);
        }
    }

    fn is_in_range(&self, id: ObjectId) -> bool {
        self.range.as_ref().is_none_or(|range| range.contains(&id))
    }

    /// Queues a commit's parents and says whether it is selected.
    fn examine(&mut self, visit: &Visit) -> Result<bool> {
        self.reader.step()?;
        let node = &visit.node;
        if node.is_boundary {
            self.stop = Some(self.reader.stop("shallow", Some(node.id)));
        }
        let changes_paths = self.enqueue_parents(visit)?;
        if !changes_paths
            || node.committed >= self.before
            || (self.skips_merges && node.parents.len() > 1)
        {
            return Ok(false);
        }
        if self.author.is_none() && self.message.is_none() {
            return Ok(true);
        }
        let it = self.reader.authorship(node.id)?;
        let holds = |text: &str, part: &Option<String>| {
            part.as_ref().is_none_or(|part| text.to_lowercase().contains(part))
        };
        Ok(holds(&format!("{} <{}>", it.author.name, it.author.email), &self.author)
            && holds(&it.message, &self.message))
    }

    /// Queues the parents that explain the selected paths, and says whether the commit changed them.
    fn enqueue_parents(&mut self, visit: &Visit) -> Result<bool> {
        let is_limited = !visit.trails.is_empty();
        if visit.node.parents.is_empty() {
            return Ok(!is_limited || visit.trails.iter().any(|trail| trail.entry.is_some()));
        }
        let wanted = if self.takes_first_parent { 1 } else { usize::MAX };
        let mut parents = Vec::new();
        let (mut has_relevant_parent, mut differs_from_any) = (false, false);
        for &id in visit.node.parents.iter().take(wanted) {
            let node = self.reader.node(id)?;
            let trails = visit.trails.iter().map(|trail| self.reader.retrace(node.tree, trail));
            let parent = Visit { trails: trails.collect::<Result<_>>()?, node };
            let is_relevant = self.is_in_range(id) || self.excluded.contains(&id);
            let is_same = is_limited && parent.has_same_entries(visit);
            if is_same && is_relevant {
                self.enqueue(parent);
                return Ok(false);
            }
            has_relevant_parent |= is_relevant;
            differs_from_any |= !is_same;
            parents.push(parent);
        }
        for mut parent in parents {
            // The commit itself is known to have changed the file, even if its earlier name is not.
            if self.follows_renames
                && let Err(error) = self.follow_renames(visit, &mut parent)
            {
                self.stop = Some(self.reader.stop_for(error, Some(visit.node.id))?);
            }
            self.enqueue(parent);
        }
        Ok(has_relevant_parent || differs_from_any)
    }

    fn follow_renames(&self, child: &Visit, parent: &mut Visit) -> Result<()> {
        for (now, then) in child.trails.iter().zip(&mut parent.trails) {
            if then.entry.is_none()
                && now.entry.is_some_and(|entry| !entry.is_folder())
                && let Some(source) = self.reader.rename_source(
                    parent.node.tree,
                    child.node.tree,
                    now.path.as_ref(),
                )?
            {
                *then = self.reader.trail(parent.node.tree, source.path)?;
            }
        }
        Ok(())
    }
}
