//! JSON-RPC on standard input and output, a message a line.
//!
//! The library's own transport answers nothing to a line that is not JSON, and leaves the id out
//! of its answer to an invalid request, so that the client waits for ever.

use std::io::{self, BufRead, Read, Write};

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ErrorCode, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

const LONGEST_MESSAGE_MIB: u64 = 16;

pub(super) struct Stdio {
    incoming: mpsc::Receiver<ClientJsonRpcMessage>,
}

impl Stdio {
    /// A read of standard input cannot be interrupted, so its thread is never waited for.
    pub(super) fn start() -> io::Result<Self> {
        let (sender, incoming) = mpsc::channel(1);
        std::thread::Builder::new().spawn(move || read_messages(&sender))?;
        Ok(Self { incoming })
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    /// A write that has begun goes on even if the future is dropped, so no line is left unfinished.
    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let line = serde_json::to_string(&message);
        async { tokio::task::spawn_blocking(|| write_line(line?)).await? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.incoming.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_line(line: String) -> io::Result<()> {
    io::stdout().lock().write_all((line + "\n").as_bytes())
}

fn read_messages(sender: &mpsc::Sender<ClientJsonRpcMessage>) -> io::Result<()> {
    let (mut input, longest) = (io::stdin().lock(), LONGEST_MESSAGE_MIB << 20);
    loop {
        let mut line = Vec::new();
        let parsed = match input.by_ref().take(longest).read_until(b'\n', &mut line)? {
            0 => return Ok(()),
            length if length as u64 == longest && !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                let cause = format!("a message is at most {LONGEST_MESSAGE_MIB} MiB long");
                Err(refusal(&leading_id(&line), ErrorCode::INVALID_REQUEST, &cause))
            }
            _ => parse(&line),
        };
        match parsed {
            Ok(None) => {}
            Ok(Some(message)) => sender.blocking_send(message).map_err(io::Error::other)?,
            Err(refusal) => write_line(refusal.to_string())?,
        }
    }
}

/// A message for the server, nothing if the line needs no answer, or else the error to answer with.
fn parse(line: &[u8]) -> Result<Option<ClientJsonRpcMessage>, Value> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Ok(None);
    }
    let value: Value = serde_json::from_slice(line).map_err(|error| {
        refusal(&leading_id(line), ErrorCode::PARSE_ERROR, &format!("this is not JSON: {error}"))
    })?;
    let invalid = |id: &Value, cause: &str| refusal(id, ErrorCode::INVALID_REQUEST, cause);
    if let Value::Array(batch) = &value {
        let cause = "MCP has no batches: send each request on a line of its own";
        let refusals = batch.iter().filter_map(|it| Some(invalid(it.get("id")?, cause)));
        let refusals: Vec<_> = refusals.collect();
        return Err(if refusals.is_empty() {
            invalid(&Value::Null, cause)
        } else {
            refusals.into()
        });
    }
    // The server makes no requests, and two peers that answered each other's errors would never stop.
    if value.get("method").is_none() && ["result", "error"].iter().any(|it| value.get(it).is_some())
    {
        return Ok(None);
    }
    let is_notification = value["method"].is_string() && value.get("id").is_none();
    let id = &value["id"];
    match ClientJsonRpcMessage::deserialize(&value) {
        parsed if is_notification => Ok(parsed.ok()),
        Ok(request @ ClientJsonRpcMessage::Request(_)) => Ok(Some(request)),
        _ if value["jsonrpc"] != "2.0" => Err(invalid(id, r#"`jsonrpc` must be "2.0""#)),
        _ if !value["method"].is_string() => Err(invalid(id, "`method` must be a string")),
        _ if !id.is_string() && !id.is_i64() => {
            Err(invalid(id, "`id` must be a string or a whole number"))
        }
        _ => Err(refusal(
            id,
            ErrorCode::INVALID_PARAMS,
            "`params` must be an object, as must its `_meta`",
        )),
    }
}

/// The id of a request that cannot be read whole, if it stands before the `params`.
fn leading_id(line: &[u8]) -> Value {
    let head = memchr::memmem::find(line, br#""params""#).map(|end| &line[..end]);
    let closed = head.map(|head| [head, br#""params":{}}"#].concat()).unwrap_or_default();
    serde_json::from_slice::<Value>(&closed).map_or(Value::Null, |it| it["id"].clone())
}

fn refusal(id: &Value, code: ErrorCode, message: &str) -> Value {
    let id = if id.is_string() || id.is_number() { id } else { &Value::Null };
    json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code.0, "message": message } })
}
