//! A plugin's `scope`, ready to test paths against.

use foldhash::HashSet;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::{RepoPath, Tree};
use crate::capability::text::composed;
use crate::capability::{Error, Result};
use crate::wit::types::Scope;

const MOST_GLOB_BYTES: usize = 16 * 1024;
const MOST_PATHS: usize = 10_000;

pub(crate) struct Filter {
    /// Empty for the whole tree.
    within: HashSet<Box<str>>,
    included: GlobSet,
    excluded: GlobSet,
}

impl Filter {
    pub(crate) fn new(tree: &Tree, scope: &Scope) -> Result<Self> {
        let glob_bytes: usize = scope.globs.iter().map(|glob| glob.len() + 1).sum();
        if glob_bytes > MOST_GLOB_BYTES || scope.paths.len() > MOST_PATHS {
            return Err(Error::too_large(format!(
                "a scope holds at most {MOST_PATHS} paths and {MOST_GLOB_BYTES} bytes of globs"
            )));
        }
        Ok(Self {
            within: scope
                .paths
                .iter()
                .map(|path| Ok((*tree.locate(path)?).into()))
                .collect::<Result<_>>()?,
            included: glob_set(
                scope.globs.iter().map(String::as_str).filter(|glob| !glob.starts_with('!')),
            )?,
            excluded: glob_set(scope.globs.iter().filter_map(|glob| glob.strip_prefix('!')))?,
        })
    }

    pub(crate) fn accepts(&self, path: &RepoPath) -> bool {
        let is_match = |globs: &GlobSet| globs.is_match(&*composed(path));
        (self.within.is_empty() || path.with_folders().any(|it| self.within.contains(it)))
            && (self.included.is_empty() || is_match(&self.included))
            && (self.excluded.is_empty() || !is_match(&self.excluded))
    }
}

fn glob_set<'a>(globs: impl Iterator<Item = &'a str>) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for written in globs {
        let plain = written.trim_start_matches("./").trim_end_matches('/');
        let anchored = if plain.contains('/') {
            plain.trim_start_matches('/').into()
        } else {
            format!("**/{plain}")
        };
        // A glob that names a folder takes in what lies below it.
        for pattern in [format!("{anchored}/**"), anchored] {
            let glob = GlobBuilder::new(&composed(&pattern)).literal_separator(true).build();
            set.add(glob.map_err(|error| {
                Error::invalid(format!("bad glob {written}: {}", error.kind()))
            })?);
        }
    }
    set.build().map_err(Error::invalid)
}
