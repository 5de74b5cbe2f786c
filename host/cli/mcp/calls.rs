//! Carries out one MCP tool call, on the caller's thread.

use std::path::Path;
use std::sync::Arc;

use etcetera::BaseStrategy;
use rmcp::model::CallToolResult;
use serde_json::{Map, Value};

use super::offer::{
    DEFAULT_TOKENS, FEWEST_TOKENS, INSPECT, INVESTIGATE, MOST_TOKENS, PLUGIN_PREFIX,
};
use super::reply::{self, Room};
use crate::cli::Context;
use crate::{Cancel, Error, Host, Observer, Request};

/// A plugin's own arguments set how much it returns; this only keeps a flood from the client.
const TOKENS_FROM_A_PLUGIN: usize = 10_000;

pub(super) struct Calls<'c> {
    pub(super) host: Host,
    context: &'c Context,
    /// Desktop clients start servers in `/` or the home folder, which nobody means to search.
    lacks_root: bool,
}

impl<'c> Calls<'c> {
    pub(super) fn new(context: &'c Context) -> anyhow::Result<Self> {
        let mut host = context.host()?;
        // A client does not know where the server was started, so its paths start at the root.
        host.location.here.clear();
        let root = &host.location.root;
        let home = context.folders.as_ref().and_then(|xdg| xdg.home_dir().canonicalize().ok());
        let lacks_root = context.options.root.is_none()
            && (root.parent().is_none() || home.is_some_and(|home| home.starts_with(root)));
        Ok(Self { host, context, lacks_root })
    }

    pub(super) fn answer(
        &self,
        tool: &str,
        arguments: Map<String, Value>,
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
        let (request, room) = match tool {
            INSPECT => return self.inspect(&arguments),
            INVESTIGATE => question(&arguments)?,
            _ => (
                Request::tool(tool.strip_prefix(PLUGIN_PREFIX).unwrap_or(tool), arguments),
                Room {
                    tokens: TOKENS_FROM_A_PLUGIN,
                    adds_code: false,
                    for_more: "narrow the call",
                },
            ),
        };
        let mut session = self.host.investigate(request.observer(observer).cancel(cancel))?;
        self.context.save(&mut session);
        match &session.error {
            Some(error) => Err(error.clone()),
            None => Ok(reply::answer(&session, &room)),
        }
    }

    /// Unlike the command, it opens no file by name, and no session about another repository.
    fn inspect(&self, arguments: &Map<String, Value>) -> Result<CallToolResult, Error> {
        reject_unknown(arguments, &["session_id"])?;
        if self.context.options.no_save {
            return Err(Error::new("this server runs with --no-save, so it keeps no sessions"));
        }
        let (store, root) = (self.context.store()?, &self.host.location.root);
        let session = match arguments.get("session_id") {
            None | Some(Value::Null) => store.latest(root)?,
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

fn question(arguments: &Map<String, Value>) -> Result<(Request, Room), Error> {
    let question = arguments.get("question").and_then(Value::as_str).ok_or_else(|| {
        Error::new("`question` is required, and must be a string")
            .with_hint(r#"try {"question": "how are retries backed off"}"#)
    })?;
    reject_unknown(arguments, &["question", "max_tokens"])?;
    let tokens = match arguments.get("max_tokens") {
        None | Some(Value::Null) => DEFAULT_TOKENS,
        Some(given) => (given.as_f64().map(|tokens| tokens as usize))
            .filter(|tokens| (FEWEST_TOKENS..=MOST_TOKENS).contains(tokens))
            .ok_or_else(|| {
                Error::new(format!(
                    "`max_tokens` must be a number from {FEWEST_TOKENS} to {MOST_TOKENS}"
                ))
            })?,
    };
    let room = Room { tokens, adds_code: true, for_more: "raise `max_tokens`" };
    Ok((Request::question(question), room))
}

fn reject_unknown(arguments: &Map<String, Value>, known: &[&str]) -> Result<(), Error> {
    arguments.keys().find(|key| !known.contains(&key.as_str())).map_or(Ok(()), |key| {
        Err(Error::new(format!("there is no argument `{key:.80}`"))
            .with_hint(format!("the arguments are {}", known.join(", "))))
    })
}
