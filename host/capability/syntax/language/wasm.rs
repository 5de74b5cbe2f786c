//! A plugin's grammar. tree-sitter runs its lexer as wasm, with 128 MiB of memory and no imports
//! but a few functions of the C library.
//!
//! tree-sitter offers no way to interrupt that code. So it runs on a thread of its own, which is
//! abandoned if it overruns, and the grammar is then not used again.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use tree_sitter::{Language, Parser, Range, Tree, WasmStore};
use wasmtime::{Config, Engine};

use crate::capability::syntax::parse::{LONGEST_TIME_A_FILE, TimeLimit, parse_within};

/// A lexer that returns at all lets the parser stop at its own, shorter limit.
const LONGEST_WAIT: Duration = LONGEST_TIME_A_FILE.saturating_mul(2);

pub(super) struct WasmGrammar {
    name: String,
    module: Arc<[u8]>,
    /// Compiled when a file first needs it.
    compiled: OnceLock<Result<(Engine, Language), String>>,
    /// A store takes milliseconds to make, so parsers are used again.
    idle: Mutex<Vec<Parser>>,
    is_stuck: AtomicBool,
}

impl WasmGrammar {
    /// `name` is what follows `tree_sitter_` in the function that the module exports.
    pub(super) fn new(name: &str, module: Vec<u8>) -> Arc<Self> {
        Arc::new(Self {
            name: name.to_owned(),
            module: module.into(),
            compiled: OnceLock::new(),
            idle: Mutex::default(),
            is_stuck: AtomicBool::new(false),
        })
    }

    pub(super) fn language(&self) -> Result<&Language, String> {
        self.compiled().map(|(_, language)| language)
    }

    pub(super) fn parse(
        self: &Arc<Self>,
        text: &[u8],
        ranges: &[Range],
        limit: &TimeLimit,
    ) -> Option<Tree> {
        let (grammar, text, ranges, limit) =
            (self.clone(), text.to_vec(), ranges.to_vec(), limit.clone());
        let parse = move || {
            let idle = grammar.idle.lock().ok()?.pop();
            let mut parser = idle.or_else(|| grammar.new_parser())?;
            let tree = parse_within(&mut parser, &text, &ranges, &limit)?;
            grammar.idle.lock().ok()?.push(parser);
            Some(tree)
        };
        self.supervised(parse)?
    }

    fn new_parser(&self) -> Option<Parser> {
        let ((engine, language), mut parser) = (self.compiled().ok()?, Parser::new());
        parser.set_wasm_store(WasmStore::new(engine).ok()?).ok()?;
        parser.set_language(language).ok()?;
        Some(parser)
    }

    fn compiled(&self) -> Result<&(Engine, Language), String> {
        let (name, module) = (self.name.clone(), self.module.clone());
        let compile = move || {
            let engine = Engine::new(Config::new().native_unwind_info(cfg!(windows)))
                .map_err(|error| error.to_string())?;
            let mut store = WasmStore::new(&engine).map_err(|error| error.message)?;
            let language = store.load_language(&name, &module).map_err(|error| error.message)?;
            let mut parser = Parser::new();
            parser.set_wasm_store(store).map_err(|error| error.to_string())?;
            parser.set_language(&language).map_err(|error| error.to_string())?;
            Ok((engine, language))
        };
        let too_slow = || Err(format!("it took over {} seconds", LONGEST_WAIT.as_secs()));
        let compiled =
            self.compiled.get_or_init(|| self.supervised(compile).unwrap_or_else(too_slow));
        compiled.as_ref().map_err(Clone::clone)
    }

    fn supervised<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        if self.is_stuck.load(Ordering::Relaxed) {
            return None;
        }
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || _ = sender.send(work())).ok()?;
        let done = receiver.recv_timeout(LONGEST_WAIT).ok();
        self.is_stuck.fetch_or(done.is_none(), Ordering::Relaxed);
        done
    }
}
