//! A stand-in for GitHub's API on a Unix socket, and the settings that send the real `gh` there.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::environment::{Environment, Run, shared_cache};

/// A request is answered by the first route whose text it holds, in its target or its body.
pub type Routes = Vec<(&'static str, Vec<u8>)>;

pub struct StandIn {
    pub repository: Environment,
    settings: PathBuf,
    proxy: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl StandIn {
    /// A clone of `acme/shop` whose user is logged in. None, with a note, if there is no `gh`.
    pub fn start(routes: Routes) -> Option<Self> {
        let repository = Environment::with(&[("main.py", "PRIVATE_SOURCE = 1\n")]);
        if repository.command("gh").arg("--version").output().is_err() {
            assert!(std::env::var_os("SLEUTH_REQUIRE_GH").is_none(), "`gh` is not installed");
            // Written directly, since the test harness hides what `eprintln!` prints.
            let note = b"skipped a test of the `gh` tool: `gh` is not installed\n";
            std::io::stderr().write_all(note).unwrap();
            return None;
        }
        repository.git(&["init"]);
        repository.git(&["add", "."]);
        repository.git(&["commit", "--message", "Start"]);
        repository.git(&["remote", "add", "origin", "git@github.com:acme/shop.git"]);

        let settings = repository.home().join("gh");
        std::fs::create_dir(&settings).unwrap();
        // `gh` caches a run's logs by its number, so the tests share only sleuth's part of the cache.
        std::fs::create_dir_all(shared_cache().join("sleuth")).unwrap();
        std::os::unix::fs::symlink(shared_cache().join("sleuth"), settings.join("sleuth")).unwrap();
        let socket = settings.join("api");
        std::fs::write(
            settings.join("config.yml"),
            format!("version: \"1\"\nhttp_unix_socket: {}\n", socket.display()),
        )
        .unwrap();
        let (listener, requests) = (UnixListener::bind(socket).unwrap(), Arc::default());
        let seen = Arc::clone(&requests);
        std::thread::spawn(move || {
            listener.incoming().for_each(|stream| serve(&stream.unwrap(), &routes, &seen))
        });
        // Should some version of `gh` ignore the socket, its requests end here and not at GitHub.
        let dead_end = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = format!("http://{}", dead_end.local_addr().unwrap());
        std::thread::spawn(move || dead_end.incoming().for_each(drop));

        let stand_in = Self { repository, settings, proxy, requests };
        stand_in.log_in_to(&["github.com"]);
        Some(stand_in)
    }

    pub fn log_in_to(&self, hosts: &[&str]) {
        let entries: String = hosts
            .iter()
            .map(|host| format!("{host}:\n  user: tess\n  oauth_token: made-up\n"))
            .collect();
        std::fs::write(self.settings.join("hosts.yml"), entries).unwrap();
    }

    /// As if the network were down.
    pub fn unplug(&self) {
        std::fs::remove_file(self.settings.join("api")).unwrap();
    }

    pub fn command(&self, question: &str) -> Command {
        let mut command = self.repository.sleuth(&["--json", "ask", question]);
        command.env("GH_CONFIG_DIR", &self.settings).env("TMPDIR", &self.settings);
        command.env("XDG_CACHE_HOME", &self.settings);
        command.env("HTTPS_PROXY", &self.proxy).env("HTTP_PROXY", &self.proxy);
        command
    }

    pub fn ask(&self, question: &str) -> Value {
        Run::of(&mut self.command(question), b"").json()
    }

    /// Each request so far, whole.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn serve(mut stream: &UnixStream, routes: &Routes, seen: &Mutex<Vec<String>>) {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> =
        (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let mut request = head.join("\n") + "\n\n";
    reader.take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
    let (status, body) = match routes.iter().find(|(text, _)| request.contains(text)) {
        Some((_, body)) => ("200 OK", body.as_slice()),
        None => ("404 Not Found", br#"{"message": "Not Found"}"#.as_slice()),
    };
    seen.lock().unwrap().push(request);
    let length = body.len();
    let kind = if body.starts_with(b"{") { "application/json" } else { "application/octet-stream" };
    write!(stream, "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").unwrap();
    stream.write_all(body).unwrap();
}

/// A zip archive of one file, not compressed: the form in which GitHub serves a run's logs.
pub fn zip(name: &str, text: &str) -> Vec<u8> {
    let long = |number: usize| (number as u32).to_le_bytes();
    let (checksum, size) = (crc32fast::hash(text.as_bytes()).to_le_bytes(), long(text.len()));
    let header = [&[20, 0][..], &[0; 8], &checksum, &size, &size, &long(name.len())].concat();
    let file = [b"PK\x03\x04", &header[..], name.as_bytes(), text.as_bytes()].concat();
    let directory = [b"PK\x01\x02\x14\0", &header[..], &[0; 14], name.as_bytes()].concat();
    let end =
        [b"PK\x05\x06\0\0\0\0\x01\0\x01\0", &long(directory.len())[..], &long(file.len()), &[0; 2]]
            .concat();
    [file, directory, end].concat()
}
