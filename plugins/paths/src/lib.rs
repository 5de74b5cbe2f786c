//! What a path says about a file: its language, and the part that it plays.

pub mod build_output;
pub mod short_names;

use sleuth_text::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Source,
    Test,
    /// Examples and benchmarks.
    Example,
    Documentation,
    /// Manifests, settings, build scripts and CI.
    Configuration,
    /// Built, generated or copied in from elsewhere.
    Derived,
    Data,
}

const LANGUAGES: &[(&str, &[&str])] = &[
    ("C", &["c", "h"]),
    ("C#", &["cs"]),
    ("C++", &["cpp", "cc", "cxx", "hpp", "hh", "hxx", "ipp", "tpp", "inl", "c++", "h++", "cu"]),
    ("Clojure", &["clj", "cljs", "cljc"]),
    ("Dart", &["dart"]),
    ("Elixir", &["ex", "exs"]),
    ("Elm", &["elm"]),
    ("Erlang", &["erl", "hrl"]),
    ("F#", &["fs"]),
    ("Fortran", &["f", "f90"]),
    ("Go", &["go"]),
    ("Groovy", &["groovy"]),
    ("Haskell", &["hs"]),
    ("Java", &["java"]),
    ("JavaScript", &["js", "jsx", "mjs", "cjs"]),
    ("Julia", &["jl"]),
    ("Kotlin", &["kt", "kts"]),
    ("Lisp", &["lisp", "el", "scm", "rkt"]),
    ("Lua", &["lua"]),
    ("Nim", &["nim"]),
    ("Nix", &["nix"]),
    ("OCaml", &["ml", "mli"]),
    ("Objective-C", &["m", "mm"]),
    ("PHP", &["php", "phtml"]),
    ("Perl", &["pl", "pm"]),
    ("PowerShell", &["ps1", "psm1"]),
    ("Protocol Buffers", &["proto"]),
    ("Python", &["py", "pyi", "pyw", "pyx", "ipynb"]),
    ("R", &["r", "R"]),
    ("Ruby", &["rb", "rake", "ru"]),
    ("Rust", &["rs"]),
    ("SQL", &["sql"]),
    ("Scala", &["scala"]),
    ("Shell", &["sh", "bash", "zsh", "fish"]),
    ("Solidity", &["sol"]),
    ("Svelte", &["svelte"]),
    ("Swift", &["swift"]),
    ("Terraform", &["tf"]),
    ("TypeScript", &["ts", "tsx", "mts", "cts"]),
    ("Vim script", &["vim"]),
    ("Vue", &["vue"]),
    ("Zig", &["zig"]),
    ("assembly", &["s", "S", "asm"]),
];

/// The files that declare a package and what it depends on.
pub const MANIFESTS: &[&str] = &[
    "Cargo.toml",
    "package.json",
    "pyproject.toml",
    "go.mod",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "build.sbt",
    "composer.json",
    "Gemfile",
    "mix.exs",
    "Package.swift",
    "pubspec.yaml",
    "setup.py",
    "setup.cfg",
    "requirements.txt",
    "CMakeLists.txt",
    "meson.build",
];

pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folder that holds it, empty at the root.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The name without its last extension. The dot that opens `.gitignore` starts none.
pub fn stem(path: &str) -> &str {
    let name = name(path);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

pub fn extension(path: &str) -> &str {
    name(path)[stem(path).len()..].trim_start_matches('.')
}

/// Whether the file stands for its folder, as `mod.rs` and `__init__.py` do.
pub fn is_folder_index(path: &str) -> bool {
    matches!(stem(path), "mod" | "index" | "__init__" | "init")
}

/// The path that gives it its name: its folder if it stands for that, and otherwise its own.
pub fn naming(path: &str) -> &str {
    if is_folder_index(path) { folder(path) } else { path }
}

/// What other files call it.
pub fn module_name(path: &str) -> &str {
    if is_folder_index(path) { name(folder(path)) } else { stem(path) }
}

/// Whether it is `outer` or lies below it. `outer` is as someone wrote it, and may be the root.
pub fn is_within(path: &str, outer: &str) -> bool {
    let outer = outer.trim_start_matches("./").trim_matches('/');
    matches!(outer, "" | ".")
        || path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn depth(path: &str) -> usize {
    path.matches('/').count()
}

pub fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// The path as seen from a folder around it.
pub fn relative<'a>(path: &'a str, folder: &str) -> &'a str {
    path.strip_prefix(folder).unwrap_or(path).trim_start_matches('/')
}

