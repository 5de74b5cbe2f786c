//! `references`: branches and tags, and which of them hold a commit.

use gix::ObjectId;
use gix::date::Time;
use gix::hashtable::{HashMap, HashSet};

use super::reader::Reader;
use super::records::moment;
use super::{Git, Progress, capped, count, failed};
use crate::capability::options::parse_options;
use crate::capability::{Deadline, Result};
use crate::wit::git::{FoundReferences, Reference};

/// Each kind of reference, and where git keeps it.
const KINDS: [(&str, &str); 3] =
    [("branch", "refs/heads/"), ("remote-branch", "refs/remotes/"), ("tag", "refs/tags/")];

impl Git {
    pub(crate) fn references(
        &self,
        kinds: &[String],
        containing: Option<&str>,
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<FoundReferences> {
        let wanted = parse_options(kinds, KINDS.map(|(kind, _)| kind))?;
        let submodule = self.submodule_for(&[], containing.map(str::to_owned).as_slice())?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, progress)?;
        let mut found = Vec::new();
        for (kind, is_wanted) in KINDS.into_iter().zip(wanted) {
            if is_wanted || kinds.is_empty() {
                found.extend(reader.references(kind)?);
            }
        }
        found
            .sort_by_key(|(_, it)| (it.committed.seconds, it.tagged.as_ref().map(|at| at.seconds)));
        match containing {
            Some(revision) => {
                let tips: Vec<_> = found.iter().map(|(id, _)| *id).collect();
                let descendants = reader.descendants(reader.resolve(revision)?, &tips)?;
                found.retain(|(id, _)| descendants.contains(id));
            }
            None => found.reverse(),
        }
        let total = count(found.len());
        let references = found.into_iter().take(capped(limit)).map(|(_, it)| it).collect();
        Ok(FoundReferences { references, total })
    }
}

impl Reader<'_> {
    pub(super) fn branch_tips(&self) -> Result<Vec<ObjectId>> {
        let branches = self.references(KINDS[0])?.into_iter().chain(self.references(KINDS[1])?);
        Ok(branches.map(|(id, _)| id).collect())
    }

    fn references(&self, (kind, folder): (&str, &str)) -> Result<Vec<(ObjectId, Reference)>> {
        let failure = failed("cannot list branches and tags");
        let all = self.repository.references().map_err(&failure)?;
        let mut found = Vec::new();
        // Broken references, aliases such as `origin/HEAD` and tags of other objects are left out.
        for mut reference in all.prefixed(folder).map_err(&failure)?.flatten() {
            self.deadline.check()?;
            let Some(target) = reference.try_id() else { continue };
            let name = reference.name().shorten().to_string();
            let Ok(commit) = reference.peel_to_commit() else { continue };
            let tagged = || -> Option<Time> {
                self.repository.find_tag(target).ok()?.tagger().ok()??.time().ok()
            };
            let record = Reference {
                name,
                kind: kind.to_owned(),
                commit: commit.id.to_string(),
                committed: moment(commit.time().unwrap_or_default()),
                tagged: (target != commit.id).then(tagged).flatten().map(moment),
            };
            found.push((commit.id, record));
        }
        Ok(found)
    }

    /// `ancestor`, and the commits between it and `tips`.
    pub(super) fn descendants(
        &self,
        ancestor: ObjectId,
        tips: &[ObjectId],
    ) -> Result<HashSet<ObjectId>> {
        let mut children = HashMap::<ObjectId, Vec<ObjectId>>::default();
        for (id, parents) in self.range(tips, &[ancestor])? {
            parents.into_iter().for_each(|parent| children.entry(parent).or_default().push(id));
        }
        let mut descendants = HashSet::default();
        let mut pending = vec![ancestor];
        while let Some(id) = pending.pop() {
            descendants.insert(id);
            pending.extend(children.remove(&id).unwrap_or_default());
        }
        Ok(descendants)
    }
}
