//! The list of files that every topic starts from.

use sleuth_heuristics::paths::{self, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result, files};

const MOST_PATHS: u32 = 300_000;
const MOST_BYTES: u32 = 256 * 1024;

/// Something learnt, and where it was read.
pub struct Fact {
    pub text: String,
    pub source: Citation,
}

impl Fact {
    pub fn new(text: impl Into<String>, path: &str, line: u32) -> Self {
        Self { text: text.into(), source: Citation::line(path, line) }
    }
}

pub struct Survey {
    pub paths: Vec<String>,
}

impl Survey {
    pub fn take() -> Result<Self> {
        Ok(Self { paths: files::paths(&Scope::all(), &[], MOST_PATHS)?.paths })
    }

    /// The project's own files that pass the test and lie nearest to the root.
    pub fn shallowest(&self, test: impl Fn(&str) -> bool) -> Vec<&str> {
        let is_own =
            |path: &str| !matches!(paths::role(path), Role::Derived | Role::Test | Role::Example);
        let mut found: Vec<_> = self
            .paths
            .iter()
            .map(String::as_str)
            .filter(|path| test(path) && is_own(path))
            .collect();
        let least = found.iter().map(|path| depth(path)).min();
        found.retain(|path| Some(depth(path)) == least);
        found
    }

    pub fn has(&self, path: &str) -> bool {
        self.paths.binary_search_by(|known| known.as_str().cmp(path)).is_ok()
    }
}

pub fn depth(path: &str) -> usize {
    path.matches('/').count()
}

/// Empty if the file cannot be read.
pub fn text(path: &str) -> String {
    files::read(path, None, MOST_BYTES).map(|excerpt| excerpt.text).unwrap_or_default()
}

/// The file's lines with their numbers.
pub fn lines(path: &str) -> Vec<(u32, String)> {
    (1..).zip(text(path).lines().map(str::to_owned)).collect()
}