/// The folders around a path, innermost first. The last is the root, which is empty.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder(path)), |inner| (!inner.is_empty()).then(|| folder(inner)))
}

/// Whether a file serves those who work on the project, and is no part of what it ships.
pub fn is_dev_script(path: &str) -> bool {
    matches!(path.split_once('/'), Some(("scripts" | "tools" | "xtask", _)))
}

/// The extensions of all the programming languages.
pub fn source_extensions() -> impl Iterator<Item = &'static str> {
    LANGUAGES.iter().flat_map(|&(_, extensions)| extensions).copied()
}

/// The programming language, if it is source code.
pub fn language(path: &str) -> Option<&'static str> {
    let extension = extension(path);
    LANGUAGES
        .iter()
        .find(|(_, extensions)| extensions.contains(&extension))
        .map(|&(language, _)| language)
}

/// Whether it declares what another file implements.
pub fn is_header(path: &str) -> bool {
    matches!(extension(path), "h" | "hpp" | "hh" | "hxx" | "pyi" | "mli")
        || stem(path).ends_with(".d")
}

pub fn is_manifest(path: &str) -> bool {
    MANIFESTS.contains(&name(path))
        || matches!(extension(path), "gemspec" | "csproj" | "cabal" | "podspec")
}

pub fn is_licence(path: &str) -> bool {
    let first_word =
        name(path).split(['.', '-', '_']).next().unwrap_or_default().to_ascii_lowercase();
    language(path).is_none()
        && matches!(
            first_word.as_str(),
            "license" | "licence" | "copying" | "copyright" | "unlicense"
        )
}

pub fn role(path: &str) -> Role {
    let is_source = language(path).is_some();
    let by_folder = folder_role(path);
    if by_folder == Some(Role::Derived) || is_derived_name(name(path)) {
        Role::Derived
    } else if by_folder == Some(Role::Test)
        || is_cucumber(path)
        || (is_source && is_test_name(stem(path)))
    {
        Role::Test
    } else if by_folder == Some(Role::Example) {
        Role::Example
    } else if is_configuration(path, is_source) {
        Role::Configuration
    } else if is_source {
        if by_folder.is_some() { Role::Example } else { Role::Source }
    } else if by_folder.is_some() || is_documentation(path) {
        Role::Documentation
    } else {
        Role::Data
    }
}

/// The role that its outermost telling folder gives it.
fn folder_role(path: &str) -> Option<Role> {
    let mut in_sources = false;
    for folder in folder(path).split('/') {
        let lower = folder.to_ascii_lowercase();
        let role = match lower.as_str() {
            "node_modules" | "vendor" | "vendored" | "_vendor" | "third_party" | "third-party"
            | "thirdparty" | "dist" | "generated" | "site-packages" | "pods" | ".venv"
            | "__pycache__" => Some(Role::Derived),
            _ if lower.ends_with(".egg-info") => Some(Role::Derived),
            "tests" | "__tests__" | "testdata" | "fixtures" | "__fixtures__" | "__mocks__"
            | "__snapshots__" | "e2e" | "testsuite" | "selftests" | "unittests" | "test" => {
                Some(Role::Test)
            }
            "spec" | "specs" | "testing" if !in_sources => Some(Role::Test),
            _ if [".tests", ".test", "-tests", "_tests", "-test"]
                .iter()
                .any(|ending| lower.ends_with(ending)) =>
            {
                Some(Role::Test)
            }
            _ if folder.ends_with("Tests") || folder.ends_with("Test") => Some(Role::Test),
            // Below `src`, such words name packages: `src/main/java/com/example`.
            "examples" | "benchmarks" | "benches" => Some(Role::Example),
            "example" | "samples" | "sample" | "demo" | "demos" | "bench" | "benchmark"
                if !in_sources =>
            {
                Some(Role::Example)
            }
            "doc" | "docs" | "documentation" | "guides" | "website" | "man" if !in_sources => {
                Some(Role::Documentation)
            }
            _ if lower.starts_with("docs_") || lower.starts_with("docs-") => {
                Some(Role::Documentation)
            }
            _ => None,
        };
        if role.is_some() {
            return role;
        }
        in_sources |= matches!(lower.as_str(), "src" | "lib" | "sources" | "pkg" | "internal");
    }
    None
}

