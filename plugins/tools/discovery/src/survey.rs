//! The list of files that every topic starts from, and the folder that is asked about.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use sleuth_manifests::Package;
use sleuth_paths::{self as paths, Role, depth, joined, relative};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files};

use crate::packages;

const MOST_PATHS: u32 = 300_000;
const MOST_BYTES: u32 = 256 * 1024;
/// As MCP clients count them.
const BYTES_A_TOKEN: usize = 3;

pub struct Survey {
    /// All of the repository's, sorted.
    pub paths: Vec<String>,
    /// The folder that is asked about. Empty for the root.
    pub folder: String,
    packages: OnceCell<Vec<Package>>,
}

impl Survey {
    pub fn take() -> Result<Self> {
        let paths = files::paths(&Scope::all(), &[], MOST_PATHS)?.paths;
        Ok(Self { paths, folder: String::new(), packages: OnceCell::new() })
    }

    /// Turns to a folder, given by its path, a package's name or its own name. False if there is none.
    pub fn narrow(&mut self, written: &str) -> bool {
        let written = written.trim().trim_start_matches("./").trim_matches('/');
        if matches!(written, "" | ".") {
            return true;
        }
        let by_path = || (!self.below(written).is_empty()).then_some(written);
        let by_package = || {
            let is_named = |package: &&Package| {
                package.name == written || package.name.rsplit('/').next() == Some(written)
            };
            self.packages().iter().find(is_named).map(Package::folder)
        };
        let by_name = || {
            let middle = format!("/{}/", written.replace('.', "/"));
            let folders = self.paths.iter().filter_map(|path| {
                Some((
                    paths::role(path) != Role::Source,
                    &path[..path.find(&middle)? + middle.len() - 1],
                ))
            });
            folders
                .min_by_key(|&(is_secondary, folder)| (is_secondary, depth(folder)))
                .map(|(_, folder)| folder)
        };
        let found = by_path().or_else(by_package).or_else(by_name).map(str::to_owned);
        found.map(|folder| self.folder = folder).is_some()
    }

    /// The repository's own packages, outermost first.
    pub fn packages(&self) -> &[Package] {
        self.packages.get_or_init(|| packages::read_all(self))
    }

    /// Those in the folder that is asked about, or below it.
    pub fn packages_here(&self) -> impl Iterator<Item = &Package> {
        self.packages().iter().filter(|package| paths::is_within(&package.manifest, &self.folder))
    }

    /// The files in a folder and below it.
    pub fn below(&self, folder: &str) -> &[String] {
        let prefix = joined(folder, "");
        let later = &self.paths[self.paths.partition_point(|path| *path < prefix)..];
        &later[..later.partition_point(|path| path.starts_with(&prefix))]
    }

    /// The files of the folder that is asked about.
    pub fn here(&self) -> &[String] {
        self.below(&self.folder)
    }

    /// The part that a file plays within the folder that is asked about.
    pub fn role(&self, path: &str) -> Role {
        paths::role(relative(path, &self.folder))
    }

    /// The files directly in a folder.
    pub fn directly_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        self.below(folder)
            .iter()
            .map(String::as_str)
            .filter(move |path| paths::folder(path) == folder)
    }

    /// The project's own files here that pass the test and lie nearest to the top.
    pub fn shallowest(&self, test: impl Fn(&str) -> bool) -> Vec<&str> {
        let is_own =
            |path: &str| !matches!(self.role(path), Role::Derived | Role::Test | Role::Example);
        let mut found: Vec<_> = self
            .here()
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

    /// The folder that is asked about, in a sentence.
    pub fn label(&self) -> String {
        if self.folder.is_empty() {
            "This repository".to_owned()
        } else {
            format!("{}/", self.folder)
        }
    }
}

/// Empty if the file cannot be read.
pub fn text(path: &str) -> String {
    files::read(path, None, MOST_BYTES).map(|excerpt| excerpt.text).unwrap_or_default()
}

/// The file's lines with their numbers.
pub fn lines(path: &str) -> Vec<(u32, String)> {
    (1..).zip(text(path).lines().map(str::to_owned)).collect()
}

/// How often each key comes, commonest first.
pub fn tally<T: Ord>(keys: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

pub fn bytes_for(tokens: usize) -> usize {
    tokens.saturating_mul(BYTES_A_TOKEN)
}

/// How many of the rows fit into so many tokens: at least one.
pub fn rows_within(rows: &[Vec<String>], tokens: usize) -> usize {
    let mut left = bytes_for(tokens);
    let fits = |row: &&Vec<String>| {
        let size = row.iter().map(|cell| cell.len() + 2).sum();
        left.checked_sub(size).map(|rest| left = rest).is_some()
    };
    rows.iter().take_while(fits).count().max(1).min(rows.len())
}
