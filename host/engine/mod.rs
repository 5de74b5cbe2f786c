//! The loop: ask the planner for a step, carry it out, record both, and go round again.
//!
//! The engine knows no tool by name and makes no judgement about a question. It keeps the budget,
//! checks what plugins cite, and builds the one [`InvestigationSession`].

mod answer;
mod citations;
mod commits;
mod dry_run;
mod explanation;
mod fallback;
mod investigation;
mod model;
mod nested_calls;
mod planning;
mod recheck;
mod replay;
mod tools;
mod unverified;

use serde_json::{Map, Value, json};

pub(crate) use answer::lay_out;
pub(crate) use dry_run::{Route, dry_run};
pub(crate) use investigation::Investigation;
pub(crate) use recheck::{Fate, Rechecked, recheck};
pub(crate) use replay::{Divergence, replay};

use self::planning::Task;
use self::tools::Caller;
use crate::Error;
use crate::sandbox::{Manifest, Plugin};
use crate::session::{
    Call, Conclusion, Earlier, Exchange, Input, InvestigationSession, Outcome, Status, Step,
};

/// Why an investigation ended without a conclusion.
enum Stop {
    Cancelled,
    Rejected(Error),
    Failed(Error),
    /// Says whose budget, and which.
    BudgetSpent(String),
}

impl Stop {
    fn out_of(budget: String, planner: &Plugin) -> Self {
        let name = planner.name();
        Self::BudgetSpent(format!(
            "Planner `{name}` did not conclude within its limit of {budget}."
        ))
    }
}

impl Investigation<'_> {
    /// Answers the question with a planner.
    pub(crate) fn run(mut self, planner: &Plugin, earlier: Vec<Earlier>) -> InvestigationSession {
        self.session.planner = planner.name().to_owned();
        let (task, mut record) =
            (Task::new(planner, self.session.goal.clone(), &earlier), Vec::new());
        let ending = self.plan(&task, &mut record);
        self.session.steps = record;
        // The model's explanation is asked for in this planner's name, whoever suggested it.
        if !planner.holds("model") {
            self.model = None;
        }
        self.finish(ending)
    }

    /// Calls one tool with no planner. Its report is the answer.
    pub(crate) fn run_tool(
        mut self,
        tool: &Plugin,
        arguments: Map<String, Value>,
    ) -> InvestigationSession {
        let call = Call { tool: tool.name().to_owned(), arguments };
        self.session.goal =
            format!("{} {}", call.tool, call.arguments_in_a_line()).trim_end().to_owned();
        let reason = format!("The tool `{}` was asked for by name.", call.tool);
        self.record_reason(&reason);
        let ending = self.call_tool(Ok(tool), &call, &mut Caller::User).and_then(|report| {
            let step = json!(Step::Call { reason, calls: vec![call] });
            let reply = json!(Input::Reports { reports: vec![report.clone()] });
            self.session.steps =
                vec![Exchange { step, ..Exchange::default() }, Exchange::new(reply)];
            if let Some(error) = report.error {
                let usage =
                    format!("`{}` takes: {}", tool.name(), tool.manifest.descriptor.usage());
                self.session.warnings.retain(|warning| !warning.ends_with(&error.message));
                return Err(Stop::Failed(Error { hint: error.hint.or(Some(usage)), ..error }));
            }
            let sufficient_evidence = report.status == Some(Status::Answered);
            Ok(Conclusion {
                sufficient_evidence,
                conclusion: report.headline.unwrap_or(report.summary),
                text: report.text,
                show: Some(report.results.len()),
                confidence: report.confidence.unwrap_or(f64::from(sufficient_evidence)),
                results: report.results,
                evidence: report.evidence,
                verbatim: true,
                ..Conclusion::default()
            })
        });
        self.finish(ending)
    }

    /// Notes that a plugin is about to run, provided that it has its grants or is given them.
    fn admit(&mut self, plugin: &Plugin) -> Result<(), Stop> {
        self.session.plugin_digests.insert(
            format!("{}/{}", plugin.manifest.kind.noun(), plugin.name()),
            plugin.manifest.digest.clone(),
        );
        let missing = plugin.missing_grants();
        if missing.is_empty() {
            return Ok(());
        }
        if self.access.observer.grant(plugin.name(), &missing) {
            plugin.approve();
            return Ok(());
        }
        let (label, names) = (plugin.manifest.label(), missing.join("`, `"));
        let wanted = Vec::from_iter(plugin.manifest.capabilities.iter().cloned()).join(",");
        Err(Stop::Rejected(
            Error::new(format!("{label} needs `{names}`, which it was not granted"))
                .with_hint(format!("if you trust it, load or install it with `--allow {wanted}`")),
        ))
    }

    fn finish(mut self, ending: Result<Conclusion, Stop>) -> InvestigationSession {
        // Whatever else went wrong after Ctrl-C went wrong because of it.
        let ending = if self.cancel.is_cancelled() { Err(Stop::Cancelled) } else { ending };
        let (outcome, sentence, error) = match ending {
            Ok(conclusion) => return self.conclude(conclusion),
            Err(Stop::Cancelled) => (Outcome::Cancelled, "Cancelled.".to_owned(), None),
            Err(Stop::Rejected(error)) => (Outcome::Rejected, error.message.clone(), Some(error)),
            Err(Stop::Failed(error)) => (Outcome::Error, error.message.clone(), Some(error)),
            Err(Stop::BudgetSpent(sentence)) => {
                self.session.warnings.push(sentence.clone());
                (Outcome::InsufficientEvidence, sentence, None)
            }
        };
        self.session.outcome = outcome;
        self.session.error = error;
        self.session.answer = sentence.clone();
        self.session.conclusion = sentence;
        self.close()
    }
}

/// The tools as a planner is told of them. Each comes with whether it is built in.
fn describe<'a>(tools: impl Iterator<Item = (&'a Manifest, bool)>) -> Vec<Value> {
    // Planners take the first tool of a role, so one that the user added replaces a built-in.
    let mut tools: Vec<_> = tools.collect();
    tools.sort_by_key(|&(_, is_built_in)| is_built_in);
    let describe = |(manifest, is_built_in): (&Manifest, bool)| {
        let mut descriptor = json!(manifest.descriptor);
        descriptor["capabilities"] = json!(manifest.capabilities);
        descriptor["built_in"] = json!(is_built_in);
        // Before the key had a meaning, a plugin could put anything there.
        if !is_built_in && manifest.descriptor.examples().is_err() {
            descriptor["examples"] = json!([]);
        }
        descriptor
    };
    tools.into_iter().map(describe).collect()
}
