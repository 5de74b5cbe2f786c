//! Cuts a file into passages, and reduces each to the words that a sentence model can use.
//!
//! Punctuation, keywords and repeated names are more than half of the tokens of source code. Without
//! them a passage costs half as much to embed, and ranks no worse.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::capability::secrets::Secrets;
use crate::wit::syntax::Definition;

/// A function up to this long keeps the definitions within it.
const LONGEST_UNDIVIDED: u32 = 80;
/// A section with more words is cut into equal parts.
const MOST_WORDS: usize = 72;
const FEWEST_WORDS: usize = 3;
/// What follows in a longer comment is mostly examples and lists of parameters.
const MOST_COMMENT_LINES: usize = 10;
const LONGEST_LINE: usize = 1000;
const LONGEST_WORD: usize = 30;
const KEYWORDS: &[&str] = &[
    "const",
    "def",
    "else",
    "end",
    "err",
    "false",
    "final",
    "fn",
    "fun",
    "func",
    "function",
    "if",
    "int",
    "let",
    "mut",
    "new",
    "nil",
    "none",
    "null",
    "override",
    "param",
    "private",
    "protected",
    "pub",
    "public",
    "return",
    "self",
    "static",
    "str",
    "string",
    "this",
    "true",
    "val",
    "var",
    "void",
];

pub(super) static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let openings = r"^\s*(import|use|using|package|require|require_relative|#\s*include)\s[^=]*$";
    Regex::new(&format!(r"{openings}|^\s*from \S+ import |\brequire\(")).expect("it is valid")
});

#[derive(Debug, PartialEq)]
pub(super) struct Passage {
    pub(super) first_line: u32,
    pub(super) last_line: u32,
    /// The names of its file and its definition, and then its words.
    pub(super) text: String,
}

struct Line<'a> {
    number: u32,
    text: &'a str,
    /// It is a comment, or a line of a document.
    is_prose: bool,
    /// The position of the definition that it belongs to.
    owner: Option<usize>,
}

pub(super) struct File<'a> {
    pub(super) path: &'a str,
    pub(super) text: &'a str,
    pub(super) definitions: &'a [Definition],
    pub(super) is_document: bool,
}

impl File<'_> {
    /// In the order of the text, and with no line in two of them.
    pub(super) fn passages(&self, with_tests: bool) -> Vec<Passage> {
        let mut lines = self.lines();
        self.assign_owners(&mut lines);
        if !self.is_document {
            lines = without_boilerplate(lines);
        }
        let name = self.path.rsplit('/').next().and_then(|name| name.split('.').next());
        let mut passages = Vec::new();
        for section in lines.chunk_by(|a, b| a.owner == b.owner) {
            let owner = section[0].owner.map(|owner| &self.definitions[owner]);
            if !with_tests && owner.is_some_and(|it| it.traits.iter().any(|it| it == "test")) {
                continue;
            }
            let container = owner.and_then(|it| it.container.as_deref()?.rsplit('.').next());
            let names = [name, container, owner.map(|it| it.name.as_str())];
            let names = names.into_iter().flatten().collect::<Vec<_>>().join(" ");
            // A test's name is free text, and was not masked if the user passed --secrets.
            let mut heading = words(&Secrets::Hidden.mask(&names));
            let mut seen = HashSet::new();
            heading.retain(|word| seen.insert(word.clone()));
            add_parts(&mut passages, &heading.join(" "), section);
        }
        passages
    }

    fn lines(&self) -> Vec<Line<'_>> {
        let mut in_docstring = false;
        let line = |(number, text)| {
            let text = str::trim(text);
            let edges = text.matches("\"\"\"").count();
            let is_comment = ["//", "/*", "* ", "# ", "-- "].iter().any(|it| text.starts_with(it));
            let is_prose =
                self.is_document || is_comment || text == "*" || in_docstring || edges > 0;
            in_docstring ^= edges % 2 == 1;
            Line { number, text, is_prose, owner: None }
        };
        (1..).zip(self.text.lines()).map(line).collect()
    }

    /// Each line goes to the innermost function or type around it, or to the one that it documents.
    fn assign_owners(&self, lines: &mut [Line<'_>]) {
        let is_function = |it: &Definition| matches!(&*it.kind, "function" | "method" | "macro");
        let is_value =
            |it: &Definition| matches!(&*it.kind, "constant" | "variable" | "field" | "variant");
        let length = |it: &Definition| it.span.end_line.saturating_sub(it.span.start_line) + 1;
        for (position, own) in self.definitions.iter().enumerate() {
            let first = own.span.start_line.saturating_sub(1) as usize;
            let Some(outer) = lines.get(first).map(|line| line.owner) else { continue };
            let stays_inside = outer.map(|outer| &self.definitions[outer]).is_some_and(|outer| {
                is_function(outer) && (length(outer) <= LONGEST_UNDIVIDED || length(own) < 4)
            });
            if stays_inside || (is_value(own) && length(own) < 4) {
                continue;
            }
            let introduces = |line: &&Line<'_>| {
                let is_comment = line.is_prose && !line.text.ends_with("\"\"\"");
                line.owner == outer && (is_comment || line.text.starts_with(['@', '[', '#']))
            };
            let start = first - lines[..first].iter().rev().take_while(introduces).count();
            let lines = lines.iter_mut().take(own.span.end_line as usize).skip(start);
            lines.for_each(|line| line.owner = Some(position));
        }
    }
}

