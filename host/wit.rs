//! Rust types generated from `wit/`.
//!
//! The records are plain structs, which the capabilities take and return as they are, so that no
//! shape is written twice. The `Host` traits are implemented in `sandbox`.

wasmtime::component::bindgen!({
    path: "wit",
    world: "capabilities",
    imports: { default: trappable },
    additional_derives: [PartialEq],
});

pub(crate) use self::sleuth::plugin::*;
