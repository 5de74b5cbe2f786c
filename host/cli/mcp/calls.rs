//! Carries out one MCP tool call, on the caller's thread.

use std::path::Path;
use std::sync::Arc;

use etcetera::BaseStrategy;
use rmcp::model::CallToolResult;
use serde_json::{Map, Value};

use super::offer::{
    self, BUDGET, DESCRIBE, FEWEST_TOKENS, INSPECT, INVESTIGATE, MOST_TOKENS, PLUGIN_PREFIX,
};
use super::reply::{self, Detail, Room};
use crate::cli::Context;
use crate::session::{Descriptor, PluginKind};
use crate::{Cancel, Error, Host, Observer, Request};

const TOKENS_IN_BRIEF: usize = 1500;
/// A plugin's own arguments set how much it returns; this only keeps a flood from the client.
const TOKENS_FROM_A_PLUGIN: usize = 10_000;

pub(super) struct Calls<'c> {
    pub(super) host: Host,
    context: &'c Context,
    /// Desktop clients start servers in `/` or the home folder, which nobody means to search.
    lacks_root: bool,
    /// For the calls that set no budget.
    tokens: Option<usize>,
}

impl<'c> Calls<'c> {
    pub(super) fn new(context: &'c Context, tokens: Option<usize>) -> anyhow::Result<Self> {
        let mut host = context.host()?;
        // A client does not know where the server was started, so its paths start at the root.
        host.location.here.clear();
        context.keep_index_current(&mut host);
        let root = &host.location.root;
        let home = context.folders.as_ref().and_then(|xdg| xdg.home_dir().canonicalize().ok());
        let lacks_root = context.options.root.is_none()
            && (root.parent().is_none() || home.is_some_and(|home| home.starts_with(root)));
        Ok(Self { host, context, lacks_root, tokens })
    }

    pub(super) fn answer(
        &self,
        tool: &str,
        mut arguments: Map<String, Value>,
        observer: Arc<dyn Observer>,
        cancel: Cancel,
    ) -> Result<CallToolResult, Error> {
        if self.lacks_root {
            let root = self.host.location.root.display();
            return Err(Error::new(format!(
                "sleuth was started in {root}, with no repository root"
            ))
            .with_hint(r#"set the server's arguments to ["mcp", "-C", "/path/to/repository"]"#));
        }
        let (request, room, details) = match tool {
            INSPECT => return self.inspect(&arguments),
            DESCRIBE => return self.describe(&arguments),
            INVESTIGATE => {
                let room = match take_budget(&mut arguments)?.or(self.tokens) {
                    Some(tokens) => Room { tokens, detail: Detail::Full },
                    None => Room { tokens: TOKENS_IN_BRIEF, detail: Detail::Brief },
                };
                (question(&arguments)?, room, None)
            }
            _ => {
                let descriptor = self.descriptor(tool)?;
                let is_own = offer::takes_own_budget(descriptor);
                let given = if is_own { None } else { take_budget(&mut arguments)? };
                let tokens = given.or(self.tokens).unwrap_or(TOKENS_FROM_A_PLUGIN);
                let room = Room { tokens, detail: Detail::Places };
                (Request::tool(&descriptor.name, arguments), room, Some(descriptor))
            }
        };
        let mut session = self.host.investigate(request.observer(observer).cancel(cancel))?;
        self.context.save(&mut session);
        match (session.error.clone(), details) {
            (None, _) => Ok(reply::answer(&session, &room)),
            // The listing has no descriptions, so a call that went wrong gets them.
            (Some(error), Some(tool))
                if error.hint.as_ref().is_some_and(|it| it.ends_with(&tool.usage())) =>
            {
                Err(error.with_hint(offer::details(tool)))
            }
            (Some(error), _) => Err(error),
        }
    }

    fn descriptor(&self, tool: &str) -> Result<&Descriptor, Error> {
        let name = tool.strip_prefix(PLUGIN_PREFIX).unwrap_or(tool);
        Ok(&self.host.catalog.get(PluginKind::Tool, name)?.manifest.descriptor)
    }

    fn describe(&self, arguments: &Map<String, Value>) -> Result<CallToolResult, Error> {
        let name = required_text(arguments, "name", "grep")?;
        Ok(reply::description(match offer::own_details(name) {
            Some(details) => details,
            None => offer::details(self.descriptor(name)?),
        }))
    }

    /// Unlike the command, it opens no file by name, and no session about another repository.
    fn inspect(&self, arguments: &Map<String, Value>) -> Result<CallToolResult, Error> {
        reject_unknown(arguments, &["session_id"])?;
        if self.context.options.no_save {
            return Err(Error::new("this server runs with --no-save, so it keeps no sessions"));
        }
        let (store, root) = (self.context.store()?, &self.host.location.root);
        let session = match arguments.get("session_id") {
            None => store.latest(root)?,
            Some(Value::String(id)) if id.is_empty() => store.latest(root)?,
            Some(Value::String(id)) => store.find(id)?,
            Some(_) => return Err(Error::new("`session_id` must be a string")),
        };
        if Path::new(&session.root) != root {
            return Err(Error::new("there is no such session about this repository")
                .with_hint("pass the `session_id` of an earlier result"));
        }
        Ok(reply::inspection(session))
    }
}

fn question(arguments: &Map<String, Value>) -> Result<Request, Error> {
    let question = required_text(arguments, "question", "how are retries backed off")?;
    reject_unknown(arguments, &["question", BUDGET])?;
    Ok(Request::question(question))
}

fn required_text<'a>(
    arguments: &'a Map<String, Value>,
    name: &str,
    example: &str,
) -> Result<&'a str, Error> {
    arguments.get(name).and_then(Value::as_str).ok_or_else(|| {
        Error::new(format!("`{name}` is required, and must be a string"))
            .with_hint(format!(r#"try {{"{name}": "{example}"}}"#))
    })
}

fn take_budget(arguments: &mut Map<String, Value>) -> Result<Option<usize>, Error> {
    let Some(given) = arguments.shift_remove(BUDGET).filter(|it| !it.is_null()) else {
        return Ok(None);
    };
    let number = given.as_f64().or_else(|| given.as_str()?.trim().parse().ok());
    match number.map(|tokens| tokens as usize) {
        Some(tokens @ FEWEST_TOKENS..=MOST_TOKENS) => Ok(Some(tokens)),
        _ => Err(Error::new(format!(
            "`{BUDGET}` must be a number from {FEWEST_TOKENS} to {MOST_TOKENS}"
        ))),
    }
}

fn reject_unknown(arguments: &Map<String, Value>, known: &[&str]) -> Result<(), Error> {
    arguments.keys().find(|key| !known.contains(&key.as_str())).map_or(Ok(()), |key| {
        Err(Error::new(format!("there is no argument `{key:.80}`"))
            .with_hint(format!("the arguments are {}", known.join(", "))))
    })
}
