//! The rules of each language, and which of them a file's name calls for.

mod c;
mod csharp;
mod go;
mod java;
mod javascript;
mod php;
mod python;
mod ruby;
mod rust;

use super::rules::Rules;

/// `text` only tells a C header from a C++ or an Objective-C one.
pub(super) fn rules_for(path: &str, text: &str) -> Option<&'static Rules> {
    let name = path.rsplit('/').next()?;
    if matches!(name, "Rakefile" | "Gemfile") {
        return Some(&ruby::RUBY);
    }
    Some(match name.rsplit_once('.')?.1 {
        "rs" => &rust::RUST,
        "py" | "pyi" | "pyw" => &python::PYTHON,
        "js" | "jsx" | "mjs" | "cjs" => &javascript::JAVASCRIPT,
        "ts" | "mts" | "cts" => &javascript::TYPESCRIPT,
        "tsx" => &javascript::TSX,
        "go" => &go::GO,
        "h" if ["\n@interface ", "\n@protocol "].iter().any(|objc| text.contains(objc)) => {
            return None;
        }
        "h" if c::looks_like_cpp(text) => &c::CPP,
        "c" | "h" => &c::C,
        "cc" | "cpp" | "cxx" | "c++" | "hh" | "hpp" | "hxx" | "h++" | "ipp" | "tpp" | "inl" => {
            &c::CPP
        }
        "java" => &java::JAVA,
        "cs" => &csharp::CSHARP,
        "rb" | "rake" | "gemspec" | "ru" => &ruby::RUBY,
        "php" | "phtml" => &php::PHP,
        _ => return None,
    })
}
