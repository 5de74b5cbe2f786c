//! `head`: which branch is checked out, and how it stands to its upstream.

use gix::remote::Direction;
use gix::state::InProgress;

use super::reader::Reader;
use super::{Git, count, failed};
use crate::capability::{Deadline, Result};
use crate::wit::git::Checkout;

impl Git {
    pub(crate) fn head(&self, deadline: &Deadline) -> Result<Checkout> {
        let reader = Reader::new(self, deadline, &|_| {})?;
        let repository = &reader.repository;
        let branch = repository.head_name().map_err(failed("cannot read HEAD"))?;
        let commit = reader.head()?;
        let upstream = branch.as_ref().and_then(|branch| {
            let name = repository
                .branch_remote_tracking_ref_name(branch.as_ref(), Direction::Fetch)?
                .ok()?;
            let id = repository.find_reference(&name).ok()?.peel_to_id().ok()?;
            Some((name.shorten().to_string(), id.detach()))
        });
        let (ahead, behind) = match (commit, &upstream) {
            (Some(ours), &Some((_, theirs))) if ours != theirs => {
                (reader.range(&[ours], &[theirs])?.len(), reader.range(&[theirs], &[ours])?.len())
            }
            _ => (0, 0),
        };
        let traits = [("shallow", reader.is_shallow()), ("sub-folder", self.view.is_sub_folder())];
        Ok(Checkout {
            branch: branch.map(|name| name.shorten().to_string()),
            commit: commit.map(|id| id.to_string()),
            upstream: upstream.map(|(name, _)| name),
            ahead: count(ahead),
            behind: count(behind),
            operation: repository.state().map(|state| operation_name(&state).to_owned()),
            user: repository.author().and_then(|user| user.ok()).map(|user| reader.person(user)),
            traits: traits
                .iter()
                .filter(|(_, holds)| *holds)
                .map(|(name, _)| (*name).to_owned())
                .collect(),
        })
    }
}

fn operation_name(state: &InProgress) -> &'static str {
    match state {
        InProgress::ApplyMailbox => "am",
        InProgress::ApplyMailboxRebase | InProgress::Rebase | InProgress::RebaseInteractive => {
            "rebase"
        }
        InProgress::Bisect => "bisect",
        InProgress::CherryPick | InProgress::CherryPickSequence => "cherry-pick",
        InProgress::Merge => "merge",
        InProgress::Revert | InProgress::RevertSequence => "revert",
    }
}
