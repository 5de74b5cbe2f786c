//! Carries out one planner's steps, and those of the planners that it delegates to.

use super::tools::Caller;
use super::{Investigation, Stop};
use crate::Error;
use crate::sandbox::{Instance, Plugin, settings_for};
use crate::session::{Conclusion, Earlier, Event, Exchange, Input, PluginKind, Step};

const MOST_OPTIONS: usize = 9;
/// Of planners that wait for one another, the first included.
const DEEPEST_DELEGATION: usize = 4;

/// Steps and tool calls, counted over all the planners of an investigation.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    steps: usize,
    tool_calls: usize,
}

/// One planner's work on one question.
pub(super) struct Task<'a> {
    /// Those that delegated, and last the one that does the work.
    planners: Vec<&'a Plugin>,
    question: String,
    earlier: &'a [Earlier],
    /// The investigation's count at which this planner has to stop.
    ceiling: Count,
}

impl<'a> Task<'a> {
    pub(super) fn new(planner: &'a Plugin, question: String, earlier: &'a [Earlier]) -> Self {
        let ceiling = Count { steps: planner.limits.steps, tool_calls: planner.limits.tool_calls };
        Self { planners: vec![planner], question, earlier, ceiling }
    }

    fn planner(&self) -> &'a Plugin {
        self.planners[self.planners.len() - 1]
    }

    /// The delegate gets what is left, less one step for this planner to conclude in.
    fn delegated(&self, delegate: &'a Plugin, question: String, spent: Count) -> Self {
        let ceiling = Count {
            steps: (spent.steps + delegate.limits.steps).min(self.ceiling.steps - 1),
            tool_calls: (spent.tool_calls + delegate.limits.tool_calls)
                .min(self.ceiling.tool_calls),
        };
        let planners = [&self.planners[..], &[delegate]].concat();
        Self { planners, question, earlier: self.earlier, ceiling }
    }
}

