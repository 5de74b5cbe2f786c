//! Says what went wrong with a request, and whether another attempt could go better.

use std::time::Duration;

use reqwest::header::HeaderMap;
use serde_json::Value;

use super::memory::Adjustment;
use super::{Model, root_cause};
use crate::Error;
use crate::words::first_words;

const LONGEST_CAUSE: usize = 300;
/// How OpenAI, llama.cpp, Anthropic, Gemini and others word a prompt that does not fit.
const OVERFLOWS: &[&str] = &[
    "context_length",
    "context length",
    "context_size",
    "context size",
    "context window",
    "prompt is too long",
    "input token count",
];

/// The words of a refusal that name a part of the request which it can do without.
const OPTIONAL_PARTS: &[(&str, Adjustment)] = &[
    ("max_completion_tokens", Adjustment::OtherLimitName),
    ("stream_options", Adjustment::NoStreamOptions),
    ("effort", Adjustment::NoEffort),
    ("output_config", Adjustment::NoEffort),
    ("does not support thinking", Adjustment::NoEffort),
    ("reasoning", Adjustment::NoReasoning),
    ("signature", Adjustment::NoReasoning),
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
    Adjust(Adjustment),
}

impl Failure {
    fn new(remedy: Remedy, message: String, hint: &str) -> Self {
        Self { error: Error::new(message).with_hint(hint), remedy }
    }

    pub(super) fn cut(model: &Model) -> Self {
        let message = format!("the reply from {} was cut off", model.server());
        Self::new(Remedy::Retry, message, "check the server's log, and that it speaks this API")
    }

    pub(super) fn stalled(model: &Model) -> Self {
        let (server, seconds) = (model.server(), model.bounds.stall_seconds);
        Self::new(
            Remedy::RetryOnce,
            format!("{server} stalled: nothing came for {seconds} s"),
            "raise `stall_seconds` under [model] in the config file",
        )
    }

    pub(super) fn of_connection(error: &reqwest::Error, model: &Model) -> Self {
        if !error.is_connect() {
            return Self::cut(model);
        }
        Self::new(
            Remedy::Retry,
            format!("cannot connect to {}: {}", model.server(), root_cause(error)),
            "check that the server is running, and the model's URL",
        )
    }

    pub(super) fn unusable_key() -> Self {
        Self::new(
            Remedy::None,
            "the request could not be made".to_owned(),
            "check the key for characters that do not belong in it",
        )
    }

    pub(super) fn not_understood(data: &str, model: &Model) -> Self {
        Self::new(
            Remedy::None,
            format!("the reply was not understood: {}", one_line(data, model)),
            "check that --model-api suits the server",
        )
    }

    /// With no status, the error came inside a stream that had begun well.
    pub(super) fn refusal(
        status: Option<u16>,
        body: &str,
        headers: &HeaderMap,
        model: &Model,
    ) -> Self {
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
            Some(status) => {
                let named = OPTIONAL_PARTS.iter().find(|(words, _)| lower.contains(words));
                let remedy = match (status, named) {
                    (400 | 422, Some(&(_, adjustment))) => Remedy::Adjust(adjustment),
                    _ => Remedy::None,
                };
                (remedy, "the request was refused", "check the model's name, URL and API")
            }
        };
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        // Gemini puts its error in a list.
        let json = json.get(0).unwrap_or(&json);
        let said = [&json["error"]["message"], &json["message"], &json["error"], json];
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
