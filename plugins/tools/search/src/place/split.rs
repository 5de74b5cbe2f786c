//! Cuts a file into places: its definitions, and sections of whatever lies between them.

use sleuth_paths as paths;
use sleuth_sdk::syntax::{Definition, Outline};
use sleuth_sketch::definitions::Kind;
use sleuth_sketch::lines::{Line, Part, Sketch, Unit};
use sleuth_text::scan::is_among;

/// A function up to this long keeps the functions within it.
const LONGEST_UNDIVIDED: u32 = 80;
/// A shorter function or value stays part of the function or type around it.
const SHORTEST_INNER: u32 = 4;
/// A section ends at the first blank line after the one length, and at the other in any case.
const USUAL_SECTION: u32 = 20;
const LONGEST_SECTION: u32 = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Function,
    Type,
    Value,
    Section,
}

/// A run of lines that could be cited.
#[derive(Clone)]
pub struct Extent {
    pub shape: Shape,
    /// Empty for a section with no heading.
    pub name: String,
    /// The name after those of the types around it.
    pub symbol: String,
    /// The first line, which may be that of a comment above a definition.
    pub start: u32,
    /// The line with its name or, if that is not among its lines, the first.
    pub line: u32,
    pub end: u32,
    /// It goes on with a definition whose name is further up.
    pub is_continuation: bool,
    pub is_declaration: bool,
    pub is_test: bool,
    pub is_private: bool,
}

impl Extent {
    fn new(shape: Shape, name: &str, symbol: String, line: u32, end: u32) -> Self {
        Self {
            shape,
            name: name.to_owned(),
            symbol,
            start: line,
            line,
            end,
            is_continuation: false,
            is_declaration: false,
            is_test: false,
            is_private: name.starts_with('_'),
        }
    }

    /// Without the comment above it.
    pub fn length(&self) -> u32 {
        self.end + 1 - self.line
    }

    /// The name of the type or module just around it, if there is one.
    pub fn container(&self) -> &str {
        let outer = self.symbol.strip_suffix(&self.name).unwrap_or_default();
        outer.trim_end_matches('.').rsplit('.').next().unwrap_or_default()
    }

    pub fn is_constructor(&self) -> bool {
        self.shape == Shape::Function
            && (is_among(&self.name, "__construct __init__ constructor init initialize new")
                || self.container() == self.name)
    }
}

/// In the order of the text, and with no line in two of them.
pub fn split(path: &str, sketch: &Sketch<'_>, outline: Option<&Outline>) -> Vec<Extent> {
    let definitions = match outline.filter(|outline| !outline.definitions.is_empty()) {
        Some(outline) => outline.definitions.iter().filter_map(parsed).collect(),
        None => sketched(sketch),
    };
    let (definitions, owners) = assign_lines(definitions, &sketch.lines);
    let is_prose = paths::language(path).is_none();
    let (mut extents, mut next) = (Vec::new(), 1);
    for run in owners.chunk_by(|a, b| a == b) {
        let (start, end) = (next, next + run.len() as u32 - 1);
        next = end + 1;
        match run[0].map(|owner| &definitions[owner]) {
            Some(own) if (start..=end).contains(&own.line) => {
                extents.push(Extent { start, end, ..own.clone() });
            }
            Some(own) if own.shape == Shape::Function => {
                let rest = Extent { start, line: start, end, is_continuation: true, ..own.clone() };
                extents.push(rest);
            }
            owner => {
                let symbol = owner.map_or("", |owner| &owner.symbol);
                add_sections(&mut extents, &sketch.lines, start, end, symbol, is_prose);
            }
        }
    }
    extents.into_iter().filter_map(|extent| trimmed(extent, &sketch.lines)).collect()
}

fn parsed(definition: &Definition) -> Option<Extent> {
    let shape = match definition.kind.as_str() {
        "function" | "method" | "macro" => Shape::Function,
        "constant" | "variable" | "field" | "variant" => Shape::Value,
        _ => Shape::Type,
    };
    let (name, span) = (&definition.name, definition.span);
    (span.contains(definition.line) && definition.kind != "component").then(|| Extent {
        start: span.start_line,
        is_declaration: definition.is("declaration"),
        is_test: definition.is("test"),
        is_private: definition.is("private"),
        ..Extent::new(shape, name, definition.qualified_name(), definition.line, span.end_line)
    })
}

fn sketched(sketch: &Sketch<'_>) -> Vec<Extent> {
    let extent = |(index, unit): (usize, &Unit<'_>)| {
        let shape = match unit.defined.kind {
            Kind::Function => Shape::Function,
            Kind::Type | Kind::Extension => Shape::Type,
            Kind::Value => Shape::Value,
        };
        let symbol = sketch.qualified_name(index);
        let is_private = sketch.lines[unit.line as usize - 1].text.contains("private ");
        let extent = Extent::new(shape, unit.name, symbol, unit.line, sketch.last_line(unit));
        Extent { is_private: is_private || extent.is_private, ..extent }
    };
    sketch.units.iter().enumerate().map(extent).collect()
}

