//! Pairs the definitions before a change with those after it.

use std::collections::BTreeMap;

use sleuth_sdk::syntax::Definition;
use sleuth_text::words::identifiers;

use crate::ChangedFile;
use crate::source::{Source, Unit};

/// More pairs than this are compared only where they share a file or a name.
const MOST_COMPARISONS: usize = 100_000;

/// In the order in which a reader wants to hear of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Deleted,
    Renamed,
    Moved,
    /// Its parameters or result changed.
    Signature,
    Altered,
    Added,
    /// Only its comments or layout changed.
    Cosmetic,
}

/// A position in the change's files, and one in the units of that file's old or new side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub file: usize,
    pub unit: usize,
}

pub struct Edit {
    pub kind: Kind,
    pub old: Option<Position>,
    pub new: Option<Position>,
}

/// A definition on one side of a change.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub file: &'a ChangedFile,
    pub path: &'a str,
    pub source: &'a Source,
    pub unit: &'a Unit,
}

impl Edit {
    pub fn before<'a>(&self, files: &'a [ChangedFile]) -> Option<Side<'a>> {
        self.old.map(|position| Side::before(files, position))
    }

    pub fn after<'a>(&self, files: &'a [ChangedFile]) -> Option<Side<'a>> {
        self.new.map(|position| Side::after(files, position))
    }

    /// The new definition or, if it was deleted, the old.
    pub fn latest<'a>(&self, files: &'a [ChangedFile]) -> Side<'a> {
        self.after(files).or(self.before(files)).expect("an edit has a side")
    }
}

impl<'a> Side<'a> {
    fn before(files: &'a [ChangedFile], position: Position) -> Self {
        let file = &files[position.file];
        Self { file, path: &file.old_path, source: &file.old, unit: &file.old.units[position.unit] }
    }

    fn after(files: &'a [ChangedFile], position: Position) -> Self {
        let file = &files[position.file];
        Self { file, path: &file.path, source: &file.new, unit: &file.new.units[position.unit] }
    }

    pub fn definition(&self) -> &'a Definition {
        &self.unit.definition
    }

    pub fn owner_name(&self) -> Option<&'a str> {
        self.definition().container.as_deref()?.rsplit('.').next()
    }

    /// `Type.method`
    pub fn label(&self) -> String {
        let name = &self.definition().name;
        self.owner_name().map_or_else(|| name.clone(), |owner| format!("{owner}.{name}"))
    }

    pub fn signature(&self) -> Option<crate::signature::Signature> {
        self.source.signature(self.definition())
    }

    fn code(&self) -> String {
        self.source.code(&self.unit.own_lines)
    }

    /// Those of its members too, sorted, and without its own name.
    fn words(&self) -> Vec<&'a str> {
        let (definition, source) = (self.definition(), self.source);
        let lines = definition.span.start_line..=definition.span.end_line;
        let words = lines.flat_map(|line| identifiers(source.line(line)));
        let mut words: Vec<_> = words.filter(|word| *word != definition.name).collect();
        words.sort_unstable();
        words
    }
}

pub fn find(files: &[ChangedFile]) -> Vec<Edit> {
    let (mut edits, mut gone, mut fresh) = (Vec::new(), Vec::new(), Vec::new());
    for (file, changed) in files.iter().enumerate() {
        let mut by_name: BTreeMap<String, [Vec<Position>; 2]> = BTreeMap::new();
        for (side, source) in [&changed.old, &changed.new].into_iter().enumerate() {
            for (unit, Unit { definition, .. }) in source.units.iter().enumerate() {
                by_name.entry(definition.qualified_name()).or_default()[side]
                    .push(Position { file, unit });
            }
        }
        for [mut old, mut new] in by_name.into_values() {
            for (old, new) in pair_namesakes(files, &mut old, &mut new) {
                let kind = difference(Side::before(files, old), Side::after(files, new));
                edits.extend(kind.map(|kind| Edit { kind, old: Some(old), new: Some(new) }));
            }
            gone.extend(old);
            fresh.extend(new);
        }
    }
    edits.extend(renames_and_moves(files, &mut gone, &mut fresh));
    edits.extend(gone.into_iter().map(|old| Edit {
        kind: Kind::Deleted,
        old: Some(old),
        new: None,
    }));
    edits.extend(fresh.into_iter().map(|new| Edit {
        kind: Kind::Added,
        old: None,
        new: Some(new),
    }));
    edits.sort_by_key(|edit| edit.new.or(edit.old));
    edits
}

