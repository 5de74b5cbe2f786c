//! What Python's and npm's manifests say is offered to others.

use std::collections::BTreeMap;

use sleuth_paths as paths;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files};
use sleuth_text::scan::is_among;

pub struct Manifests {
    /// The folders whose Python is packaged for others.
    python: Vec<String>,
    /// The text of each folder's `package.json`.
    npm: BTreeMap<String, String>,
}

impl Manifests {
    pub fn read() -> Result<Self> {
        let pattern =
            Pattern::regex(r"^\[(project|build-system|tool\.poetry|metadata)\]|\bsetup\(");
        let python = search::grep(
            &pattern,
            &Scope::globs(["pyproject.toml", "setup.py", "setup.cfg"]),
            1,
            5000,
        )?
        .hits;
        let text = |path: &String| {
            Some((paths::folder(path).to_owned(), files::read(path, None, 1 << 18).ok()?.text))
        };
        let npm = files::paths(&Scope::globs(["package.json"]), &[], 2000)?
            .paths
            .iter()
            .filter_map(text)
            .collect();
        Ok(Self {
            python: python.iter().map(|hit| paths::folder(&hit.path).to_owned()).collect(),
            npm,
        })
    }

    pub fn packages_python(&self, path: &str) -> bool {
        self.python.iter().any(|folder| paths::is_within(path, folder))
    }

    /// Whether a JavaScript file is a way in: an index, a route, or named by its manifest. With no
    /// manifest, nothing says what is private.
    pub fn offers(&self, path: &str) -> bool {
        let Some((folder, manifest)) =
            self.npm.iter().rev().find(|(folder, _)| paths::is_within(path, folder))
        else {
            return true;
        };
        let inner = path[folder.len()..].trim_start_matches('/');
        let bare = inner
            .trim_start_matches("src/")
            .trim_start_matches("lib/")
            .split('.')
            .next()
            .unwrap_or_default();
        let is_routed = inner
            .split('/')
            .any(|part| is_among(part, "app pages routes api functions bin scripts"));
        let has_pattern = |part: &str| manifest.contains(&format!("{part}/*\""));
        is_routed
            || is_among(paths::stem(path), "index main middleware")
            || paths::is_header(path)
            || manifest.contains(&format!("/{bare}."))
            || manifest.contains(&format!("\"{bare}."))
            || has_pattern("\".")
            || (bare.contains('/') && has_pattern(paths::folder(bare)))
    }
}
