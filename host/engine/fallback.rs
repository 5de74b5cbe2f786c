//! When a plugin that took a built-in's role gives no answer, the built-in is asked.

use super::tools::Caller;
use super::{Investigation, Stop};
use crate::Error;
use crate::sandbox::{Grant, Plugin};
use crate::session::{Call, Event, Report, Status};

/// Every tool with this role runs, so none takes another's place.
const SHARED_ROLE: &str = "review-rule";

impl<'h> Investigation<'h> {
    /// Calls a tool and then, if it gave no answer, the built-in that it stands in for.
    pub(super) fn call_with_fallback(
        &mut self,
        tool: Result<&Plugin, Error>,
        call: &Call,
        caller: &mut Caller<'_>,
    ) -> Result<Report, Stop> {
        let built_in = tool.as_ref().ok().and_then(|tool| self.built_in_behind(tool, call));
        let first = self.call_tool(tool, call, caller)?;
        let Some(built_in) = built_in else { return Ok(first) };
        // A tool that asked the built-in itself has judged its answer already.
        let has_asked = first.calls.iter().any(|nested| nested["tool"] == built_in.name());
        if first.status == Some(Status::Answered) || (has_asked && first.error.is_none()) {
            return Ok(first);
        }
        let note = note(&first, built_in.name());
        self.access.observer.event(Event::Note { text: &note });
        self.session.reasoning.push(note);
        let again = Call { tool: built_in.name().to_owned(), arguments: call.arguments.clone() };
        let mut report = self.call_tool(Ok(built_in), &again, caller)?;
        report.fell_back_from = Some(first.outline(call));
        Ok(report)
    }

    fn built_in_behind(&self, tool: &Plugin, call: &Call) -> Option<&'h Plugin> {
        let descriptor = &tool.manifest.descriptor;
        let roles = descriptor.roles();
        if tool.is_built_in() || roles.contains(&SHARED_ROLE) {
            return None;
        }
        self.catalog.built_in_tools().find(|built_in| {
            let other = &built_in.manifest.descriptor;
            // With an argument that only the plugin knows, the built-in would answer another question.
            let is_understood = |name: &String| other.takes(name) || !descriptor.takes(name);
            // Replacing a built-in may be how the user keeps a question on this machine.
            let goes_further = |name| built_in.holds(name) && !tool.holds(name);
            other.roles().iter().any(|role| roles.contains(role))
                && other.required_arguments().all(|name| call.arguments.contains_key(name))
                && call.arguments.keys().all(is_understood)
                && !Grant::leaving_the_machine().any(goes_further)
        })
    }
}

/// What the timeline says between the two calls.
pub(super) fn note(first: &Report, built_in: &str) -> String {
    let outcome = if first.error.is_some() { "failed" } else { "found nothing" };
    format!("`{}` {outcome}; falling back to the built-in `{built_in}`.", first.tool)
}
