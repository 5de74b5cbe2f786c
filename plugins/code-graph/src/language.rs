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
    (
        Language::C,
        &["c", "h", "cpp", "cc", "cxx", "hpp", "hh", "hxx", "ipp", "tpp", "inl", "c++", "h++"],
    ),
    (Language::CSharp, &["cs"]),
    (Language::Go, &["go"]),
    (Language::Java, &["java"]),
    (Language::JavaScript, &["ts", "tsx", "js", "jsx", "mts", "cts", "mjs", "cjs"]),
    (Language::Php, &["php", "phtml"]),
    (Language::Python, &["py", "pyi", "pyw"]),
    (Language::Ruby, &["rb", "rake", "ru", "gemspec"]),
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

    /// Those of all the other programming languages.
    pub fn unparsed_extensions() -> impl Iterator<Item = &'static str> {
        let is_parsed = |extension| EXTENSIONS.iter().any(|(_, known)| known.contains(&extension));
        paths::source_extensions().filter(move |&extension| !is_parsed(extension))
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

    /// The extensions of files that are not parsed, and can use this language's definitions.
    pub fn companions(self) -> &'static [&'static str] {
        match self {
            Self::C => &["m", "mm", "cu", "swift", "zig", "pyx"],
            Self::CSharp => &["fs", "vb", "cshtml", "razor", "xaml"],
            Self::Java => &["kt", "kts", "scala", "groovy", "clj", "jsp"],
            Self::JavaScript => &["vue", "svelte", "astro", "mdx"],
            Self::Python => &["pyx"],
            Self::Ruby => &["erb", "haml", "slim", "jbuilder"],
            Self::Go | Self::Php | Self::Rust => &[],
        }
    }

    /// Whether a line surely holds only a comment.
    pub fn is_comment(self, line: &str) -> bool {
        let line = line.trim_start();
        match self {
            Self::Python => line.starts_with('#'),
            Self::Ruby => line.starts_with('#') && !line.starts_with("#{"),
            _ => {
                line.starts_with("//") || (line.starts_with("/*") && !has_code_after_comment(line))
            }
        }
    }

    /// Whether it does, or starts as the inside of a comment does, and as `* factor` does too.
    pub fn looks_like_comment(self, line: &str) -> bool {
        let line = line.trim();
        self.is_comment(line) || line == "*" || (line.starts_with("* ") && !line.ends_with(';'))
    }

    /// Tells of each line of a text, given in order, whether it holds only a comment.
    pub fn comment_reader(self) -> impl FnMut(&str) -> bool {
        let mut is_in_block = false;
        move |line| {
            let is_comment = self.is_comment(line);
            let has_block = is_in_block || (is_comment && line.trim_start().starts_with("/*"));
            is_in_block = has_block && !line.contains("*/");
            is_comment || (has_block && !has_code_after_comment(line))
        }
    }
}

fn has_code_after_comment(line: &str) -> bool {
    line.split_once("*/").is_some_and(|(_, rest)| !rest.trim().is_empty())
}