/// The definitions in order, and for each line the innermost of them that it belongs to.
fn assign_lines(mut all: Vec<Extent>, lines: &[Line<'_>]) -> (Vec<Extent>, Vec<Option<usize>>) {
    all.retain(|definition| definition.line as usize <= lines.len());
    all.sort_by_key(|definition| (definition.start, std::cmp::Reverse(definition.end)));
    let mut owners: Vec<Option<usize>> = vec![None; lines.len()];
    for (index, own) in all.iter().enumerate() {
        let first = own.start as usize - 1;
        let outer = owners[first];
        let stays_inside = outer.map(|outer| &all[outer]).is_some_and(|outer| match outer.shape {
            Shape::Function | Shape::Value => {
                outer.length() <= LONGEST_UNDIVIDED || own.length() < SHORTEST_INNER
            }
            _ => {
                outer.line == own.line
                    || (own.shape == Shape::Value && own.length() < SHORTEST_INNER)
            }
        });
        if !stays_inside {
            let above = (0..first).rev();
            let comment = above.take_while(|&at| owners[at] == outer && introduces(&lines[at]));
            let start = first - comment.count();
            owners[start..lines.len().min(own.end as usize)].fill(Some(index));
        }
    }
    (all, owners)
}

/// Whether the line belongs with a definition just below it.
fn introduces(line: &Line<'_>) -> bool {
    let text = line.text.trim_ascii();
    (line.part == Part::Comment && !text.ends_with("\"\"\""))
        || text.starts_with(['@', '['])
        || text.starts_with("#[")
        || text.starts_with("template")
}

fn add_sections(
    extents: &mut Vec<Extent>,
    lines: &[Line<'_>],
    first: u32,
    last: u32,
    symbol: &str,
    is_prose: bool,
) {
    let mut section = Extent::new(Shape::Section, "", symbol.to_owned(), first, last);
    let mut in_fence = false;
    for number in first..=last {
        let at = number as usize - 1;
        in_fence ^= lines[at].text.starts_with("```");
        let heading = if is_prose && !in_fence { heading(lines, at) } else { None };
        let length = number - section.start;
        let follows_gap = at > 0 && lines[at - 1].part == Part::Blank;
        if heading.is_some() || length >= if follows_gap { USUAL_SECTION } else { LONGEST_SECTION }
        {
            if length > 0 {
                extents.push(Extent { end: number - 1, ..section.clone() });
            }
            (section.start, section.line) = (number, number);
            section.is_continuation = heading.is_none() && !section.name.is_empty();
        }
        if let Some(heading) = heading {
            (section.name, section.symbol) = (heading.to_owned(), heading.to_owned());
        }
    }
    extents.push(section);
}

/// The title that a line gives to a part of a document or a file of settings.
fn heading<'a>(lines: &[Line<'a>], at: usize) -> Option<&'a str> {
    const LONGEST: usize = 80;
    let text = lines[at].text.trim_ascii_end();
    let is_underlined = lines.get(at + 1).is_some_and(|next| {
        let rule = next.text.trim_ascii_end();
        rule.len() >= text.len().max(3) && rule.bytes().all(|byte| b"=-~^".contains(&byte))
    });
    let stands_alone = || lines.get(at + 1).is_none_or(|next| next.part == Part::Blank);
    let title = match text.as_bytes() {
        [b'#', b'#', ..] => text.trim_start_matches('#').strip_prefix(' ')?,
        [b'#', b' ', ..] if stands_alone() => &text[2..],
        [b'[', .., b']'] if !text.contains(['(', ' ']) => text.trim_matches(['[', ']']),
        [first, .., b':'] if first.is_ascii_alphabetic() && !text.contains(' ') => {
            text.trim_end_matches(':')
        }
        _ if is_underlined => text,
        _ => return None,
    };
    (title.len() <= LONGEST && title.contains(char::is_alphanumeric))
        .then(|| title.trim_matches('`'))
}

/// Without the blank lines, imports and closing brackets at its edges, if anything else is left.
fn trimmed(mut extent: Extent, lines: &[Line<'_>]) -> Option<Extent> {
    let line = |number: &u32| &lines[*number as usize - 1];
    if extent.shape == Shape::Section || extent.is_continuation {
        let says_something = |number: &u32| {
            let Line { text, part, .. } = line(number);
            *part != Part::Import
                && text.trim_ascii() != "end"
                && text.contains(char::is_alphanumeric)
        };
        extent.start = (extent.start..=extent.end).find(says_something)?;
        extent.line = extent.start;
    }
    extent.end = (extent.line..=extent.end).rfind(|number| line(number).part != Part::Blank)?;
    Some(extent)
}
