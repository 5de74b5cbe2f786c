//! Runs a sentence model in this process: a BERT-like encoder in ONNX, with its tokenizer.

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rten::{ModelOptions, RunOptions, ThreadPool};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;
use tokenizers::{Tokenizer, TruncationParams};

use crate::capability::Deadline;
use crate::{Error, disk};

pub(super) const TOKENIZER: &str = "tokenizer.json";
/// The first of these that a folder has is used.
pub(super) const WEIGHTS: [&str; 4] =
    ["onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"];
const MOST_TOKENS: usize = 128;

/// Indexing repays a slower start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Questions,
    Indexing,
}

pub(super) struct Local {
    model: rten::Model,
    tokenizer: Tokenizer,
    /// The SHA-256 digests of the weights and of the tokenizer.
    pub(super) digests: [String; 2],
}

impl Local {
    /// `check` sees the digests, and its error comes before any about the files' content.
    pub(super) fn load(
        folder: &Path,
        usage: Use,
        check: impl FnOnce(&[String; 2]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let hint =
            format!("a model's folder holds {TOKENIZER}, and {} or {}", WEIGHTS[0], WEIGHTS[3]);
        let unusable = |path: &Path, cause: &dyn Display| {
            Error::new(format!("cannot load {}: {cause}", path.display())).with_hint(&hint)
        };
        let read = |path: &Path| fs::read(path).map_err(|error| unusable(path, &error));
        let weights = WEIGHTS.iter().map(|name| folder.join(name)).find(|path| path.exists());
        let weights = weights.unwrap_or_else(|| folder.join(WEIGHTS[0]));
        let vocabulary = folder.join(TOKENIZER);
        let (onnx, json) = (read(&weights)?, read(&vocabulary)?);

        // A question waits for all this, so the two halves are done at once.
        let (model, tokenizer, digests) = std::thread::scope(|scope| {
            let others =
                scope.spawn(|| (tokenizer(&json), [disk::sha256(&onnx), disk::sha256(&json)]));
            let model = ModelOptions::with_all_ops()
                .prepack_weights(usage == Use::Indexing)
                .load_file(&weights);
            let (tokenizer, digests) = others.join().expect("reading a tokenizer does not panic");
            (model, tokenizer, digests)
        });
        check(&digests)?;
        Ok(Self {
            model: model.map_err(|error| unusable(&weights, &error))?,
            tokenizer: tokenizer.map_err(|error| unusable(&vocabulary, &error))?,
            digests,
        })
    }

    /// Each text is run alone. A quantised model scales a whole batch as one, so in a batch a text's
    /// vector would depend on its neighbours.
    pub(super) fn embed(
        &self,
        texts: &[&str],
        threads: usize,
        deadline: &Deadline,
    ) -> Result<Vec<Vec<f32>>, Error> {
        let next = AtomicUsize::new(0);
        let work = || {
            let (pool, mut done) = (Arc::new(ThreadPool::with_num_threads(1)), Vec::new());
            loop {
                let position = next.fetch_add(1, Ordering::Relaxed);
                let Some(text) = texts.get(position) else { return Ok(done) };
                deadline.check().map_err(|error| Error::new(error.message))?;
                done.push((position, self.embed_one(text, Some(pool.clone()))?));
            }
        };
        let shares: Result<Vec<_>, Error> = std::thread::scope(|scope| {
            let workers: Vec<_> =
                (0..threads.min(texts.len())).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|_| Err(failure("it crashed"))))
                .collect()
        });
        let mut done: Vec<_> = shares?.into_iter().flatten().collect();
        done.sort_by_key(|&(position, _)| position);
        Ok(done.into_iter().map(|(_, vector)| vector).collect())
    }

    /// The sum of its tokens' vectors, which has the direction of their mean.
    pub(super) fn embed_one(
        &self,
        text: &str,
        pool: Option<Arc<ThreadPool>>,
    ) -> Result<Vec<f32>, Error> {
        let tokens = self.tokenizer.encode_fast(text, true).map_err(failure)?;
        let input = |(name, values): (&str, &[u32])| {
            let values: Vec<_> = values.iter().map(|value| value.cast_signed()).collect();
            Some((
                self.model.find_node(name)?,
                NdTensor::from_data([1, values.len()], values).into(),
            ))
        };
        let inputs = [
            ("input_ids", tokens.get_ids()),
            ("attention_mask", tokens.get_attention_mask()),
            ("token_type_ids", tokens.get_type_ids()),
        ];
        let output = *self.model.output_ids().first().ok_or_else(|| failure("it has no output"))?;
        let pool = pool.unwrap_or_else(|| Arc::new(ThreadPool::with_num_threads(1)));
        let options = RunOptions::default().with_thread_pool(Some(pool));
        let inputs = inputs.into_iter().filter_map(input).collect();
        let [states] = self.model.run_n(inputs, [output], Some(options)).map_err(failure)?;
        let states: NdTensor<f32, 3> = states.try_into().map_err(failure)?;
        let mut sum = vec![0.0; states.size(2)];
        for token in states.into_data().chunks(sum.len().max(1)) {
            sum.iter_mut().zip(token).for_each(|(sum, value)| *sum += value);
        }
        Ok(sum)
    }
}

fn tokenizer(json: &[u8]) -> tokenizers::Result<Tokenizer> {
    let mut tokenizer: Tokenizer = disk::decode(json).parse()?;
    let truncation = TruncationParams { max_length: MOST_TOKENS, ..TruncationParams::default() };
    tokenizer.with_padding(None).with_truncation(Some(truncation))?;
    Ok(tokenizer)
}

fn failure(cause: impl Display) -> Error {
    Error::new(format!("the embedding model failed: {cause}")).with_hint(
        "it must be a sentence model that takes `input_ids` and gives a vector for each token",
    )
}
