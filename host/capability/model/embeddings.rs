//! Asks an OpenAI-compatible server for the vectors of texts.

use std::time::Duration;

use reqwest::Client;
use serde::Deserialize;
use serde_json::json;

use super::failure::{Failure, Remedy};
use super::{FIRST_PAUSE, LONGEST_PAUSE, Model, block_on, stream};
use crate::Error;
use crate::capability::Deadline;

/// Some servers take no more in one request.
const TEXTS_A_REQUEST: usize = 32;
const LARGEST_REPLY: usize = 32 << 20;
const LONGEST_SHORT_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Patience {
    /// For a question, which has an answer without vectors: one brief attempt.
    Short,
    Long,
}

#[derive(Deserialize)]
struct Reply {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    /// Some servers leave out an index of 0.
    #[serde(default)]
    index: usize,
    embedding: Vec<f32>,
}

impl Model {
    /// One vector for each text, in their order. The caller has masked the secrets in them.
    pub(crate) fn embed(
        &self,
        texts: &[&str],
        patience: Patience,
        deadline: &Deadline,
    ) -> Result<Vec<Vec<f32>>, Error> {
        let work = async {
            let (client, mut vectors) = (stream::client(self)?, Vec::new());
            for texts in texts.chunks(TEXTS_A_REQUEST) {
                vectors.extend(self.embed_with_retries(&client, texts, patience).await?);
            }
            Ok(vectors)
        };
        let share =
            LONGEST_SHORT_WAIT.div_duration_f64(deadline.time_left().max(LONGEST_SHORT_WAIT));
        let deadline = deadline.share(if patience == Patience::Short { share } else { 1.0 });
        block_on(&deadline, work).map_err(|error| {
            Error { message: self.without_key(&error.message), ..error }
                .about(format!("embedding model `{}`", self.name))
        })
    }

    async fn embed_with_retries(
        &self,
        client: &Client,
        texts: &[&str],
        patience: Patience,
    ) -> Result<Vec<Vec<f32>>, Error> {
        let mut attempts = 0;
        loop {
            let Failure { error, remedy } = match self.request_vectors(client, texts).await {
                Ok(vectors) => return Ok(vectors),
                Err(failure) => failure,
            };
            attempts += 1;
            let may_retry = patience == Patience::Long && attempts <= self.bounds.retries;
            let pause = match remedy {
                Remedy::Retry if may_retry => FIRST_PAUSE * attempts,
                Remedy::RetryAfter(pause) if may_retry && pause <= LONGEST_PAUSE => pause,
                // The usual hints for these name settings of the chat model.
                Remedy::RetryOnce | Remedy::SendLess => {
                    return Err(
                        error.with_hint("check the server that [meaning] names in the config file")
                    );
                }
                _ => return Err(error),
            };
            tokio::time::sleep(pause).await;
        }
    }

    async fn request_vectors(
        &self,
        client: &Client,
        texts: &[&str],
    ) -> Result<Vec<Vec<f32>>, Failure> {
        let body = json!({ "model": self.name, "input": texts, "encoding_format": "float" });
        let mut response =
            stream::send(stream::post(client, self, "embeddings", &body)?, self).await?;
        let mut bytes = Vec::new();
        while bytes.len() < LARGEST_REPLY
            && let Some(chunk) = stream::unless_stalled(self, response.chunk()).await?
        {
            bytes.extend(chunk);
        }
        match serde_json::from_slice(&bytes) {
            Ok(Reply { mut data }) if data.len() == texts.len() => {
                data.sort_by_key(|item| item.index);
                Ok(data.into_iter().map(|item| item.embedding).collect())
            }
            _ => {
                let failure = Failure::not_understood(&String::from_utf8_lossy(&bytes), self);
                let error =
                    failure.error.with_hint("the server must give one embedding for each input");
                Err(Failure { error, ..failure })
            }
        }
    }
}
