//! One tool call: run it, check its report, and record it. A failure is a report too.

use serde_json::json;

use super::{Investigation, Stop};
use crate::Error;
use crate::sandbox::{Grant, Plugin};
use crate::session::{Call, Event, PluginKind, Report, Status, ToolTotal, ToolUse};

const LONGEST_SUMMARY: usize = 300;
/// Of one report, so that a flood cannot crowd out the host's own warnings.
const MOST_WARNINGS: usize = 20;

impl Investigation<'_> {
    pub(super) fn call_tool(
        &mut self,
        call: &Call,
        planner: Option<&Plugin>,
    ) -> Result<Report, Stop> {
        let tool = self.catalog.get(PluginKind::Tool, &call.tool);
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
        let report = tool.and_then(|tool| self.report_of(tool, call, planner));
        if self.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        let mut report = report.unwrap_or_else(|error| {
            self.session.warnings.push(format!("{}: {error}", call.tool));
            Report::failed(&call.tool, error)
        });
        report.summary.truncate(report.summary.floor_char_boundary(LONGEST_SUMMARY));
        self.access.observer.event(Event::finished(&report));

        self.session
            .warnings
            .extend(report.warnings.iter().map(|warning| format!("{}: {warning}", call.tool)));
        self.session.tools_used.push(ToolUse {
            tool: call.tool.clone(),
            query: call.query(),
            result: report.summary.clone(),
        });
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

    fn report_of(
        &mut self,
        tool: &Plugin,
        call: &Call,
        planner: Option<&Plugin>,
    ) -> Result<Report, Error> {
        // A planner must not get off the machine by way of a tool.
        if let Some(planner) = planner
            && let Some(name) =
                Grant::leaving_the_machine().find(|name| tool.holds(name) && !planner.holds(name))
        {
            return Err(Error::new(format!(
                "planner `{}` was not granted `{name}`, which this tool uses",
                planner.name()
            )));
        }
        // A planner may offer any tool of a role more than that tool takes. A person has erred.
        if planner.is_none() {
            tool.manifest.descriptor.check_arguments(&call.arguments)?;
        }
        let mut access = self.access.clone();
        // An embedding server is a model too, and a tool sends it what the planner wrote.
        if access.meaning.uses_server() && planner.is_some_and(|planner| !planner.holds("model")) {
            access.meaning = Default::default();
        }
        let mut instance = self.runtime.instantiate(tool, Some(access), &self.cancel)?;
        let output = instance.call(&json!(call.arguments).to_string())?;
        self.session.files_examined.extend_from_slice(instance.files_read());
        self.record_size.add(&output, &tool.limits).map_err(|limit| {
            Error::new(format!("its report went past the investigation's limit of {limit}"))
        })?;
        let mut report: Report = serde_json::from_str(&output).map_err(|error| {
            Error::new(format!(
                "tool `{}` returned a report that is not valid: {error}",
                tool.name()
            ))
        })?;
        report.tool = call.tool.clone();
        report.error = None;
        let cited = report.results.len();
        report.results = self.checker.check_report(report.results, tool, &mut report.warnings);
        if let more @ 1.. = report.warnings.len().saturating_sub(MOST_WARNINGS) {
            report.warnings.splice(MOST_WARNINGS.., [format!("and {more} more warnings")]);
        }
        let has_content = !report.results.is_empty() || (cited == 0 && report.text.is_some());
        report.status = Some(match report.status {
            None if has_content => Status::Answered,
            Some(Status::Answered) if has_content || cited == 0 => Status::Answered,
            Some(Status::NotApplicable) => Status::NotApplicable,
            _ => Status::NotFound,
        });
        Ok(report)
    }
}
