//! What turns texts into vectors: a model in this process, or one on the user's server.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::local::{Local, Use};
use super::vectors::MOST_DIMENSIONS;
use super::{Meaning, download, locked};
use crate::capability::Deadline;
use crate::capability::model::Patience;
use crate::{Error, Model};

/// A server can put another model behind the same name. This text's vector shows that it has.
const PROBE: &str = "retry the request after a delay";
const SAME_MODEL: f32 = 0.98;

/// The model that the user's settings name.
pub(crate) enum Source {
    /// The pinned model, from the hub at this URL.
    Hub(String),
    Folder(PathBuf),
    Server(Box<Model>),
}

/// Which model made a store's vectors.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Identity {
    pub(super) name: String,
    /// The digests of a local model's files, or a server's name for its model.
    id: String,
    probe: Vec<f32>,
}

impl Identity {
    pub(super) fn dimensions(&self) -> usize {
        self.probe.len()
    }

    pub(super) fn is_same_model(&self, other: &Self) -> bool {
        let cosine: f32 = self.probe.iter().zip(&other.probe).map(|(a, b)| a * b).sum();
        self.id == other.id && self.dimensions() == other.dimensions() && cosine > SAME_MODEL
    }
}

pub(super) enum Embedder {
    Local { name: String, model: Box<Local>, probe: Vec<f32> },
    Server(Box<Model>),
}

impl Meaning {
    pub(super) fn load_embedder(&self, usage: Use) -> Result<Embedder, Error> {
        let (folder, model) = match &self.source {
            Source::Server(model) => return Ok(Embedder::Server(model.clone())),
            Source::Hub(_) => (None, download::load(&self.cache, usage)?),
            Source::Folder(folder) => (folder.file_name(), Local::load(folder, usage, |_| Ok(()))?),
        };
        let name = match folder {
            Some(name) if !download::is_default(&model) => name.display().to_string(),
            _ => download::NAME.to_owned(),
        };
        let probe = model.embed_one(PROBE, None)?;
        Ok(Embedder::Local { name, model: Box::new(model), probe })
    }

    /// Loaded once. A failure is not remembered, since the user may mend it while a server runs.
    pub(super) fn embedder(&self) -> Result<Arc<Embedder>, Error> {
        let mut kept = locked(&self.embedder);
        match &*kept {
            Some(embedder) => Ok(embedder.clone()),
            None => Ok(kept.insert(Arc::new(self.load_embedder(Use::Questions)?)).clone()),
        }
    }
}

/// Vectors of length 1, and the model that made them.
pub(super) struct Embedded {
    pub(super) vectors: Vec<Vec<f32>>,
    pub(super) identity: Identity,
}

impl Embedder {
    pub(super) fn embed(
        &self,
        texts: &[&str],
        threads: usize,
        patience: Patience,
        deadline: &Deadline,
    ) -> Result<Embedded, Error> {
        let (name, id, mut vectors) = match self {
            Self::Local { name, model, probe } => {
                let mut vectors = model.embed(texts, threads, deadline)?;
                vectors.push(probe.clone());
                (name, model.digests.join(" "), vectors)
            }
            Self::Server(model) => {
                let vectors = model.embed(&[texts, &[PROBE]].concat(), patience, deadline)?;
                (&model.name, model.name.clone(), vectors)
            }
        };
        let dimensions = vectors[0].len();
        for vector in &mut vectors {
            let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
            if !length.is_normal() || vector.len() != dimensions || dimensions > MOST_DIMENSIONS {
                return Err(Error::new(format!("the model `{name}` gave vectors that are empty, uneven or over {MOST_DIMENSIONS} dimensions"))
                    .with_hint("check that it is an embedding model"));
            }
            vector.iter_mut().for_each(|value| *value /= length);
        }
        let probe = vectors.pop().unwrap_or_default();
        Ok(Embedded { vectors, identity: Identity { name: name.clone(), id, probe } })
    }
}
