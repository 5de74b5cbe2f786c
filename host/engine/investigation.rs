//! An investigation under way, and how its session is filled in.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use super::citations::Checker;
use super::{answer, unverified};
use crate::capability::Cancel;
use crate::capability::model::Model;
use crate::sandbox::{Access, Catalog, Runtime, Size};
use crate::session::{
    self, Conclusion, Event, FORMAT_VERSION, InvestigationSession, Outcome, SymbolFound, ToolTotal,
};

const RESULTS_SHOWN: usize = 5;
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
            started: Instant::now(),
        }
    }

    pub(super) fn record_reason(&mut self, reason: &str) {
        if !reason.is_empty() {
            self.access.observer.event(Event::Step { reason });
            self.session.reasoning.push(reason.to_owned());
        }
    }

    pub(super) fn conclude(mut self, conclusion: Conclusion) -> InvestigationSession {
        self.record_reason(&conclusion.reason);
        self.access.observer.event(Event::Collecting { totals: &self.totals });
        let session = &mut self.session;
        let cited = conclusion.results.len();
        session.results = self.checker.check_conclusion(conclusion.results, &mut session.warnings);
        session.investigation_complete = true;
        // A conclusion that rested on nothing but places that are not there is no answer.
        let is_unfounded = cited > 0 && session.results.is_empty();
        session.sufficient_evidence = conclusion.sufficient_evidence && !is_unfounded;
        session.outcome = if session.sufficient_evidence {
            Outcome::Success
        } else {
            Outcome::InsufficientEvidence
        };
        session.confidence = if is_unfounded {
            0.0
        } else {
            (conclusion.confidence.clamp(0.0, 1.0) * 1000.0).round() / 1000.0
        };
        session.evidence = conclusion.evidence;
        if session.sufficient_evidence && !conclusion.verbatim {
            self.access.observer.event(Event::PreparingAnswer);
        }

        let results = &session.results;
        let unanswered = if session.sufficient_evidence { "" } else { &session.goal };
        let mut mark = |text: &str| {
            self.checker.commits.mark(&unverified::mark(text, results), results, unanswered)
        };
        session.conclusion = mark(&conclusion.conclusion);
        let body = match conclusion.text {
            Some(text) => mark(&text),
            None => answer::lay_out(&session.results, conclusion.show.unwrap_or(RESULTS_SHOWN)),
        };
        session.answer = format!("{}\n\n{body}", session.conclusion).trim_matches('\n').to_owned();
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
        if conclusion.explain && session.sufficient_evidence && !conclusion.verbatim {
            self.explain();
        }
        self.close()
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

fn keep_first_distinct<T: PartialEq>(list: &mut Vec<T>) {
    for entry in std::mem::take(list) {
        if list.len() < LONGEST_LIST && !list.contains(&entry) {
            list.push(entry);
        }
    }
}
