//! Checks the calls that the model proposes, makes the sound ones and corrects the others.

use sleuth_sdk::{Call, Descriptor, Investigation, ModelCall, Prompt, Value, json};

use crate::findings::{Findings, quoted};

const MOST_AT_ONCE: usize = 4;

pub struct Calls<'i> {
    investigation: &'i Investigation,
    made: Vec<Call>,
}

impl<'i> Calls<'i> {
    pub fn new(investigation: &'i Investigation) -> Self {
        Self { investigation, made: Vec::new() }
    }

    /// Those that stay on this machine.
    pub fn tools(&self) -> impl Iterator<Item = &'i Descriptor> {
        let is_local = |tool: &&Descriptor| !tool.capabilities.iter().any(|name| name == "forge");
        self.investigation.tools.iter().filter(is_local)
    }

    /// Answers every proposal in the prompt, and says whether all were sound.
    pub async fn make(
        &mut self,
        reason: &str,
        proposals: &[ModelCall],
        prompt: &mut Prompt,
        findings: &mut Findings,
    ) -> bool {
        let (considered, surplus) = proposals.split_at(proposals.len().min(MOST_AT_ONCE));
        let checked: Vec<_> = considered.iter().map(|proposal| self.check(proposal)).collect();
        let sound: Vec<_> = checked.iter().flatten().cloned().collect();
        let reports = if sound.is_empty() {
            Vec::new()
        } else {
            self.investigation.call_all(reason, sound).await
        };
        let mut reports = reports.into_iter();
        for (proposal, checked) in considered.iter().zip(&checked) {
            match checked {
                Ok(_) => {
                    let report = reports.next().unwrap_or_default();
                    prompt.answer(proposal, &quoted(&report));
                    findings.add(report);
                }
                Err(correction) => prompt.answer(proposal, &format!("Not run: {correction}")),
            }
        }
        for proposal in surplus {
            prompt.answer(proposal, &format!("Not run: at most {MOST_AT_ONCE} calls at once."));
        }
        checked.iter().all(Result::is_ok)
    }

    fn check(&mut self, proposal: &ModelCall) -> Result<Call, String> {
        let tool = self.tools().find(|tool| tool.name == proposal.tool).ok_or_else(|| {
            let names: Vec<_> = self.tools().map(|tool| tool.name.as_str()).collect();
            format!("there is no such tool. The tools are {}.", names.join(", "))
        })?;
        let arguments = match &proposal.arguments {
            Value::Object(_) => proposal.arguments.clone(),
            none if none.is_null() || none == "" => json!({}),
            _ => return Err("the arguments must be one valid JSON object.".to_owned()),
        };
        let required = tool.parameters.get("required").and_then(Value::as_array);
        let mut required = required.into_iter().flatten().filter_map(Value::as_str);
        if let Some(name) = required.find(|name| arguments[name].is_null()) {
            return Err(format!("the argument `{name}` is required."));
        }
        let call = Call::new(&tool.name, arguments);
        if self.made.contains(&call) {
            return Err("you made this call already. Use its result, or make another.".to_owned());
        }
        self.made.push(call.clone());
        Ok(call)
    }
}
