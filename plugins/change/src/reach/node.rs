//! What the walk visits, and the ways in which one piece of code depends on another.

use std::rc::Rc;

use sleuth_code_graph::{File, Language, Symbol};
use sleuth_paths::{self as paths, Role};
use sleuth_text::prose::shortened;

#[derive(Clone)]
pub enum Node {
    Definition(Symbol),
    /// A file's code outside its definitions or, in a file of tests, what all of them share.
    Module(Rc<File>),
    /// A file that is not parsed, such as a template or a fixture.
    Data(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// A resolved call or other use.
    Use,
    /// A mention of a type, which need not run the part of it that leads to the change.
    Type,
    /// A call of a method that this one overrides.
    Dispatch,
    /// It is a part of the user, which surely runs it: a constructor, or a test's set-up.
    Part,
    /// It is called without being named, so whatever uses its class or module may run it.
    Owner,
    Import,
    /// A use of some definition with this name, or a mention of the file's name.
    NameOnly,
}

impl Link {
    /// Roughly, the chance that the user runs the used code and would notice a fault in it.
    pub fn strength(self) -> f32 {
        match self {
            Self::Part => 0.9,
            Self::Use => 0.7,
            Self::Dispatch => 0.5,
            Self::Type => 0.4,
            Self::Owner | Self::Import => 0.35,
            Self::NameOnly => 0.3,
        }
    }

    pub fn is_sure(self) -> bool {
        matches!(self, Self::Use | Self::Part)
    }
}

impl Node {
    /// The test, function or other definition by whose name the code on a line is reached.
    pub fn around(file: &Rc<File>, line: u32) -> Self {
        let is_named = |it: &Symbol| {
            is_test_case(it) || !(it.is("local") || it.is("anonymous") || it.kind == "component")
        };
        let around = || file.around(line).filter(is_named);
        // A decorator stands above the lines of its definition.
        let decorated = || {
            let next = file.symbols().find(|it| it.span.start_line > line)?;
            let mut lines =
                (line.saturating_sub(30).max(1)..=line).rev().map(|it| file.line(it).trim());
            let opening = lines.find(|it| it.starts_with('@') || it.is_empty())?;
            let is_adjacent =
                (line..next.span.start_line).all(|it| !file.line(it).trim().is_empty());
            (!opening.is_empty() && is_adjacent && is_named(&next)).then_some(next)
        };
        let found = around().find(is_test_case).or_else(|| around().find(Symbol::is_function));
        let found = found.or_else(decorated).or_else(|| around().next());
        found.filter(|it| it.kind != "module").map_or(Self::Module(file.clone()), Self::Definition)
    }

    pub fn symbol(&self) -> Option<&Symbol> {
        match self {
            Self::Definition(symbol) => Some(symbol),
            _ => None,
        }
    }

    pub fn file(&self) -> Option<&Rc<File>> {
        match self {
            Self::Definition(symbol) => Some(&symbol.file),
            Self::Module(file) => Some(file),
            Self::Data(_) => None,
        }
    }

    pub fn path(&self) -> &str {
        match self {
            Self::Definition(symbol) => &symbol.file.path,
            Self::Module(file) => &file.path,
            Self::Data(path) => path,
        }
    }

    pub fn label(&self) -> String {
        match self.symbol() {
            Some(symbol) if symbol.name.contains(' ') => {
                format!("\"{}\"", shortened(&symbol.name, 50))
            }
            Some(symbol) => symbol.label(),
            None => paths::name(self.path()).to_owned(),
        }
    }

    /// Whether it is one test, or a whole file of them.
    pub fn is_test(&self) -> bool {
        match self {
            Self::Definition(symbol) => is_test_case(symbol),
            Self::Module(file) => file.role == Role::Test && holds_tests(file),
            Self::Data(_) => false,
        }
    }

    pub fn is_in_tests(&self) -> bool {
        self.symbol().map_or(paths::role(self.path()) == Role::Test, Symbol::is_in_tests)
    }
}

pub fn is_test_case(symbol: &Symbol) -> bool {
    if !symbol.is("test") || !symbol.is_function() {
        return false;
    }
    let above =
        || (symbol.line.saturating_sub(4)..=symbol.line).map(|it| symbol.file.line(it).trim());
    match symbol.file.language {
        // Everything in a `#[cfg(test)]` module counts as a test, its helpers too.
        Language::Rust => above()
            .any(|it| it.starts_with("#[") && it.contains("test") && !it.starts_with("#[cfg")),
        Language::Python => {
            !symbol.is("local") && !above().any(|it| it.starts_with('@') && it.contains("fixture"))
        }
        Language::Go => !symbol.name.starts_with("Benchmark") && symbol.name != "TestMain",
        _ => true,
    }
}

/// Whether a runner would find tests in the file.
pub fn holds_tests(file: &Rc<File>) -> bool {
    // Scripts declare tests in more ways than an outline knows.
    let may_hide_tests =
        matches!(file.language, Language::JavaScript | Language::Ruby | Language::Other(_))
            && file.role == Role::Test
            && (1..=file.total_lines).map(|line| file.line(line).trim_start()).any(|line| {
                ["test", "it", "describe", "should"].iter().any(|word| {
                    line.strip_prefix(word).is_some_and(|rest| {
                        rest.starts_with(['(', '.'])
                            || rest.starts_with(" '")
                            || rest.starts_with(" \"")
                    })
                })
            });
    // A class may inherit all its tests.
    let has_matching_name =
        matches!(file.language, Language::Java | Language::CSharp | Language::Php)
            && ["Test", "Tests"].iter().any(|ending| paths::stem(&file.path).ends_with(ending));
    has_matching_name || file.symbols().any(|it| is_test_case(&it)) || may_hide_tests
}
