//! Other ways to write the path of a file under the root.

use std::path::{Path, PathBuf};

use crate::capability::text::composed;

/// An absolute path that reaches the canonical `root` through a link, as the root's own path would
/// start it. `path` has no `.` or `..`.
pub(crate) fn from_canonical_root(path: &Path, root: &Path) -> Option<PathBuf> {
    if path.starts_with(root) {
        return Some(path.to_owned());
    }
    let starts: Vec<_> = path.ancestors().collect();
    starts.into_iter().rev().find_map(|start| {
        let real = start.canonicalize().ok().filter(|real| real.starts_with(root))?;
        Some(real.join(path.strip_prefix(start).ok()?))
    })
}

/// The path with each name in the Unicode form that it has on the disk. Keyboards give `é` as one
/// character, and macOS has long stored it as two.
pub(crate) fn as_on_disk(path: &Path) -> PathBuf {
    let mut found = PathBuf::new();
    for name in path {
        let other_form = || {
            let wanted = composed(name.to_str()?);
            let mut names = found.read_dir().ok()?.flatten().map(|entry| entry.file_name());
            names.find(|name| name.to_str().is_some_and(|name| composed(name) == wanted))
        };
        let is_there = name.is_ascii() || found.join(name).symlink_metadata().is_ok();
        let other = if is_there { None } else { other_form() };
        found.push(other.as_deref().unwrap_or(name));
    }
    found
}
