//! An investigation under way, and how its session is filled in.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use super::citations::Checker;
use super::planning::Count;
use super::{answer, unverified};
use crate::capability::Cancel;
use crate::capability::model::Model;
use crate::sandbox::{Access, Catalog, Runtime, Size};
use crate::session::{
    self, Conclusion, Event, FORMAT_VERSION, InvestigationSession, Outcome, READ_AS, SymbolFound,
    ToolTotal,
};
use crate::words::first_words;

const RESULTS_SHOWN: usize = 5;
const MOST_PARTS: usize = 5;
const LONGEST_READING: usize = 200;
/// Of warnings, of files examined and of lines of evidence.
const LONGEST_LIST: usize = 100;

pub(crate) struct Investigation<'h> {
    pub(super) catalog: &'h Catalog,
    pub(super) runtime: &'h Runtime,
    pub(super) model: Option<&'h Model>,
    pub(super) access: Access,
    pub(super) cancel: Cancel,
    pub(super) session: InvestigationSession,
    pub(super) checker: Checker,
    pub(super) totals: Vec<ToolTotal>,
    /// Of the steps and reports that the session keeps.
    pub(super) record_size: Size,
    pub(super) spent: Count,
    started: Instant,
}

impl<'h> Investigation<'h> {
    pub(crate) fn new(
        catalog: &'h Catalog,
        runtime: &'h Runtime,
        model: Option<&'h Model>,
        access: Access,
        cancel: Cancel,
        goal: String,
    ) -> Self {
        let now = jiff::Timestamp::now();
        let session = InvestigationSession {
            version: FORMAT_VERSION,
            id: format!(
                "{}-{:04x}",
                session::id_prefix(now),
                RandomState::new().hash_one(now) as u16
            ),
            started_at: format!("{now:.3}"),
            root: access.tree.root().to_string_lossy().into_owned(),
            goal,
            warnings: catalog.warnings.clone(),
            ..InvestigationSession::default()
        };
        let checker = Checker::new(access.tree.clone(), cancel.clone());
        Self {
            catalog,
            runtime,
            model,
            access,
            cancel,
            session,
            checker,
            totals: Vec::new(),
            record_size: Size::default(),
            spent: Count::default(),
            started: Instant::now(),
        }
    }

    pub(super) fn record_reason(&mut self, reason: &str) {
        if !reason.is_empty() {
            self.access.observer.event(Event::Step { reason });
            self.session.reasoning.push(reason.to_owned());
        }
    }

    pub(super) fn conclude(mut self, mut conclusion: Conclusion) -> InvestigationSession {
        // A conclusion that was passed on from a delegate has given its reason already.
        let is_passed_on = self.session.steps.iter().any(|exchange| {
            exchange.input["conclusion"]["reason"].as_str() == Some(&conclusion.reason)
        });
        if !is_passed_on {
            self.record_reason(&conclusion.reason);
        }
        self.access.observer.event(Event::Collecting { totals: &self.totals });
        self.session.investigation_complete = true;
        self.session.reading = conclusion.reading.as_deref().map(in_one_line);
        let (explain, verbatim) = (conclusion.explain, conclusion.verbatim);
        let further = std::mem::take(&mut conclusion.further);
        if further.len() >= MOST_PARTS {
            let parts = further.len() + 1;
            self.session.warnings.push(format!(
                "the answer has only the first {MOST_PARTS} of its {parts} parts; ask for the others apart"
            ));
        }
        for part in [conclusion].into_iter().chain(further).take(MOST_PARTS) {
            self.add_part(part);
        }
        let session = &mut self.session;
        session.outcome = if session.sufficient_evidence {
            Outcome::Success
        } else {
            Outcome::InsufficientEvidence
        };
        if session.sufficient_evidence && !verbatim {
            self.access.observer.event(Event::PreparingAnswer);
        }
        // The files that are cited come before those that were only looked at.
        let looked_at = std::mem::take(&mut session.files_examined);
        for result in &session.results {
            let Some(path) = &result.path else { continue };
            if let Some(digest) = self.checker.digest(path) {
                session.file_digests.insert(path.clone(), digest.to_owned());
            }
            if result.snippet.is_some() {
                session.files_examined.push(path.clone());
            }
            let symbol =
                result.symbol.clone().map(|symbol| SymbolFound { file: path.clone(), symbol });
            session.symbols_found.extend(symbol);
        }
        session.files_examined.extend(looked_at);
        if explain && session.sufficient_evidence && !verbatim {
            self.explain();
        }
        self.close()
    }

    /// Checks the answer to one part of the question, and adds it to the session.
    fn add_part(&mut self, part: Conclusion) {
        let session = &mut self.session;
        let cited = part.results.len();
        let results = self.checker.check_conclusion(part.results, &mut session.warnings);
        // A conclusion that rested on nothing but places that are not there is no answer.
        let is_unfounded = cited > 0 && results.is_empty();
        let is_answered = part.sufficient_evidence && !is_unfounded;
        if !session.sufficient_evidence && !is_unfounded {
            session.confidence = (part.confidence.clamp(0.0, 1.0) * 1000.0).round() / 1000.0;
        }
        session.evidence.extend(part.evidence);

        let unanswered = if is_answered { "" } else { &session.goal };
        let mut mark = |text: &str| {
            self.checker.commits.mark(&unverified::mark(text, &results), &results, unanswered)
        };
        let sentence = mark(&part.conclusion);
        let body = match part.text {
            Some(text) => mark(&text),
            None => {
                let shown = &results[..results.len().min(part.show.unwrap_or(RESULTS_SHOWN))];
                let total = if part.shortlist { shown.len() } else { results.len() };
                answer::lay_out(shown) + &answer::note_of_cut(shown.len(), total)
            }
        };
        let reading = part.reading.map(|reading| format!("{READ_AS}{}\n", in_one_line(&reading)));
        let other = part.other_reading.map(|other| format!("Or ask: {}", in_one_line(&other)));
        let paragraphs = [
            &session.answer,
            &(reading.unwrap_or_default() + &sentence),
            &body,
            &other.unwrap_or_default(),
        ];
        let paragraphs =
            paragraphs.iter().map(|text| text.trim_matches('\n')).filter(|text| !text.is_empty());
        session.answer = paragraphs.collect::<Vec<_>>().join("\n\n");
        session.conclusion = format!("{} {sentence}", session.conclusion).trim_start().to_owned();
        // The first result is the one that the confidence is about.
        if is_answered && !session.sufficient_evidence {
            session.results.splice(..0, results);
        } else {
            session.results.extend(results);
        }
        session.sufficient_evidence |= is_answered;
    }

    pub(super) fn close(mut self) -> InvestigationSession {
        let session = &mut self.session;
        if session.evidence.is_empty() {
            session.evidence = session
                .tools_used
                .iter()
                .map(|used| format!("{}: {}", used.tool, used.result))
                .collect();
        }
        session.warnings.extend(self.access.tree.warnings());
        keep_first_distinct(&mut session.warnings);
        keep_first_distinct(&mut session.evidence);
        keep_first_distinct(&mut session.files_examined);
        keep_first_distinct(&mut session.symbols_found);
        session.duration_ms = self.started.elapsed().as_millis() as u64;
        self.session
    }
}

fn in_one_line(reading: &str) -> String {
    first_words(reading, LONGEST_READING)
}

fn keep_first_distinct<T: PartialEq>(list: &mut Vec<T>) {
    for entry in std::mem::take(list) {
        if list.len() < LONGEST_LIST && !list.contains(&entry) {
            list.push(entry);
        }
    }
}
