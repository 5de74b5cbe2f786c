//! A question as tokens that can be compared with the examples'.

use crate::clauses::Clause;
use crate::holes::Hole;
use crate::needs::Token;
use crate::vocabulary::{Role, Vocabulary};
use crate::words::Word;

/// Nouns that say what the word before or after them names.
const SYMBOL_NOUNS: &str =
    "function func fn method class struct interface trait enum constant macro helper";
const PATH_NOUNS: &str = "file folder directory dir module package crate";

#[derive(Debug, Clone)]
pub struct Term<'q> {
    pub token: Token,
    pub word: &'q Word,
    /// It stands in a clause that asks, rather than in the context.
    pub is_asked: bool,
    pub starts_clause: bool,
    /// What a capital or a neighbouring noun suggests that a plain word is.
    pub hint: Option<Hole>,
}

impl Term<'_> {
    pub fn hole(&self) -> Option<Hole> {
        match self.token {
            Token::Hole((hole, _)) => Some(hole),
            Token::Word(_) => None,
        }
    }

    /// It says nothing of what is wanted.
    pub fn is_filler(&self) -> bool {
        matches!(self.token, Token::Word(entry) if entry.role != Role::Meaning)
    }

    pub fn is_grammar(&self) -> bool {
        matches!(self.token, Token::Word(entry) if entry.role == Role::Grammar)
    }

    /// It is written as the name of a definition or a file.
    pub fn is_name(&self) -> bool {
        matches!(self.hole(), Some(Hole::Symbol | Hole::Path))
    }

    /// It is a word of the language, whether or not any example has it.
    pub fn is_plain(&self) -> bool {
        matches!(self.hole(), None | Some(Hole::Topic))
    }
}

pub fn terms<'q>(
    words: &'q [Word],
    clauses: &[Clause],
    vocabulary: &Vocabulary<'_>,
) -> Vec<Term<'q>> {
    let mut terms: Vec<Term<'q>> = Vec::new();
    for clause in clauses {
        let first = terms.len();
        for at in clause.words.clone() {
            // "It" in a later clause is the name in an earlier one.
            let referent = terms[..first].iter().rfind(|term| term.is_name()).cloned();
            if words[at].is("it its")
                && let Some(referent) = referent
            {
                terms.push(Term { is_asked: clause.is_asked, starts_clause: false, ..referent });
                continue;
            }
            let hint = hint(words, at, at == clause.words.start && words.len() > 1);
            terms.extend(tokens(&words[at], words.get(at + 1), vocabulary).into_iter().map(
                |token| Term {
                    token,
                    word: &words[at],
                    is_asked: clause.is_asked,
                    starts_clause: false,
                    hint,
                },
            ));
        }
        terms.get_mut(first).into_iter().for_each(|term| term.starts_clause = true);
    }
    terms
}

fn tokens(word: &Word, next: Option<&Word>, vocabulary: &Vocabulary<'_>) -> Vec<Token> {
    let lower = word.text.to_lowercase();
    // `GitHub`, `install_requires` and `--staged` are written as code is, but are words of some example.
    let is_word = match word.shape {
        None => true,
        Some(Hole::Symbol) => {
            word.text.len() == word.span.len()
                && (lower.contains('_') || word.is_capitalised())
                && vocabulary.has_spelling(&lower)
        }
        Some(Hole::Text) => lower.starts_with("--"),
        Some(_) => false,
    };
    let is_count =
        word.shape.is_none() && sleuth_dates::number(&lower).is_some_and(|count| count > 1);
    if is_count && next.is_some() {
        return vec![Token::Hole((Hole::Number, 1))];
    }
    let whole = || vocabulary.get(&lower).map(|entry| vec![entry]);
    let parts = || lower.split('-').map(|part| vocabulary.get(part)).collect();
    // In "the shop.cart module", a name is a path.
    let is_called_a_path = word.shape == Some(Hole::Symbol)
        && word.stop.is_none()
        && next.is_some_and(|it| it.is(PATH_NOUNS));
    if is_called_a_path && !word.is_capitalised() {
        return vec![Token::Hole((Hole::Path, 1))];
    }
    match if is_word && !word.is_quoted { whole().or_else(parts) } else { None } {
        Some(entries) => entries
            .into_iter()
            .filter(|entry| entry.role != Role::Ignored)
            .map(Token::Word)
            .collect(),
        None => vec![Token::Hole((word.shape.unwrap_or(Hole::Topic), 1))],
    }
}

fn hint(words: &[Word], at: usize, is_first: bool) -> Option<Hole> {
    let word = &words[at];
    let next_is =
        |list: &str| word.stop.is_none() && words.get(at + 1).is_some_and(|it| it.is(list));
    let follows = |list: &str| at > 0 && words[at - 1].is(list);
    let is_name = word.is_capitalised()
        && !is_first
        && word.text.contains(char::is_lowercase)
        && !word.text.contains('-');
    if words.len() > 1 && (word.is(SYMBOL_NOUNS) || word.is(PATH_NOUNS)) {
        None
    } else if next_is(PATH_NOUNS) && follows("the") {
        Some(Hole::Path)
    } else if next_is(SYMBOL_NOUNS) && follows("the") || is_name {
        Some(Hole::Symbol)
    } else {
        None
    }
}
