//! The `programs` capability: where executables are. None is opened or run.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::path::Path;

use super::files::{Tree, is_version_control};
use super::{Deadline, Result};
use crate::wit::programs::{Found, Program};

/// Build folders can be vast, and what people run lies near their top.
const MOST_ENTRIES: usize = 300_000;

/// Looks in the whole tree, ignored folders too, and then in the folders of `search_path`.
pub(crate) fn find(
    tree: &Tree,
    search_path: &OsStr,
    containing: &str,
    limit: u32,
    deadline: &Deadline,
) -> Result<Found> {
    let containing = containing.to_lowercase();
    let program = |entry: &DirEntry, shown: &Path, origin: &str| {
        let name = entry.file_name().into_string().ok()?;
        let is_wanted =
            name.to_lowercase().contains(&containing) && !tree.secrets().hides_path(&name);
        if !is_wanted || !is_executable(&entry.path()) {
            return None;
        }
        let path = shown.to_str()?;
        Some(Program { name, path: path.to_owned(), origin: origin.to_owned() })
    };

    let mut programs = Vec::new();
    let mut folders = VecDeque::from([tree.root().to_owned()]);
    let mut entries_seen = 0;
    while entries_seen < MOST_ENTRIES
        && let Some(folder) = folders.pop_front()
    {
        deadline.check()?;
        for entry in sorted_entries(&folder) {
            entries_seen += 1;
            let (Ok(kind), path) = (entry.file_type(), entry.path()) else { continue };
            if kind.is_dir() && !is_version_control(&entry.file_name()) {
                folders.push_back(path);
            } else if kind.is_file()
                && let Ok(relative) = path.strip_prefix(tree.root())
            {
                programs.extend(program(&entry, relative, "repository"));
            }
        }
    }
    for folder in std::env::split_paths(search_path).filter(|folder| folder.is_absolute()) {
        deadline.check()?;
        for found in
            sorted_entries(&folder).iter().filter_map(|entry| program(entry, &entry.path(), "path"))
        {
            // As in a shell, the first of a name on PATH hides the rest.
            if !programs
                .iter()
                .any(|known| known.origin == found.origin && known.name == found.name)
            {
                programs.push(found);
            }
        }
    }
    let truncated = !folders.is_empty() || programs.len() > limit as usize;
    programs.truncate(limit as usize);
    Ok(Found { programs, truncated })
}

fn sorted_entries(folder: &Path) -> Vec<DirEntry> {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    entries.sort_by_cached_key(DirEntry::file_name);
    entries
}

#[cfg(unix)]
pub(crate) fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub(crate) fn is_executable(path: &Path) -> bool {
    path.is_file()
        && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}
