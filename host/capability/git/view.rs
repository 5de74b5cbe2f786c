//! What a plugin may see of a work tree, and how its paths map to git's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gix::bstr::{BStr, BString, ByteSlice};

use super::failed;
use crate::capability::secrets::Secrets;
use crate::capability::spelling;
use crate::capability::warnings::Warnings;
use crate::capability::{Error, Result};

/// Plugins use paths from the root, and git uses paths from the top of the work tree.
#[derive(Debug, Clone)]
pub(super) struct View {
    root: PathBuf,
    /// The root within the work tree, ending in `/`. Empty unless the root is a sub-folder.
    prefix: BString,
    /// The work tree within the root, ending in `/`. Empty unless this is a submodule.
    mount: String,
    pub(super) secrets: Secrets,
    pub(super) warnings: Arc<Warnings>,
}

impl View {
    pub(super) fn of_folder(root: &Path, folder: &Path, secrets: Secrets) -> Result<Self> {
        let folder = gix::path::into_bstr(folder).map_err(failed("cannot name the root"))?;
        let mut prefix = gix::path::to_unix_separators_on_windows(folder).into_owned();
        if !prefix.is_empty() {
            prefix.push(b'/');
        }
        Ok(Self {
            root: root.to_owned(),
            prefix,
            mount: String::new(),
            secrets,
            warnings: Arc::default(),
        })
    }

    /// The view of the submodule at git's `path`.
    pub(super) fn of_submodule(&self, path: &BStr) -> Self {
        Self { prefix: BString::default(), mount: self.shown(path) + "/", ..self.clone() }
    }

    /// Where the work tree lies within the root.
    pub(super) fn mount(&self) -> &str {
        self.mount.trim_end_matches('/')
    }

    /// Those of a plugin's paths that lie in this work tree, or none if one of them holds it all.
    /// `None` if they all lie elsewhere.
    pub(super) fn own_paths(&self, paths: &[String]) -> Option<Vec<String>> {
        if self.mount.is_empty() {
            return Some(paths.to_vec());
        }
        let holds_it = |path: &String| {
            let plain = path.trim_start_matches("./").trim_end_matches('/');
            plain == "." || is_within(self.mount().into(), plain.into())
        };
        if paths.is_empty() || paths.iter().any(holds_it) {
            return Some(Vec::new());
        }
        let own: Vec<_> = paths.iter().filter(|path| self.resolve(path).is_ok()).cloned().collect();
        (!own.is_empty()).then_some(own)
    }

    pub(super) fn is_sub_folder(&self) -> bool {
        !self.prefix.is_empty()
    }

    /// Git's path for a plugin's. The top of the work tree is the empty path.
    pub(super) fn resolve(&self, path: &str) -> Result<BString> {
        let respelt = self.respelt(path);
        let path = respelt.as_deref().unwrap_or(path);
        let parts = || path.split('/').filter(|part| !matches!(*part, "" | "."));
        if path.starts_with('/') || parts().any(|part| part == "..") {
            return Err(Error::denied(format!("{path} is not a plain path under the root")));
        }
        let plain: String = parts().flat_map(|part| [part, "/"]).collect();
        let Some(inner) = plain.strip_prefix(&self.mount) else {
            return Err(Error::invalid(format!("{path} is not in the submodule {}", self.mount)));
        };
        let mut resolved = self.prefix.clone();
        resolved.extend_from_slice(inner.as_bytes());
        resolved.pop();
        Ok(resolved)
    }

    /// An absolute path under the root, or one in another Unicode form, as the root's files name it.
    fn respelt(&self, written: &str) -> Option<String> {
        let path = Path::new(written);
        if (written.is_ascii() && path.is_relative()) || path.iter().any(|name| name == "..") {
            return None;
        }
        let whole = spelling::from_canonical_root(&self.root.join(path), &self.root)?;
        let whole = spelling::as_on_disk(&whole);
        let names = whole.strip_prefix(&self.root).ok()?.iter().map(|name| name.to_str());
        Some(names.collect::<Option<Vec<_>>>()?.join("/"))
    }

    /// Git's paths for a plugin's, none inside another. No paths mean the whole root.
    pub(super) fn resolve_all(&self, paths: &[String]) -> Result<Vec<BString>> {
        if paths.is_empty() {
            return Ok(vec![self.resolve(&self.mount)?]);
        }
        if paths.len() > 1000 {
            return Err(Error::too_large("at most 1000 paths can be given at once"));
        }
        let mut resolved =
            paths.iter().map(|path| self.resolve(path)).collect::<Result<Vec<_>>>()?;
        resolved.sort();
        let mut outermost: Vec<BString> = Vec::new();
        for path in resolved {
            if !outermost.iter().any(|outer| is_within(path.as_ref(), outer.as_ref())) {
                outermost.push(path);
            }
        }
        Ok(outermost)
    }

    /// Whether git's `path` lies under the root. A made-up tree or index can hold any name.
    pub(super) fn holds(&self, path: &BStr) -> bool {
        let is_plain = |part: &[u8]| part != b".." && !part.eq_ignore_ascii_case(b".git");
        path.starts_with(&self.prefix)
            && !path.starts_with(b"/")
            && path.split(|byte| matches!(byte, b'/' | b'\\')).all(is_plain)
    }

    /// A plugin's path for git's.
    pub(super) fn shown(&self, path: &BStr) -> String {
        let inner = path.strip_prefix(self.prefix.as_slice()).unwrap_or_default();
        format!("{}{}", self.mount, inner.to_str_lossy())
    }

    pub(super) fn hides_path(&self, path: &BStr) -> bool {
        // Some rules go by the folders on the way, which differ between git's path and a plugin's.
        let differs = !self.prefix.is_empty() || !self.mount.is_empty();
        self.secrets.hides_path(&path.to_str_lossy())
            || (differs && self.secrets.hides_path(&self.shown(path)))
    }
}

/// Whether `path` is `folder` or lies under it.
pub(super) fn is_within(path: &BStr, folder: &BStr) -> bool {
    folder.is_empty()
        || path.strip_prefix(folder.as_bytes()).is_some_and(|rest| matches!(rest, [] | [b'/', ..]))
}
