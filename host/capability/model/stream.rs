//! One request and its streamed reply, through `genai`.

use std::net::IpAddr;
use std::time::Duration;

use futures_util::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::{
    ChatMessage, ChatOptions, ChatRequest, ChatStreamEvent, ContentPart, MessageContent,
    StopReason, StreamEnd, Tool, ToolCall, ToolResponse,
};
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ModelIden, ServiceTarget};

use super::failure::{Failure, Remedy, root_cause};
use super::{Api, Listener, Model};
use crate::Error;
use crate::session::{Message, ModelCall, ModelReply, Prompt, Role};

/// A reply that outgrows its tokens by this measure comes from a server that ignores the limit.
const MOST_BYTES_PER_TOKEN: usize = 32;

pub(super) fn client(model: &Model) -> Result<Client, Error> {
    // It fails only if a program that embeds sleuth has chosen a provider already.
    #[allow(deprecated, reason = "the post-quantum alternative needs a long C build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // A redirect would take the key and the code to a server that the user did not name.
    let mut http = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
    if model.url.scheme() == "http" {
        // The system's certificates are slow to load, and a container may have none.
        http = http.tls_certs_only([]);
    }
    let host = model.url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    if host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback()) {
        http = http.no_proxy();
    }
    let http = http.build().map_err(|error| Error::new(root_cause(&error)))?;
    Client::builder().with_reqwest(http).build().map_err(Error::new)
}

/// Fills in `reply` as it comes, so that a failure leaves what came before it.
pub(super) async fn receive(
    client: &Client,
    model: &Model,
    prompt: Prompt,
    reply: &mut ModelReply,
    listener: &mut dyn Listener,
) -> Result<(), Failure> {
    let options = ChatOptions::default()
        .with_max_tokens(model.bounds.reply_tokens)
        .with_capture_usage(true)
        .with_capture_tool_calls(true);
    let failed = |error| Failure::of(&error, model);
    let response = client.exec_chat_stream(target(model), request(prompt), Some(&options)).await;
    let mut stream = response.map_err(failed)?.stream;
    let silence = Duration::from_secs(model.bounds.stall_seconds.into());
    loop {
        let event = tokio::time::timeout(silence, stream.next()).await.map_err(|_| {
            let message =
                format!("{} stalled: nothing came for {} s", model.server(), silence.as_secs());
            Failure::new(
                Remedy::RetryOnce,
                message,
                "raise `stall_seconds` under [model] in the config file",
            )
        })?;
        // A stream that stops short of its end event raises no error of its own.
        match event.ok_or_else(|| Failure::cut(model))?.map_err(failed)? {
            ChatStreamEvent::Chunk(chunk) => {
                reply.text += &chunk.content;
                if reply.text.len() / MOST_BYTES_PER_TOKEN > model.bounds.reply_tokens as usize {
                    reply.truncated = true;
                    return Ok(());
                }
                if chunk.content.contains(char::is_whitespace) {
                    let words = reply.text.trim_end_matches(|letter: char| !letter.is_whitespace());
                    listener.text(&model.without_key(words));
                }
            }
            ChatStreamEvent::End(end) => {
                finish(reply, end);
                return Ok(());
            }
            _ => {}
        }
    }
}

fn finish(reply: &mut ModelReply, end: StreamEnd) {
    let count = |tokens: Option<i32>| tokens.and_then(|it| u64::try_from(it).ok()).unwrap_or(0);
    if let Some(usage) = &end.captured_usage {
        reply.input_tokens = count(usage.prompt_tokens);
        reply.output_tokens = count(usage.completion_tokens);
    }
    reply.truncated = matches!(end.captured_stop_reason, Some(StopReason::MaxTokens(_)));
    let calls = end.captured_into_tool_calls().into_iter().flatten();
    reply.calls = calls
        .map(|call| ModelCall {
            id: call.call_id,
            tool: call.fn_name,
            arguments: call.fn_arguments,
        })
        .collect();
}

/// Spelt out in full, or the library would guess a provider from the model's name.
fn target(model: &Model) -> ServiceTarget {
    let adapter = match model.api {
        Api::Openai => AdapterKind::OpenAI,
        Api::Anthropic => AdapterKind::Anthropic,
    };
    ServiceTarget {
        endpoint: Endpoint::from_owned(model.url.as_str()),
        auth: AuthData::from_single(model.key.as_deref().unwrap_or("none")),
        model: ModelIden::new(adapter, model.name.clone()),
    }
}

fn request(mut prompt: Prompt) -> ChatRequest {
    // Some chat templates insist that the roles take turns.
    prompt.messages.dedup_by(|next, kept| {
        let is_same_turn = next.role == Role::User && kept.role == Role::User;
        if is_same_turn {
            kept.text += &format!("\n\n{}", next.text);
        }
        is_same_turn
    });
    let mut request = ChatRequest::new(prompt.messages.into_iter().map(message).collect());
    request.system = Some(prompt.system).filter(|system| !system.is_empty());
    let tools = prompt.tools.into_iter().map(|tool| {
        Tool::new(tool.name).with_description(tool.purpose).with_schema(tool.parameters.into())
    });
    request.tools = Some(tools.collect::<Vec<_>>()).filter(|tools| !tools.is_empty());
    request
}

fn message(message: Message) -> ChatMessage {
    match message.role {
        Role::User => ChatMessage::user(message.text),
        Role::Tool => ToolResponse::new(message.call_id, message.text).into(),
        Role::Assistant => {
            let text = Some(message.text).filter(|text| !text.trim().is_empty());
            let calls = message.calls.into_iter().map(|call| {
                ContentPart::ToolCall(ToolCall {
                    call_id: call.id,
                    fn_name: call.tool,
                    // Servers refuse a conversation that repeats a model's malformed arguments.
                    fn_arguments: call.arguments.as_object().cloned().unwrap_or_default().into(),
                    thought_signatures: None,
                })
            });
            let parts: Vec<_> = text.map(ContentPart::Text).into_iter().chain(calls).collect();
            ChatMessage::assistant(MessageContent::from_parts(parts))
        }
    }
}
