//! What a git repository's configuration and index say about the files in its work tree.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gix::bstr::{BStr, ByteSlice};
use gix::config::Source;
use gix::glob::pattern::Case;
use gix::index::entry::Flags;

use super::attributes::AttributeFile;
use super::rules::Folder;
use super::{Caveat, Tree};
use crate::capability::git::{self, RuleFile};
use crate::capability::text;

pub(super) struct WorkTree {
    /// The length of its top folder's path.
    pub(super) base: usize,
    pub(super) case: Case,
    /// Git composes names, as it does on macOS, where the disk may hold them decomposed.
    composes_names: bool,
    /// The texts of `core.excludesFile` and `info/exclude`.
    pub(super) excludes: Vec<Vec<u8>>,
    pub(super) user_attributes: Option<AttributeFile>,
    pub(super) info_attributes: Option<AttributeFile>,
    index: Option<gix::index::File>,
}

impl WorkTree {
    /// What cannot be read is named in a warning, and the rest is used. `root` is the length of the
    /// root's path.
    pub(super) fn open(tree: &Tree, top: &Folder, root: usize) -> Self {
        let dot_git = top.on_disk.join(".git");
        let warn = |what: &str, path: &Path, cause: String| {
            tree.warn(format!(
                "cannot read git's {what} {} ({cause}), so tracked files that an ignore rule matches are not searched",
                tree.shown(path)
            ));
        };
        let open = || {
            gix::open_opts(&dot_git, gix::open::Options::default().open_path_as_is(true))
                .inspect_err(|error| warn("repository", &dot_git, git::deepest_cause(error)))
        };
        let repository = if dot_git.is_dir() || dot_git.is_file() { open().ok() } else { None };
        let index = repository.as_ref().and_then(|repository| {
            tree.depends_on(&repository.index_path());
            let index = git::read_index(repository);
            index.map_err(|cause| warn("index", &repository.index_path(), cause)).ok()
        });

        let config = match &repository {
            Some(repository) => repository.config_snapshot().plumbing().clone(),
            None => gix::config::File::from_globals().unwrap_or_default(),
        };
        let common_folder = repository.as_ref().map_or(&*dot_git, gix::Repository::common_dir);
        let own_folder = repository.as_ref().map_or(&*dot_git, gix::Repository::git_dir);
        if tree.is_watched() {
            let users = [Source::System, Source::Git, Source::User];
            let users = users.iter().filter_map(|it| it.storage_location(&mut gix::path::env::var));
            let included = config.sections().filter_map(|section| section.meta().path.clone());
            let own = [
                common_folder.join("config"),
                own_folder.join("config.worktree"),
                own_folder.join("HEAD"),
            ];
            let files: BTreeSet<PathBuf> = users.chain(included).chain(own).collect();
            files.iter().for_each(|file| tree.depends_on(file));
        }
        let is_set = |key: &str| config.boolean(key).is_ok_and(|value| value == Some(true));
        // These may be links, and `/dev/null` is a usual way to switch one off.
        let read = |path: &Path| {
            tree.depends_on(path);
            tree.read_rules(&path.canonicalize().ok().filter(|it| it.is_file())?)
        };
        let users = |kind: RuleFile| read(&top.on_disk.join(kind.of_user(&config)?));
        let shared = |kind: RuleFile| read(&kind.of_repository(common_folder));
        let attributes = |text| AttributeFile { folder: "".into(), text };
        let work_tree = Self {
            base: top.path.len(),
            case: if is_set("core.ignoreCase") { Case::Fold } else { Case::Sensitive },
            composes_names: is_set("core.precomposeUnicode"),
            excludes: [users(RuleFile::Ignore), shared(RuleFile::Ignore)]
                .into_iter()
                .flatten()
                .collect(),
            user_attributes: users(RuleFile::Attributes).map(attributes),
            info_attributes: shared(RuleFile::Attributes).map(attributes),
            index,
        };
        work_tree.note_absent_files(tree, top, root);
        work_tree
    }

    /// A part of a path as git would spell it.
    pub(super) fn spelling<'a>(&self, path: &'a [u8]) -> Cow<'a, [u8]> {
        if self.composes_names
            && let Ok(path) = str::from_utf8(path)
            && let Cow::Owned(composed) = text::composed(path)
        {
            return Cow::Owned(composed.into_bytes());
        }
        Cow::Borrowed(path)
    }

    pub(super) fn tracks_file(&self, path: &[u8]) -> bool {
        self.asks_index(path, |index, path| index.entry_index_by_path(path).is_ok())
    }

    /// Whether a folder is a submodule or holds a tracked file.
    pub(super) fn tracks_folder(&self, path: &[u8]) -> bool {
        self.asks_index(path, |index, path| index.path_is_directory(path))
    }

    fn asks_index(&self, path: &[u8], ask: impl Fn(&gix::index::File, &BStr) -> bool) -> bool {
        self.index
            .as_ref()
            .is_some_and(|index| ask(index, self.spelling(&path[self.base..]).as_bstr()))
    }

    /// Notes what git tracks under the root and has not put on the disk.
    fn note_absent_files(&self, tree: &Tree, top: &Folder, root: usize) {
        let Some(index) = &self.index else { return };
        let mut absent_folder = Vec::new();
        for entry in index.entries() {
            let is_skipped = entry.flags.contains(Flags::SKIP_WORKTREE);
            let path = entry.path(index);
            if !(is_skipped || entry.mode.is_submodule())
                || (!absent_folder.is_empty() && path.starts_with(&absent_folder))
            {
                continue;
            }
            let exists =
                |path: &[u8]| top.on_disk.join(&*path.to_str_lossy()).symlink_metadata().is_ok();
            let note = |caveat, path: &[u8]| {
                let whole = [top.path.as_slice(), path].concat();
                let on_disk = top.on_disk.join(&*path.to_str_lossy());
                if on_disk.starts_with(tree.root()) && whole.len() > root {
                    tree.warnings.note(caveat, &whole[root..].to_str_lossy());
                }
            };
            if is_skipped {
                let mut ends = path.find_iter("/").map(|slash| slash + 1).chain([path.len()]);
                if let Some(end) = ends.find(|&end| !exists(&path[..end])) {
                    note(Caveat::OutsideSparseCheckout, &path[..end]);
                    absent_folder =
                        if path[..end].ends_with(b"/") { path[..end].to_vec() } else { Vec::new() };
                }
            } else if !exists(&[path.as_bytes(), b"/.git"].concat()) {
                note(Caveat::SubmoduleAbsent, path);
            }
        }
    }
}
