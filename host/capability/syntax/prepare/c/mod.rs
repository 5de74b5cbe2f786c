//! C and C++, which do not parse until their macros are out of the way.

mod conditionals;
mod macros;
mod tokens;

pub(crate) use macros::blanked;
pub(crate) use tokens::{TokenKind, tokens};
