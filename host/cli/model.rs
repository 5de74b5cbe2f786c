//! The user's choice of model: flags over the config file, and a key from the environment.

use std::num::NonZero;

use serde::Deserialize;

use super::Context;
use crate::capability::model::Bounds;
use crate::{Error, Model};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct ModelOptions {
    /// Explain answers with this language model
    #[arg(long = "model", id = "model", value_name = "NAME", global = true)]
    name: Option<String>,
    /// The base of the model's API, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", global = true)]
    model_url: Option<String>,
    /// The protocol that the model's server speaks [default: openai]
    #[arg(long, value_name = "API", global = true)]
    model_api: Option<Api>,
    /// Use no language model or embedding server, whatever is configured
    #[arg(long, global = true)]
    pub(super) no_model: bool,
}

#[derive(Debug, Clone, Copy, Default, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Api {
    #[default]
    Openai,
    Anthropic,
}

/// The config file's `[model]`.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of the model's settings")]
pub(super) struct ModelSettings {
    name: Option<String>,
    url: Option<String>,
    api: Option<Api>,
    /// The environment variable that holds the key.
    key_env: Option<String>,
    reasoning_effort: Option<String>,
    evidence_tokens: Option<NonZero<u32>>,
    reply_tokens: Option<NonZero<u32>>,
    retries: Option<u8>,
    stall_seconds: Option<NonZero<u32>>,
    seconds: Option<NonZero<u32>>,
}

impl Context {
    /// There is no default server: code goes only where the user has said.
    pub(super) fn model(&self) -> Result<Option<Model>, Error> {
        let (flags, file) = (&self.options.model, &self.config.model);
        let name = flags.name.as_ref().or(file.name.as_ref());
        let (name, url) = match (name, flags.model_url.as_ref().or(file.url.as_ref())) {
            _ if flags.no_model => return Ok(None),
            (Some(name), Some(url)) => (name, url),
            (Some(name), None) => {
                return Err(Error::new(format!("the model `{name}` has no URL"))
                    .with_hint("add --model-url, or `url` under [model] in the config file"));
            }
            (None, _) if flags.model_url.is_some() || flags.model_api.is_some() => {
                return Err(Error::new("the model has no name").with_hint("add --model NAME"));
            }
            (None, _) => return Ok(None),
        };
        let api = flags.model_api.or(file.api).unwrap_or_default();
        let model = match api {
            Api::Openai => Model::openai(name, url),
            Api::Anthropic => Model::anthropic(name, url),
        };
        let mut model = model?.key(&key(file.key_env.as_deref(), api).unwrap_or_default());
        model.bounds = file.over(model.bounds);
        model.effort.clone_from(&file.reasoning_effort);
        Ok(Some(model))
    }

    /// The usual variables hold the chat model's key, so they serve only if that is on the same server.
    pub(super) fn embedding_key(&self, key_env: Option<&str>, embedder: &Model) -> Option<String> {
        let chat_urls = [&self.options.model.model_url, &self.config.model.url];
        let is_elsewhere = |url: &String| {
            !Model::openai("chat", url).is_ok_and(|chat| chat.server() == embedder.server())
        };
        if key_env.is_none() && chat_urls.into_iter().flatten().any(is_elsewhere) {
            return None;
        }
        key(key_env, Api::Openai)
    }
}

fn key(key_env: Option<&str>, api: Api) -> Option<String> {
    let read = |name: &str| std::env::var(name).ok().filter(|key| !key.is_empty());
    match (key_env, api) {
        (Some(name), _) => read(name),
        (None, Api::Openai) => read("SLEUTH_API_KEY").or_else(|| read("OPENAI_API_KEY")),
        (None, Api::Anthropic) => read("SLEUTH_API_KEY").or_else(|| read("ANTHROPIC_API_KEY")),
    }
}

impl ModelSettings {
    fn over(&self, base: Bounds) -> Bounds {
        Bounds {
            evidence_tokens: self.evidence_tokens.map_or(base.evidence_tokens, NonZero::get),
            reply_tokens: self.reply_tokens.map_or(base.reply_tokens, NonZero::get),
            retries: self.retries.map_or(base.retries, u32::from),
            stall_seconds: self.stall_seconds.map_or(base.stall_seconds, NonZero::get),
            seconds: self.seconds.map_or(base.seconds, NonZero::get),
        }
    }
}
