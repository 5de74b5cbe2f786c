//! Outlines of Rust and Go.

use insta::assert_snapshot;

use super::shown;

#[test]
fn rust() {
    let source = r#"use std::{fs::{self, File as F}, io::*};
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
"#;
    assert_snapshot!(shown("lib.rs", source), @r"
    3-3 module other [declaration private]
    4-4 constant LIMIT [private]
    6-6 enum Shape [exported]
    6-6 variant Shape/Dot [exported]
    6-6 variant Shape/Line [exported]
    6-6 field Shape.Line/length [exported]
    7-7 trait Draw < Sized [exported]
    7-7 method Draw/draw [declaration exported]
    11-15 method Pool/fmt < fmt::Display [override]
    14-14 function Pool/nested [local]
    19-19 function main [decorated]
    21-21 macro twice [private]
    23-25 module tests [private test]
    24-24 function tests/fixture [private test]
    1 import std take fs []
    1 import std::fs take File as F []
    1 import std::io take * []
    2 import crate::engine take run [re-export]
    24 import super take Shape [local]
    5 in -: derive() Debug
    6 in length: <Metres>
    7 in Draw: <Sized>
    8 in -: fmt <fmt→Display> a <a→Pool> <T>
    11 in fmt: <Out>
    12 in fmt: fs fs→read() self→path
    13 in fmt: write() out LIMIT self→pool self.pool→size() a a→b() text
    14 in fmt: Some <Self> Self→new()
    17 in -: cfg_unix()
    18 in -: tokio tokio→main()
    19 in main: start()
    21 in twice: double()
    ");
}

#[test]
fn go() {
    let source = r#"package pool
import (
    "net/http"
    j "encoding/json"
    . "fmt"
)
const Low, high = 1, limit
var shared = New()
type Pool[T any] struct { sync.Mutex; size int }
type Closer interface { io.Reader; Close() error }
func (p *Pool[T]) Get(key Key) *http.Client {
    var local Item
    value, err := p.store.load(key)
    return &http.Client{Timeout: value}
}
func TestGet(t *testing.T) { run(func() { var inner = 1 }) }
"#;
    assert_snapshot!(shown("pool_test.go", source), @r"
    7-7 constant Low [exported]
    7-7 constant high [private]
    8-8 variable shared [private]
    9-9 struct Pool < sync.Mutex [exported]
    9-9 field Pool/size [private]
    10-10 interface Closer < io.Reader [exported]
    10-10 method Closer/Close [declaration exported]
    11-15 method Pool/Get [exported]
    16-16 function TestGet [exported test]
    3 import net/http []
    4 import encoding/json as j []
    5 import fmt take * []
    7 in high: limit
    8 in shared: New()
    9 in Pool: <any> sync <sync→Mutex>
    9 in size: <int>
    10 in Closer: io <io→Reader>
    10 in Close: <error>
    11 in Get: <Key> http <http→Client>
    12 in Get: <Item>
    13 in Get: p p→store p.store→load() key
    14 in Get: http <http→Client> Timeout value
    16 in TestGet: testing <testing→T> run()
    ");
}
