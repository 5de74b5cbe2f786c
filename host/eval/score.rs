//! How one session measures up to its scenario, and how a planner does over many.

use serde::Serialize;

use super::Scenario;
use crate::{InvestigationSession, Outcome};

const RANKS_SCORED: usize = 10;
const CONFIDENCE_BINS: usize = 5;

/// One scenario, run by one planner.
#[derive(Debug, Serialize)]
pub(crate) struct Trial {
    pub(crate) id: String,
    pub(crate) question: String,
    planner: String,
    pub(crate) outcome: Outcome,
    pub(crate) confidence: f64,
    duration_ms: u64,
    /// The distinct files among the results. None if the planner abstained.
    pub(crate) files: Vec<String>,
    pub(crate) relevant: Option<Vec<String>>,
    /// Of the first relevant file, counted from 1.
    pub(crate) rank: Option<usize>,
    /// `None` unless some file is relevant.
    pub(crate) ndcg: Option<f64>,
    /// The expectations that did not hold.
    pub(crate) failures: Vec<String>,
}

impl Trial {
    pub(crate) fn new(scenario: &Scenario, session: &InvestigationSession) -> Self {
        let mut files = Vec::new();
        let answered = if session.outcome == Outcome::Success { &session.results[..] } else { &[] };
        for path in answered.iter().filter_map(|result| result.path.as_ref()) {
            if files.len() < RANKS_SCORED && !files.contains(path) {
                files.push(path.clone());
            }
        }
        let relevant = scenario.relevant.as_deref().unwrap_or_default();
        let ranks =
            || (1..).zip(&files).filter(|(_, file)| relevant.contains(file)).map(|(rank, _)| rank);
        let gain = |rank: usize| 1.0 / (rank as f64 + 1.0).log2();
        let ideal: f64 = (1..=relevant.len().min(RANKS_SCORED)).map(gain).sum();
        Self {
            id: scenario.id.clone(),
            question: scenario.question.clone(),
            planner: session.planner.clone(),
            outcome: session.outcome,
            confidence: session.confidence,
            duration_ms: session.duration_ms,
            relevant: scenario.relevant.clone(),
            rank: ranks().next(),
            ndcg: (!relevant.is_empty())
                .then(|| ranks().map(gain).fold(0.0, |sum, gain| sum + gain) / ideal),
            failures: failures(scenario, session),
            files,
        }
    }

    /// From 0 to 1: how far it is from the best possible answer.
    pub(crate) fn shortfall(&self) -> f64 {
        match (self.ndcg, &self.relevant) {
            (Some(ndcg), _) if self.rank != Some(1) => 1.0 - ndcg,
            (None, Some(_)) if self.outcome == Outcome::Success => 1.0,
            _ => 0.0,
        }
    }
}

fn failures(scenario: &Scenario, session: &InvestigationSession) -> Vec<String> {
    fn differs<T: Serialize + PartialEq>(
        what: &str,
        expected: &Option<T>,
        actual: Option<T>,
    ) -> Option<String> {
        let json = |value: &Option<T>| serde_json::json!(value);
        (expected.is_some() && *expected != actual)
            .then(|| format!("expected the {what} {}, got {}", json(expected), json(&actual)))
    }
    let expect = &scenario.expect;
    let first = session.results.first().cloned().unwrap_or_default();
    let unexpected_error =
        if expect.outcome == Some(session.outcome) { None } else { session.error.as_ref() };
    let compared = [
        unexpected_error.map(|error| error.message.clone()),
        differs("outcome", &expect.outcome, Some(session.outcome)),
        differs("path", &expect.path, first.path),
        differs("line", &expect.line, first.start_line),
        differs("symbol", &expect.symbol, first.symbol),
        differs(
            "tools",
            &expect.tools,
            Some(session.tools_used.iter().map(|used| used.tool.clone()).collect()),
        ),
    ];
    let missing = expect.answer_has.iter().filter(|text| !session.answer.contains(*text));
    let unwanted = expect.answer_lacks.iter().filter(|text| session.answer.contains(*text));
    let mut failures: Vec<_> = (compared.into_iter().flatten())
        .chain(missing.map(|text| format!("the answer lacks {text:?}: {}", session.answer)))
        .chain(unwanted.map(|text| format!("the answer has {text:?}: {}", session.answer)))
        .collect();
    if !failures.is_empty() {
        // A tool that crashed is only a warning, and often the cause.
        failures.extend(session.warnings.iter().map(|warning| format!("warning: {warning}")));
    }
    failures
}

