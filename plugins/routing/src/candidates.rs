//! The parts of a question that could fill a slot.

use std::ops::Range;

use sleuth_text::question::is_name;

use crate::compounds::BOUNDS;
use crate::facts::{Fact, Facts};
use crate::holes::{Hole, NumberedHole, fills};
use crate::matching::Match;
use crate::needs::{Need, Slot, Token};
use crate::question::Term;
use crate::signals::{Signal, Signals};

#[derive(Debug, Clone)]
pub struct Candidate {
    pub hole: NumberedHole,
    pub terms: Range<usize>,
    /// What the tool is to be given.
    pub text: String,
    pub signals: Signals,
    /// Ranks it among the candidates of one need.
    pub suitability: f32,
    /// What must be looked up to be sure of it.
    pub doubts: Vec<(Hole, String)>,
    /// It is written as only such a value could be, or the repository has it.
    pub is_certain: bool,
}

pub struct Context<'a> {
    pub need: &'a Need<'a>,
    pub text: &'a str,
    pub terms: &'a [Term<'a>],
    pub facts: &'a Facts,
    pub exact: Option<&'a Match>,
}

/// What becomes of a candidate that the repository turns out not to have.
#[derive(PartialEq)]
enum IfAbsent {
    Drop,
    /// The tool may know better, or can say that there is no such thing.
    Keep,
}

