//! Reads a question as a call of the tool whose examples it most resembles.
//!
//! 1. The question is split into words and clauses. Names, paths and periods become holes.
//! 2. Each need of each tool takes its arguments from the question, and counts what is left over.
//! 3. A classifier is trained on the examples of the few needs that could win.
//! 4. A [`Reading`]'s score weighs the classifier's verdict with those counts.
//!
//! This is no part of the SDK: it changes whenever that gives better answers.

mod binding;
mod candidates;
mod classifier;
mod clauses;
mod compounds;
mod facts;
mod holes;
mod matching;
mod needs;
mod question;
mod reading;
mod signals;
mod similarity;
mod spelling;
mod vocabulary;
mod words;

use sleuth_sdk::Descriptor;
use sleuth_text::scan::has_word;

use crate::binding::Binding;
use crate::candidates::Candidate;
use crate::classifier::{Classifier, WIDTH};
use crate::clauses::Clause;
pub use crate::facts::{Facts, LookUp};
pub use crate::holes::Hole;
use crate::needs::Need;
use crate::question::Term;
pub use crate::reading::{Filled, Reading};
pub use crate::signals::{Signal, Signals, WEIGHTS};
use crate::spelling::Spelling;
use crate::vocabulary::Vocabulary;
use crate::words::Word;

/// A longer text is a report to search for, and not a request to a tool.
pub const MOST_WORDS: usize = 60;
const OVERLAP_FOR_CLASSIFIER: f32 = 0.7;
/// A reading that is this far behind cannot win, whatever a look-up finds.
const HOPELESS_SCORE_GAP: f32 = 3.0;

pub struct Router<'a> {
    vocabulary: Vocabulary<'a>,
    needs: Vec<Need<'a>>,
}

/// A need with its arguments, for the question as typed or with a word respelt.
struct Contender<'q> {
    need: usize,
    spelling: usize,
    binding: Binding,
    masked: Vec<Term<'q>>,
    /// All but those that take time to work out.
    signals: Signals,
}

impl<'a> Router<'a> {
    /// Where scores are equal, the earlier tool wins.
    pub fn new(tools: impl IntoIterator<Item = &'a Descriptor>) -> Self {
        let (mut vocabulary, mut needs) = (Vocabulary::new(), Vec::new());
        for tool in tools {
            let sources = tool.examples.iter().filter(|source| !source.ask.is_empty());
            needs.extend(sources.map(|source| Need::new(tool, source, &mut vocabulary)));
        }
        Self { vocabulary, needs }
    }

