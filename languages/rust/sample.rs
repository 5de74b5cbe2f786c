use std::{fs::{self, File as F}, io::*};
pub use crate::engine::run;
mod other;
const LIMIT: usize = 3;
#[derive(Debug)]
pub enum Shape { Dot, Line { length: Metres } }
pub trait Draw: Sized { fn draw(&self); }
impl<T> fmt::Display for a::Pool<T> {
    /// Calls nothing().
    #[inline]
    fn fmt(&self, out: &mut Out) {
        let text = fs::read::<u8>(self.path, "plain()");
        write!(out, "{LIMIT} {{no}}", self.pool.size(), a::b(text));
        if let Some(inner) = Self::new() { fn nested() {} }
    }
}
cfg_unix! {
    #[tokio::main]
    pub(crate) async fn main() { start() }
}
macro_rules! twice { ($e:expr) => { double($e) } }
#[cfg(test)]
mod tests {
    fn fixture() { use super::Shape; }
}
