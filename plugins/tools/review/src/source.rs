//! A file's functions, and how long and how complex they are.

use sleuth_sdk::syntax::{self, Definition, Request};
use sleuth_sdk::types::Span;
use sleuth_sdk::{Citation, Result, files};
use sleuth_sketch::definitions::Kind;
use sleuth_sketch::lines::Sketch;
use sleuth_text::scan::{first_word, is_among};
use sleuth_text::words::identifiers;

/// The host parses nothing larger.
pub const LARGEST_FILE: u32 = 2 << 20;
pub const MOST_DEFINITIONS: u32 = 30_000;
/// The words that open a block which is run only sometimes, or many times.
const BRANCHES: &str =
    "if unless for foreach while until loop switch match when select catch except rescue guard";
const FURTHER_BRANCHES: &str = "else elif elsif elseif";

#[derive(Clone)]
pub struct Function {
    /// With the types and modules around it.
    pub name: String,
    pub span: Span,
    /// The line that holds its name.
    pub line: u32,
    /// It is inside another function.
    pub is_local: bool,
}

impl Function {
    /// Tests are left out.
    pub fn among(definitions: &[Definition]) -> Vec<Self> {
        let is_function =
            |it: &&Definition| is_among(&it.kind, "function method") && !it.is("test");
        let function = |it: &Definition| Self {
            name: it.qualified_name(),
            span: it.span,
            line: it.line,
            is_local: it.is("local"),
        };
        definitions.iter().filter(is_function).map(function).collect()
    }

    /// Those of any version of a file, by the look of its lines if it cannot be parsed.
    pub fn in_text(path: &str, text: &str) -> Result<Vec<Self>> {
        let outline =
            syntax::facts_of_text(path, text, &Request::definitions(), MOST_DEFINITIONS)?.outline;
        Ok(if outline.language.is_some() {
            Self::among(&outline.definitions)
        } else {
            Self::sketched(path, text)
        })
    }

    pub fn sketched(path: &str, text: &str) -> Vec<Self> {
        let sketch = Sketch::new(path, text);
        let units =
            sketch.units.iter().enumerate().filter(|(_, it)| it.defined.kind == Kind::Function);
        let functions = units.map(|(index, unit)| Self {
            name: sketch.qualified_name(index),
            span: Span { start_line: unit.line, end_line: sketch.last_line(unit) },
            line: unit.line,
            is_local: false,
        });
        functions.collect()
    }

    /// `Type.method`, without the namespaces around it.
    pub fn label(&self) -> &str {
        self.name.rmatch_indices('.').nth(1).map_or(&self.name, |(at, _)| &self.name[at + 1..])
    }

    pub fn citation(&self, path: &str) -> Citation {
        Citation::lines(path, self.line, self.span.end_line.max(self.line)).symbol(&self.name)
    }

    /// Its lines in `text` with their numbers, less comments and blank ones.
    pub fn code<'a>(&self, text: &'a str) -> impl Iterator<Item = (u32, &'a str)> + use<'a> {
        let lines = (1..=self.span.end_line).zip(text.lines()).skip(self.line as usize - 1);
        let mut is_in_docstring = false;
        lines.filter(move |(_, line)| {
            let was_in_docstring = is_in_docstring;
            is_in_docstring ^= line.matches("\"\"\"").count() % 2 == 1;
            !(was_in_docstring || is_in_docstring || is_comment(line) || line.trim().is_empty())
        })
    }
}

/// How hard some lines of code are to follow.
#[derive(Default, Debug, PartialEq)]
pub struct Complexity {
    pub branches: usize,
    /// How many branches lie one inside another, at most.
    pub depth: usize,
    /// Each branch counts for one more than the number of branches around it.
    pub score: usize,
}

impl Complexity {
    /// Nesting is read from the indentation, which works in any language.
    pub fn of<'a>(code: impl Iterator<Item = &'a str>) -> Self {
        let (mut complexity, mut open) = (Self::default(), Vec::new());
        for line in code {
            let statement = line.trim_start().trim_start_matches(['}', ' ']);
            // Go passes on each error by hand, which asks nothing of the reader.
            if statement.starts_with(['{', ')']) || statement.ends_with("err != nil {") {
                continue;
            }
            let indent = line.len() - line.trim_start().len();
            open.retain(|&outer| outer < indent);
            let word = first_word(statement);
            let is_called = statement[word.len()..].starts_with(['.', ',', ':', '_'])
                || statement[word.len()..].starts_with(" =");
            if is_among(word, FURTHER_BRANCHES) {
                complexity.branches += 1;
                complexity.score += 1;
                open.push(indent);
            } else if is_among(word, BRANCHES) && !is_called {
                open.push(indent);
                complexity.branches += 1;
                complexity.score += open.len();
            }
            let has_word_operator = is_among(word, "if elif elsif while")
                && identifiers(statement).any(|it| is_among(it, "and or"));
            complexity.score +=
                usize::from(has_word_operator || line.contains(" && ") || line.contains(" || "));
            complexity.depth = complexity.depth.max(open.len());
        }
        complexity
    }
}

/// Whether a line looks like nothing but a comment, in any of the usual languages.
pub fn is_comment(line: &str) -> bool {
    match line.trim_ascii().as_bytes() {
        [b'#', next, ..] => !next.is_ascii_alphabetic() && !matches!(next, b'[' | b'{'),
        [b'/', b'/' | b'*', ..]
        | [b'#' | b'*']
        | [b'*', b' ' | b'/', ..]
        | [b'-', b'-', b' ', ..] => true,
        _ => false,
    }
}

/// A file that cannot be read is empty.
pub fn read(path: &str) -> String {
    files::read(path, None, LARGEST_FILE).map(|file| file.text).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_branches_count_for_more_than_a_row_of_them() {
        let of = |text: &str| Complexity::of(text.lines());
        assert_eq!(
            of("if a:\n  b\nif c:\n  d\nmatch = 1"),
            Complexity { branches: 2, depth: 1, score: 2 }
        );
        let nested = "for a in b {\n  if c && d {\n    e\n  } else {\n    if f {\n    }\n  }\n}";
        assert_eq!(of(nested), Complexity { branches: 4, depth: 3, score: 8 });
        assert_eq!(of("if err != nil {\n  return err\n}"), Complexity::default());
    }
}
