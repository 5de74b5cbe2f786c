//! The grammars: those compiled into sleuth, and a plugin's, which runs as wasm.

use std::sync::Arc;

use tree_sitter::{Language, Parser, Range, Tree};

use super::wasm::WasmGrammar;
use crate::capability::syntax::parse::{TimeLimit, parse_within};

pub(super) enum Grammar {
    BuiltIn(Language),
    Wasm(Arc<WasmGrammar>),
}

impl Grammar {
    pub(super) fn built_in(name: &str) -> Option<Self> {
        let grammar = match name {
            "bash" => tree_sitter_bash::LANGUAGE,
            "c" => tree_sitter_c::LANGUAGE,
            "cpp" => tree_sitter_cpp::LANGUAGE,
            "csharp" => tree_sitter_c_sharp::LANGUAGE,
            "dart" => tree_sitter_dart::LANGUAGE,
            "elixir" => tree_sitter_elixir::LANGUAGE,
            "go" => tree_sitter_go::LANGUAGE,
            "java" => tree_sitter_java::LANGUAGE,
            "javascript" => tree_sitter_javascript::LANGUAGE,
            "kotlin" => tree_sitter_kotlin_ng::LANGUAGE,
            "lua" => tree_sitter_lua::LANGUAGE,
            "php" => tree_sitter_php::LANGUAGE_PHP,
            "python" => tree_sitter_python::LANGUAGE,
            "ruby" => tree_sitter_ruby::LANGUAGE,
            "rust" => tree_sitter_rust::LANGUAGE,
            "scala" => tree_sitter_scala::LANGUAGE,
            "swift" => tree_sitter_swift::LANGUAGE,
            "tsx" => tree_sitter_typescript::LANGUAGE_TSX,
            "typescript" => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            _ => return None,
        };
        Some(Self::BuiltIn(grammar.into()))
    }

    pub(super) fn language(&self) -> Result<&Language, String> {
        match self {
            Self::BuiltIn(language) => Ok(language),
            Self::Wasm(grammar) => grammar.language(),
        }
    }

    pub(super) fn parse(&self, text: &[u8], ranges: &[Range], limit: &TimeLimit) -> Option<Tree> {
        match self {
            Self::BuiltIn(language) => {
                let mut parser = Parser::new();
                parser.set_language(language).ok()?;
                parse_within(&mut parser, text, ranges, limit)
            }
            Self::Wasm(grammar) => grammar.parse(text, ranges, limit),
        }
    }
}
