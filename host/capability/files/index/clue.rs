//! What must be true of a file for a search to find anything in it.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::document::{LIKE_ASCII_LETTERS, Mark};
use super::tokens::{LONGEST_KEY, is_in_identifier};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Clue {
    /// The file has this identifier, in any case.
    Identifier(String),
    Marked(Mark),
    Any(Vec<Clue>),
    /// With no entries, it is true of every file.
    All(Vec<Clue>),
}

/// Whether an identifier is sure to end at the start, and at the end, of some part of a pattern.
#[derive(Clone, Copy)]
struct Edges {
    before: bool,
    after: bool,
}

#[derive(Clone, Copy)]
enum Side {
    Start,
    End,
}

impl Clue {
    pub(crate) const NONE: Self = Self::All(Vec::new());

    /// For a search for any of these, each as a whole word.
    pub(crate) fn of_words(words: &[String]) -> Self {
        let edges = Edges { before: true, after: true };
        Self::Any(words.iter().map(|word| Self::of_literal(word.as_bytes(), edges)).collect())
    }

    /// It holds whether or not the search ignores case.
    pub(crate) fn of_regex(regex: &str, is_whole_word: bool) -> Self {
        let edges = Edges { before: is_whole_word, after: is_whole_word };
        let parsed = regex_syntax::ParserBuilder::new().utf8(false).build().parse(regex);
        parsed.map_or(Self::NONE, |hir| Self::of(&hir, edges))
    }

    pub(crate) fn says_nothing(&self) -> bool {
        match self {
            Self::Identifier(_) | Self::Marked(_) => false,
            Self::Any(clues) => clues.iter().any(Self::says_nothing),
            Self::All(clues) => clues.iter().all(Self::says_nothing),
        }
    }

    fn of(hir: &Hir, edges: Edges) -> Self {
        match hir.kind() {
            HirKind::Literal(literal) => Self::of_literal(&literal.0, edges),
            HirKind::Capture(capture) => Self::of(&capture.sub, edges),
            HirKind::Repetition(repeated) if repeated.min > 0 => {
                Self::of(&repeated.sub, Edges { before: false, after: false })
            }
            HirKind::Alternation(parts) => {
                Self::Any(parts.iter().map(|it| Self::of(it, edges)).collect())
            }
            HirKind::Concat(parts) => {
                let before = edges_along(parts.iter(), Side::End, edges.before);
                let after = edges_along(parts.iter().rev(), Side::Start, edges.after);
                let edges = before.into_iter().zip(after.into_iter().rev());
                let clue = |(part, (before, after))| Self::of(part, Edges { before, after });
                Self::All(parts.iter().zip(edges).map(clue).collect())
            }
            _ => Self::NONE,
        }
    }

    fn of_literal(bytes: &[u8], edges: Edges) -> Self {
        if String::from_utf8_lossy(bytes).contains(LIKE_ASCII_LETTERS) {
            return Self::NONE;
        }
        let runs: Vec<_> = bytes.split(|&byte| !is_in_identifier(byte)).collect();
        let whole = runs.get(usize::from(!edges.before)..runs.len() - usize::from(!edges.after));
        let indexed =
            whole.into_iter().flatten().filter(|run| (1..=LONGEST_KEY).contains(&run.len()));
        let names =
            indexed.map(|run| Self::Identifier(String::from_utf8_lossy(run).to_lowercase()));
        Self::All(
            names.chain((!bytes.is_ascii()).then_some(Self::Marked(Mark::BeyondAscii))).collect(),
        )
    }
}

/// For each part, whether what comes earlier in `parts` ends an identifier.
fn edges_along<'a>(
    parts: impl Iterator<Item = &'a Hir>,
    side: Side,
    mut is_edge: bool,
) -> Vec<bool> {
    let edge = |part| {
        let next = ends_identifier(part, side, is_edge);
        std::mem::replace(&mut is_edge, next)
    };
    parts.map(edge).collect()
}

/// Whether an identifier that touches this side of a match cannot go on into it. `beyond` is the
/// answer where the match is empty.
fn ends_identifier(hir: &Hir, side: Side, beyond: bool) -> bool {
    let has_letters =
        |low: u32, high: u32| (low..=high.min(127)).any(|it| is_in_identifier(it as u8));
    match (hir.kind(), side) {
        (HirKind::Literal(literal), Side::Start) => {
            !literal.0.first().is_some_and(|&it| is_in_identifier(it))
        }
        (HirKind::Literal(literal), Side::End) => {
            !literal.0.last().is_some_and(|&it| is_in_identifier(it))
        }
        (HirKind::Class(Class::Unicode(class)), _) => {
            !class.iter().any(|range| has_letters(range.start().into(), range.end().into()))
        }
        (HirKind::Class(Class::Bytes(class)), _) => {
            !class.iter().any(|range| has_letters(range.start().into(), range.end().into()))
        }
        (HirKind::Look(Look::Start | Look::End | Look::WordAscii | Look::WordUnicode), _) => true,
        (HirKind::Look(_) | HirKind::Empty, _) => beyond,
        (HirKind::Capture(capture), _) => ends_identifier(&capture.sub, side, beyond),
        (HirKind::Repetition(repeated), _) => {
            (repeated.min > 0 || beyond) && ends_identifier(&repeated.sub, side, beyond)
        }
        (HirKind::Alternation(parts), _) => {
            parts.iter().all(|it| ends_identifier(it, side, beyond))
        }
        (HirKind::Concat(parts), Side::Start) => {
            parts.iter().rfold(beyond, |beyond, part| ends_identifier(part, side, beyond))
        }
        (HirKind::Concat(parts), Side::End) => {
            parts.iter().fold(beyond, |beyond, part| ends_identifier(part, side, beyond))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(clue: &Clue) -> String {
        let joined = |clues: &[Clue], joint| {
            Vec::from_iter(clues.iter().filter(|it| !it.says_nothing()).map(shown)).join(joint)
        };
        match clue {
            _ if clue.says_nothing() => String::new(),
            Clue::Identifier(name) => name.clone(),
            Clue::Marked(mark) => mark.key(),
            Clue::Any(clues) => joined(clues, "|"),
            Clue::All(clues) => joined(clues, "&"),
        }
    }

    #[test]
    fn only_whole_identifiers_are_clues() {
        for (regex, is_word, expected) in [
            ("save_all", false, ""),
            ("save_All", true, "save_all"),
            (r"\b(save|load)\(", false, "save|load"),
            (r"^(?:.* )?save *[(=]", false, "save"),
            (r"^(?:.*x)?save *[(=]", false, ""),
            ("could not open the fi", false, "not&open&the"),
            (r"\bsave\b|load", false, ""),
            (r"(?:\bsave\b)?x", false, ""),
            ("café au lait", false, "au&BeyondAscii"),
        ] {
            assert_eq!(shown(&Clue::of_regex(regex, is_word)), expected, "{regex}");
        }
    }
}
