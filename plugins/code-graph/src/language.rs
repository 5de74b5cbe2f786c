//! The languages that the host parses, grouped by which can call into which.

use sleuth_heuristics::paths;
use sleuth_sdk::types::Scope;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    /// With C++.
    C,
    CSharp,
    Go,
    Java,
    /// With TypeScript.
    JavaScript,
    Php,
    Python,
    Ruby,
    Rust,
}

const EXTENSIONS: &[(Language, &[&str])] = &[
    (Language::C, &["c", "h", "cpp", "cc", "cxx", "hpp", "hh", "hxx"]),
    (Language::CSharp, &["cs"]),
    (Language::Go, &["go"]),
    (Language::Java, &["java"]),
    (Language::JavaScript, &["ts", "tsx", "js", "jsx", "mts", "cts", "mjs", "cjs"]),
    (Language::Php, &["php"]),
    (Language::Python, &["py", "pyi"]),
    (Language::Ruby, &["rb"]),
    (Language::Rust, &["rs"]),
];

impl Language {
    pub fn of(path: &str) -> Option<Self> {
        let extension = paths::extension(path);
        EXTENSIONS.iter().find(|(_, known)| known.contains(&extension)).map(|entry| entry.0)
    }

    pub fn extensions(self) -> &'static [&'static str] {
        EXTENSIONS.iter().find(|entry| entry.0 == self).map_or(&[], |entry| entry.1)
    }

    /// Every file in one of these languages.
    pub fn scope() -> Scope {
        let extensions = EXTENSIONS.iter().flat_map(|entry| entry.1);
        Scope::globs(extensions.map(|extension| format!("*.{extension}")))
    }

    /// Whether a method calls its siblings with no `self` or `this`.
    pub fn has_implicit_receiver(self) -> bool {
        matches!(self, Self::C | Self::CSharp | Self::Java | Self::Ruby)
    }

    /// Whether a name from another file can be used without an import that leads to it.
    pub fn has_global_names(self) -> bool {
        matches!(self, Self::C | Self::CSharp | Self::Java | Self::Php | Self::Ruby)
    }

    /// Whether a line holds only a comment, or the inside of one as those are usually laid out.
    pub fn is_comment(self, line: &str) -> bool {
        let line = line.trim_start();
        match self {
            Self::Python => line.starts_with('#'),
            Self::Ruby => line.starts_with('#') && !line.starts_with("#{"),
            _ => {
                let is_block = line.starts_with("/*") || line.starts_with("* ") || line == "*";
                let has_code = line.split_once("*/").is_some_and(|(_, rest)| !rest.is_empty());
                // `* factor;` continues an expression.
                line.starts_with("//") || (is_block && !has_code && !line.ends_with(';'))
            }
        }
    }
}
