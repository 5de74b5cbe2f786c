//! The files from which a runner is recognised.

use std::cell::RefCell;
use std::collections::BTreeMap;

use sleuth_paths::{ancestors, joined, relative};
use sleuth_sdk::files;
use sleuth_sdk::types::Scope;

const MOST_BYTES: u32 = 128 * 1024;
const MOST_PATHS: u32 = 5000;

pub trait Project {
    /// None if there is no such file.
    fn read(&self, path: &str) -> Option<String>;

    /// Every file with this extension.
    fn with_extension(&self, extension: &str) -> Vec<String>;
}

/// The repository that the host shows.
#[derive(Default)]
pub struct Repository {
    texts: RefCell<BTreeMap<String, Option<String>>>,
}

impl Project for Repository {
    fn read(&self, path: &str) -> Option<String> {
        let read = || files::read(path, None, MOST_BYTES).ok().map(|excerpt| excerpt.text);
        self.texts.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    fn with_extension(&self, extension: &str) -> Vec<String> {
        let listing = files::paths(&Scope::globs([format!("*.{extension}")]), &[], MOST_PATHS);
        listing.map(|listing| listing.paths).unwrap_or_default()
    }
}

impl dyn Project + '_ {
    /// Empty if there is no such file.
    pub(crate) fn text(&self, folder: &str, name: &str) -> String {
        self.read(&joined(folder, name)).unwrap_or_default()
    }

    pub(crate) fn has(&self, folder: &str, name: &str) -> bool {
        self.read(&joined(folder, name)).is_some()
    }

    /// The innermost folder around `path` that holds one of these files.
    pub(crate) fn nearest<'a>(&self, path: &'a str, names: &[&str]) -> Option<&'a str> {
        ancestors(path).find(|folder| names.iter().any(|name| self.has(folder, name)))
    }
}

/// As [`relative`], in a form that no program takes for an option.
pub(crate) fn argument(path: &str, folder: &str) -> String {
    let path = relative(path, folder);
    if path.starts_with(['-', '@']) { format!("./{path}") } else { path.to_owned() }
}
