//! A parsed file.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::files;
use sleuth_sdk::syntax::{Definition, Details, Extension, FileFacts, Imported, Outline, TermId};
use sleuth_sdk::types::Span;

use crate::terms::Terms;
use crate::{Imports, Language, Rules, Symbol};

/// The host parses nothing larger.
const MOST_BYTES: u32 = 2 << 20;

pub struct File {
    pub path: String,
    pub language: Language,
    pub rules: Rules,
    pub role: Role,
    pub total_lines: u32,
    pub definitions: Vec<Definition>,
    pub imports: Vec<Imported>,
    /// What its package clause declares.
    pub package: Option<String>,
    pub(crate) terms: Rc<Terms>,
    pub(crate) details: Vec<Details>,
    pub(crate) extensions: Vec<Extension>,
    pub(crate) exports: Vec<(String, TermId)>,
    /// It has only the definitions around some references.
    pub(crate) is_excerpt: bool,
    cells: Vec<Span>,
    /// Positions in `definitions`.
    by_name: OnceCell<BTreeMap<String, Vec<usize>>>,
    /// The text and where its lines start, read when first wanted.
    text: OnceCell<(String, Vec<usize>)>,
}

impl File {
    /// One that has no types to resolve names by. `None` if it was not parsed.
    pub fn new(outline: Outline) -> Option<Self> {
        let rules = Rules::named(&outline.language?)?;
        Some(Self {
            language: rules.language(),
            rules,
            role: paths::role(&outline.path),
            path: outline.path,
            total_lines: outline.total_lines,
            definitions: outline.definitions,
            imports: outline.imports,
            package: None,
            terms: Rc::default(),
            details: Vec::new(),
            extensions: Vec::new(),
            exports: Vec::new(),
            is_excerpt: false,
            cells: Vec::new(),
            by_name: OnceCell::new(),
            text: OnceCell::new(),
        })
    }

    pub(crate) fn with_facts(facts: FileFacts, terms: Rc<Terms>) -> Option<Self> {
        let FileFacts {
            outline, package_name: package, details, extensions, exports, cells, ..
        } = facts;
        Some(Self { package, terms, details, extensions, exports, cells, ..Self::new(outline)? })
    }

    pub(crate) fn into_excerpt(self) -> Self {
        Self { is_excerpt: true, ..self }
    }

    /// One line, counted from 1, or nothing if there is no such line.
    pub fn line(&self, number: u32) -> &str {
        let (text, starts) = self.text.get_or_init(|| {
            let text = files::read(&self.path, None, MOST_BYTES).map(|file| file.text);
            let text = text.unwrap_or_default();
            let later = text.match_indices('\n').map(|(at, _)| at + 1);
            let starts = [0].into_iter().chain(later).collect();
            (text, starts)
        });
        let start = number.checked_sub(1).and_then(|index| starts.get(index as usize));
        start.and_then(|&start| text[start..].lines().next()).unwrap_or_default()
    }

    /// The number of the cell that holds a line, if this is a notebook.
    pub fn cell(&self, line: u32) -> Option<usize> {
        self.cells.iter().position(|cell| cell.contains(line)).map(|index| index + 1)
    }

    /// `path:line`, and in a notebook the cell.
    pub fn place(&self, line: u32) -> String {
        let cell = self.cell(line).map(|cell| format!(", cell {cell}")).unwrap_or_default();
        format!("{}:{line}{cell}", self.path)
    }

    pub fn symbols(self: &Rc<Self>) -> impl DoubleEndedIterator<Item = Symbol> {
        (0..self.definitions.len()).map(|index| Symbol { file: self.clone(), index })
    }

    pub(crate) fn symbol(self: &Rc<Self>, position: Option<u32>) -> Option<Symbol> {
        let index = position? as usize;
        (index < self.definitions.len()).then(|| Symbol { file: self.clone(), index })
    }

    pub(crate) fn symbols_named(
        self: &Rc<Self>,
        name: &str,
    ) -> impl Iterator<Item = Symbol> + use<'_> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
            for (index, definition) in self.definitions.iter().enumerate() {
                by_name.entry(definition.name.clone()).or_default().push(index);
            }
            by_name
        });
        by_name.get(name).into_iter().flatten().map(|&index| Symbol { file: self.clone(), index })
    }

    /// The definitions that hold a line, innermost first.
    pub fn around(self: &Rc<Self>, line: u32) -> impl Iterator<Item = Symbol> {
        self.symbols().rev().filter(move |found| found.span.contains(line))
    }

    /// The module of an import, as seen from the top of this file. Within an inline Rust module,
    /// `super` is the file itself.
    pub fn module_of(&self, import: &Imported) -> String {
        match import.module.strip_prefix("super") {
            Some(rest) if self.is_in_inline_module(import.line) => format!("self{rest}"),
            _ => import.module.clone(),
        }
    }

    pub(crate) fn is_in_inline_module(&self, line: u32) -> bool {
        let holds = |module: &Definition| {
            module.kind == "module" && (module.line + 1..=module.span.end_line).contains(&line)
        };
        self.rules.imports() == Imports::Cargo && self.definitions.iter().any(holds)
    }
}
