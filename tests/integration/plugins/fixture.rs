//! Builds small plugins from WebAssembly text, so that these tests need no wasm toolchain.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use wit_component::{ComponentEncoder, StringEncoding};

use crate::environment::checkout;

/// Where the texts start. Below it is scratch space: results at 0, replies from the host at 64.
const TEXTS_START: usize = 1024;

/// A plugin whose parts are given as instructions.
///
/// The body of `run` or `next` has `$input` and `$length`. Unless it returns early, by way of
/// `$succeed` or `$fail`, the plugin gives its reply.
#[derive(Clone)]
pub struct Fixture {
    kind: &'static str,
    descriptor: Value,
    interfaces: Vec<String>,
    packages: String,
    imports: String,
    items: String,
    describe: String,
    body: String,
    texts: Vec<(String, String)>,
    repeats: usize,
}

impl Fixture {
    /// A tool named `unruly` that claims the tests' question.
    pub fn tool() -> Self {
        Self::new("tool")
            .with("phrases", json!([super::QUESTION]))
            .reply(json!({ "summary": "done", "text": "The plugin ran." }))
    }

    /// That tool with a version, which is also its answer.
    pub fn release(version: &str) -> Self {
        Self::tool().with("version", version).reply(json!({ "headline": version, "text": "" }))
    }

    /// A planner named `unruly`.
    pub fn planner() -> Self {
        let step =
            json!({ "action": "conclude", "sufficient_evidence": true, "conclusion": "Planned." });
        Self::new("planner").reply(step)
    }

    fn new(kind: &'static str) -> Self {
        Self {
            kind,
            descriptor: json!({ "name": "unruly", "purpose": "Stands in for a stranger's plugin." }),
            interfaces: Vec::new(),
            packages: String::new(),
            imports: String::new(),
            items: String::new(),
            describe: String::new(),
            body: String::new(),
            texts: Vec::new(),
            repeats: 0,
        }
    }

    /// With this entry in its descriptor.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.descriptor[key] = value.into();
        self
    }

    /// Imports `function` as `$function`. A bare interface name is one of sleuth's.
    pub fn import(mut self, interface: &str, function: &str, signature: &str) -> Self {
        let interface = match interface.contains(':') {
            true => interface.to_owned(),
            false => format!("sleuth:plugin/{interface}@1.0.0"),
        };
        let name = function.rsplit(['.', ']']).next().unwrap();
        self.imports +=
            &format!(r#"(import "{interface}" "{function}" (func ${name} {signature}))"#);
        if !self.interfaces.contains(&interface) && !interface.contains("/log@") {
            self.interfaces.push(interface);
        }
        self
    }

    /// Imports `files.read`, whose outcome `$reply_with_what_was_read` makes the tool's error.
    pub fn reading_files(self) -> Self {
        self.import("files", "read", "(param i32 i32 i32 i32 i32 i32 i32)").item(
            "(func $reply_with_what_was_read (param $path i32) (param $length i32) (result i32)
               (call $read (local.get $path) (local.get $length)
                 (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 1000) (i32.const 64))
               (call $fail (i32.load (i32.const 76)) (i32.load (i32.const 80))))",
        )
    }

    /// Calls a tool by `call` or `call-role`, and returns its report or error. `$relay` does that.
    pub fn calling(self, function: &str, callee: &str, arguments: Value) -> Self {
        self.import("tools", function, "(param i32 i32 i32 i32 i32)")
            .text("callee", callee)
            .text("arguments", arguments)
            .item(&format!(
                "(func $relay (result i32)
                   (call ${function} (call $callee) (call $arguments) (i32.const 64))
                   (if (result i32) (i32.load8_u (i32.const 64))
                     (then (call $fail (i32.load (i32.const 76)) (i32.load (i32.const 80))))
                     (else (call $succeed (i32.load (i32.const 68)) (i32.load (i32.const 72))))))"
            ))
            .body("(return (call $relay))")
    }

    /// A planner that takes this step first, and then gives its reply.
    pub fn first_step(self, step: Value) -> Self {
        self.item("(global $has_begun (mut i32) (i32.const 0))").text("step", step).body(
            "(if (i32.eqz (global.get $has_begun))
               (then (global.set $has_begun (i32.const 1)) (return (call $succeed (call $step)))))",
        )
    }

    /// With WIT packages other than sleuth's to import from.
    pub fn packages(self, packages: &str) -> Self {
        Self { packages: packages.to_owned(), ..self }
    }

    /// With one more function, table or global.
    pub fn item(mut self, item: &str) -> Self {
        self.items += item;
        self
    }

    pub fn at_start_up(self, body: &str) -> Self {
        self.item(&format!("(func $start {body}) (start $start)"))
    }

    pub fn in_describe(self, body: &str) -> Self {
        Self { describe: body.to_owned(), ..self }
    }

    pub fn body(self, body: &str) -> Self {
        Self { body: body.to_owned(), ..self }
    }

    /// With a text whose address and length `(call $name)` gives.
    pub fn text(mut self, name: &str, text: impl ToString) -> Self {
        self.texts.retain(|(known, _)| known != name);
        self.texts.push((name.to_owned(), text.to_string()));
        self
    }

    pub fn reply(self, reply: impl ToString) -> Self {
        self.long_reply(&reply.to_string(), "", 0, "")
    }

    /// With a reply whose middle part is repeated.
    pub fn long_reply(self, head: &str, middle: &str, repeats: usize, tail: &str) -> Self {
        Self { repeats, ..self }.text("head", head).text("middle", middle).text("tail", tail)
    }

    pub fn component(&self) -> Vec<u8> {
        let mut resolve = wit_parser::Resolve::default();
        resolve.push_dir(checkout().join("wit")).unwrap();
        let imports: String =
            self.interfaces.iter().map(|interface| format!("import {interface};")).collect();
        let Self { kind, packages, .. } = self;
        let wit = format!(
            "package tests:fixture; world fixture {{ include sleuth:plugin/{kind}@1.0.0; {imports} }} {packages}"
        );
        let package = resolve.push_str("fixture.wit", &wit).unwrap();
        let world = resolve.select_world(&[package], None).unwrap();
        let mut module = self.core_module();
        wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8)
            .unwrap();
        ComponentEncoder::default().module(&module).unwrap().encode().unwrap()
    }

    pub fn digest(&self) -> String {
        Sha256::digest(self.component()).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub fn core_module(&self) -> Vec<u8> {
        let (mut texts, mut address) = (String::new(), TEXTS_START);
        for (name, text) in &self.clone().text("descriptor", &self.descriptor).texts {
            let escaped: String = text.bytes().map(|byte| format!("\\{byte:02x}")).collect();
            let length = text.len();
            texts += &format!(
                r#"(data (i32.const {address}) "{escaped}")
                   (func ${name} (result i32 i32) (i32.const {address}) (i32.const {length}))"#
            );
            address += length;
        }
        let Self { kind, imports, items, describe, body, repeats, .. } = self;
        let main = if *kind == "tool" { "run" } else { "next" };
        let shared = include_str!("fixture.wat");
        wat::parse_str(format!(
            r#"(module {imports} {shared} {texts} {items}
                 (func (export "sleuth:plugin/{kind}-api@1.0.0#describe") (result i32)
                   {describe} (i32.add (call $succeed (call $descriptor)) (i32.const 4)))
                 (func (export "sleuth:plugin/{kind}-api@1.0.0#{main}")
                   (param $input i32) (param $length i32) (result i32)
                   {body} (call $reply (i32.const {repeats}))))"#
        ))
        .unwrap()
    }
}
