//! The one path resolver: from what a plugin or a user wrote to a path that cannot leave the root.

use std::fmt;
use std::io::ErrorKind;
use std::ops::Deref;
use std::path::{Component, Path, PathBuf};

use super::Tree;
use crate::capability::spelling::{as_on_disk, from_canonical_root};
use crate::capability::{Deadline, Error, Result};

const LONGEST_PATH: usize = 4096;

/// A path below the root, with `/`, and with no `.`, `..` or link in it. Empty for the root.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RepoPath(Box<str>);

impl RepoPath {
    /// For a path that the walk has found.
    pub(super) fn walked(path: &str) -> Self {
        Self(path.into())
    }

    /// `None` if the path is not UTF-8.
    fn from_relative(path: &Path) -> Option<Self> {
        let text = path.to_str()?;
        Some(Self(if cfg!(windows) { text.replace('\\', "/").into() } else { text.into() }))
    }

    /// The root, each folder on the way, and the path itself.
    pub(crate) fn with_folders(&self) -> impl Iterator<Item = &str> {
        let ends = self.0.match_indices('/').map(|(at, _)| at);
        [0].into_iter().chain(ends).chain([self.0.len()]).map(|end| &self.0[..end])
    }
}

impl Deref for RepoPath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RepoPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Tree {
    /// Resolves a path to a member of the file set, or says why it is none.
    pub(crate) fn resolve(&self, written: &str, deadline: &Deadline) -> Result<RepoPath> {
        if let Some(path) = self.known_files().and_then(|files| member(files, written)) {
            return Ok(path);
        }
        let path = self.locate(written)?;
        if self.secrets().hides_path(&path) {
            return Err(super::load::secret(written));
        }
        let on_disk = self.root().join(&*path);
        if on_disk.is_dir() {
            return Err(Error::invalid(format!("{written} is a folder, not a file")));
        }
        if !on_disk.is_file() {
            return Err(Error::invalid(format!("{written} is not a regular file")));
        }
        member(self.files(deadline)?, &path)
            .ok_or_else(|| Error::denied(format!("{written} is ignored, so it is not read")))
    }

    /// Resolves a path to anything that exists below the root, in the file set or not.
    pub(crate) fn locate(&self, written: &str) -> Result<RepoPath> {
        if written.len() > LONGEST_PATH {
            return Err(Error::too_large(format!("a path is at most {LONGEST_PATH} bytes long")));
        }
        if let Some(path) = self.known_files().and_then(|files| member(files, written)) {
            return Ok(path);
        }
        let outside = || Error::denied(format!("{written} leads out of the repository"));
        let from_here = matches!(
            Path::new(written).components().next(),
            Some(Component::CurDir | Component::ParentDir)
        );
        let base =
            if from_here { self.root().join(&self.location.here) } else { self.root().into() };
        let plain = without_dots(&base.join(written));
        let plain = as_on_disk(&from_canonical_root(&plain, self.root()).ok_or_else(outside)?);
        let is_in_root = || {
            let nearest = plain.ancestors().find_map(|folder| folder.canonicalize().ok());
            nearest.is_some_and(|real| real.starts_with(self.root()))
        };
        let real = plain.canonicalize().map_err(|error| match error.kind() {
            // No error tells what exists elsewhere.
            _ if !is_in_root() => outside(),
            ErrorKind::NotFound if plain.is_symlink() => {
                Error::not_found(format!("{written} is a link to something that does not exist"))
            }
            ErrorKind::NotFound => Error::not_found(format!("{written} does not exist")),
            _ => Error::failed(format!("cannot open {written}: {error}")),
        })?;
        let relative = real.strip_prefix(self.root()).map_err(|_| outside())?;
        if relative.iter().any(super::walk::is_version_control) {
            return Err(Error::denied(format!(
                "{written} belongs to version control, so it is not read"
            )));
        }
        RepoPath::from_relative(relative)
            .ok_or_else(|| Error::invalid(format!("{written} leads to a name that is not UTF-8")))
    }
}

fn member(files: &[RepoPath], path: &str) -> Option<RepoPath> {
    files.binary_search_by(|file| (**file).cmp(path)).ok().map(|index| files[index].clone())
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(plain.pop()),
            Component::CurDir => {}
            _ => plain.push(component),
        }
    }
    plain
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use crate::capability::Deadline;
    use crate::capability::files::tree_of;

    #[test]
    fn whatever_is_written_stays_in_the_root() {
        let outside = tempfile::tempdir().unwrap();
        std::fs::write(outside.path().join("a.txt"), "outside").unwrap();
        let (folder, tree) =
            tree_of(&[("a.txt", "inside"), ("d/a.txt", "inside"), (".env", "secret")]);
        symlink(outside.path(), folder.path().join("out")).unwrap();
        symlink("..", folder.path().join("up")).unwrap();
        symlink(".env", folder.path().join("hidden")).unwrap();
        symlink("d", folder.path().join("in")).unwrap();
        let deadline = Deadline::distant();
        assert_eq!(&*tree.resolve("in/../in/a.txt", &deadline).unwrap(), "d/a.txt");

        let parts = ["..", ".", "", "d", "out", "up", "in", "hidden", ".env", "a.txt", "\0", "\\"];
        let paths = prop::collection::vec(prop::sample::select(parts.to_vec()), 1..6);
        let config = Config {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        TestRunner::new(config)
            .run(&paths, |parts| {
                if let Ok(path) = tree.resolve(&parts.join("/"), &deadline) {
                    prop_assert_eq!(tree.load(&path).unwrap(), "inside");
                }
                Ok(())
            })
            .unwrap();
    }
}
