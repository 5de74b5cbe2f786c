//! Which model to ask, where, and within what bounds.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use reqwest::Url;

use super::memory::Memory;
use crate::Error;
use crate::capability::secrets::Secrets;

/// Local servers take stand-ins such as `ollama`, which are ordinary words and no secrets.
const SHORTEST_SECRET: usize = 8;

/// A language model, for [`Options::model`](crate::Options::model).
#[derive(Clone)]
#[must_use]
pub struct Model {
    pub(crate) name: String,
    pub(crate) bounds: Bounds,
    /// How hard the model should think, in its provider's words. Unless set, none is sent.
    pub(crate) effort: Option<String>,
    pub(super) api: Api,
    /// Ends with `/`.
    pub(super) url: Url,
    pub(super) key: Option<String>,
    pub(super) secrets: Secrets,
    memory: Arc<Mutex<Memory>>,
}

#[derive(Clone, Copy)]
pub(super) enum Api {
    Openai,
    Anthropic,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds {
    /// For the messages of one request, without its instructions and its tools' schemas.
    pub(crate) evidence_tokens: u32,
    pub(crate) reply_tokens: u32,
    pub(crate) retries: u32,
    /// The longest silence.
    pub(crate) stall_seconds: u32,
    /// For one reply, with all its attempts.
    pub(crate) seconds: u32,
}

impl Default for Bounds {
    /// Evidence and reply together suit the 4,096 tokens that local servers often have.
    fn default() -> Self {
        Self {
            evidence_tokens: 2500,
            reply_tokens: 1000,
            retries: 2,
            stall_seconds: 60,
            seconds: 300,
        }
    }
}

impl Model {
    /// A model behind an OpenAI-compatible API, at a base such as `http://localhost:11434/v1`.
    pub fn openai(name: &str, url: &str) -> Result<Self, Error> {
        Self::new(Api::Openai, name, url)
    }

    /// A model behind Anthropic's API, at a base such as `https://api.anthropic.com/v1`.
    pub fn anthropic(name: &str, url: &str) -> Result<Self, Error> {
        Self::new(Api::Anthropic, name, url)
    }

    /// With an API key. It goes to the server, and to no plugin or session.
    pub fn key(self, key: &str) -> Self {
        Self { key: Some(key.trim().to_owned()).filter(|key| !key.is_empty()), ..self }
    }

    /// With about this many tokens of evidence in a request, if not 2,500.
    pub fn evidence_tokens(self, evidence_tokens: u32) -> Self {
        Self { bounds: Bounds { evidence_tokens, ..self.bounds }, ..self }
    }

    /// Whether requests have their secret values masked, which they do unless this says otherwise.
    pub(crate) fn secrets(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    fn new(api: Api, name: &str, url: &str) -> Result<Self, Error> {
        if name.trim().is_empty() {
            return Err(Error::new("the model's name is empty"));
        }
        // The URL is not repeated in an error, as it may hold a credential.
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(|| {
            Error::new("the model's URL is not an http or https URL")
                .with_hint("write it as http://localhost:11434/v1")
        })?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Error::new("the model's URL holds a user name or password")
                .with_hint("put the key in the environment, as SLEUTH_API_KEY"));
        }
        let path = url.path().trim_end_matches('/');
        let base = path.trim_end_matches("/chat/completions").trim_end_matches("/messages");
        let base = base.trim_end_matches("/embeddings");
        let base = if path.is_empty() { "/v1/".to_owned() } else { format!("{base}/") };
        url.set_path(&base);
        let (bounds, memory) = (Bounds::default(), Arc::default());
        Ok(Self {
            name: name.to_owned(),
            bounds,
            effort: None,
            api,
            url,
            key: None,
            secrets: Secrets::Hidden,
            memory,
        })
    }

    pub(super) fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The scheme, host and port, for messages.
    pub(crate) fn server(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// Servers repeat a key in their errors.
    pub(super) fn without_key(&self, text: &str) -> String {
        let key = self.key.as_deref().filter(|key| key.len() >= SHORTEST_SECRET);
        key.map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Model({} at {})", self.name, self.server())
    }
}

#[cfg(test)]
mod tests {
    use super::Model;

    #[test]
    fn a_url_is_taken_as_people_write_it() {
        for path in
            ["", "/", "/v1", "/v1/", "/v1/chat/completions", "/v1/messages", "/v1/embeddings"]
        {
            let model = Model::openai("m", &format!("http://localhost:1{path}")).unwrap();
            assert_eq!(model.url.as_str(), "http://localhost:1/v1/");
            assert!(!format!("{:?}", model.key("made-up-key")).contains("made-up-key"));
        }
    }
}
