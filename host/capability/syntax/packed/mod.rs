//! All the facts of one file in few bytes, for the index.
//!
//! Each field of a list is a column of small numbers, which compresses well. A string is its
//! position in one table.

mod columns;
mod unpack;

use serde::{Deserialize, Serialize};

use self::columns::{DEFINITION, Lists, Steps, Strings, Text, numbered};
pub(super) use self::unpack::unpack;
use crate::wit::syntax::{Definition, Details, FileFacts, Imported, Reference, Term, TermId};
use crate::wit::types::Span;

/// Module, name, alias, line and traits.
type Import = (Text, Option<Text>, Option<Text>, u32, Vec<Text>);

/// The three parts are decoded only if they are wanted.
#[derive(Serialize, Deserialize)]
struct Packed<'a> {
    strings: Vec<&'a str>,
    outline: &'a [u8],
    references: &'a [u8],
    terms: &'a [u8],
}

#[derive(Default, Serialize, Deserialize)]
struct Outline {
    language: Text,
    total_lines: u32,
    package: Option<Text>,
    cells: Vec<(u32, u32)>,
    imports: Vec<Import>,
    names: Steps,
    kinds: Vec<Text>,
    containers: Vec<Option<Text>>,
    lines: Steps,
    /// How many lines each starts before its name, and ends after it.
    extents: Vec<(i32, i32)>,
    bases: Lists,
    traits: Lists,
}

#[derive(Default, Serialize, Deserialize)]
struct References {
    names: Vec<Text>,
    kinds: Vec<Text>,
    lines: Steps,
    receivers: Vec<Option<Text>>,
    enclosing: Steps,
    terms: Steps,
}

#[derive(Default, Serialize, Deserialize)]
struct Terms {
    kinds: Vec<Text>,
    names: Vec<Text>,
    positions: Vec<u32>,
    /// Each as its distance before the term that it is part of.
    parts: Lists,
    lines: Steps,
    enclosing: Steps,
    /// These five have an entry for each definition.
    parents: Steps,
    owners: Vec<Option<TermId>>,
    values: Steps,
    bases: Lists,
    type_parameters: Lists,
    /// Owner, bases and line.
    extensions: Vec<(TermId, Vec<TermId>, u32)>,
    exports: Vec<(Text, TermId)>,
}

pub(super) fn pack(facts: &FileFacts) -> Vec<u8> {
    let mut strings = Strings::default();
    let (outline, terms) = (Outline::of(facts, &mut strings), Terms::of(facts, &mut strings));
    let references = References::of(facts, &mut strings);
    let (outline, references, terms) =
        (bytes_of(&outline), bytes_of(&references), bytes_of(&terms));
    bytes_of(&Packed {
        strings: strings.all,
        outline: &outline,
        references: &references,
        terms: &terms,
    })
}

impl Outline {
    fn of<'a>(facts: &'a FileFacts, strings: &mut Strings<'a>) -> Self {
        let source = &facts.outline;
        let mut outline = Self {
            language: strings.add(source.language.as_deref().unwrap_or_default()),
            total_lines: source.total_lines,
            package: strings.optional(&facts.package_name),
            cells: facts.cells.iter().map(|cell| (cell.start_line, cell.end_line)).collect(),
            ..Self::default()
        };
        for Imported { module, name, alias, line, traits } in &source.imports {
            let traits = traits.iter().map(|it| strings.add(it)).collect();
            outline.imports.push((
                strings.add(module),
                strings.optional(name),
                strings.optional(alias),
                *line,
                traits,
            ));
        }
        for Definition { name, kind, container, span, line, bases, traits } in &source.definitions {
            outline.names.push(strings.add(name));
            outline.kinds.push(strings.add(kind));
            outline.containers.push(strings.optional(container));
            outline.lines.push(*line);
            let apart = |later: u32, earlier: u32| later.wrapping_sub(earlier).cast_signed();
            outline.extents.push((apart(*line, span.start_line), apart(span.end_line, *line)));
            outline.bases.push(bases.iter().map(|it| strings.add(it)));
            outline.traits.push(traits.iter().map(|it| strings.add(it)));
        }
        outline
    }

    fn span(&self, at: usize) -> Span {
        let (line, (before, after)) = (self.lines[at], self.extents[at]);
        Span {
            start_line: line.wrapping_add_signed(-before),
            end_line: line.wrapping_add_signed(after),
        }
    }
}

impl References {
    fn of<'a>(facts: &'a FileFacts, strings: &mut Strings<'a>) -> Self {
        let mut references = Self::default();
        for Reference { name, kind, line, receiver, enclosing } in &facts.outline.references {
            references.names.push(strings.add(name));
            references.kinds.push(strings.add(kind));
            references.lines.push(*line);
            references.receivers.push(strings.optional(receiver));
            references.enclosing.push(numbered(*enclosing));
        }
        facts.reference_terms.iter().for_each(|&term| references.terms.push(term));
        references
    }
}

impl Terms {
    fn of<'a>(facts: &'a FileFacts, strings: &mut Strings<'a>) -> Self {
        let mut terms = Self::default();
        for (id, Term { kind, name, position, parts, line, enclosing }) in
            (0_u32..).zip(&facts.terms)
        {
            terms.kinds.push(strings.add(kind));
            terms.names.push(strings.add(name));
            terms.positions.push(*position);
            terms
                .parts
                .push(parts.iter().map(|&part| if part == 0 { 0 } else { id.wrapping_sub(part) }));
            terms.lines.push(*line);
            terms.enclosing.push(numbered(*enclosing));
        }
        for Details { parent, owner, value, bases, type_parameters } in &facts.details {
            terms.parents.push(numbered(*parent));
            terms.owners.push(*owner);
            terms.values.push(*value);
            terms.bases.push(bases.iter().copied());
            terms.type_parameters.push(type_parameters.iter().map(|it| strings.add(it)));
        }
        terms.extensions =
            facts.extensions.iter().map(|it| (it.owner, it.bases.clone(), it.line)).collect();
        terms.exports =
            facts.exports.iter().map(|(name, term)| (strings.add(name), *term)).collect();
        terms
    }

    fn parts_of(&self, id: TermId) -> impl Iterator<Item = TermId> {
        let part = move |&distance: &u32| if distance == 0 { 0 } else { id.wrapping_sub(distance) };
        self.parts.get(id as usize).iter().map(part)
    }

    fn is_definition(&self, at: usize) -> bool {
        self.kinds[at] == DEFINITION
    }
}

fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("numbers and strings can be written")
}
