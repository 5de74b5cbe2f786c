//! One request over HTTP, and its streamed reply.

use std::net::IpAddr;
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::{Client, RequestBuilder, Response};
use serde_json::Value;

use super::conversation::Conversation;
use super::decoder::{Decoder, whole_calls};
use super::events::Events;
use super::failure::{Failure, root_cause};
use super::{Api, Listener, Model, anthropic, openai};
use crate::Error;
use crate::session::ModelReply;

/// A reply that outgrows its tokens by this measure comes from a server that ignores the limit.
const MOST_BYTES_PER_TOKEN: usize = 32;
/// The same for the whole stream, in which each token may have an event of its own.
const MOST_STREAMED_PER_TOKEN: usize = 2048;
const LONGEST_REFUSAL: usize = 64 * 1024;

pub(super) fn client(model: &Model) -> Result<Client, Error> {
    // It fails only if a program that embeds sleuth has chosen a provider already.
    #[allow(deprecated, reason = "the post-quantum alternative needs a long C build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // A redirect would take the key and the code to a server that the user did not name.
    let mut http = Client::builder().redirect(reqwest::redirect::Policy::none());
    if model.url.scheme() == "http" {
        // The system's certificates are slow to load, and a container may have none.
        http = http.tls_certs_only([]);
    }
    let host = model.url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    if host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback()) {
        http = http.no_proxy();
    }
    http.build().map_err(|error| Error::new(root_cause(&error)))
}

/// Fills in `reply` as it comes, so that a failure leaves what came before it.
pub(super) async fn receive(
    client: &Client,
    model: &Model,
    conversation: &Conversation,
    reply: &mut ModelReply,
    listener: &mut dyn Listener,
) -> Result<(), Failure> {
    let mut response = unless_stalled(model, request(client, model, conversation)?.send()).await?;
    if !response.status().is_success() {
        return Err(refusal(response, model).await);
    }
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

async fn unless_stalled<T>(
    model: &Model,
    work: impl Future<Output = reqwest::Result<T>>,
) -> Result<T, Failure> {
    let silence = Duration::from_secs(model.bounds.stall_seconds.into());
    match tokio::time::timeout(silence, work).await {
        Ok(ending) => ending.map_err(|error| Failure::of_connection(&error, model)),
        Err(_) => Err(Failure::stalled(model)),
    }
}
