//! A file as lines of code, comments and imports, and the units that its definitions cut it into.

use crate::definitions::{self, Defined, Dialect, Kind};
use sleuth_paths as paths;
use sleuth_text::scan::indentation;

/// A longer line is data, whatever it starts with.
const LONGEST_CODE_LINE: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Blank,
    Comment,
    Import,
    Code,
}

pub struct Line<'a> {
    pub text: &'a str,
    pub part: Part,
    /// The position, in `units`, of the definition that it belongs to or documents.
    pub unit: Option<usize>,
}

/// A definition, with the comments above it and all that follows it up to the next one.
pub struct Unit<'a> {
    pub name: &'a str,
    pub defined: Defined,
    /// Counted from 1.
    pub line: u32,
    indent: usize,
}

pub struct Sketch<'a> {
    pub lines: Vec<Line<'a>>,
    pub units: Vec<Unit<'a>>,
}

impl<'a> Sketch<'a> {
    pub fn new(path: &str, text: &'a str) -> Self {
        let language = paths::language(path);
        let dialect = language.map(Dialect::of);
        let hash_opens_comment = dialect != Some(Dialect::TypeFirst) && language != Some("Rust");
        let has_docstrings = matches!(language, Some("Python" | "Elixir" | "Julia"));
        let mut sketch = Self { lines: Vec::with_capacity(text.len() / 30), units: Vec::new() };
        let mut in_docstring = false;
        for text in text.split('\n') {
            let trimmed = text.trim_ascii();
            let is_edge = |quotes: &[u8]| quotes == b"\"\"\"";
            let edges = if has_docstrings && trimmed.contains('"') {
                trimmed.as_bytes().windows(3).filter(|quotes| is_edge(quotes)).count()
            } else {
                0
            };
            let part = match trimmed.as_bytes() {
                [] => Part::Blank,
                _ if in_docstring || edges > 0 => Part::Comment,
                [b'/', b'/' | b'*', ..]
                | [b'*']
                | [b'*', b' ' | b'/' | b'\t', ..]
                | [b'-', b'-', b' ', ..] => Part::Comment,
                [b'#', ..] if hash_opens_comment => Part::Comment,
                _ if dialect.is_some() && is_import(trimmed) => Part::Import,
                _ => Part::Code,
            };
            in_docstring ^= edges % 2 == 1;
            let is_code = part == Part::Code && text.len() <= LONGEST_CODE_LINE;
            if is_code
                && let Some(defined) =
                    dialect.and_then(|dialect| definitions::in_line(text, dialect))
            {
                sketch.open_unit(text, defined, language == Some("Python"));
            }
            sketch.lines.push(Line { text, part, unit: sketch.units.len().checked_sub(1) });
        }
        sketch
    }

    fn open_unit(&mut self, text: &'a str, defined: Defined, documents_below: bool) {
        let unit = Some(self.units.len());
        let is_heading = |line: &&mut Line<'_>| {
            let opening = line.text.trim_ascii_start();
            opening.starts_with(['@', '[', '#']) && !opening.starts_with("#define")
                || (line.part == Part::Comment && !documents_below)
        };
        self.lines.iter_mut().rev().take_while(is_heading).for_each(|line| line.unit = unit);
        let (name, indent) = (&text[defined.name.clone()], indentation(text));
        self.units.push(Unit { name, defined, line: self.lines.len() as u32 + 1, indent });
    }

    /// The unit's name, after that of the type around it.
    pub fn qualified_name(&self, unit: usize) -> String {
        let written = |unit: &Unit<'_>| {
            let line = self.lines[unit.line as usize - 1].text;
            line[unit.defined.qualified_from..unit.defined.name.end].replace("::", ".")
        };
        let own = &self.units[unit];
        match self.units[..unit].iter().rev().find(|outer| outer.indent < own.indent) {
            Some(outer)
                if matches!(outer.defined.kind, Kind::Type | Kind::Extension)
                    && self.last_line(outer) >= own.line =>
            {
                format!("{}.{}", written(outer), written(own))
            }
            _ => written(own),
        }
    }

    /// Where the unit's definition ends, going by indentation.
    pub fn last_line(&self, unit: &Unit<'_>) -> u32 {
        let mut last = unit.line;
        for (number, line) in (unit.line + 1..).zip(&self.lines[unit.line as usize..]) {
            let trimmed = line.text.trim_ascii();
            if line.part == Part::Blank
                || trimmed.starts_with('#')
                || (trimmed.ends_with(':') && !trimmed.contains(' '))
            {
                continue;
            }
            if indentation(line.text) <= unit.indent && !trimmed.starts_with([')', '{']) {
                return if trimmed.starts_with(['}', ']']) || trimmed == "end" {
                    number
                } else {
                    last
                };
            }
            last = number;
        }
        last
    }
}

fn is_import(line: &str) -> bool {
    match line.split_once(' ') {
        Some((
            "import" | "use" | "#include" | "require" | "require_relative" | "alias" | "package"
            | "mod",
            _,
        )) => !line.ends_with(" {"),
        Some(("from", rest)) => rest.contains(" import "),
        Some(("using", rest)) => !rest.contains(['=', '(']),
        Some(("pub", rest)) => {
            rest.starts_with("use ") || (rest.starts_with("mod ") && rest.ends_with(';'))
        }
        Some(("export", rest)) => rest.contains(" from "),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_take_their_comments_and_end_by_indentation() {
        let text = "import x\nclass A {\n    // Says why.\n    fun b() {\n        c()\n    }\n}\n";
        let sketch = Sketch::new("a.kt", text);
        assert_eq!(
            sketch.lines.iter().map(|line| line.unit).collect::<Vec<_>>()[..5],
            [None, Some(0), Some(1), Some(1), Some(1)]
        );
        assert_eq!(
            (sketch.qualified_name(1).as_str(), sketch.last_line(&sketch.units[1])),
            ("A.b", 6)
        );
    }
}
