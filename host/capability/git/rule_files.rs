//! Git's files of ignore rules and attributes. gix opens whatever has such a name, and would wait
//! for ever on a FIFO, so they are looked at first.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gix::bstr::{BStr, ByteSlice};

use super::reader::Reader;
use crate::capability::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) enum RuleFile {
    Ignore,
    Attributes,
}

impl RuleFile {
    /// The user's own file: the one that the configuration names, or else the default. It may be
    /// relative to the top of the work tree.
    pub(crate) fn of_user(self, config: &gix::config::File) -> Option<PathBuf> {
        let (key, name) = match self {
            Self::Ignore => ("core.excludesFile", "ignore"),
            Self::Attributes => ("core.attributesFile", "attributes"),
        };
        let Some(path) = config.path(key) else {
            return gix::path::env::xdg_config(name, &mut gix::path::env::var);
        };
        let home = gix::path::env::home_dir();
        let context = gix::config::path::interpolate::Context {
            home_dir: home.as_deref(),
            ..Default::default()
        };
        path.interpolate(context).ok()
    }

    /// The repository's own file, in the folder that its work trees share.
    pub(crate) fn of_repository(self, common_folder: &Path) -> PathBuf {
        common_folder.join(match self {
            Self::Ignore => "info/exclude",
            Self::Attributes => "info/attributes",
        })
    }

    /// Its name in a folder of the work tree.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ignore => ".gitignore",
            Self::Attributes => ".gitattributes",
        }
    }
}

impl Reader<'_> {
    /// Fails if a file of this kind that applies to one of git's `paths` cannot safely be opened.
    pub(super) fn check_rule_files<'p>(
        &self,
        kind: RuleFile,
        paths: impl IntoIterator<Item = &'p BStr>,
    ) -> Result<()> {
        let mut folders = HashSet::from([&b""[..]]);
        for path in paths {
            // Once a folder is known, so are those above it.
            for slash in path.rfind_iter("/") {
                if !folders.insert(&path[..slash]) {
                    break;
                }
            }
        }
        let top = &self.git.work_tree;
        let in_tree = folders.into_iter().map(|it| top.join(&*it.to_str_lossy()).join(kind.name()));
        let users = kind.of_user(self.repository.config_snapshot().plumbing());
        let mut files = in_tree
            .chain([kind.of_repository(self.repository.common_dir())])
            .chain(users.map(|path| top.join(path)));
        let is_special = |path: &PathBuf| {
            path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
                && path.canonicalize().is_ok_and(|real| real != Path::new("/dev/null"))
        };
        files.find(is_special).map_or(Ok(()), |path| {
            let path = path.strip_prefix(top).unwrap_or(&path);
            Err(Error::failed(format!("{} is not a regular file", path.display())))
        })
    }
}
