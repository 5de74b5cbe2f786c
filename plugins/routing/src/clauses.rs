//! Tells the clauses that ask from those that give context, and drops the polite openings.

use std::ops::Range;

use crate::words::Word;

const QUESTION_WORDS: &str = "what whats which who whos whom whose where wheres when why how";
const AUXILIARIES: &str = "is are was were do does did has have can could should would will any";
const REQUESTS: &str = "show list find give tell explain describe trace locate point take walk \
    summarize summarise outline check look help catch bring compare";
/// All that "could you please tell me" and "I would like to know" are made of.
const COURTESIES: &str = "hi hello hey there please pls can could would will do you i we are am was \
    like love want wanna need have trying just to know tell show explain wonder wondering curious \
    see understand figure work find out check remind help let me us any idea anyone does quick \
    question so ok okay and but also then now sleuth not sure mind telling possible it is a about";
/// One of these before a question word shows that a question follows.
const LEAD_INS: &str =
    "know me wonder wondering curious see understand out check idea sure so but and then";
const GREETINGS: &str = "hi hello hey thanks thank thx cheers sorry please you there in advance quick \
    question so ok okay a lot";

#[derive(Debug, PartialEq)]
pub struct Clause {
    /// Positions among the question's words.
    pub words: Range<usize>,
    pub is_asked: bool,
}

pub fn split(words: &[Word]) -> Vec<Clause> {
    let mut starts = vec![0];
    starts.extend((1..words.len()).filter(|&at| starts_clause(words, at)));
    let ends = starts.iter().skip(1).copied().chain([words.len()]);
    let mut clauses: Vec<_> =
        starts.iter().zip(ends).map(|(&start, end)| clause(words, start..end)).collect();
    let has_content =
        |clause: &Clause| !words[clause.words.clone()].iter().all(|word| word.is(GREETINGS));
    if clauses.iter().any(has_content) {
        clauses.retain(has_content);
    }
    // A request need not look like one: "dead code, I am cleaning up".
    if !clauses.iter().any(|clause| clause.is_asked) {
        let is_personal =
            |clause: &Clause| words.get(clause.words.start).is_some_and(|it| it.is("i im we"));
        let is_all_personal = clauses.iter().all(is_personal);
        for clause in &mut clauses {
            clause.is_asked = is_all_personal || !is_personal(clause);
        }
    }
    clauses
}

fn starts_clause(words: &[Word], at: usize) -> bool {
    let (before, word) = (&words[at - 1], &words[at]);
    let next_is = |list: &str| words.get(at + 1).is_some_and(|next| next.is(list));
    let second_question = word.is("and also then plus")
        && (next_is(QUESTION_WORDS)
            || next_is(AUXILIARIES)
            || next_is(REQUESTS)
            || next_is("its also"));
    let aside = word.is("so because before since as cause") && next_is("i we im");
    let question_after_statement = (word.is(QUESTION_WORDS) || word.is("whether if"))
        && before.is(LEAD_INS)
        && !words[..at].iter().any(|word| word.is(QUESTION_WORDS))
        && !words[..at].iter().all(|word| word.is(COURTESIES));
    let continues_a_list = before.stop == Some(',') && word.is("or");
    (before.stop.is_some() && !continues_a_list)
        || second_question
        || aside
        || question_after_statement
}

fn clause(all: &[Word], range: Range<usize>) -> Clause {
    let words = &all[range.clone()];
    let polite = words.iter().take_while(|word| word.is(COURTESIES)).count();
    let is_before_question = words.get(polite).is_some_and(|word| {
        word.is(QUESTION_WORDS)
            || (word.is("whether if") && polite > 0 && words[polite - 1].is(LEAD_INS))
    });
    let mut opening = if is_before_question { polite } else { 0 };
    loop {
        opening += match &words[opening..] {
            [first, _, ..]
                if first.is(
                    "hi hello hey please pls so ok okay and but also then plus now whether",
                ) =>
            {
                1
            }
            [first, _, ..] if first.is("if") && is_before_question => 1,
            [can, you, _, ..] if can.is("can could would will") && you.is("you u") => 2,
            _ => break,
        };
    }
    let is_asked = is_before_question
        || words.last().is_some_and(|last| last.stop == Some('?'))
        || words
            .get(opening)
            .is_some_and(|first| first.is(AUXILIARIES) || first.is(REQUESTS) || first.is("its"))
        || words.windows(2).take(3).any(|pair| pair[0].is("need want") && !pair[1].is("to"));
    Clause { words: range.start + opening..range.end, is_asked }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Context is in brackets.
    fn clauses(question: &str) -> String {
        let words = crate::words::split(question);
        let show = |clause: Clause| {
            let texts: Vec<_> = words[clause.words].iter().map(|word| word.text.as_str()).collect();
            if clause.is_asked { texts.join(" ") } else { format!("[{}]", texts.join(" ")) }
        };
        split(&words).into_iter().map(show).collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn politeness_goes_and_context_is_marked() {
        for (question, expected) in [
            ("Hi! Could you tell me who calls f? Thanks", "who calls f"),
            ("I'm new here. Do you know whether it retries", "[I are new here] | it retries"),
            (
                "we hate f and want to know who wrote it",
                "[we hate f and want to know] | who wrote it",
            ),
            ("who calls f before I drop it", "who calls f | [before I drop it]"),
            ("where is f and who calls it", "where is f | who calls it"),
            ("who knows what a token is", "who knows what a token is"),
            ("dead code, I am cleaning up", "dead code | [I am cleaning up]"),
        ] {
            assert_eq!(clauses(question), expected);
        }
    }
}
