//! One tool call: run it, check its report, and record it. A failure is a report too.

use serde_json::{Value, json};

use super::{Investigation, Stop};
use crate::Error;
use crate::sandbox::{Budget, CallContext, Grant, Plugin, settings_for};
use crate::session::{Call, Event, Report, Status, ToolTotal, ToolUse};

const LONGEST_SUMMARY: usize = 300;
/// Of one report, so that a flood cannot crowd out the host's own warnings.
const MOST_WARNINGS: usize = 20;

/// Who calls a tool. Each list has those that wait for one another, the outermost first.
pub(super) enum Caller<'a> {
    User,
    Planners(&'a [&'a Plugin]),
    Tools(&'a [&'a Plugin], &'a mut Budget),
}

impl<'a> Caller<'a> {
    pub(super) fn tools(&self) -> &'a [&'a Plugin] {
        match self {
            Self::Tools(tools, _) => tools,
            _ => &[],
        }
    }
}

impl Investigation<'_> {
    /// `tool` is the one that `call` names, or why it cannot be called.
    pub(super) fn call_tool(
        &mut self,
        tool: Result<&Plugin, Error>,
        call: &Call,
        caller: &mut Caller<'_>,
    ) -> Result<Report, Stop> {
        if let Ok(tool) = tool {
            self.admit(tool)?;
        }
        let arguments = &call.arguments_in_a_line();
        let title = match tool.as_ref().map(|tool| &tool.manifest.descriptor.title) {
            Ok(title) if !title.is_empty() => title.clone(),
            _ => format!("Running {}", call.tool),
        };
        self.access.observer.event(Event::ToolStarted {
            tool: &call.tool,
            title: &title,
            arguments,
        });
        let (position, mut nested) = (self.session.tools_used.len(), Vec::new());
        let report = (tool.map_err(Stop::Failed))
            .and_then(|tool| self.report_of(tool, call, caller, &mut nested));
        let mut report = match report {
            _ if self.cancel.is_cancelled() => return Err(Stop::Cancelled),
            Err(Stop::Failed(error)) => {
                self.session.warnings.push(format!("{}: {error}", call.tool));
                Report::failed(&call.tool, error)
            }
            report => report?,
        };
        report.calls = nested;
        report.summary.truncate(report.summary.floor_char_boundary(LONGEST_SUMMARY));
        self.access.observer.event(Event::finished(&report));

        self.session
            .warnings
            .extend(report.warnings.iter().map(|warning| format!("{}: {warning}", call.tool)));
        let used = ToolUse {
            tool: call.tool.clone(),
            query: call.query(),
            result: report.summary.clone(),
            called_by: caller.tools().last().map(|tool| tool.name().to_owned()),
        };
        // It stands before the tools that it called.
        self.session.tools_used.insert(position, used);
        match self.totals.iter_mut().find(|total| total.tool == call.tool) {
            Some(total) => {
                (total.calls, total.results) =
                    (total.calls + 1, total.results + report.results.len())
            }
            None => self.totals.push(ToolTotal {
                tool: call.tool.clone(),
                calls: 1,
                results: report.results.len(),
            }),
        }
        Ok(report)
    }

    /// The tool's own failure is `Stop::Failed`. Its calls of other tools are added to `nested`.
    fn report_of(
        &mut self,
        tool: &Plugin,
        call: &Call,
        caller: &mut Caller<'_>,
        nested: &mut Vec<Value>,
    ) -> Result<Report, Stop> {
        let context = self.context_for(tool, call, caller).map_err(Stop::Failed)?;
        let withheld = context.withheld.clone();
        let arguments = json!(call.arguments).to_string();
        let meaning = self.access.meaning.clone();
        // An embedding server is a model too, and a tool would send it what the planner wrote.
        if let Caller::Planners(planners) = caller
            && meaning.uses_server()
            && !planners.iter().all(|planner| planner.holds("model"))
        {
            self.access.meaning = Default::default();
        }
        let ran = self.run_serving_calls(tool, &arguments, context, caller.tools(), nested);
        self.access.meaning = meaning;
        let (output, spending) = ran?;
        if let Caller::Tools(_, budget) = caller {
            budget.subtract(&spending);
        }
        let output = output.map_err(Stop::Failed)?;
        self.session.files_examined.extend(spending.files_read);
        // A report to another tool is not kept in the session.
        if caller.tools().is_empty() {
            self.record_size.add(&output, &tool.limits).map_err(|limit| {
                let cause = format!("its report went past the investigation's limit of {limit}");
                Stop::Failed(Error::new(cause))
            })?;
        }
        let mut report: Report = serde_json::from_str(&output).map_err(|error| {
            let label = tool.manifest.label();
            Stop::Failed(Error::new(format!(
                "{label} returned a report that is not valid: {error}"
            )))
        })?;
        report.tool = call.tool.clone();
        self.check_report(&mut report, tool.holds("files") && !withheld.contains_key("files"));
        // A tool may carry on after a refusal, and then finds less than there is.
        for (capability, caller) in withheld.iter().filter(|it| spending.denied.contains(it.0)) {
            let warning = format!("it ran without `{capability}`, which `{caller}` does not hold");
            report.warnings.push(warning);
        }
        Ok(report)
    }

    fn context_for(
        &self,
        tool: &Plugin,
        call: &Call,
        caller: &Caller<'_>,
    ) -> Result<CallContext, Error> {
        let mut context = CallContext::default();
        match caller {
            // A planner may offer any tool of a role more than that tool takes. A person has erred.
            Caller::User => tool.manifest.descriptor.check_arguments(&call.arguments)?,
            // A planner must not get off the machine by way of a tool or of another planner.
            Caller::Planners(planners) => {
                for name in Grant::leaving_the_machine().filter(|name| tool.holds(name)) {
                    if let Some(planner) = planners.iter().find(|planner| !planner.holds(name)) {
                        let label = planner.manifest.label();
                        let cause =
                            format!("{label} was not granted `{name}`, which this tool uses");
                        let hint = format!("its author can add `{name}` to its `requests`");
                        return Err(Error::new(cause).with_hint(hint));
                    }
                }
            }
            Caller::Tools(callers, budget) => {
                context.budget = Some(Budget::clone(budget));
                for name in &tool.manifest.capabilities {
                    if let Some(caller) = callers.iter().find(|caller| !caller.holds(name)) {
                        context.withheld.insert(name.clone(), caller.name().to_owned());
                    }
                }
            }
        }
        let root = self.access.tree.root();
        context.settings = settings_for(&tool.manifest, &self.catalog.settings, root)?;
        Ok(context)
    }

    /// Checks its citations and settles its status. With `may_read`, the citations get their text.
    fn check_report(&mut self, report: &mut Report, may_read: bool) {
        report.error = None;
        let results = std::mem::take(&mut report.results);
        let cited = results.len();
        report.results = self.checker.check(results, may_read, &mut report.warnings);
        if let more @ 1.. = report.warnings.len().saturating_sub(MOST_WARNINGS) {
            report.warnings.splice(MOST_WARNINGS.., [format!("and {more} more warnings")]);
        }
        if let Some(total) = report.total_results.filter(|&total| total > cited as u64) {
            report.warnings.push(format!(
                "it returned {cited} of {total} results; to see others, ask about less at once"
            ));
        }
        let has_content = !report.results.is_empty() || (cited == 0 && report.text.is_some());
        report.status = Some(match report.status {
            None if has_content => Status::Answered,
            Some(Status::Answered) if has_content || cited == 0 => Status::Answered,
            Some(Status::NotApplicable) => Status::NotApplicable,
            _ => Status::NotFound,
        });
    }
}
