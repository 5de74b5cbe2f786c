//! The manifests that declare a dependency on a package.

use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::text::escaped;
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::types::{Scope, Span};
use sleuth_sdk::{Result, files};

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
    let line = hit.text.trim().to_lowercase();
    let says_so =
        |text: &str| ["depend", "require"].iter().any(|word| text.to_lowercase().contains(word));
    let opens_with_it = || {
        let key = line.trim_start_matches(['"', '\'']).replace('_', "-");
        key.starts_with(&package.to_lowercase().replace('_', "-"))
    };
    // The nearest line above that opens a table or a list, and for TOML the table around that.
    let headings = |opens: fn(&str) -> bool| {
        let above =
            files::read(&hit.path, Some(Span { start_line: 1, end_line: hit.line }), 1 << 20)
                .map(|file| file.text)
                .unwrap_or_default();
        above.lines().rev().find(|line| opens(line.trim())).is_some_and(says_so)
    };
    match paths::name(&hit.path) {
        _ if line.starts_with('#') || line.starts_with("//") => false,
        "go.mod" => !line.starts_with("module"),
        "Cargo.toml" => {
            (opens_with_it() || line.starts_with('[')) && headings(|line| line.starts_with('['))
        }
        "package.json" | "composer.json" => {
            says_so(&line)
                || (opens_with_it() || line.contains('/')) && headings(|line| line.ends_with('{'))
        }
        "pyproject.toml" | "setup.py" | "setup.cfg" => {
            says_so(&line)
                || opens_with_it()
                    && (headings(|line| line.ends_with(['[', '=']))
                        || headings(|line| line.starts_with('[')))
        }
        name if name.starts_with("requirements") => opens_with_it(),
        _ => {
            says_so(&line)
                || [
                    "gem ",
                    "artifactid",
                    "reference",
                    "implementation",
                    "api",
                    "find_package",
                    "link_libraries",
                ]
                .iter()
                .any(|word| line.contains(word))
        }
    }
}
