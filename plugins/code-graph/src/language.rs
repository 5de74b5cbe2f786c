//! The languages that the host parses, as their manifests describe them.

use std::sync::OnceLock;

use sleuth_paths as paths;
use sleuth_sdk::syntax;
use sleuth_sdk::types::Scope;
use sleuth_text::scan::is_among;

/// A family of languages that can use each other's definitions. Only those whose conventions some
/// tool knows have a variant of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    /// With C++.
    C,
    CSharp,
    Go,
    /// With Kotlin and Scala.
    Java,
    /// With TypeScript, Vue and Svelte.
    JavaScript,
    Php,
    Python,
    Ruby,
    Rust,
    Other(&'static str),
}

/// How a language's imports name what they bring in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Imports {
    Cargo,
    Go,
    /// By a declared name that has nothing to do with files, as in Java or C#.
    Namespaces,
    Node,
    /// By a file's path, as in C or Ruby.
    Paths,
    Python,
    /// Only whole libraries are imported, as in Swift.
    Modules,
}

/// One language's manifest.
#[derive(Clone, Copy)]
pub struct Rules(&'static syntax::Language);

impl Rules {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        static LANGUAGES: OnceLock<Vec<syntax::Language>> = OnceLock::new();
        LANGUAGES.get_or_init(|| syntax::languages().unwrap_or_default()).iter().map(Self)
    }

    pub fn of(path: &str) -> Option<Self> {
        let (name, extension) = (paths::name(path), paths::extension(path));
        Self::all().find(|Self(language)| {
            language.extensions.iter().any(|known| known == extension)
                || language.file_names.iter().any(|known| known == name)
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|rules| rules.0.name == name)
    }

    pub fn name(self) -> &'static str {
        &self.0.name
    }

    pub fn language(self) -> Language {
        match &*self.0.family {
            "c" => Language::C,
            "c#" => Language::CSharp,
            "go" => Language::Go,
            "java" => Language::Java,
            "javascript" => Language::JavaScript,
            "php" => Language::Php,
            "python" => Language::Python,
            "ruby" => Language::Ruby,
            "rust" => Language::Rust,
            family => Language::Other(family),
        }
    }

    pub fn imports(self) -> Imports {
        match self.get("imports") {
            "cargo" => Imports::Cargo,
            "go" => Imports::Go,
            "namespaces" => Imports::Namespaces,
            "node" => Imports::Node,
            "paths" => Imports::Paths,
            "python" => Imports::Python,
            _ => Imports::Modules,
        }
    }

    /// Whether a name from another file can be used without an import that leads to that file.
    pub fn has_global_names(self) -> bool {
        matches!(self.imports(), Imports::Namespaces | Imports::Paths | Imports::Modules)
    }

    /// Whether `traits` lists this one.
    pub fn has(self, name: &str) -> bool {
        self.lists("traits", name)
    }

    pub fn lists(self, key: &str, word: &str) -> bool {
        is_among(word, self.get(key))
    }

    /// The value of a rule, which is empty if the manifest leaves it out.
    pub fn get(self, key: &str) -> &'static str {
        self.0.rules.iter().find(|(known, _)| known == key).map_or("", |(_, value)| value)
    }

    pub fn globs(self) -> impl Iterator<Item = String> {
        let by_extension = self.0.extensions.iter().map(|extension| format!("*.{extension}"));
        by_extension.chain(self.0.file_names.iter().cloned())
    }
}

impl Language {
    pub fn of(path: &str) -> Option<Self> {
        Rules::of(path).map(Rules::language)
    }

    fn members(self) -> impl Iterator<Item = Rules> {
        Rules::all().filter(move |rules| rules.language() == self)
    }

    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        self.members().flat_map(|rules| &rules.0.extensions).map(String::as_str)
    }

    /// Those of the programming languages that are not parsed.
    pub fn unparsed_extensions() -> impl Iterator<Item = &'static str> {
        paths::source_extensions()
            .filter(|extension| Rules::of(&format!("a.{extension}")).is_none())
    }

    /// Every file whose name says that it is parsed.
    pub fn scope() -> Scope {
        Scope::globs(Rules::all().flat_map(Rules::globs))
    }

    pub fn has_global_names(self) -> bool {
        self.members().any(Rules::has_global_names)
    }

    /// The extensions of files that are not parsed, and can use this language's definitions.
    pub fn companions(self) -> impl Iterator<Item = &'static str> {
        let listed = self.members().flat_map(|rules| rules.get("companions").split_whitespace());
        listed.filter(|extension| Rules::of(&format!("a.{extension}")).is_none())
    }

    fn line_comments(self) -> &'static str {
        self.members().next().map_or("", |rules| rules.get("line-comments"))
    }

    /// Whether a line holds only a comment, or starts as the inside of one does.
    pub fn looks_like_comment(self, line: &str) -> bool {
        looks_like_comment(line, self.line_comments())
    }
}

/// `openings` are what starts a comment to the end of the line. With `//` goes `/* … */`.
pub(crate) fn looks_like_comment(line: &str, openings: &str) -> bool {
    let line = line.trim();
    let is_block = line.starts_with("/*")
        && line.split_once("*/").is_none_or(|(_, rest)| rest.is_empty())
        || line == "*"
        || line.starts_with("* ") && !line.ends_with(';');
    let is_code = line.starts_with("#{") || line.starts_with("#[");
    openings
        .split_whitespace()
        .any(|opening| line.starts_with(opening) && !is_code || opening == "//" && is_block)
}
