//! Reads git's index, whatever state it is in.

use gix::bstr::{BString, ByteSlice};
use gix::index::entry::Flags;
use gix::index::{File, State};

use super::reader::Reader;
use super::{deepest_cause, failed};
use crate::capability::{Error, Result};

/// The index, which is empty before the first `git add`, or the cause for which it cannot be read.
pub(crate) fn read_index(repository: &gix::Repository) -> std::result::Result<File, String> {
    let path = repository.index_path();
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err("it is not a regular file".to_owned());
    }
    // Git too leaves the checksum to `fsck`.
    File::at_or_default(path, repository.object_hash(), true, Default::default())
        .map_err(|error| deepest_cause(&error))
}

impl Reader<'_> {
    /// The index, with an entry for every file.
    pub(super) fn index(&self) -> Result<&File> {
        if let Some(index) = self.index.get() {
            return Ok(index);
        }
        let mut index = read_index(&self.repository)
            .map_err(|cause| Error::failed(format!("cannot read git's index: {cause}")))?;
        if index.is_sparse() {
            index = File::from_state(self.expanded(&index)?, index.path());
        }
        Ok(self.index.get_or_init(|| index))
    }

    /// A sparse index has one entry for a whole folder outside the checkout, which gix cannot compare.
    fn expanded(&self, sparse: &File) -> Result<State> {
        let mut full = State::new(sparse.object_hash());
        full.set_timestamp(sparse.timestamp());
        for entry in sparse.entries() {
            let path = entry.path(sparse);
            if !entry.mode.is_sparse() {
                full.dangerously_push_entry(entry.stat, entry.id, entry.flags, entry.mode, path);
                continue;
            }
            let folder = State::from_tree(&entry.id, self, Default::default());
            self.deadline.check()?;
            let folder = folder.map_err(failed("cannot expand git's sparse index"))?;
            for file in folder.entries() {
                let whole = BString::from([path.as_bytes(), file.path(&folder)].concat());
                let flags = Flags::EXTENDED | Flags::SKIP_WORKTREE;
                full.dangerously_push_entry(file.stat, file.id, flags, file.mode, whole.as_ref());
            }
        }
        full.sort_entries();
        Ok(full)
    }
}
