//! Lets a tool run another tool.
//!
//! The other tool can use only the capabilities that this one holds, so ask for those that it needs
//! with [`Descriptor::request`](crate::Descriptor::request). What it spends counts against this
//! tool's limits.

#[cfg(not(feature = "fake"))]
use crate::bindings::capabilities::sleuth::plugin::tools as host;
use crate::{Report, Result, Value};

/// Runs the tool of this name. If that tool fails, so does this call.
pub fn call(name: &str, arguments: Value) -> Result<Report> {
    #[cfg(feature = "fake")]
    return Ok(crate::fake::current().call_tool(name, arguments)?);
    #[cfg(not(feature = "fake"))]
    Ok(serde_json::from_str(&host::call(name, &arguments.to_string())?)?)
}

/// Runs the first tool that has this role and is not running already.
pub fn call_role(role: &str, arguments: Value) -> Result<Report> {
    #[cfg(feature = "fake")]
    return Ok(crate::fake::current().call_tool(role, arguments)?);
    #[cfg(not(feature = "fake"))]
    Ok(serde_json::from_str(&host::call_role(role, &arguments.to_string())?)?)
}
