//! One request over HTTP, and its streamed reply.

use std::time::Duration;

use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::redirect::Policy;
use reqwest::{Client, RequestBuilder, Response};
use serde_json::Value;

use super::ModelReply;
use super::conversation::Conversation;
use super::decoder::{Decoder, whole_calls};
use super::events::Events;
use super::failure::Failure;
use super::{Api, Listener, Model, anthropic, http, openai};
use crate::Error;

/// A reply that outgrows its tokens by this measure comes from a server that ignores the limit.
const MOST_BYTES_PER_TOKEN: usize = 32;
/// The same for the whole stream, in which each token may have an event of its own.
const MOST_STREAMED_PER_TOKEN: usize = 2048;
const LONGEST_REFUSAL: usize = 64 * 1024;

pub(super) fn client(model: &Model) -> Result<Client, Error> {
    // A redirect would take the key and the code to a server that the user did not name.
    http::client(&model.url, Policy::none())
}

/// Fills in `reply` as it comes, so that a failure leaves what came before it.
pub(super) async fn receive(
    client: &Client,
    model: &Model,
    conversation: &Conversation,
    reply: &mut ModelReply,
    listener: &mut dyn Listener,
) -> Result<(), Failure> {
    let mut response = send(request(client, model, conversation)?, model).await?;
    let mut decoder: Box<dyn Decoder> = match model.api {
        Api::Openai => Box::<openai::Chunks>::default(),
        Api::Anthropic => Box::<anthropic::Blocks>::default(),
    };
    let (mut events, mut streamed) = (Events::default(), 0);
    let tokens = model.bounds.reply_tokens as usize;
    'stream: loop {
        // Any bytes restart the wait, since a server that is busy sends comments to say so.
        let bytes = match unless_stalled(model, response.chunk()).await {
            Ok(Some(bytes)) => bytes,
            _ if decoder.has_ended() => break,
            Ok(None) => return Err(Failure::cut(model)),
            Err(failure) => return Err(failure),
        };
        streamed += bytes.len();
        for data in events.push(&bytes) {
            if data == "[DONE]" {
                break 'stream;
            }
            let event = parsed(&data, model)?;
            let known = reply.text.len();
            decoder.event(&event, reply);
            if reply.text[known..].contains(char::is_whitespace) {
                let words = reply.text.trim_end_matches(|letter: char| !letter.is_whitespace());
                listener.text(&model.without_key(words));
            }
            if event["type"] == "message_stop" {
                break 'stream;
            }
        }
        if reply.text.len() / MOST_BYTES_PER_TOKEN > tokens
            || streamed / MOST_STREAMED_PER_TOKEN > tokens.max(1000)
        {
            reply.truncated = true;
            return Ok(());
        }
    }
    reply.text = model.without_key(&reply.text);
    reply.calls = whole_calls(decoder.calls(), &conversation.prompt);
    if !reply.calls.is_empty()
        && let Some(message) = decoder.with_reasoning(reply)
    {
        model.memory().keep(reply, message);
    }
    Ok(())
}

fn request(
    client: &Client,
    model: &Model,
    conversation: &Conversation,
) -> Result<RequestBuilder, Failure> {
    let (endpoint, body) = match model.api {
        Api::Openai => ("chat/completions", openai::request(model, conversation)),
        Api::Anthropic => ("messages", anthropic::request(model, conversation)),
    };
    post(client, model, endpoint, &body)
}

/// A request with the key, to an endpoint below the model's URL.
pub(super) fn post(
    client: &Client,
    model: &Model,
    endpoint: &str,
    body: &Value,
) -> Result<RequestBuilder, Failure> {
    let mut url = model.url.clone();
    url.set_path(&format!("{}{endpoint}", model.url.path()));
    let mut request = client.post(url).header(CONTENT_TYPE, "application/json");
    if let Api::Anthropic = model.api {
        request = request.header("anthropic-version", anthropic::VERSION);
    }
    if let Some(key) = &model.key {
        let (name, value) = match model.api {
            Api::Openai => (AUTHORIZATION.as_str(), format!("Bearer {key}")),
            Api::Anthropic => ("x-api-key", key.clone()),
        };
        let mut value = HeaderValue::try_from(value).map_err(|_| Failure::unusable_key())?;
        value.set_sensitive(true);
        request = request.header(name, value);
    }
    Ok(request.body(body.to_string()))
}

/// The response, if its status is one of success.
pub(super) async fn send(request: RequestBuilder, model: &Model) -> Result<Response, Failure> {
    let response = unless_stalled(model, request.send()).await?;
    if response.status().is_success() { Ok(response) } else { Err(refusal(response, model).await) }
}

fn parsed(data: &str, model: &Model) -> Result<Value, Failure> {
    let event: Value =
        serde_json::from_str(data).map_err(|_| Failure::not_understood(data, model))?;
    if event["error"].is_null() {
        Ok(event)
    } else {
        Err(Failure::refusal(None, data, &HeaderMap::new(), model))
    }
}

async fn refusal(mut response: Response, model: &Model) -> Failure {
    let mut body = Vec::new();
    while body.len() < LONGEST_REFUSAL
        && let Ok(Some(bytes)) = unless_stalled(model, response.chunk()).await
    {
        body.extend(bytes);
    }
    let status = Some(response.status().as_u16());
    Failure::refusal(status, &String::from_utf8_lossy(&body), response.headers(), model)
}

pub(super) async fn unless_stalled<T>(
    model: &Model,
    work: impl Future<Output = reqwest::Result<T>>,
) -> Result<T, Failure> {
    let silence = Duration::from_secs(model.bounds.stall_seconds.into());
    match tokio::time::timeout(silence, work).await {
        Ok(ending) => ending.map_err(|error| Failure::of_connection(&error, model)),
        Err(_) => Err(Failure::stalled(model)),
    }
}
