//! The grammars: those compiled into sleuth, and a plugin's, which runs as wasm.

use std::sync::{Mutex, OnceLock};

use tree_sitter::{Language, Parser, WasmStore};
use wasmtime::{Config, Engine};

pub(super) enum Grammar {
    BuiltIn(Language),
    Wasm(Box<WasmGrammar>),
}

pub(super) struct WasmGrammar {
    name: String,
    module: Vec<u8>,
    /// Compiled when a file first needs it.
    compiled: OnceLock<Result<(Engine, Language), String>>,
    /// A store takes milliseconds to make, so parsers are used again.
    idle: Mutex<Vec<Parser>>,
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

    pub(super) fn wasm(name: &str, module: Vec<u8>) -> Self {
        let (name, compiled, idle) = (name.to_owned(), OnceLock::new(), Mutex::default());
        Self::Wasm(Box::new(WasmGrammar { name, module, compiled, idle }))
    }

    pub(super) fn language(&self) -> Result<&Language, String> {
        match self {
            Self::BuiltIn(language) => Ok(language),
            Self::Wasm(grammar) => grammar.compiled().map(|(_, language)| language),
        }
    }

    /// Lends `parse` a parser for this grammar.
    pub(super) fn with_parser<T>(&self, parse: impl FnOnce(&mut Parser) -> Option<T>) -> Option<T> {
        let mut parser = Parser::new();
        let Self::Wasm(grammar) = self else {
            parser.set_language(self.language().ok()?).ok()?;
            return parse(&mut parser);
        };
        match grammar.idle.lock().ok()?.pop() {
            Some(idle) => parser = idle,
            None => {
                let (engine, language) = grammar.compiled().ok()?;
                parser.set_wasm_store(WasmStore::new(engine).ok()?).ok()?;
                parser.set_language(language).ok()?;
            }
        }
        let parsed = parse(&mut parser)?;
        grammar.idle.lock().ok()?.push(parser);
        Some(parsed)
    }
}

impl WasmGrammar {
    fn compiled(&self) -> Result<&(Engine, Language), String> {
        let compile = || {
            let engine = Engine::new(Config::new().native_unwind_info(false))
                .map_err(|error| error.to_string())?;
            let mut store = WasmStore::new(&engine).map_err(|error| error.message)?;
            let language = store.load_language(&self.name, &self.module);
            Ok((engine, language.map_err(|error| error.message)?))
        };
        self.compiled.get_or_init(compile).as_ref().map_err(Clone::clone)
    }
}
