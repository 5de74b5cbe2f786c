//! What a session records of a language model.

use serde::{Deserialize, Serialize};

/// The model's account of a session's results.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Explanation {
    /// With each citation that is not among the results marked. The answer ends with it.
    pub text: String,
    /// The model finished: no failure, cancellation or limit cut it short.
    pub complete: bool,
}

/// What an investigation asked of the model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct ModelUse {
    /// The model's name.
    pub name: String,
    /// How often it was asked, not counting retries.
    pub requests: u64,
    /// As the server counted them.
    pub input_tokens: u64,
    /// As the server counted them.
    pub output_tokens: u64,
}
