//! The ignore rules and attributes in force in a folder, matched as git matches them.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gix::bstr::{BString, ByteSlice};
use gix::glob::pattern::Case;

use super::attributes::{AttributeFile, Encodings};
use super::work_tree::WorkTree;
use super::{Tree, load};
use crate::capability::git::RuleFile;

const LARGEST_RULE_FILE_MIB: u64 = 16;

/// A folder that the walk passes through.
pub(super) struct Folder {
    pub(super) on_disk: PathBuf,
    /// From the top of the file system, with `/` after each name. A rule's file may lie above the
    /// root, and each rule is matched with the end of such a path.
    pub(super) path: BString,
}

impl Folder {
    pub(super) fn child(&self, name: &OsStr) -> Self {
        let path = [&self.path, name.as_encoded_bytes(), b"/"].concat().into();
        Self { on_disk: self.on_disk.join(name), path }
    }
}

struct IgnoreFile {
    /// The length of its folder's path.
    base: usize,
    patterns: gix::ignore::Search,
}

impl IgnoreFile {
    fn parse(text: &[u8], folder: &Folder) -> Arc<Self> {
        let mut patterns = gix::ignore::Search::default();
        patterns
            .add_patterns_buffer(text, "", None, Default::default())
            .expect("only a root to strip can fail");
        Arc::new(Self { base: folder.path.len(), patterns })
    }
}

#[derive(Clone, Default)]
pub(super) struct Rules {
    /// The length of the root's path.
    root: usize,
    work_tree: Option<Arc<WorkTree>>,
    /// In each list, a later file overrules an earlier one.
    git_ignores: Vec<Arc<IgnoreFile>>,
    /// `.ignore` files, which overrule git's and need no repository.
    own_ignores: Vec<Arc<IgnoreFile>>,
    attributes: Vec<Arc<AttributeFile>>,
    encodings: Option<Arc<Encodings>>,
    /// The folder is ignored, and is entered only for the files that git tracks.
    is_ignored: bool,
}

impl Rules {
    /// The root, and the rules that the folders above it set.
    pub(super) fn above_root(tree: &Tree) -> (Folder, Self) {
        for folder in tree.root().ancestors().skip(1) {
            let names =
                [".git", ".jj", ".ignore", RuleFile::Ignore.name(), RuleFile::Attributes.name()];
            names.iter().for_each(|name| tree.depends_on(&folder.join(name)));
        }
        let is_top = |folder: &Path| [".git", ".jj"].iter().any(|name| folder.join(name).exists());
        let top = tree.root().ancestors().find(|folder| is_top(folder));
        let mut folders = Vec::new();
        let mut last = Folder { on_disk: PathBuf::new(), path: BString::default() };
        for name in tree.root() {
            let child = last.child(name);
            folders.push(std::mem::replace(&mut last, child));
        }
        let mut rules = Self { root: last.path.len(), ..Self::default() };
        for folder in folders.iter().filter(|folder| folder.on_disk.is_absolute()) {
            let is_in_work_tree = top.is_some_and(|top| folder.on_disk.starts_with(top));
            rules = rules.within(tree, folder, |name| {
                (is_in_work_tree || name == ".ignore") && folder.on_disk.join(name).exists()
            });
        }
        (last, rules)
    }

