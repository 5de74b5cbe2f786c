//! A model server on loopback that follows a script, and keeps the requests that it got.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

const STREAM: &str =
    "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n";

/// The bytes of one response.
#[derive(Clone)]
pub struct Reply {
    bytes: String,
    /// The connection then stays open, and silent.
    stalls: bool,
}

/// The server waits half a second after each of these.
const KEEP_ALIVE: &str = ": still working\n\n";

impl Reply {
    /// An OpenAI stream that stops short of its end. It comes three letters at a time.
    pub fn cut(text: &str) -> Self {
        let letters: Vec<_> = text.chars().collect();
        let pieces = letters.chunks(3).map(String::from_iter);
        pieces.fold(Self { bytes: STREAM.to_owned(), stalls: false }, |reply, piece| {
            reply.data(json!({ "choices": [{ "delta": { "content": piece } }] }))
        })
    }

    pub fn stalled(text: &str) -> Self {
        Self { stalls: true, ..Self::cut(text) }
    }

    pub fn text(text: &str) -> Self {
        Self::cut(text).end("stop")
    }

    pub fn call(reason: &str, tool: &str, arguments: &str) -> Self {
        let call =
            json!({ "index": 0, "id": "c1", "function": { "name": tool, "arguments": arguments } });
        Self::cut(reason)
            .data(json!({ "choices": [{ "delta": { "tool_calls": [call] } }] }))
            .end("tool_calls")
    }

    /// An OpenAI stream of these deltas.
    pub fn deltas(deltas: impl IntoIterator<Item = Value>) -> Self {
        let add = |reply: Self, delta| reply.data(json!({ "choices": [{ "delta": delta }] }));
        deltas.into_iter().fold(Self::cut(""), add).end("stop")
    }

    /// The same, after this many comments.
    pub fn kept_alive(mut self, comments: usize) -> Self {
        self.bytes.insert_str(STREAM.len(), &KEEP_ALIVE.repeat(comments));
        self
    }

    /// An Anthropic stream of one block.
    pub fn anthropic(block: Value, delta: Value) -> Self {
        Self::anthropic_blocks([(block, vec![delta])])
    }

    pub fn anthropic_blocks(blocks: impl IntoIterator<Item = (Value, Vec<Value>)>) -> Self {
        let mut events = vec![
            json!({ "type": "message_start", "message": { "usage": { "input_tokens": 70 } } }),
        ];
        for (index, (block, deltas)) in blocks.into_iter().enumerate() {
            events.push(
                json!({ "type": "content_block_start", "index": index, "content_block": block }),
            );
            events.push(json!({ "type": "ping" }));
            let event =
                |delta| json!({ "type": "content_block_delta", "index": index, "delta": delta });
            events.extend(deltas.into_iter().map(event));
            events.push(json!({ "type": "content_block_stop", "index": index }));
        }
        events.push(json!({ "type": "message_delta", "delta": { "stop_reason": "end_turn" }, "usage": { "output_tokens": 9 } }));
        events.push(json!({ "type": "message_stop" }));
        let mut reply = Self::cut("");
        for event in events {
            reply.bytes += &format!("event: {}\n", event["type"].as_str().unwrap());
            reply = reply.data(event);
        }
        reply
    }

    /// Each of `headers` ends with CRLF.
    pub fn status(status: u16, headers: &str, message: &str) -> Self {
        let body = json!({ "error": { "message": message } });
        let bytes = format!("HTTP/1.1 {status} No\r\n{headers}connection: close\r\n\r\n{body}");
        Self { bytes, stalls: false }
    }

    pub fn data(mut self, data: impl std::fmt::Display) -> Self {
        self.bytes += &format!("data: {data}\n\n");
        self
    }

    pub fn end(self, reason: &str) -> Self {
        self.data(json!({ "choices": [{ "delta": {}, "finish_reason": reason }] }))
            .data(
                json!({ "choices": [], "usage": { "prompt_tokens": 70, "completion_tokens": 9 } }),
            )
            .data("[DONE]")
    }
}

#[derive(Clone)]
pub struct Request {
    pub head: String,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// The last reply is repeated for as long as it is asked.
    pub fn start(script: Vec<Reply>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let server = Self { url, requests: Arc::default() };
        let requests = server.requests.clone();
        std::thread::spawn(move || {
            let mut stalled = Vec::new();
            for (number, mut connection) in listener.incoming().flatten().enumerate() {
                let request = read(&connection);
                requests.lock().unwrap().push(request);
                let reply = &script[number.min(script.len() - 1)];
                for part in reply.bytes.split_inclusive(KEEP_ALIVE) {
                    let _ = connection.write_all(part.as_bytes());
                    if part.ends_with(KEEP_ALIVE) {
                        std::thread::sleep(Duration::from_millis(500));
                    }
                }
                if reply.stalls {
                    stalled.push(connection);
                }
            }
        });
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn read(connection: &TcpStream) -> Request {
    let (mut reader, mut head) = (BufReader::new(connection), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let body = serde_json::from_reader(reader.take(length.parse().unwrap())).unwrap();
    Request { head, body }
}