impl Context<'_> {
    pub fn for_slot(&self, slot: &Slot<'_>) -> Vec<Candidate> {
        let mut all = Vec::new();
        for &hole in &slot.holes {
            if hole.0.is_prose() {
                // An example that is the whole question, and has no prose, leaves no words for any.
                let is_all_spelt_out = self
                    .exact
                    .is_some_and(|exact| !exact.holes.iter().any(|(hole, _)| hole.0.is_prose()));
                if slot.is_required || !is_all_spelt_out {
                    all.extend(self.prose(hole));
                }
            } else {
                all.extend(
                    (0..self.terms.len()).filter_map(|at| self.name(hole, at, slot.is_required)),
                );
            }
        }
        all
    }

    fn name(&self, hole: NumberedHole, at: usize, is_required: bool) -> Option<Candidate> {
        let (term, written) = (&self.terms[at], &self.terms[at].word.text);
        if hole.0 == Hole::Period && term.hole() != Some(Hole::Period) {
            return self.range_of_names(hole, at);
        }
        if term.is_grammar() {
            return None;
        }
        let (fits, is_exact) = (self.fits_context(hole, at), self.is_exact(hole, at));
        let is_expected = fits > 0.0 || is_exact || term.hint.is_some();
        let is_word = term.is_plain() && (self.is_foreign(term) || is_exact || term.hint.is_some());
        let is_word = is_word && (is_expected || (is_required && term.hole().is_some()));
        let if_required = if is_required { IfAbsent::Keep } else { IfAbsent::Drop };
        // Without a look-up, it stands on its spelling alone.
        let (signal, look_up) = match (hole.0, term.hole()) {
            (Hole::Path, Some(Hole::Path)) if !written.starts_with('{') => {
                (Signal::EvidentValues, Some(IfAbsent::Keep))
            }
            (Hole::DefiningFile, Some(Hole::Path)) => (Signal::EvidentValues, Some(IfAbsent::Drop)),
            (Hole::Module, Some(Hole::Path)) => (Signal::EvidentValues, None),
            (hole, Some(shape)) if hole == shape => (Signal::EvidentValues, None),
            (Hole::Module, Some(Hole::Symbol)) if is_like_a_module(written) => {
                (Signal::EvidentValues, Some(IfAbsent::Drop))
            }
            (Hole::Module, Some(Hole::Symbol)) => (Signal::OtherShape, Some(IfAbsent::Keep)),
            (Hole::Path, Some(Hole::Symbol)) => (Signal::OtherShape, Some(IfAbsent::Drop)),
            (Hole::Symbol, Some(Hole::Path)) if is_name(written) => {
                (Signal::OtherShape, Some(IfAbsent::Drop))
            }
            (Hole::Symbol, _) if is_word && is_name(written) => {
                (Signal::PlainNames, Some(if_required))
            }
            (Hole::Path, _) if is_word => (Signal::PlainNames, Some(IfAbsent::Drop)),
            (Hole::Module, _) if is_word => (Signal::PlainNames, Some(if_required)),
            (Hole::Author, _) if is_word && is_expected => (Signal::RareNames, Some(if_required)),
            (Hole::Author, Some(Hole::Symbol)) if is_exact => {
                (Signal::RareNames, Some(IfAbsent::Drop))
            }
            (Hole::Revision, shape) if is_expected && (is_word || shape == Some(Hole::Path)) => {
                (Signal::RareNames, Some(IfAbsent::Drop))
            }
            _ => return None,
        };
        let is_hinted = signal == Signal::PlainNames && term.hint.is_some();
        let standing = match signal {
            Signal::EvidentValues => 4.0,
            Signal::OtherShape => 2.5,
            Signal::RareNames => 1.5,
            _ => f32::from(is_hinted) + f32::from(term.hole().is_some()) * 0.3,
        };
        let mut candidate = Candidate {
            hole,
            terms: at..at + 1,
            text: written.clone(),
            signals: Signals::NONE
                .with(signal, true)
                .with(Signal::EvidentValues, signal == Signal::OtherShape)
                .with(Signal::HintedNames, is_hinted),
            suitability: standing + fits + f32::from(is_exact) + f32::from(term.is_asked) * 0.2
                - at as f32 * 0.001,
            doubts: Vec::new(),
            is_certain: signal == Signal::EvidentValues,
        };
        if hole.0 == Hole::Author {
            self.take_surname(&mut candidate);
        }
        match look_up {
            Some(if_absent) => self.checked(candidate, if_absent),
            None => Some(candidate),
        }
    }

    fn checked(&self, mut candidate: Candidate, if_absent: IfAbsent) -> Option<Candidate> {
        let hole = candidate.hole.0;
        // A path is looked up without its line numbers.
        let is_path = self.terms[candidate.terms.start].hole() == Some(Hole::Path);
        let end = if is_path { candidate.text.find(':') } else { None };
        let (sought, lines) = candidate.text.split_at(end.unwrap_or(candidate.text.len()));
        match self.facts.get(hole, sought) {
            Fact::Unknown => candidate.doubts.push((hole, sought.to_owned())),
            Fact::Present(name) => {
                if matches!(hole, Hole::Path | Hole::DefiningFile) {
                    candidate.text = format!("{name}{lines}");
                }
                candidate.is_certain = true;
            }
            Fact::Absent if if_absent == IfAbsent::Drop => return None,
            // A path that is written as one may have been deleted.
            Fact::Absent if candidate.is_certain => {}
            // A module need not be the repository's own.
            Fact::Absent
                if hole == Hole::Module && self.is_exact(candidate.hole, candidate.terms.start) => {
            }
            Fact::Absent => {
                candidate.signals[Signal::AbsentName] = 1.0;
                candidate.signals[Signal::RareNames] = 0.0;
                candidate.suitability -= 3.0;
            }
        }
        Some(candidate)
    }

    fn take_surname(&self, author: &mut Candidate) {
        author.text = author.text.trim_start_matches('@').to_owned();
        let next = self.terms.get(author.terms.end).filter(|next| !next.starts_clause);
        if let Some(next) =
            next.filter(|it| it.hole() == Some(Hole::Topic) && it.word.is_capitalised())
        {
            author.terms.end += 1;
            author.text = format!("{} {}", author.text, next.word.text);
        }
    }

    /// "since main" and "between main and develop" are periods if those are revisions.
    fn range_of_names(&self, hole: NumberedHole, at: usize) -> Option<Candidate> {
        let is_name = |term: &Term<'_>| !term.is_filler() && term.hole() != Some(Hole::Period);
        let names = match &self.terms[at..] {
            [bound, old, and, new, ..]
                if bound.word.is("between from")
                    && and.word.is("and to")
                    && is_name(old)
                    && is_name(new) =>
            {
                vec![old, new]
            }
            [bound, name, ..]
                if (bound.word.is(BOUNDS) || bound.word.is("on")) && is_name(name) =>
            {
                vec![name]
            }
            _ => return None,
        };
        let (mut doubts, mut signal) = (Vec::new(), Signal::RevisionsAsPeriod);
        for name in &names {
            match self.facts.get(Hole::Revision, &name.word.text) {
                Fact::Unknown => doubts.push((Hole::Revision, name.word.text.clone())),
                // Leaving out "since christmas" would answer another question. The tool can say why not.
                Fact::Absent if self.terms[at].word.is("since until") => {
                    signal = Signal::AbsentName
                }
                Fact::Absent => return None,
                Fact::Present(_) => {}
            }
        }
        let terms = at..at + 2 * names.len();
        let (text, signals) = (self.written(&terms), Signals::NONE.with(signal, true));
        Some(Candidate {
            hole,
            terms,
            text,
            signals,
            suitability: 2.0,
            is_certain: doubts.is_empty(),
            doubts,
        })
    }

    fn prose(&self, hole: NumberedHole) -> Option<Candidate> {
        let is_quoted = |term: &Term<'_>| term.word.is_quoted || term.hole() == Some(Hole::Text);
        let quoted =
            if hole.0 == Hole::Text { self.terms.iter().position(is_quoted) } else { None };
        let exact = self.exact.and_then(|exact| exact.holes.iter().find(|taken| taken.0 == hole));
        let (terms, is_certain) = match (quoted, exact) {
            (Some(at), _) if exact.is_none_or(|(_, taken)| taken.len() == 1) => (at..at + 1, true),
            (_, Some((_, taken))) => (taken.clone(), false),
            _ => {
                let is_open = |term: &Term<'_>| term.is_asked && self.is_foreign(term);
                (
                    self.terms.iter().position(is_open)?..self.terms.iter().rposition(is_open)? + 1,
                    false,
                )
            }
        };
        let names = self.terms[terms.clone()].iter().filter(|term| term.is_name()).count() as f32;
        let words =
            self.terms[terms.clone()].iter().filter(|term| !term.is_filler()).count() as f32;
        let signals = match hole.0 {
            _ if is_certain && names > 0.0 => Signals::NONE.with(Signal::OtherShape, true),
            _ if is_certain => Signals::NONE.with(Signal::EvidentValues, true),
            Hole::Text if exact.is_some() => Signals::NONE.with(Signal::Topic, true),
            Hole::Text => {
                Signals::NONE.with(Signal::UnquotedText, true).with(Signal::TopicWords, words)
            }
            _ => Signals::NONE
                .with(Signal::Topic, true)
                .with(Signal::TopicWords, words)
                .with(Signal::NamesInTopic, names),
        };
        // One word is sooner a name, if the repository has it, and several are sooner prose.
        let suitability = match hole.0 {
            _ if is_certain => 3.9,
            Hole::Topic if words > 1.0 && names == 0.0 => 3.0,
            Hole::Topic => -0.5,
            _ => -1.0,
        };
        let text = if terms.len() == 1 {
            self.terms[terms.start].word.text.clone()
        } else {
            self.written(&terms)
        };
        Some(Candidate { hole, terms, text, signals, suitability, doubts: Vec::new(), is_certain })
    }

    fn written(&self, terms: &Range<usize>) -> String {
        let (first, last) =
            (&self.terms[terms.start].word.span, &self.terms[terms.end - 1].word.span);
        self.text[first.start.min(last.start)..last.end.max(first.end)].to_owned()
    }

    /// None of the need's examples has the word.
    fn is_foreign(&self, term: &Term<'_>) -> bool {
        !term.is_filler() && term.token.class().is_none_or(|class| self.need.share(class) == 0.0)
    }

    fn is_exact(&self, hole: NumberedHole, at: usize) -> bool {
        let mut holes = self.exact.iter().flat_map(|exact| &exact.holes);
        holes.any(|(taken, terms)| fills(*taken, hole) && *terms == (at..at + 1))
    }

    /// From 0 to 1: how far the words on each side are those that the examples put around the hole.
    fn fits_context(&self, hole: NumberedHole, at: usize) -> f32 {
        let class = |at: usize| self.terms.get(at).and_then(|term| term.token.class());
        let (before, after) = (at.checked_sub(1).and_then(class), class(at + 1));
        let is_hole = |token: Token| matches!(token, Token::Hole(known) if fills(known, hole));
        let pairs = || self.need.examples.iter().flat_map(|example| example.windows(2));
        let follows =
            before.is_some() && pairs().any(|pair| is_hole(pair[1]) && pair[0].class() == before);
        let precedes =
            after.is_some() && pairs().any(|pair| is_hole(pair[0]) && pair[1].class() == after);
        f32::from(follows) * 0.6 + f32::from(precedes) * 0.4
    }
}

/// `shop.cart` and `crate::net` are written as modules are, and as functions are.
fn is_like_a_module(name: &str) -> bool {
    name.contains(['.', ':']) && !name.contains(char::is_uppercase)
}
