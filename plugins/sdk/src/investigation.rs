//! What a planner knows, and the steps that it can take.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::planner::take_step;
use crate::{Conclusion, Descriptor, Report, Result, Route, phrases, settings};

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
    /// If it has entries, `sleuth plugin check` wants to know where these questions would go, and
    /// no tool will be called. The conclusion has a result of the kind `route` for each.
    pub dry_run: Vec<String>,
    settings: Map<String, Value>,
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
    /// How the planner read it.
    pub reading: Option<String>,
    /// What it was about, if the planner said.
    pub subject: Option<Subject>,
    /// Its first few results.
    pub results: Vec<Subject>,
}

/// Something that a later question may refer to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Subject {
    /// A definition's name, with any qualifier.
    pub symbol: Option<String>,
    /// The file of that definition, or a file or folder by itself.
    pub path: Option<String>,
    /// A line of that file.
    pub line: Option<u32>,
    /// A commit.
    pub revision: Option<String>,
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

    /// The calls of the tools whose phrases or examples match `question` word for word, closest
    /// match first.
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

    /// Hands a question to another planner, such as `adaptive`, and returns its conclusion. If that
    /// planner fails, the conclusion is insufficient and says why.
    ///
    /// Its steps count against this planner's limits, and it can use `model` and `forge` only if
    /// this planner holds them too.
    pub async fn delegate(&self, reason: &str, planner: &str, question: &str) -> Conclusion {
        #[derive(Deserialize)]
        struct Reply {
            conclusion: Conclusion,
        }
        let step = json!({ "reason": reason, "planner": planner, "question": question });
        take_step::<Reply>("delegate", step).await.conclusion
    }

    /// The values that the user's config file gives for this planner's
    /// [settings](Descriptor::settings).
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T> {
        settings::parse(&Value::Object(self.settings.clone()))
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
