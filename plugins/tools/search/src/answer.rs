//! The report, in words that follow the confidence.

use sleuth_sdk::{Citation, Report, Status};
use sleuth_text::prose::{count, list, names};

use crate::fused;
use crate::kind::Kind;
use crate::place::Place;
use crate::query::Form;
use crate::signals::{Signal, Signals};
use crate::verdict::{Ideas, Verdict};
use crate::weights::PlaceSignal;

/// From the one confidence the answer states, and below the other it says that it is unsure.
const SURE: f64 = 0.7;
const LIKELY: f64 = 0.5;
const MOST_WORDS_NAMED: usize = 8;
const SIGNALS_NAMED: usize = 3;

/// `results` are the citations of the best of `ranked`.
pub fn report(ideas: &Ideas<'_>, ranked: &[Place<'_>], results: Vec<Citation>) -> Report {
    let verdict = Verdict::new(ideas, ranked);
    let files = count(ideas.shortlist.corpus.files, "file");
    let report = match (ranked.first(), results.first()) {
        (Some(first), Some(best))
            if verdict.is_present
                && ideas.query.kind == Kind::Tests
                && first.file.is_other_kind() =>
        {
            Report::new(format!("no test in {files}"))
                .status(Status::NotFound)
                .headline(format!(
                    "No test has those words. The nearest other place is {}.",
                    best.place()
                ))
                .results([best.clone()])
        }
        (Some(first), Some(best)) if verdict.is_present => Report::new(format!(
            "{} of {files} ({})",
            count(results.len(), "candidate"),
            first.file.path
        ))
        .headline(headline(best, verdict.confidence, results.len()))
        .evidence(format!("{} ranks first for {}", best.place(), reasons(ideas.query.form, ranked)))
        .confidence(verdict.confidence)
        .results(results),
        (first, best) => {
            let report = Report::new(format!("no good match in {files}")).status(Status::NotFound);
            let sentence = refusal(ideas, first);
            match first.zip(best) {
                // The best match for the other words is worth a mention, but it is no answer.
                Some((first, best)) if ideas.has_all_other_terms(first) => report
                    .headline(format!("{sentence} The rest best matches {}.", label(best)))
                    .results([best.clone()]),
                Some((first, best)) if ideas.meaning.is_some_and(|it| it.is_near(first)) => report
                    .headline(format!("{sentence} The nearest in meaning is {}.", label(best)))
                    .results([best.clone()]),
                _ => report.headline(sentence),
            }
        }
    };
    if ideas.query.form == Form::Report && verdict.is_present {
        return report;
    }
    report.data("unmatched", ideas.unmatched(ranked.first()))
}

fn label(result: &Citation) -> String {
    let name = result.symbol.as_ref().map_or(String::new(), |symbol| format!("`{symbol}` in "));
    format!("{name}{}", result.place())
}

fn headline(best: &Citation, confidence: f64, results: usize) -> String {
    let best = label(best);
    if confidence >= SURE {
        format!("The best match is {best}.")
    } else if confidence >= LIKELY {
        format!("It is probably {best}.")
    } else if results > 1 {
        format!("I am not sure. The likeliest of these candidates is {best}.")
    } else {
        format!("I am not sure. The one candidate is {best}.")
    }
}

/// Says which of the query's ideas were not found.
fn refusal(ideas: &Ideas<'_>, nearest: Option<&Place<'_>>) -> String {
    let any_of = |words: &[String]| names(words.iter().take(MOST_WORDS_NAMED), "or");
    let unmatched = ideas.unmatched(nearest);
    let elsewhere = nearest.map(|place| ideas.only_elsewhere(place)).unwrap_or_default();
    let mut sentences = Vec::new();
    if !unmatched.is_empty() {
        sentences.push(format!("Nothing here mentions {}.", any_of(&unmatched)));
    }
    if !elsewhere.is_empty() {
        let (kind, words) = (ideas.query.kind.noun(), any_of(&elsewhere));
        sentences.push(format!("No {kind} here mentions {words}, though other files do."));
    }
    match nearest.map(|place| (place.file.path, ideas.lacking(place))) {
        _ if !sentences.is_empty() => sentences.join(" "),
        None => "Nothing here has those words.".to_owned(),
        Some((_, lacking)) if lacking.is_empty() => {
            "That does not seem to be here: the words occur only in passing.".to_owned()
        }
        Some((path, lacking)) => format!(
            "That does not seem to be here. The nearest match, in {path}, says nothing of {}.",
            any_of(&lacking)
        ),
    }
}

/// The signals that did most to put the first place above the next few.
fn reasons(form: Form, ranked: &[Place<'_>]) -> String {
    let (first, rivals) = (&ranked[0], &ranked[1..ranked.len().min(4)]);
    let mut of_place = leads(form, &first.signals, rivals.iter().map(|it| &it.signals).collect());
    of_place.remove(PlaceSignal::File.position());
    let mut all =
        leads(form, &first.file.signals, rivals.iter().map(|it| &it.file.signals).collect());
    let file_weight = PlaceSignal::TABLE[PlaceSignal::File.position()].weights[form as usize];
    all.iter_mut().for_each(|(lead, _)| *lead *= file_weight);
    all.extend(of_place);
    if let Some(own) = &first.fused {
        let of_meaning =
            leads(form, own, rivals.iter().filter_map(|it| it.fused.as_ref()).collect());
        all.extend(&of_meaning[fused::PlaceSignal::Closeness.position()..]);
    }
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut named = Vec::new();
    for (lead, meaning) in all {
        if (named.is_empty() || lead > 0.0)
            && named.len() < SIGNALS_NAMED
            && !named.contains(&meaning)
        {
            named.push(meaning);
        }
    }
    list(named, "and")
}

/// What each signal adds to the first score beyond what it adds to the rivals', with its meaning.
fn leads<S: Signal>(
    form: Form,
    first: &Signals<S>,
    rivals: Vec<&Signals<S>>,
) -> Vec<(f32, &'static str)> {
    let mut leads: Vec<_> = first.terms(form).zip(S::TABLE.iter().map(|row| row.meaning)).collect();
    for rival in &rivals {
        for ((lead, _), term) in leads.iter_mut().zip(rival.terms(form)) {
            *lead -= term / rivals.len() as f32;
        }
    }
    leads
}
