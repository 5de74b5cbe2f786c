//! One version of a file, with each line given to the definition that it belongs to.

use sleuth_code_graph::{Language, Rules};
use sleuth_sdk::syntax::{self, Definition, Imported, Request};
use sleuth_text::scan::{first_word, is_among};

use crate::signature::Signature;

const MOST_DEFINITIONS: u32 = 20_000;
/// How far above a definition its decorators and comments are looked for.
const LONGEST_PREAMBLE: u32 = 60;
/// These start a statement that only brings names in or passes them on.
const DECLARING_WORDS: &str = "import from use using export package __all__";
/// These open or close a block of definitions.
const BLOCK_WORDS: &str = "impl namespace end const var type where";

#[derive(Default)]
pub struct Source {
    pub lines: Vec<String>,
    /// None if it was not parsed.
    pub language: Option<Language>,
    /// Those inside functions are left out: they are part of the function.
    pub units: Vec<Unit>,
    pub imports: Vec<Imported>,
    /// The lines outside every definition.
    pub top_level: Vec<u32>,
    is_comment: Vec<bool>,
}

pub struct Unit {
    pub definition: Definition,
    /// Its lines, with the decorators and comments above it, and without those of its members.
    pub own_lines: Vec<u32>,
    /// A position in `units`.
    pub parent: Option<usize>,
}

impl Source {
    pub fn parse(path: &str, text: &str) -> Self {
        let mut source =
            Self { lines: text.lines().map(str::to_owned).collect(), ..Self::default() };
        let facts = syntax::facts_of_text(path, text, &Request::imports(), MOST_DEFINITIONS);
        let Ok(outline) = facts.map(|facts| facts.outline) else { return source };
        let Some(rules) = outline.language.as_deref().and_then(Rules::named) else { return source };
        source.language = Some(rules.language());
        source.imports = outline.imports;
        source.is_comment = comments(&source.lines, rules.language());
        source.divide(outline.definitions);
        source
    }

    fn divide(&mut self, mut definitions: Vec<Definition>) {
        definitions.retain(|it| it.kind != "component" && (it.is("test") || !it.is("local")));
        definitions.sort_by_key(|it| (it.span.start_line, std::cmp::Reverse(it.span.end_line)));
        let mut owners: Vec<Option<usize>> = vec![None; self.lines.len() + 1];
        for definition in definitions {
            let (start, end) = (definition.span.start_line, definition.span.end_line);
            let Some(&outer) = owners.get(start as usize) else { continue };
            let holds = |&it: &usize| self.units[it].definition.span.end_line >= end;
            let parent = outer.filter(holds);
            // What shares a line with the start of another definition leaves that line to it.
            let is_inline = parent.is_some_and(|it| self.units[it].definition.line >= end);
            let mut own_lines = Vec::new();
            if is_inline {
                own_lines.push(definition.line);
            } else {
                let first = self.preamble_start(start, parent, &owners);
                let last = (end as usize).min(self.lines.len());
                owners[first as usize..=last].fill(Some(self.units.len()));
            }
            self.units.push(Unit { definition, own_lines, parent });
        }
        for (owner, line) in owners.into_iter().zip(0..).skip(1) {
            match owner {
                Some(unit) => self.units[unit].own_lines.push(line),
                None => self.top_level.push(line),
            }
        }
    }

    fn preamble_start(&self, start: u32, parent: Option<usize>, owners: &[Option<usize>]) -> u32 {
        let floor = parent.map_or(0, |it| self.units[it].definition.line);
        let above = (floor.max(start.saturating_sub(LONGEST_PREAMBLE)) + 1..start).rev();
        let (mut first, mut unopened) = (start, 0);
        for line in above.take_while(|&line| owners[line as usize] == parent) {
            let text = self.line(line).trim();
            let is_comment = self.is_comment(line);
            if !is_comment {
                unopened += text.matches([')', ']']).count() as i32;
                unopened -= text.matches(['(', '[']).count() as i32;
            }
            if unopened > 0 {
                continue;
            }
            let is_docstring = is_comment && text.ends_with("\"\"\"");
            if is_docstring
                || !(is_comment || text.starts_with(['@', '[']) || text.starts_with("#["))
            {
                break;
            }
            first = line;
        }
        first
    }

    pub fn line(&self, number: u32) -> &str {
        self.lines.get((number as usize).wrapping_sub(1)).map_or("", String::as_str)
    }

    pub fn is_comment(&self, line: u32) -> bool {
        self.is_comment.get((line as usize).wrapping_sub(1)) == Some(&true)
    }

    /// The lines without comments and without the layout that has no meaning.
    pub fn code(&self, lines: &[u32]) -> String {
        let indentation = |line: &str| line.len() - line.trim_start().len();
        let kept = lines.iter().filter(|&&line| !self.is_comment(line)).map(|&it| self.line(it));
        let (mut code, mut depth, mut margin) = (String::new(), 0, None);
        for line in kept.filter(|line| !line.trim().is_empty()) {
            if self.language == Some(Language::Python) && depth <= 0 {
                let margin = *margin.get_or_insert(indentation(line));
                code += &format!("\n{}", " ".repeat(indentation(line).saturating_sub(margin)));
            }
            depth += line.matches(['(', '[', '{']).count() as i32;
            depth -= line.matches([')', ']', '}']).count() as i32;
            // Spaces may lie within a string, where they count.
            if line.contains(['"', '\'', '`']) {
                code += line.trim();
            } else {
                code.extend(line.split_whitespace());
            }
        }
        code
    }

    /// The top-level lines that do something: no imports, exports, headings or closing brackets.
    pub fn statements(&self) -> Vec<u32> {
        let (mut lines, mut depth) = (Vec::new(), 0);
        for &line in &self.top_level {
            let text = self.line(line).trim();
            let word =
                first_word(text.trim_start_matches("pub(crate) ").trim_start_matches("pub "));
            let is_import = depth > 0
                || is_among(word, DECLARING_WORDS)
                || text.starts_with("module.exports")
                || self.imports.iter().any(|import| import.line == line);
            if is_import {
                depth += text.matches(['(', '[', '{']).count() as i32;
                depth -= text.matches([')', ']', '}']).count() as i32;
            } else if text.contains(char::is_alphanumeric)
                && !is_among(word, BLOCK_WORDS)
                && !text.starts_with("#[")
            {
                lines.push(line);
            }
        }
        lines
    }

    pub fn text(&self, lines: &[u32]) -> Vec<&str> {
        lines.iter().map(|&line| self.line(line)).filter(|it| !it.trim().is_empty()).collect()
    }

    pub fn signature(&self, definition: &Definition) -> Option<Signature> {
        Signature::of(definition, self.language?, |line| self.line(line))
    }
}

/// Which lines hold only a comment or a docstring.
fn comments(lines: &[String], language: Language) -> Vec<bool> {
    const QUOTES: &str = "\"\"\"";
    let (mut is_in_string, mut is_docstring, mut may_open) = (false, false, true);
    let classify = |line: &String| {
        let text = line.trim();
        let is_remark = !is_in_string && language.looks_like_comment(text);
        if language != Language::Python || is_remark || text.is_empty() {
            return is_remark;
        }
        if !is_in_string {
            is_docstring = may_open && text.trim_start_matches('r').starts_with(QUOTES);
        }
        is_in_string ^= text.matches(QUOTES).count() % 2 == 1;
        may_open = text.ends_with(':');
        is_docstring
    };
    lines.iter().map(classify).collect()
}