/// Without imports, the licence at the top, and the ends of long comments.
fn without_boilerplate(mut lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    let header =
        lines.iter().take_while(|it| it.owner.is_none() && (it.is_prose || it.text.len() < 6));
    let header: Vec<_> = header.map(|line| line.text.to_lowercase()).collect();
    if header.iter().any(|line| line.contains("copyright") || line.contains("license")) {
        lines.drain(..header.len());
    }
    let mut comment_lines = 0;
    lines.retain(|line| {
        comment_lines = if line.is_prose { comment_lines + 1 } else { 0 };
        comment_lines <= MOST_COMMENT_LINES && !IMPORT.is_match(line.text)
    });
    lines
}

fn add_parts(passages: &mut Vec<Passage>, heading: &str, section: &[Line<'_>]) {
    let mut seen = HashSet::new();
    let total: usize = section.iter().map(|line| new_words(line, &mut seen).len()).sum();
    if total < FEWEST_WORDS {
        return;
    }
    let words_a_part = total.div_ceil(total.div_ceil(MOST_WORDS));
    let (mut first_line, mut part, mut counted) = (None, Vec::new(), 0);
    let mut seen_in_part = HashSet::new();
    seen.clear();
    let last = section.iter().rposition(|line| !line.text.is_empty()).unwrap_or(0);
    for (position, line) in section[..=last].iter().enumerate() {
        let words = new_words(line, &mut seen_in_part);
        if !words.is_empty() {
            first_line.get_or_insert(line.number);
        }
        part.extend(words);
        let before = counted;
        counted += new_words(line, &mut seen).len();
        let is_full = counted < total && counted / words_a_part > before / words_a_part;
        if (is_full || position == last || part.len() >= 2 * MOST_WORDS)
            && let Some(first_line) = first_line.take()
        {
            let text = format!("{heading}: {}", part.join(" "));
            passages.push(Passage { first_line, last_line: line.number, text });
            part.clear();
            seen_in_part.clear();
        }
    }
}

/// All the words of a comment, and those of code that are not among `seen`.
fn new_words(line: &Line<'_>, seen: &mut HashSet<String>) -> Vec<String> {
    let mut words = words(&line.text[..line.text.floor_char_boundary(LONGEST_LINE)]);
    words.retain(|word| {
        (2..=LONGEST_WORD).contains(&word.len())
            && !KEYWORDS.contains(&word.as_str())
            && (line.is_prose || seen.insert(word.clone()))
    });
    words
}

/// A question with its identifiers split into words, as passages have them.
pub(super) fn with_identifiers_split(text: &str) -> String {
    let split = |piece: &str| {
        let is_camel_case = piece.chars().skip(1).any(char::is_uppercase)
            && piece.trim_end_matches('s').contains(char::is_lowercase);
        if is_camel_case || piece.contains('_') { words(piece).join(" ") } else { piece.to_owned() }
    };
    text.split_whitespace().map(split).collect::<Vec<_>>().join(" ")
}

/// In lower case: `HTTPServer2_state` gives `http`, `server` and `state`.
fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in text.split(|letter: char| !letter.is_alphabetic()) {
        let letters: Vec<char> = run.chars().collect();
        let is_lower = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        for (at, letter) in letters.iter().enumerate() {
            let ends_acronym = is_lower(at + 1) && is_lower(at + 2);
            match words.last_mut() {
                Some(word)
                    if at > 0 && !(letter.is_uppercase() && (is_lower(at - 1) || ends_acronym)) =>
                {
                    String::extend(word, letter.to_lowercase());
                }
                _ => words.push(letter.to_lowercase().collect()),
            }
        }
    }
    words
}
