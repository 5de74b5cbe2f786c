//! A parsed file, and a definition in one.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use sleuth_heuristics::paths::{self, Role};
use sleuth_sdk::syntax::{Definition, Imported, Outline};
use sleuth_sdk::{Citation, files};

use crate::Language;

/// The host parses nothing larger.
const MOST_BYTES: u32 = 2 << 20;

pub struct File {
    pub path: String,
    pub language: Language,
    pub role: Role,
    pub total_lines: u32,
    pub definitions: Vec<Definition>,
    pub imports: Vec<Imported>,
    /// The text and where its lines start, read when first wanted.
    text: OnceCell<(String, Vec<usize>)>,
}

impl File {
    pub fn new(outline: Outline) -> Option<Self> {
        outline.language?;
        Some(Self {
            language: Language::of(&outline.path)?,
            role: paths::role(&outline.path),
            path: outline.path,
            total_lines: outline.total_lines,
            definitions: outline.definitions,
            imports: outline.imports,
            text: OnceCell::new(),
        })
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

    pub fn symbols(self: &Rc<Self>) -> impl DoubleEndedIterator<Item = Symbol> {
        (0..self.definitions.len()).map(|index| Symbol { file: self.clone(), index })
    }

    /// The definitions that hold a line, innermost first.
    pub fn around(self: &Rc<Self>, line: u32) -> impl Iterator<Item = Symbol> {
        self.symbols().rev().filter(move |found| found.span.contains(line))
    }

    /// The module of an import, as seen from the top of this file. Within an inline Rust module,
    /// `super` is the file itself.
    pub fn module_of(&self, import: &Imported) -> String {
        let is_inline = |module: &Definition| {
            module.kind == "module"
                && (module.line + 1..=module.span.end_line).contains(&import.line)
        };
        match import.module.strip_prefix("super") {
            Some(rest)
                if self.language == Language::Rust && self.definitions.iter().any(is_inline) =>
            {
                format!("self{rest}")
            }
            _ => import.module.clone(),
        }
    }
}

/// A definition with its file.
#[derive(Clone)]
pub struct Symbol {
    pub file: Rc<File>,
    index: usize,
}

impl Deref for Symbol {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.file.definitions[self.index]
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && Rc::ptr_eq(&self.file, &other.file)
    }
}

impl Symbol {
    pub fn is_function(&self) -> bool {
        matches!(self.kind.as_str(), "function" | "method")
    }

    pub fn is_type(&self) -> bool {
        matches!(self.kind.as_str(), "class" | "struct" | "interface" | "trait" | "enum" | "type")
    }

    /// Whether it is reached through a type or a value, and not by its name alone.
    pub fn is_member(&self) -> bool {
        match self.kind.as_str() {
            "method" | "field" => true,
            "function" => false,
            _ => self.container.is_some() && self.file.language == Language::Python,
        }
    }

    /// Whether other files can import it. In Go, those of its own package can use all that it has.
    pub fn is_offered(&self) -> bool {
        let is_hidden = self.is("private") && self.file.language != Language::Go;
        let is_part = self.is_member() || matches!(self.kind.as_str(), "variant" | "module");
        !(is_hidden || is_part || self.is("local") || self.is("test"))
    }

    pub fn is_constructor(&self) -> bool {
        matches!(self.name.as_str(), "__init__" | "constructor" | "__construct" | "initialize")
            && self.kind == "method"
    }

    pub fn is_in_tests(&self) -> bool {
        self.is("test") || self.file.role == Role::Test
    }

    /// The name of the type or module directly around it.
    pub fn owner_name(&self) -> Option<&str> {
        self.container.as_deref()?.rsplit('.').next()
    }

    /// Whether both stand for one thing, as overloads do, or a declaration and its body.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_declared_apart = self.file.language == Language::C
            && other.file.language == Language::C
            && (self.is("declaration") || other.is("declaration"))
            && !self.is("private")
            && !other.is("private");
        let is_overload =
            Rc::ptr_eq(&self.file, &other.file) && !self.is("local") && !other.is("local");
        self == other
            || (self.name == other.name
                && self.container == other.container
                && (is_overload || is_declared_apart))
    }

    /// `Type.method`, without the namespaces around it.
    pub fn label(&self) -> String {
        self.owner_name()
            .map_or_else(|| self.name.clone(), |owner| format!("{owner}.{}", self.name))
    }

    /// `path:line`
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.path, self.line)
    }

    pub fn citation(&self) -> Citation {
        Citation::lines(&self.file.path, self.line, self.span.end_line.max(self.line))
            .symbol(self.qualified_name())
            .data("definition", self.kind.as_str())
    }
}
