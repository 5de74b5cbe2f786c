//! A tool's settings, which it declares with [`Descriptor::settings`](crate::Descriptor::settings).
//! A planner reads its own with [`Investigation::settings`](crate::Investigation::settings).

use serde::de::DeserializeOwned;

#[cfg(not(feature = "fake"))]
use crate::bindings::capabilities::sleuth::plugin::settings as host;
use crate::{Error, Result, Value};

/// The values that the user's config file gives for this repository.
pub fn get<T: DeserializeOwned>() -> Result<T> {
    #[cfg(feature = "fake")]
    return parse(&crate::fake::current().settings());
    #[cfg(not(feature = "fake"))]
    parse(&serde_json::from_str(&host::get())?)
}

pub(crate) fn parse<T: DeserializeOwned>(values: &Value) -> Result<T> {
    T::deserialize(values).map_err(|error| Error::new(format!("bad settings: {error}")))
}
