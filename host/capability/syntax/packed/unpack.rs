//! The part of a file's packed facts that a call wants.

use super::columns::{Text, optional};
use super::{Outline, Packed, References, Terms};
use crate::capability::syntax::extract::Wanted;
use crate::capability::syntax::file;
use crate::wit::syntax::{
    Definition, Details, Extension, FileFacts, Imported, Reference, Term, TermId,
};
use crate::wit::types::Span;

/// `None` if a list is longer than the call allows, since only a parse knows where to cut it.
pub(crate) fn unpack(bytes: &[u8], path: &str, wanted: &Wanted<'_>) -> Option<FileFacts> {
    let Packed { strings, outline, references, terms } = postcard::from_bytes(bytes).ok()?;
    let outline: Outline = postcard::from_bytes(outline).ok()?;
    let string = |text: Text| strings[text as usize].to_owned();
    let all = |texts: &[Text]| texts.iter().copied().map(string).collect();
    let is_named: Vec<_> = strings.iter().map(|name| wanted.names.contains(name)).collect();

    let mut facts = file::unparsed(path, outline.total_lines);
    facts.outline.language = Some(string(outline.language));
    facts.package_name = outline.package.map(string);
    facts.cells =
        outline.cells.iter().map(|&(start_line, end_line)| Span { start_line, end_line }).collect();
    if wanted.imports {
        let import =
            |(module, name, alias, line, traits): &(_, Option<_>, Option<_>, _, Vec<_>)| Imported {
                module: string(*module),
                name: name.map(string),
                alias: alias.map(string),
                line: *line,
                traits: all(traits),
            };
        facts.outline.imports = outline.imports.iter().map(import).collect();
    }
    let references: References = if wanted.references {
        postcard::from_bytes(references).ok()?
    } else {
        References::default()
    };
    let is_wanted =
        |&at: &usize| wanted.names.is_empty() || is_named[references.names[at] as usize];
    let chosen: Vec<_> = (0..references.names.len()).filter(is_wanted).collect();
    if [chosen.len(), outline.kinds.len(), facts.outline.imports.len()]
        .iter()
        .any(|&it| it > wanted.limit)
    {
        return None;
    }
    let terms: Terms =
        if wanted.terms { postcard::from_bytes(terms).ok()? } else { Terms::default() };

    let mut kept = Kept::new(&outline, &terms);
    let mut lines: Vec<_> = chosen.iter().map(|&at| references.lines[at]).collect();
    lines.sort_unstable();
    for at in 0..outline.kinds.len() {
        let Span { start_line, end_line } = outline.span(at);
        let next = lines.get(lines.partition_point(|&line| line < start_line));
        if !wanted.is_nearby_only
            || is_named[outline.names[at] as usize]
            || next.is_some_and(|&it| it <= end_line)
        {
            kept.add_definition(Some(at as u32));
        }
    }
    chosen.iter().for_each(|&at| kept.add_definition(optional(references.enclosing[at])));
    if wanted.terms {
        kept.add_terms([0].into_iter().chain(chosen.iter().map(|&at| references.terms[at])));
        kept.add_terms(terms.exports.iter().map(|&(_, term)| term));
        kept.add_terms(
            terms
                .extensions
                .iter()
                .flat_map(|(owner, bases, _)| bases.iter().chain([owner]).copied()),
        );
    }
    let (definitions, kept_terms) = kept.close();
    let definition =
        |position: u32| definitions.binary_search(&position).unwrap_or_default() as u32;
    let term = |id: TermId| kept_terms.binary_search(&id).unwrap_or_default() as TermId;
    let each_term = |ids: &[TermId]| ids.iter().copied().map(term).collect();

    for at in definitions.iter().map(|&at| at as usize) {
        facts.outline.definitions.push(Definition {
            name: string(outline.names[at]),
            kind: string(outline.kinds[at]),
            container: outline.containers[at].map(string),
            span: outline.span(at),
            line: outline.lines[at],
            bases: all(outline.bases.get(at)),
            traits: all(outline.traits.get(at)),
        });
        if wanted.terms {
            facts.details.push(Details {
                parent: optional(terms.parents[at]).map(definition),
                owner: terms.owners[at].map(term),
                value: term(terms.values[at]),
                bases: each_term(terms.bases.get(at)),
                type_parameters: all(terms.type_parameters.get(at)),
            });
        }
    }
    for at in chosen {
        facts.outline.references.push(Reference {
            name: string(references.names[at]),
            kind: string(references.kinds[at]),
            line: references.lines[at],
            receiver: references.receivers[at].map(string),
            enclosing: optional(references.enclosing[at]).map(definition),
        });
        facts.reference_terms.extend(wanted.terms.then(|| term(references.terms[at])));
    }
    for &id in &kept_terms {
        let (at, kind) = (id as usize, string(terms.kinds[id as usize]));
        facts.terms.push(Term {
            position: if terms.is_definition(at) {
                definition(terms.positions[at])
            } else {
                terms.positions[at]
            },
            kind,
            name: string(terms.names[at]),
            parts: terms.parts_of(id).map(term).collect(),
            line: terms.lines[at],
            enclosing: optional(terms.enclosing[at]).map(definition),
        });
    }
    facts.exports = terms.exports.iter().map(|&(name, id)| (string(name), term(id))).collect();
    let extension = |(owner, bases, line): &(_, Vec<_>, _)| Extension {
        owner: term(*owner),
        bases: each_term(bases),
        line: *line,
    };
    facts.extensions = terms.extensions.iter().map(extension).collect();
    Some(facts)
}

/// The definitions and terms that are wanted, with all that they refer to.
struct Kept<'a> {
    terms: &'a Terms,
    has_definition: Vec<bool>,
    has_term: Vec<bool>,
    new_definitions: Vec<usize>,
    new_terms: Vec<TermId>,
}

impl<'a> Kept<'a> {
    fn new(outline: &Outline, terms: &'a Terms) -> Self {
        let (has_definition, has_term) =
            (vec![false; outline.kinds.len()], vec![false; terms.kinds.len()]);
        Self { terms, has_definition, has_term, new_definitions: Vec::new(), new_terms: Vec::new() }
    }

    fn add_definition(&mut self, position: Option<u32>) {
        if let Some(at) = position.map(|it| it as usize)
            && !std::mem::replace(&mut self.has_definition[at], true)
        {
            self.new_definitions.push(at);
        }
    }

    fn add_terms(&mut self, ids: impl Iterator<Item = TermId>) {
        let new = ids.filter(|&id| !std::mem::replace(&mut self.has_term[id as usize], true));
        self.new_terms.extend(new);
    }

    /// The positions of both, in order.
    fn close(mut self) -> (Vec<u32>, Vec<TermId>) {
        let terms = self.terms;
        while !terms.kinds.is_empty() {
            if let Some(id) = self.new_terms.pop() {
                let at = id as usize;
                self.add_terms(terms.parts_of(id));
                self.add_definition(optional(terms.enclosing[at]));
                self.add_definition(terms.is_definition(at).then_some(terms.positions[at]));
            } else if let Some(at) = self.new_definitions.pop() {
                self.add_definition(optional(terms.parents[at]));
                self.add_terms(
                    terms
                        .bases
                        .get(at)
                        .iter()
                        .copied()
                        .chain(terms.owners[at])
                        .chain([terms.values[at]]),
                );
            } else {
                break;
            }
        }
        let positions =
            |has: Vec<bool>| (0..).zip(has).filter(|&(_, has)| has).map(|(at, _)| at).collect();
        (positions(self.has_definition), positions(self.has_term))
    }
}
