//! The manifests that declare a dependency on a package.

use sleuth_manifests::Ecosystem;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files};
use sleuth_text::scan::escaped;

pub struct Declaration {
    pub path: String,
    pub line: u32,
    pub text: String,
}

/// The first declaration in each manifest.
pub fn declaring(package: &str) -> Result<Vec<Declaration>> {
    let name = escaped(package).replace(['-', '_'], "[-_]");
    let pattern =
        format!(r#"(^|["'\s/>:]|dependencies\.){name}($|["'\s=<>~!;:\[\]]|\.workspace|/v\d)"#);
    let globs =
        paths::MANIFESTS.iter().copied().chain(["requirements*.txt", "*.gemspec", "*.csproj"]);
    let mut hits = search::grep(
        &Pattern::regex(pattern).option("ignore-case"),
        &Scope::globs(globs),
        20,
        2000,
    )?
    .hits;
    hits.retain(|hit| paths::role(&hit.path) != Role::Derived && is_dependency(hit, package));
    hits.dedup_by(|a, b| a.path == b.path);
    Ok(hits
        .into_iter()
        .map(|hit| Declaration { text: hit.text.trim().to_owned(), path: hit.path, line: hit.line })
        .collect())
}

fn is_dependency(hit: &Hit, package: &str) -> bool {
    let Ok(file) = files::read(&hit.path, None, 1 << 20) else { return false };
    let manifest = sleuth_manifests::read(&hit.path, &file.text);
    if manifest.ecosystem == Ecosystem::Other {
        let line = hit.text.trim().to_lowercase();
        let words = ["depend", "require", "find_package", "link_libraries"];
        return !line.starts_with('#') && words.iter().any(|word| line.contains(word));
    }
    let key = |name: &str| name.to_lowercase().replace('_', "-");
    // A name may have its vendor or group before it, and in Go its major version after it.
    let is_it = |name: &str| {
        format!("/{}/", key(name).replace(':', "/")).contains(&format!("/{}/", key(package)))
    };
    // A table in XML or TOML starts a line or two above the name.
    let is_here = |line: u32| hit.line.abs_diff(line) <= 2;
    manifest
        .dependencies
        .iter()
        .any(|it| is_here(it.line) && (is_it(&it.name) || it.alias.as_deref().is_some_and(is_it)))
}
