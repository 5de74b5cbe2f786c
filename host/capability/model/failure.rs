//! Says what went wrong with a request, and whether another attempt could go better.

use std::time::Duration;

use reqwest::header::HeaderMap;
use serde_json::Value;

use super::Model;
use crate::Error;
use crate::words::first_words;

const LONGEST_CAUSE: usize = 300;
/// How OpenAI, llama.cpp, Anthropic and others word a prompt that does not fit.
const OVERFLOWS: &[&str] = &[
    "context_length",
    "context length",
    "context_size",
    "context size",
    "context window",
    "prompt is too long",
];

pub(super) struct Failure {
    pub(super) error: Error,
    pub(super) remedy: Remedy,
}

pub(super) enum Remedy {
    None,
    Retry,
    /// For a failure that takes long to show.
    RetryOnce,
    RetryAfter(Duration),
    SendLess,
}

impl Failure {
    pub(super) fn new(remedy: Remedy, message: String, hint: &str) -> Self {
        Self { error: Error::new(message).with_hint(hint), remedy }
    }

    pub(super) fn cut(model: &Model) -> Self {
        let message = format!("the reply from {} was cut off", model.server());
        Self::new(Remedy::Retry, message, "check the server's log, and that it speaks this API")
    }

    pub(super) fn of(error: &genai::Error, model: &Model) -> Self {
        match error {
            genai::Error::HttpError { status, body, headers, .. } => {
                Self::refusal(Some(status.as_u16()), body, headers, model)
            }
            genai::Error::ChatResponse { body, .. } => {
                Self::refusal(None, &body.to_string(), &HeaderMap::new(), model)
            }
            genai::Error::WebStream { error, .. } => {
                if let Some(inner) = error.downcast_ref() {
                    return Self::of(inner, model);
                }
                match error.downcast_ref::<reqwest::Error>() {
                    Some(error) if error.is_connect() => Self::new(
                        Remedy::Retry,
                        format!("cannot connect to {}: {}", model.server(), root_cause(error)),
                        "check that the server is running, and the model's URL",
                    ),
                    Some(error) if error.is_builder() => Self::new(
                        Remedy::None,
                        "the request could not be made".to_owned(),
                        "check the key for characters that do not belong in it",
                    ),
                    _ => Self::cut(model),
                }
            }
            other => Self::new(
                Remedy::None,
                format!("the reply was not understood: {}", one_line(&other.to_string(), model)),
                "check that --model-api suits the server",
            ),
        }
    }

    /// With no status, the error came inside a stream that had begun well.
    fn refusal(status: Option<u16>, body: &str, headers: &HeaderMap, model: &Model) -> Self {
        let lower = body.to_lowercase();
        let later = || retry_after(headers).map_or(Remedy::Retry, Remedy::RetryAfter);
        let (remedy, what, hint) = match status {
            Some(401 | 403) if model.key.is_none() => {
                (Remedy::None, "the server wants an API key", "set SLEUTH_API_KEY")
            }
            Some(401 | 403) => {
                (Remedy::None, "the API key was refused", "check the key in the environment")
            }
            _ if lower.contains("insufficient_quota") => {
                (Remedy::None, "the account's quota is spent", "check the plan with the provider")
            }
            Some(429) => (later(), "the rate limit was reached", "try again later"),
            _ if status == Some(413) || OVERFLOWS.iter().any(|words| lower.contains(words)) => (
                Remedy::SendLess,
                "the prompt does not fit the model's context",
                "lower `evidence_tokens` under [model] in the config file, or enlarge the context",
            ),
            None | Some(408 | 409 | 500..) => (later(), "the server failed", "try again later"),
            Some(_) => {
                (Remedy::None, "the request was refused", "check the model's name, URL and API")
            }
        };
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let said = [&json["error"]["message"], &json["message"], &json["error"], &json];
        let details = [
            status.map(|status| format!("HTTP {status}")),
            retry_after(headers).map(|pause| format!("retry after {} s", pause.as_secs())),
            Some(one_line(said.into_iter().find_map(Value::as_str).unwrap_or(body), model)),
        ];
        let details: Vec<_> = details.into_iter().flatten().filter(|it| !it.is_empty()).collect();
        Self::new(remedy, format!("{what}: {}", details.join(", ")), hint)
    }
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let number = |name: &str| header(name)?.trim().parse::<f64>().ok();
    let until_date = || {
        let parser = jiff::fmt::rfc2822::DateTimeParser::new();
        let date = parser.parse_timestamp(header("retry-after")?).ok()?;
        Some(date.duration_since(jiff::Timestamp::now()).as_secs_f64())
    };
    let seconds = (number("retry-after-ms").map(|milliseconds| milliseconds / 1000.0))
        .or_else(|| number("retry-after"))
        .or_else(until_date)?;
    Duration::try_from_secs_f64(seconds.max(0.0)).ok()
}

pub(super) fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// The key goes first, or the cut could leave half of it.
fn one_line(text: &str, model: &Model) -> String {
    first_words(&model.without_key(text), LONGEST_CAUSE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_read_in_each_of_its_forms() {
        for (name, value, expected) in [
            ("retry-after-ms", "1500", Some(1500)),
            ("retry-after", "2", Some(2000)),
            ("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT", Some(0)),
            ("retry-after", "soon", None),
        ] {
            let headers = HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]);
            assert_eq!(retry_after(&headers), expected.map(Duration::from_millis));
        }
    }
}