/// A planner's figures. Each is `None` if no scenario bears on it.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    /// `None` where each scenario has its own planner, or the default.
    pub(crate) planner: Option<String>,
    pub(crate) ndcg_at_10: Option<f64>,
    pub(crate) accuracy_at_1: Option<f64>,
    pub(crate) accuracy_at_5: Option<f64>,
    /// The share of questions with an answer on which it abstained.
    pub(crate) answerable_refused: Option<f64>,
    /// The share of questions with no answer on which it abstained.
    pub(crate) absent_refused: Option<f64>,
    /// The mean gap between confidence and Acc@1, over five equally wide bins of confidence.
    pub(crate) calibration_error: Option<f64>,
    pub(crate) brier_score: Option<f64>,
    /// The Brier score of always claiming the planner's own Acc@1.
    pub(crate) constant_brier_score: Option<f64>,
    pub(crate) mean_ms: Option<f64>,
    pub(crate) failed: usize,
    pub(crate) trials: Vec<Trial>,
}

impl Summary {
    pub(crate) fn label(&self) -> &str {
        self.planner.as_deref().unwrap_or("default")
    }

    pub(crate) fn new(planner: Option<String>, trials: Vec<Trial>) -> Self {
        let (answerable, rest): (Vec<_>, Vec<_>) =
            trials.iter().partition(|trial| trial.ndcg.is_some());
        let absent: Vec<_> = rest.into_iter().filter(|trial| trial.relevant.is_some()).collect();
        let within =
            |trial: &Trial, ranks: usize| f64::from(trial.rank.is_some_and(|rank| rank <= ranks));
        let refused = |trial: &Trial| f64::from(trial.outcome == Outcome::InsufficientEvidence);
        let mut gaps = [0.0; CONFIDENCE_BINS];
        for trial in &answerable {
            let bin =
                ((trial.confidence * CONFIDENCE_BINS as f64) as usize).min(CONFIDENCE_BINS - 1);
            gaps[bin] += (trial.confidence - within(trial, 1)) / answerable.len() as f64;
        }
        let accuracy_at_1 = mean(&answerable, |trial| within(trial, 1));
        Self {
            planner,
            ndcg_at_10: mean(&answerable, |trial| trial.ndcg.unwrap_or_default()),
            accuracy_at_1,
            accuracy_at_5: mean(&answerable, |trial| within(trial, 5)),
            answerable_refused: mean(&answerable, refused),
            absent_refused: mean(&absent, refused),
            calibration_error: accuracy_at_1.map(|_| gaps.iter().map(|gap| gap.abs()).sum()),
            brier_score: mean(&answerable, |trial| (trial.confidence - within(trial, 1)).powi(2)),
            constant_brier_score: accuracy_at_1.map(|accuracy| accuracy * (1.0 - accuracy)),
            mean_ms: mean(&trials.iter().collect::<Vec<_>>(), |trial| trial.duration_ms as f64),
            failed: trials.iter().filter(|trial| !trial.failures.is_empty()).count(),
            trials,
        }
    }
}

fn mean(trials: &[&Trial], value: impl Fn(&Trial) -> f64) -> Option<f64> {
    (!trials.is_empty())
        .then(|| trials.iter().map(|trial| value(trial)).sum::<f64>() / trials.len() as f64)
}