fn is_derived_name(name: &str) -> bool {
    let endings = [
        ".map",
        ".lock",
        "-lock.json",
        "-lock.yaml",
        "go.sum",
        ".pb.go",
        "_pb2.py",
        ".orig",
        ".snap",
        ".g.cs",
        ".Designer.cs",
    ];
    name == "PKG-INFO"
        || endings.iter().any(|ending| name.ends_with(ending))
        || [".min.", ".bundle.", ".generated.", ".Generated."]
            .iter()
            .any(|part| name.contains(part))
}

/// A scenario of Cucumber's, or the Ruby that runs its steps.
fn is_cucumber(path: &str) -> bool {
    extension(path) == "feature" || path.starts_with("features/") && extension(path) == "rb"
}

fn is_test_name(stem: &str) -> bool {
    let endings =
        ["_test", "_tests", ".test", "-test", ".spec", "_spec", "Test", "Tests", "_unittest"];
    stem.starts_with("test_")
        || matches!(stem, "conftest" | "tests")
        || endings.iter().any(|ending| stem.ends_with(ending))
}

fn is_configuration(path: &str, is_source: bool) -> bool {
    let name = name(path);
    let by_extension = matches!(
        extension(path),
        "toml"
            | "yaml"
            | "yml"
            | "ini"
            | "cfg"
            | "conf"
            | "properties"
            | "gradle"
            | "cmake"
            | "mk"
            | "am"
            | "ac"
            | "props"
    );
    let by_name = matches!(
        stem(path),
        "Makefile"
            | "Dockerfile"
            | "Rakefile"
            | "Jenkinsfile"
            | "justfile"
            | "Kconfig"
            | "CODEOWNERS"
    );
    let is_hidden = path.starts_with('.') || name.starts_with('.');
    let is_settings = stem(path).ends_with(".config")
        || (!is_source && !is_documentation(path) && words::folded(stem(path)).ends_with("config"));
    is_manifest(path)
        || by_extension
        || by_name
        || is_settings
        || (is_hidden && !is_documentation(path))
}

fn is_documentation(path: &str) -> bool {
    matches!(
        extension(path),
        "md" | "mdx" | "markdown" | "rst" | "txt" | "adoc" | "rdoc" | "org" | "tex" | "pod"
    ) || is_licence(path)
        || (extension(path).is_empty() && !name(path).contains(char::is_lowercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roles() {
        for (path, expected) in [
            ("src/main/java/com/example/App.java", Role::Source),
            ("src/flask/testing.py", Role::Source),
            ("src/test/java/AppTest.java", Role::Test),
            ("router_test.go", Role::Test),
            ("Shop.Tests/Cart.cs", Role::Test),
            ("features/support/helpers.rb", Role::Test),
            ("features/support/chat.ts", Role::Source),
            ("examples/app.py", Role::Example),
            ("docs/guide.md", Role::Documentation),
            ("docs/config.rst", Role::Documentation),
            ("LICENSE-MIT", Role::Documentation),
            (".github/workflows/ci.yml", Role::Configuration),
            ("static/app.min.js", Role::Derived),
            ("locale/de.po", Role::Data),
        ] {
            assert_eq!(role(path), expected, "{path}");
        }
    }
}