    /// The likeliest readings, best first. Until there are facts, each word is taken to name
    /// whatever would suit a reading best.
    pub fn read(&self, text: &str, facts: &Facts) -> Vec<Reading<'a>> {
        let spellings = spelling::spellings(text, &self.vocabulary);
        let parsed: Vec<_> = spellings.iter().map(|spelling| parse(&spelling.text)).collect();
        let terms: Vec<_> = parsed
            .iter()
            .map(|(words, clauses)| question::terms(words, clauses, &self.vocabulary))
            .collect();
        let contenders = self.shortlist(&spellings, &terms, facts);
        if contenders.is_empty() || terms[0].is_empty() {
            return Vec::new();
        }
        let needs: Vec<_> =
            contenders.iter().map(|contender| &self.needs[contender.need]).collect();
        let classifier = Classifier::train(&needs, &terms[0]);
        let reading = |(class, contender): (usize, &Contender<'_>)| {
            let (need, terms) = (needs[class], &terms[contender.spelling]);
            let mut signals = contender.signals;
            // Between two needs that both have this very example, its verdict would be chance.
            if signals[Signal::IsAnExample] == 0.0 {
                signals[Signal::Classifier] = classifier.scores(&contender.masked)[class];
                signals[Signal::ClassifierUnmasked] = classifier.scores(terms)[class];
            }
            let (words, clauses) = &parsed[contender.spelling];
            let asked = span(&spellings[contender.spelling].text, words, clauses).unwrap_or(text);
            Reading::new(need, &contender.binding, terms, asked, signals)
        };
        let mut readings: Vec<_> = contenders.iter().enumerate().map(reading).collect();
        readings.sort_by(|a, b| b.score.total_cmp(&a.score));
        readings
    }

    /// The needs whose examples have most of the question's telling words, and the fallback.
    fn shortlist<'q>(
        &self,
        spellings: &[Spelling],
        terms: &[Vec<Term<'q>>],
        facts: &Facts,
    ) -> Vec<Contender<'q>> {
        let mut contenders = Vec::new();
        // One capitalised word is a name, however near it is to a word of some example.
        let is_lone_name = matches!(&terms[0][..], [only] if only.hint.is_some());
        let tried = if is_lone_name { 1 } else { spellings.len() };
        for (at, (spelling, terms)) in spellings.iter().zip(terms).enumerate().take(tried) {
            let usual_shares = similarity::usual_shares(&self.needs, terms);
            for (index, need) in self.needs.iter().enumerate() {
                // The fallback's tool mends spelling by what the repository holds.
                // And a word that may be a name, where an example has one, is no slip.
                let fits_as_typed = |it: &Contender<'_>| {
                    (it.need, it.spelling) == (index, 0)
                        && it.signals[Signal::ExampleWithPlainName] > 0.0
                        && it.signals[Signal::PlainNames] > 0.0
                        && it.signals[Signal::AbsentName] == 0.0
                };
                if at > 0 && (need.is_fallback() || contenders.iter().any(fits_as_typed)) {
                    continue;
                }
                let Some(binding) = binding::bind(need, &spelling.text, terms, facts) else {
                    continue;
                };
                // A value is the user's own word, and is left as it was typed.
                let is_mended = |value: &Candidate| {
                    value.hole.0 != Hole::Period
                        && !has_word(&spellings[0].text, &value.text)
                        && terms[value.terms.start].is_plain()
                };
                if at > 0 && binding.values.iter().flatten().any(is_mended) {
                    continue;
                }
                // A word that is taken as a value says nothing more about the need.
                let masked = if need.is_fallback() { terms.clone() } else { binding.mask(terms) };
                let mut signals = (binding.signals)
                    .with(Signal::Overlap, similarity::overlap(need, &masked, &usual_shares))
                    .with(
                        if need.is_fallback() { Signal::FallbackOpening } else { Signal::Opening },
                        similarity::opening(need, terms),
                    );
                signals += spelling.signals;
                if !need.is_fallback() {
                    signals[Signal::NearestExample] = similarity::nearest_example(need, &masked);
                    let first = terms.iter().find(|term| term.is_asked);
                    let asks_how = first.is_some_and(|term| term.word.is("how"));
                    signals[Signal::AsksHow] =
                        f32::from(asks_how && signals[Signal::Opening] < 2.0);
                }
                contenders.push(Contender { need: index, spelling: at, binding, masked, signals });
            }
        }
        // The overlap stands in for the classifier, which is yet to be trained.
        let promise = |it: &Contender<'_>| {
            it.signals.score()
                + OVERLAP_FOR_CLASSIFIER * it.signals[Signal::Overlap]
                + 100.0 * it.signals[Signal::Fallback]
        };
        contenders.sort_by(|a, b| a.need.cmp(&b.need).then(promise(b).total_cmp(&promise(a))));
        contenders.dedup_by_key(|contender| contender.need);
        contenders.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        contenders.truncate(WIDTH);
        contenders.sort_by_key(|contender| contender.need);
        contenders
    }
}

/// The words to look up before trusting the best of these readings. It is empty if there is no
/// doubt, or if the tool's own check will do.
pub fn look_up(readings: &[Reading<'_>]) -> LookUp {
    let mut look_up = LookUp::new();
    let Some(best) = readings.first().filter(|best| best.is_doubtful) else { return look_up };
    let is_rival = |other: &Reading<'_>| {
        best.score - other.score < HOPELESS_SCORE_GAP || other.signals[Signal::LoneNameUnused] > 0.0
    };
    let has_rival = readings[1..].iter().any(is_rival);
    if !has_rival && matches!(best.doubts[..], [(Hole::Symbol | Hole::Module, _)]) {
        return look_up;
    }
    for (hole, word) in readings.iter().filter(|it| it.is_doubtful).flat_map(|it| &it.doubts) {
        let words = look_up.entry(facts::kind(*hole)).or_default();
        if !words.contains(word) {
            words.push(word.clone());
        }
    }
    look_up
}

/// The question cut before each further thing that it asks. Context stays with the first part.
pub fn parts(text: &str) -> Vec<&str> {
    let (words, clauses) = parse(text);
    let asked = clauses.iter().filter(|clause| clause.is_asked && clause.words.len() > 1);
    let starts: Vec<_> = asked.skip(1).map(|clause| words[clause.words.start].span.start).collect();
    let ends = starts.iter().copied().chain([text.len()]);
    let part = |(&start, end): (&usize, usize)| {
        let part = text[start..end].trim_end();
        ["also", "then", "and", "plus", ","]
            .iter()
            .fold(part, |part, link| part.strip_suffix(link).map_or(part, str::trim_end))
    };
    [0].iter().chain(&starts).zip(ends).map(part).collect()
}

fn parse(text: &str) -> (Vec<Word>, Vec<Clause>) {
    let words = compounds::join(&words::split(text));
    let clauses = clauses::split(&words);
    (words, clauses)
}

/// The text without the greetings and polite openings at its ends.
fn span<'t>(text: &'t str, words: &[Word], clauses: &[Clause]) -> Option<&'t str> {
    let first = words.get(clauses.first()?.words.start)?;
    let last = words.get(clauses.last()?.words.end.checked_sub(1)?)?;
    text.get(first.span.start..last.span.end)
}
