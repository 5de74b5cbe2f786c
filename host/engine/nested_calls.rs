//! Runs a tool, and meanwhile the tools that it calls.

use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use super::tools::Caller;
use super::{Investigation, Stop};
use crate::sandbox::{CallContext, Callee, Plugin, Spending, TOOLS, ToolRequest};
use crate::session::{Call, PluginKind};
use crate::words::first_words;
use crate::{Error, capability};

/// Of tools that wait for one another, the first included.
const DEEPEST_CALL: usize = 4;
/// As much as the main thread has, since parsers recurse.
const STACK_BYTES: usize = 8 << 20;
const LONGEST_NAME_SHOWN: usize = 80;

impl Investigation<'_> {
    /// Returns the tool's output and what it spent. An outline of each of its calls goes to `nested`.
    pub(super) fn run_serving_calls(
        &mut self,
        tool: &Plugin,
        arguments: &str,
        mut context: CallContext,
        callers: &[&Plugin],
        nested: &mut Vec<Value>,
    ) -> Result<(Result<String, Error>, Spending), Stop> {
        let (runtime, access, cancel) = (self.runtime, self.access.clone(), self.cancel.clone());
        let run = move |context| runtime.run_tool(tool, arguments, access, context, &cancel);
        if !tool.holds(TOOLS) {
            return Ok(run(context));
        }
        let (sender, requests) = mpsc::channel();
        context.requests = Some(sender);
        let running = [callers, &[tool]].concat();
        thread::scope(|scope| {
            let worker = (thread::Builder::new().stack_size(STACK_BYTES))
                .spawn_scoped(scope, || run(context))
                .map_err(|error| Stop::Failed(Error::new(error).about("cannot start a thread")))?;
            // The requests end when the tool does. If serving stops first, the tool is stopped.
            for request in requests {
                self.serve(request, &running, nested)?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn serve(
        &mut self,
        ToolRequest { callee, arguments, mut budget, reply }: ToolRequest,
        running: &[&Plugin],
        nested: &mut Vec<Value>,
    ) -> Result<(), Stop> {
        let (Callee::Named(wanted) | Callee::WithRole(wanted)) = &callee;
        let found = match callee {
            Callee::Named(_) => self.catalog.get_for(PluginKind::Tool, wanted, running),
            Callee::WithRole(_) => self.catalog.tool_with_role(wanted, running),
        };
        let name = found.as_ref().map_or(wanted.as_str(), |tool| tool.name());
        let call = Call { tool: first_words(name, LONGEST_NAME_SHOWN), arguments };
        let code = if found.is_ok() { "failed" } else { "not-found" };
        let tool = found.and_then(|tool| match running.len() {
            DEEPEST_CALL.. => Err(Error::new(format!(
                "tools that call tools went past the limit of {DEEPEST_CALL} deep"
            ))),
            _ => Ok(tool),
        });
        let mut caller = Caller::Tools(running, &mut budget);
        let report = match callee {
            // Like a person, a tool that names another should hear of an argument that it lacks.
            Callee::Named(_) => {
                let checked = tool.and_then(|tool| {
                    tool.manifest.descriptor.check_arguments(&call.arguments).map(|()| tool)
                });
                self.call_tool(checked, &call, &mut caller)?
            }
            Callee::WithRole(_) => self.call_with_fallback(tool, &call, &mut caller)?,
        };
        nested.push(report.outline(&call));
        let output = match &report.error {
            Some(error) => Err(capability::Error {
                code: code.to_owned(),
                message: format!("`{}` failed: {error}", report.tool),
            }),
            None => Ok(json!(report).to_string()),
        };
        // The tool is waiting for this, so the reply cannot be lost.
        let _ = reply.send((output, budget));
        Ok(())
    }
}