impl<'h> Investigation<'h> {
    /// Runs the planner until it concludes, and adds each exchange with it to `record`.
    pub(super) fn plan<'a>(
        &mut self,
        task: &Task<'a>,
        record: &mut Vec<Exchange>,
    ) -> Result<Conclusion, Stop>
    where
        'h: 'a,
    {
        let (planner, before) = (task.planner(), self.spent);
        self.admit(planner)?;
        let mut input = self.start(task).map_err(Stop::Failed)?;
        let mut instance = self.runtime.instantiate(planner, &self.cancel).map_err(Stop::Failed)?;
        while self.spent.steps < task.ceiling.steps {
            self.spent.steps += 1;
            let exchange = record.push_mut(Exchange::new(input.into_json()));
            input = match self.next_step(&mut instance, task, exchange)? {
                Step::Conclude(conclusion) => return Ok(conclusion),
                Step::Call { reason, calls } => {
                    if self.spent.tool_calls + calls.len() > task.ceiling.tool_calls {
                        let most = task.ceiling.tool_calls - before.tool_calls;
                        return Err(Stop::out_of(format!("{most} tool calls"), planner));
                    }
                    self.spent.tool_calls += calls.len();
                    self.record_reason(&reason);
                    let mut caller = Caller::Planners(&task.planners);
                    let reports = calls.iter().map(|call| {
                        let tool = self.catalog.get(PluginKind::Tool, &call.tool);
                        self.call_with_fallback(tool, call, &mut caller)
                    });
                    Input::Reports { reports: reports.collect::<Result<_, _>>()? }
                }
                Step::Delegate { reason, planner, question } => {
                    self.record_reason(&reason);
                    let question = question.unwrap_or_else(|| task.question.clone());
                    self.delegate(task, &planner, question, &mut exchange.delegated)?
                }
                Step::AskModel { reason, prompt } => {
                    self.record_reason(&reason);
                    Input::Model(self.ask_model(&prompt, &task.planners))
                }
                Step::AskUser { reason, question, options } => {
                    self.record_reason(&reason);
                    let options = &options[..options.len().min(MOST_OPTIONS)];
                    let index = self.access.observer.choose(&question, options);
                    Input::Choice { index: index.filter(|&index| index < options.len()) }
                }
            };
            if self.cancel.is_cancelled() {
                return Err(Stop::Cancelled);
            }
        }
        let most = task.ceiling.steps.saturating_sub(before.steps);
        Err(Stop::out_of(format!("{most} steps"), planner))
    }

    fn start(&self, task: &Task<'_>) -> Result<Input, Error> {
        let tools = self.catalog.of_kind(PluginKind::Tool);
        let root = self.access.tree.root();
        Ok(Input::Start {
            question: task.question.clone(),
            tools: super::describe(tools.map(|tool| (&tool.manifest, tool.is_built_in()))),
            today: jiff::ZonedDateTime::now().date().to_string(),
            earlier: task.earlier.to_vec(),
            has_model: self.model.is_some() && task.planners.iter().all(|it| it.holds("model")),
            dry_run: Vec::new(),
            settings: settings_for(&task.planner().manifest, &self.catalog.settings, root)?,
        })
    }

    /// Gives the planner the exchange's input, and writes its step there.
    fn next_step(
        &mut self,
        instance: &mut Instance<'_>,
        task: &Task<'_>,
        exchange: &mut Exchange,
    ) -> Result<Step, Stop> {
        let planner = task.planner();
        let invalid = |error| {
            let label = planner.manifest.label();
            Stop::Failed(Error::new(format!("{label} returned a step that is not valid: {error}")))
        };
        let json = instance.call(&exchange.input.to_string()).map_err(Stop::Failed)?;
        let room = self.record_size.add(&json, &planner.limits);
        exchange.step = serde_json::from_str(&json).map_err(invalid)?;
        match (serde::Deserialize::deserialize(&exchange.step).map_err(invalid)?, room) {
            (step, Ok(())) => Ok(step),
            // The investigation's last message may go past the limit, so that its answer is kept.
            (step @ Step::Conclude(_), _) if task.planners.len() == 1 => Ok(step),
            (_, Err(limit)) => Err(Stop::out_of(limit, planner)),
        }
    }

    /// A delegate's failure is a reply, so that the planner that called it can go on.
    fn delegate<'a>(
        &mut self,
        task: &Task<'a>,
        name: &str,
        question: String,
        record: &mut Vec<Exchange>,
    ) -> Result<Input, Stop>
    where
        'h: 'a,
    {
        self.access.observer.event(Event::Delegating { planner: name, question: &question });
        let ending = match self.catalog.get_for(PluginKind::Planner, name, &task.planners) {
            Ok(_) if task.planners.len() >= DEEPEST_DELEGATION => Err(Stop::Failed(Error::new(
                format!("delegation went past its limit of {DEEPEST_DELEGATION} planners deep"),
            ))),
            Ok(_) if question.trim().is_empty() => {
                Err(Stop::Failed(Error::new("the question that was delegated is empty")))
            }
            Ok(delegate) => self.plan(&task.delegated(delegate, question, self.spent), record),
            Err(error) => Err(Stop::Failed(error)),
        };
        let error = match ending {
            Ok(conclusion) => {
                self.record_reason(&conclusion.reason);
                return Ok(Input::Conclusion { conclusion: Box::new(conclusion), error: None });
            }
            Err(Stop::Failed(error)) => error,
            Err(Stop::BudgetSpent(sentence)) => Error::new(sentence),
            Err(stop @ (Stop::Cancelled | Stop::Rejected(_))) => return Err(stop),
        };
        self.session.warnings.push(error.message.clone());
        let conclusion = Conclusion { conclusion: error.message.clone(), ..Conclusion::default() };
        Ok(Input::Conclusion { conclusion: Box::new(conclusion), error: Some(error) })
    }
}
