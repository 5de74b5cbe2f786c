//! An HTTP server on loopback that answers with a function, and keeps the requests that it got.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::Value;

/// For this status, the server hangs up without a word.
pub const HANG_UP: u16 = 0;

pub struct Request {
    pub head: String,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    pub fn start(answer: impl Fn(&Request) -> (u16, Vec<u8>) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
        };
        let requests = server.requests.clone();
        std::thread::spawn(move || {
            for mut connection in listener.incoming().flatten() {
                let request = read(&connection);
                let (status, body) = answer(&request);
                requests.lock().unwrap().push(request);
                if status != HANG_UP {
                    let head = format!("HTTP/1.1 {status} \r\nconnection: close\r\n\r\n");
                    let _ = connection.write_all(&[head.as_bytes(), &body].concat());
                }
            }
        });
        server
    }

    /// Those since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

fn read(connection: &TcpStream) -> Request {
    let (mut reader, mut head) = (BufReader::new(connection), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let body = serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or_default();
    Request { head, body }
}