/// Takes the pairs out of both lists. Overloads pair by their code, then their signatures, then their order.
fn pair_namesakes(
    files: &[ChangedFile],
    old: &mut Vec<Position>,
    new: &mut Vec<Position>,
) -> Vec<(Position, Position)> {
    let keys: [fn(Side<'_>) -> String; 3] = [
        |side| side.code(),
        |side| side.signature().map_or_else(|| side.definition().kind.clone(), |it| it.text),
        |_| String::new(),
    ];
    let mut pairs = Vec::new();
    for key in keys {
        let mut others: Vec<_> = new.iter().map(|&it| key(Side::after(files, it))).collect();
        old.retain(|&position| {
            let own = key(Side::before(files, position));
            let Some(at) = others.iter().position(|other| *other == own) else { return true };
            others.remove(at);
            pairs.push((position, new.remove(at)));
            false
        });
    }
    pairs
}

fn difference(old: Side<'_>, new: Side<'_>) -> Option<Kind> {
    if old.source.text(&old.unit.own_lines) == new.source.text(&new.unit.own_lines) {
        None
    } else if old.code() == new.code() {
        Some(Kind::Cosmetic)
    } else if old.signature().zip(new.signature()).is_some_and(|(old, new)| new.differs_from(&old))
    {
        Some(Kind::Signature)
    } else {
        Some(Kind::Altered)
    }
}

/// Takes out of both lists the definitions that are one under two names, or in two places.
fn renames_and_moves(
    files: &[ChangedFile],
    gone: &mut Vec<Position>,
    fresh: &mut Vec<Position>,
) -> Vec<Edit> {
    let compares_all = gone.len() * fresh.len() <= MOST_COMPARISONS;
    let words: Vec<_> = fresh.iter().map(|&it| Side::after(files, it).words()).collect();
    let mut candidates = Vec::new();
    for &from in gone.iter() {
        let old = Side::before(files, from);
        let old_words = old.words();
        for (&to, new_words) in fresh.iter().zip(&words) {
            let new = Side::after(files, to);
            let keeps_name = old.definition().name == new.definition().name;
            let keeps_place = from.file == to.file && old.owner_name() == new.owner_name();
            let needed = match (keeps_name, keeps_place) {
                _ if old.definition().kind != new.definition().kind && !keeps_name => continue,
                (true, _) => 0.5,
                // Short definitions look alike, so these must also stand where the old one did.
                (_, true) if old_words.len() < 5 && from.unit != to.unit => continue,
                (_, true) => 0.7,
                _ if compares_all && old_words.len() >= 10 => 0.9,
                _ => continue,
            };
            let similarity = similarity(&old_words, new_words);
            if similarity >= needed {
                candidates.push((similarity + f32::from(keeps_name), from, to));
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut pairs: BTreeMap<Position, Position> = BTreeMap::new();
    for (_, from, to) in candidates {
        if !pairs.contains_key(&from) && fresh.contains(&to) {
            pairs.insert(from, to);
            fresh.retain(|&it| it != to);
        }
    }
    gone.retain(|it| !pairs.contains_key(it));
    let edit = |(&from, &to): (&Position, &Position)| {
        let (old, new) = (Side::before(files, from), Side::after(files, to));
        let follows_owner = pairs.iter().any(|(&owner, &successor)| {
            let name = |side: Side<'_>| side.definition().name.clone();
            old.owner_name() == Some(&name(Side::before(files, owner)))
                && new.owner_name() == Some(&name(Side::after(files, successor)))
        });
        let kind = match old.definition().name == new.definition().name {
            true if follows_owner => difference(old, new)?,
            true => Kind::Moved,
            false => Kind::Renamed,
        };
        Some(Edit { kind, old: Some(from), new: Some(to) })
    };
    pairs.iter().filter_map(edit).collect()
}

/// The share of words that two sorted lists have in common.
fn similarity(one: &[&str], other: &[&str]) -> f32 {
    let (mut rest, mut shared) = (other, 0);
    for word in one {
        rest = &rest[rest.partition_point(|it| it < word)..];
        if rest.first() == Some(word) {
            (rest, shared) = (&rest[1..], shared + 1);
        }
    }
    (2 * shared + 1) as f32 / (one.len() + other.len() + 1) as f32
}
