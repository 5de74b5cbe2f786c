//! Resolves imports as Node and TypeScript do, among the files that sleuth may read.
//!
//! The resolver sees the repository at `/`, with each of its packages in `/node_modules`, where a
//! package manager would link it.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_resolver::{
    FileMetadata, FileSystem, ResolveError, ResolveOptions, ResolverGeneric, TsconfigDiscovery,
};

use super::packages::{packages, split};
use crate::capability::files::Tree;
use crate::capability::{Deadline, Result};

const EXTENSIONS: &str = ".ts .tsx .js .jsx .mts .cts .mjs .cjs .d.ts .vue .svelte";
/// TypeScript's imports name the file that the compiler will write.
const SOURCES_OF: [(&str, &str); 4] = [
    (".js", ".ts .tsx .js .jsx .d.ts"),
    (".jsx", ".tsx .jsx"),
    (".mjs", ".mts .mjs"),
    (".cjs", ".cts .cjs"),
];
/// A package below one of these is a test's data, and no part of the workspace.
const FIXTURE_FOLDERS: &str =
    "fixture fixtures __fixtures__ __mocks__ __tests__ test tests testdata node_modules";

pub(crate) struct NodeImports {
    resolver: ResolverGeneric<Repository>,
    repository: Repository,
}

#[derive(Clone, Default)]
struct Repository {
    /// `None` only in the empty file system that the resolver's trait requires.
    tree: Option<(Arc<Tree>, Deadline)>,
    /// The folder of each package, with its last `/`.
    packages: Arc<HashMap<String, String>>,
}

impl NodeImports {
    pub(crate) fn new(tree: &Arc<Tree>, deadline: &Deadline) -> Result<Self> {
        let mut declared = packages(tree, deadline)?;
        declared.retain(|package| {
            let is_fixture = |part| FIXTURE_FOLDERS.split(' ').any(|folder| folder == part);
            package.manifest.ends_with("package.json")
                && !package.manifest.split('/').any(is_fixture)
        });
        // Of two with one name, the one nearer the root comes last, and stays.
        declared.sort_by_key(|package| std::cmp::Reverse(package.manifest.matches('/').count()));
        let folders = declared.into_iter().map(|it| (it.name, split(&it.manifest).0.to_owned()));
        let repository = Repository {
            tree: Some((tree.clone(), deadline.clone())),
            packages: Arc::new(folders.collect()),
        };
        let words = |list: &str| list.split(' ').map(str::to_owned).collect();
        let options = ResolveOptions {
            tsconfig: Some(TsconfigDiscovery::Auto),
            extensions: words(EXTENSIONS),
            extension_alias: SOURCES_OF
                .iter()
                .map(|&(from, to)| (from.to_owned(), words(to)))
                .collect(),
            condition_names: words("source development import require node"),
            main_fields: words("source module main"),
            symlinks: false,
            node_path: false,
            ..ResolveOptions::default()
        };
        Ok(Self {
            resolver: ResolverGeneric::new_with_file_system(repository.clone(), options),
            repository,
        })
    }

    pub(crate) fn resolve(&self, importer: &str, module: &str) -> Option<String> {
        let importer = Path::new("/").join(importer);
        // A tsconfig.json that cannot be read must not hide what resolves without it.
        let resolved = (self.resolver.resolve_file(&importer, module).ok())
            .or_else(|| self.resolver.resolve(importer.parent()?, module).ok())?;
        self.repository.file(resolved.path())
    }
}

impl Repository {
    /// The path within the repository, or `None` for one in a package from elsewhere.
    fn locate(&self, path: &Path) -> Option<String> {
        let path = path.to_str()?.replace('\\', "/");
        let Some(inner) = path.strip_prefix("/node_modules/") else {
            return Some(path.trim_start_matches('/').to_owned());
        };
        let mut ends = inner.match_indices('/').map(|(at, _)| at).chain([inner.len()]);
        let (name, rest) = inner.split_at(ends.nth(usize::from(inner.starts_with('@')))?);
        let within = format!("{}{}", self.packages.get(name)?, rest.trim_start_matches('/'));
        Some(within.trim_end_matches('/').to_owned())
    }

    /// The first file whose path is not before `path`.
    fn first_from(&self, path: &str) -> Option<&str> {
        let (tree, deadline) = self.tree.as_ref()?;
        let files = tree.files(deadline).ok()?;
        files.get(files.partition_point(|file| &**file < path)).map(|file| &**file)
    }

    fn file(&self, path: &Path) -> Option<String> {
        let path = self.locate(path)?;
        // A JavaScript project keeps the same settings under another name.
        let other =
            path.strip_suffix("tsconfig.json").map(|folder| format!("{folder}jsconfig.json"));
        [path].into_iter().chain(other).find(|path| self.first_from(path) == Some(path))
    }

    /// Whether it could be settings that a tsconfig.json extends, and that only an install or a
    /// build would bring. They are read as empty, so that the project's own `paths` still count.
    fn is_absent_settings(&self, path: &Path) -> bool {
        let text = path.to_string_lossy().replace('\\', "/");
        let is_made_later = self.locate(path).is_none() || text.contains("/.");
        is_made_later && text.ends_with(".json") && !text.ends_with("/package.json")
    }
}

impl FileSystem for Repository {
    fn new() -> Self {
        Self::default()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        let read = || {
            let (tree, deadline) = self.tree.as_ref()?;
            tree.load(&tree.resolve(&self.file(path)?, deadline).ok()?).ok()
        };
        let empty = || self.is_absent_settings(path).then(|| "{}".to_owned());
        read().or_else(empty).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        if self.file(path).is_some() || self.is_absent_settings(path) {
            return Ok(FileMetadata::new(true, false, false));
        }
        let is_folder = self.locate(path).is_none_or(|folder| {
            let start = format!("{folder}/");
            matches!(&*folder, "" | "node_modules")
                || self.first_from(&start).is_some_and(|file| file.starts_with(&start))
        });
        if is_folder {
            Ok(FileMetadata::new(false, true, false))
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> std::result::Result<PathBuf, ResolveError> {
        Err(io::Error::from(io::ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }
}
