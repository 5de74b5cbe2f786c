//! One way to read a question: the call that it stands for, and the same question put plainly.

use serde_json::{Map, Value};
use sleuth_sdk::{Call, Descriptor};

use crate::binding::Binding;
use crate::holes::{Hole, fills};
use crate::needs::Need;
use crate::question::Term;
use crate::signals::Signals;

#[derive(Debug, Clone)]
pub struct Reading<'a> {
    pub tool: &'a Descriptor,
    pub arguments: Map<String, Value>,
    pub reason: String,
    /// The argument whose code is to be found first, if the tool cannot.
    pub locate: Option<&'a str>,
    /// The need's plainest example, with this question's values in it.
    pub restated: String,
    /// Higher is likelier. A difference of 1 is odds of about 3 to 1.
    pub score: f32,
    pub signals: Signals,
    /// What fills the holes.
    pub values: Vec<Filled>,
    /// The kind of a value that the need requires and the question lacks.
    pub missing: Option<Hole>,
    /// How many of the question's words the reading does not account for.
    pub unexplained: usize,
    /// Those of them that seem to narrow the question, each with its preposition.
    pub left_out: Vec<String>,
    /// The tool takes any question at all.
    pub is_fallback: bool,
    /// The argument for the file that defines the symbol, if the tool has one.
    pub defining_file: Option<&'a str>,
    /// A value rests on a word that has not been looked up.
    pub(crate) is_doubtful: bool,
    /// Every word that could be a value and has not been looked up.
    pub(crate) doubts: Vec<(Hole, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Filled {
    pub hole: Hole,
    pub text: String,
    /// It is written as only such a value could be, or the repository has it.
    pub is_certain: bool,
}

impl<'a> Reading<'a> {
    /// `asked` is the question without its polite opening.
    pub(crate) fn new(
        need: &Need<'a>,
        binding: &Binding,
        terms: &[Term<'_>],
        asked: &str,
        signals: Signals,
    ) -> Self {
        let mut arguments = need.source.arguments.clone();
        for (slot, value) in need.slots.iter().zip(&binding.values) {
            match value {
                Some(value) => arguments[slot.argument] = typed(value.hole.0, &value.text),
                None if slot.holes[0].0 == Hole::Question => {
                    arguments[slot.argument] = asked.into()
                }
                None => drop(arguments.shift_remove(slot.argument)),
            }
        }
        let conditions = need.source.when.iter().filter(|(words, _)| has_words(asked, words));
        conditions.for_each(|(_, more)| arguments.extend(more.clone()));
        let narrows = |&at: &usize| {
            let preposition = terms[at.checked_sub(1)?].word;
            let is_open = terms[at].hole().is_some();
            (is_open && preposition.is("since before after until in by on under between from"))
                .then(|| format!("{} {}", preposition.text, terms[at].word.text))
                .or_else(|| (!terms[at].is_plain()).then(|| terms[at].word.text.clone()))
        };
        let filled = binding.values.iter().flatten();
        let defining_file = need.slots.iter().find(|slot| slot.holes[0].0 == Hole::DefiningFile);
        Self {
            tool: need.tool,
            arguments,
            reason: match need.source.reason.as_str() {
                "" => format!("The question resembles those that `{}` answers.", need.tool.name),
                reason => reason.to_owned(),
            },
            locate: need.source.locate.as_deref(),
            restated: restate(need, binding, asked),
            score: signals.score(),
            signals,
            values: filled
                .map(|it| Filled {
                    hole: it.hole.0,
                    text: it.text.clone(),
                    is_certain: it.is_certain,
                })
                .collect(),
            missing: binding.missing,
            unexplained: binding.unexplained.len(),
            left_out: binding.unexplained.iter().filter_map(narrows).collect(),
            is_fallback: need.is_fallback(),
            defining_file: defining_file.map(|slot| slot.argument),
            is_doubtful: binding.values.iter().flatten().any(|value| !value.doubts.is_empty()),
            doubts: binding.doubts.clone(),
        }
    }

    pub fn call(&self) -> Call {
        Call::new(&self.tool.name, Value::Object(self.arguments.clone()))
    }

    pub fn value(&self, hole: Hole) -> Option<&str> {
        self.values.iter().find(|value| value.hole == hole).map(|value| value.text.as_str())
    }
}

fn typed(hole: Hole, text: &str) -> Value {
    let number = || sleuth_dates::number(&text.trim_start_matches('#').to_lowercase());
    if hole == Hole::Number {
        number().map_or_else(|| text.into(), Value::from)
    } else {
        text.into()
    }
}

fn has_words(text: &str, words: &str) -> bool {
    sleuth_text::scan::has_word(&text.to_lowercase(), &words.to_lowercase())
}

/// The first example that has holes for most of the values. Other values are added at its end.
fn restate(need: &Need<'_>, binding: &Binding, asked: &str) -> String {
    let values: Vec<_> = binding.values.iter().flatten().collect();
    let value_of = |word: &str| {
        let hole = Hole::in_braces(word.trim_end_matches("'s"))?;
        Some(values.iter().position(|it| fills(hole, it.hole)))
    };
    let agreement = |example: &&String| {
        let holes: Option<Vec<_>> = example.split(' ').filter_map(value_of).collect();
        let conditions = need.source.when.keys();
        let agreed =
            conditions.filter(|words| has_words(example, words) == has_words(asked, words));
        holes.map(|holes| (agreed.count(), holes.len().min(values.len())))
    };
    let ask = &need.source.ask;
    let example =
        if need.is_fallback() { ask.first() } else { ask.iter().rev().max_by_key(agreement) };
    let shown = |at: usize| match values[at].hole.0 {
        Hole::Text if !values[at].text.starts_with('{') => format!("\"{}\"", values[at].text),
        _ => values[at].text.clone(),
    };
    let (mut words, mut used) = (Vec::new(), Vec::new());
    for word in example.into_iter().flat_map(|example| example.split(' ')) {
        used.extend(value_of(word).flatten());
        words.push(match value_of(word) {
            Some(Some(at)) => shown(at) + if word.ends_with("'s") { "'s" } else { "" },
            Some(None) if need.is_fallback() => asked.to_owned(),
            Some(None) => "…".to_owned(),
            None => word.to_owned(),
        });
    }
    for at in (0..values.len()).filter(|at| !used.contains(at)) {
        words.push(match values[at].hole.0 {
            Hole::Path | Hole::DefiningFile => format!("in {}", shown(at)),
            Hole::Author => format!("by {}", shown(at)),
            Hole::Number => format!("(just {})", shown(at)),
            _ => shown(at),
        });
    }
    words.join(" ")
}