    /// These rules with those of `folder`, which `has` files of some names.
    pub(super) fn within(
        mut self,
        tree: &Tree,
        folder: &Folder,
        has: impl Fn(&str) -> bool,
    ) -> Self {
        let read =
            |name| if has(name) { tree.read_rules(&folder.on_disk.join(name)) } else { None };
        let mut has_new_attributes = false;
        if has(".git") || has(".jj") {
            let work_tree = WorkTree::open(tree, folder, self.root);
            let excludes = work_tree.excludes.iter().map(|text| IgnoreFile::parse(text, folder));
            (self.git_ignores, self.attributes) = (excludes.collect(), Vec::new());
            (self.work_tree, self.is_ignored) = (Some(Arc::new(work_tree)), false);
            has_new_attributes = true;
        }
        // Unlike git's files, this one may be a link, as it may be for ripgrep.
        if has(".ignore") {
            tree.depends_on(&folder.on_disk.join(".ignore"));
        }
        if has(".ignore")
            && let Ok(path) = folder.on_disk.join(".ignore").canonicalize()
        {
            self.own_ignores
                .extend(tree.read_rules(&path).map(|text| IgnoreFile::parse(&text, folder)));
        }
        let Some(work_tree) = &self.work_tree else { return self };
        self.git_ignores
            .extend(read(RuleFile::Ignore.name()).map(|text| IgnoreFile::parse(&text, folder)));
        if let Some(text) = read(RuleFile::Attributes.name()) {
            let folder = folder.path[work_tree.base..].into();
            self.attributes.push(Arc::new(AttributeFile { folder, text }));
            has_new_attributes = true;
        }
        if has_new_attributes {
            self.encodings = Encodings::new(work_tree, &self.attributes).map(Arc::new);
        }
        self
    }

    /// The rules with which to enter a folder, unless nothing in it is wanted.
    pub(super) fn for_folder(&self, path: &[u8]) -> Option<Self> {
        let is_ignored = self.ignores(path, true);
        let is_tracked = || self.work_tree.as_ref().is_some_and(|it| it.tracks_folder(path));
        (!is_ignored || is_tracked()).then(|| Self { is_ignored, ..self.clone() })
    }

    pub(super) fn admits_file(&self, path: &[u8]) -> bool {
        // Most files are tracked, and the index is quicker to ask than a long list of patterns.
        self.work_tree.as_ref().is_some_and(|it| it.tracks_file(path)) || !self.ignores(path, false)
    }

    /// The file's `working-tree-encoding`.
    pub(super) fn encoding_of(&self, path: &[u8]) -> Option<String> {
        let (encodings, work_tree) = (self.encodings.as_ref()?, self.work_tree.as_ref()?);
        encodings.of(&work_tree.spelling(&path[work_tree.base..]), work_tree.case)
    }

    pub(super) fn below_root<'a>(&self, path: &'a [u8]) -> &'a [u8] {
        &path[self.root..]
    }

    fn ignores(&self, path: &[u8], is_folder: bool) -> bool {
        let case = self.work_tree.as_ref().map_or(Case::Sensitive, |it| it.case);
        let verdict = |file: &Arc<IgnoreFile>| {
            let path = &path[file.base..];
            let path = self.work_tree.as_ref().map_or(path.into(), |it| it.spelling(path));
            let found = file.patterns.pattern_matching_relative_path(
                path.as_bstr(),
                Some(is_folder),
                case,
            )?;
            Some(!found.pattern.is_negative())
        };
        let files = self.git_ignores.iter().chain(&self.own_ignores);
        self.is_ignored || files.rev().find_map(verdict).unwrap_or(false)
    }
}

impl Tree {
    /// The text of a file of rules, if it is there. Like git, this follows no link.
    pub(super) fn read_rules(&self, path: &Path) -> Option<Vec<u8>> {
        let read = || {
            // Opening a FIFO would wait for a writer.
            let metadata = path.symlink_metadata()?;
            if !metadata.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            if metadata.len() > LARGEST_RULE_FILE_MIB << 20 {
                return Err(io::Error::other(format!("it is over {LARGEST_RULE_FILE_MIB} MiB")));
            }
            let mut text = Vec::new();
            load::open(path)?.take(metadata.len()).read_to_end(&mut text)?;
            Ok(text)
        };
        let warn = |error: &io::Error| {
            if error.kind() != io::ErrorKind::NotFound && !path.is_dir() {
                self.warn(format!("skipped the rules in {}: {error}", self.shown(path)));
            }
        };
        read().inspect_err(warn).ok()
    }
}
