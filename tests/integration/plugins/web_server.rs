//! An HTTP server on loopback that gives a set reply for each path.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub enum Reply {
    Body(Vec<u8>),
    /// It promises all of these bytes, and closes the connection after half.
    Interrupted(Vec<u8>),
    /// It promises this many bytes, and sends none.
    Promise(u64),
    /// It gives no length, and sends until the client stops reading.
    Endless,
    Redirect(&'static str),
}

pub struct WebServer {
    /// Its address and port.
    pub host: String,
    replies: Arc<Mutex<HashMap<String, Reply>>>,
    requests: Arc<Mutex<usize>>,
}

impl WebServer {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = listener.local_addr().unwrap().to_string();
        let server = Self { host, replies: Arc::default(), requests: Arc::default() };
        let (replies, requests) = (server.replies.clone(), server.requests.clone());
        std::thread::spawn(move || {
            for mut connection in listener.incoming().flatten() {
                let (mut reader, mut head) = (BufReader::new(&connection), String::new());
                while reader.read_line(&mut head).unwrap() > 2 {}
                *requests.lock().unwrap() += 1;
                let reply = replies.lock().unwrap().get(head.split(' ').nth(1).unwrap()).cloned();
                let _ = send(reply, &mut connection);
            }
        });
        server
    }

    /// Returns the path's URL.
    pub fn serve(&self, path: &str, reply: Reply) -> String {
        self.replies.lock().unwrap().insert(path.to_owned(), reply);
        format!("http://{}{path}", self.host)
    }

    pub fn requests(&self) -> usize {
        *self.requests.lock().unwrap()
    }
}

fn send(reply: Option<Reply>, connection: &mut impl Write) -> std::io::Result<()> {
    let length = |bytes: u64| format!("200 OK\r\ncontent-length: {bytes}");
    let (head, body) = match &reply {
        None => ("404 Not Found".to_owned(), &[][..]),
        Some(Reply::Body(bytes)) => (length(bytes.len() as u64), &bytes[..]),
        Some(Reply::Interrupted(bytes)) => (length(bytes.len() as u64), &bytes[..bytes.len() / 2]),
        Some(Reply::Promise(bytes)) => (length(*bytes), &[][..]),
        Some(Reply::Endless) => ("200 OK".to_owned(), &[][..]),
        Some(Reply::Redirect(path)) => (format!("302 Found\r\nlocation: {path}"), &[][..]),
    };
    write!(connection, "HTTP/1.1 {head}\r\nconnection: close\r\n\r\n")?;
    connection.write_all(body)?;
    if let Some(Reply::Endless) = reply {
        let block = vec![0; 1 << 20];
        loop {
            connection.write_all(&block)?;
        }
    }
    Ok(())
}
