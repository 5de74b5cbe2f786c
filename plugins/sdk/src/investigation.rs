//! What a planner knows, and the steps that it can take.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::planner::take_step;
use crate::{Descriptor, Report, Route, phrases};

/// The question, and the means to answer it.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Investigation {
    /// As the user wrote it.
    pub question: String,
    /// Every tool that can be called, those that the user added first.
    pub tools: Vec<Descriptor>,
    /// The local date, as `2026-07-28`.
    pub today: String,
    /// The last few questions of this conversation, oldest first.
    pub earlier: Vec<Earlier>,
    /// Whether there is a model that this planner may ask.
    pub has_model: bool,
}

/// An earlier question of the same conversation.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Earlier {
    /// The start of the question.
    pub question: String,
    /// The sentence that answered it.
    pub conclusion: String,
    /// The file of its first result.
    pub path: Option<String>,
    /// The symbol of its first result.
    pub symbol: Option<String>,
}

/// A tool and its arguments.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Call {
    /// The tool's name.
    pub tool: String,
    /// An object. The timeline shows the first entry as what was sought.
    pub arguments: Value,
}

impl Call {
    /// A call of `tool`.
    pub fn new(tool: &str, arguments: Value) -> Self {
        Self { tool: tool.to_owned(), arguments }
    }
}

impl Investigation {
    /// The first tool that has this role.
    pub fn tool_for(&self, role: &str) -> Option<&Descriptor> {
        self.tools.iter().find(|tool| tool.has_role(role))
    }

    /// The calls that the tools' phrases make of `question`, closest match first.
    pub fn routes(&self, question: &str) -> Vec<Route> {
        phrases::routes(&self.tools, question)
    }

    /// Calls one tool. If it fails, the report says so.
    pub async fn call(&self, reason: &str, call: Call) -> Report {
        self.call_all(reason, vec![call]).await.pop().unwrap_or_default()
    }

    /// Calls the first tool that has this role. With no such tool, the report is empty.
    pub async fn call_role(&self, reason: &str, role: &str, arguments: Value) -> Report {
        match self.tool_for(role) {
            Some(tool) => self.call(reason, Call::new(&tool.name, arguments)).await,
            None => Report::default(),
        }
    }

    /// Calls several tools in one step, and returns their reports in the same order.
    pub async fn call_all(&self, reason: &str, calls: Vec<Call>) -> Vec<Report> {
        #[derive(Deserialize)]
        struct Reply {
            reports: Vec<Report>,
        }
        take_step::<Reply>("call", json!({ "reason": reason, "calls": calls })).await.reports
    }

    /// Has the user choose among up to nine options. With no terminal it is `None` at once.
    pub async fn ask_user(
        &self,
        reason: &str,
        question: &str,
        options: &[String],
    ) -> Option<usize> {
        #[derive(Deserialize)]
        struct Reply {
            index: Option<usize>,
        }
        take_step::<Reply>(
            "ask_user",
            json!({ "reason": reason, "question": question, "options": options }),
        )
        .await
        .index
    }
}
