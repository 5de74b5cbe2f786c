//! The index: a cache of what scans and parses would compute.

mod location;
mod tokens;

#[expect(unused_imports)]
pub(crate) use self::location::Location;
pub(crate) use self::tokens::for_each_identifier;
