//! With a model on a server, which shows what is embedded and when, and can be made to fail.

use std::fs;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::server::{HANG_UP, Server};
use super::{IMAGES, QUESTION, configure, index, repository, search, warnings};
use crate::environment::{Environment, Run, places};
use crate::mcp::client::Client;
use crate::plugins::fixture::Fixture;

const KEY: &str = "made-up-key-0123456789";
/// The stand-in model has one dimension for each of these.
const TOPICS: [&str; 3] = ["picture image", "charge", "retry"];

#[derive(Clone, Copy, PartialEq)]
enum State {
    Working,
    Dead,
    /// It has another model under the same name.
    Swapped,
    FailsAfter(usize),
}

struct Endpoint {
    server: Server,
    state: Arc<Mutex<State>>,
}

impl Endpoint {
    fn serving(environment: &Environment) -> Self {
        let state = Arc::new(Mutex::new(State::Working));
        let shared = state.clone();
        let server = Server::start(move |request| {
            let mut state = shared.lock().unwrap();
            match *state {
                State::Dead => return (HANG_UP, Vec::new()),
                State::FailsAfter(0) => return (401, format!("{KEY} has expired").into()),
                State::FailsAfter(requests) => *state = State::FailsAfter(requests - 1),
                State::Working | State::Swapped => {}
            }
            let item = |(index, text): (usize, &Value)| {
                let has =
                    |topic: &str| topic.split(' ').any(|it| text.as_str().unwrap().contains(it));
                let mut vector = TOPICS.map(|topic| f32::from(has(topic))).to_vec();
                vector.insert(if *state == State::Swapped { 3 } else { 0 }, 0.1);
                json!({ "index": index, "embedding": vector })
            };
            let inputs = request.body["input"].as_array().unwrap().iter().enumerate();
            (200, json!({ "data": inputs.rev().map(item).collect::<Vec<_>>() }).to_string().into())
        });
        configure(environment, &format!("name = 'topics'\nurl = '{}'", server.url));
        Self { server, state }
    }

    fn set(&self, state: State) {
        *self.state.lock().unwrap() = state;
    }

    /// The passages that it has been sent since the last call.
    fn take_passages(&self) -> Vec<String> {
        let requests = self.server.take_requests();
        let texts = requests.iter().flat_map(|request| request.body["input"].as_array().unwrap());
        let texts = texts.map(|text| text.as_str().unwrap().to_owned());
        texts.filter(|text| text.contains(": ")).collect()
    }
}

fn indexed() -> (Environment, Endpoint) {
    let environment = repository();
    let endpoint = Endpoint::serving(&environment);
    index(&environment);
    assert_eq!(endpoint.take_passages().len(), 4);
    (environment, endpoint)
}

/// So many functions, each with words of its own.
fn functions(count: u8) -> String {
    let function = |number: u8| {
        let name = format!("{}{}x", char::from(b'a' + number / 26), char::from(b'a' + number % 26));
        format!("def {name}(queue):\n    queue.drain()\n\n")
    };
    (0..count).map(function).collect()
}

#[test]
fn an_edit_embeds_only_what_is_new_and_no_old_line_is_cited() {
    let (environment, endpoint) = indexed();
    let first = || places(&search(&environment, QUESTION)).into_iter().next();
    environment.write("media.py", format!("{}{IMAGES}", functions(1)));
    assert_eq!(first().unwrap(), "media.py:4");
    assert_eq!(endpoint.take_passages(), ["media aax: aax queue drain"]);

    let same_size = IMAGES.replace("image", "frame");
    environment.write("media.py", format!("{}{same_size}", functions(1)));
    assert_ne!(first().as_deref(), Some("media.py:4"));
    assert_eq!(endpoint.take_passages().len(), 1);

    // As on switching back to a branch.
    environment.write("media.py", IMAGES);
    assert_eq!(first().unwrap(), "media.py:1");
    index(&environment);
    assert!(endpoint.take_passages().is_empty());

    fs::remove_file(environment.root.join("media.py")).unwrap();
    assert!(!search(&environment, QUESTION).to_string().contains("media.py"));
}

#[test]
fn a_running_server_takes_up_new_vectors_and_edits() {
    let environment = repository();
    let _endpoint = Endpoint::serving(&environment);
    let mut client = Client::start(&mut environment.sleuth(&["mcp"]));
    let mut ask = || client.call("investigate", json!({ "question": QUESTION })).to_string();
    assert!(!ask().contains("media.py"));
    index(&environment);
    assert!(ask().contains("media.py:1"));
    environment.write("media.py", format!("\n\n{IMAGES}"));
    assert!(ask().contains("media.py:3"));
}

#[test]
fn stopped_work_is_kept_and_its_share_is_told() {
    let environment = repository();
    environment.write("worker.py", functions(150));
    let endpoint = Endpoint::serving(&environment);
    endpoint.set(State::FailsAfter(5));
    let mut command = environment.sleuth(&["--threads", "1", "index", "--meaning"]);
    let run = Run::of(command.env("SLEUTH_API_KEY", KEY), b"");
    assert!(run.status == 2 && run.stderr.contains("[key] has expired"), "{run:?}");

    endpoint.set(State::Working);
    let session = search(&environment, "resize image");
    assert!(warnings(&session).contains("covers 80% of the files (4 of 5)"), "{session}");
    assert!(index(&environment).stderr.contains("Embedded 90 passages"));
    assert_eq!(warnings(&search(&environment, "resize image")), "[]");
}

#[test]
fn a_dead_or_changed_model_gives_a_warning_and_the_answer_by_words() {
    let environment = repository();
    let by_words = search(&environment, "resize image")["results"].take();
    let endpoint = Endpoint::serving(&environment);
    index(&environment);
    for (state, cause) in [(State::Dead, "was cut off"), (State::Swapped, "`topics` has changed")] {
        endpoint.set(state);
        let session = search(&environment, "resize image");
        assert_eq!(session["results"], by_words);
        assert!(warnings(&session).contains(cause), "{session}");
    }
    assert!(index(&environment).stderr.contains("The model has changed"));
    assert_eq!(places(&search(&environment, QUESTION))[0], "media.py:1");
}

#[test]
fn no_secret_is_sent_even_with_the_flag_that_shows_them() {
    let environment = repository();
    let secret = "qzvkwmxbrtplhdfgnsjcyaeiouqzvkwmxbrt";
    let token = format!("{}_{}", "ghp", secret.replace('w', "7W").split_at(36).0);
    environment.write("hub.py", format!("def connect():\n    return client.open('{token}')\n"));
    let endpoint = Endpoint::serving(&environment);
    assert_eq!(environment.run(&["--secrets", "index", "--meaning"]).status, 0);
    environment.run(&[
        "--secrets",
        "tool",
        "search",
        &json!({ "query": format!("connect with {token}") }).to_string(),
    ]);
    let sent: String =
        endpoint.server.take_requests().iter().map(|it| it.body.to_string()).collect();
    assert!(
        sent.contains("hub connect: connect client open") && !sent.contains("mxbrtplhdfg"),
        "{sent}"
    );
}

#[test]
fn the_key_of_a_chat_model_elsewhere_is_not_sent() {
    let (environment, endpoint) = indexed();
    let chat = Server::start(|_| (HANG_UP, Vec::new()));
    for (url, is_sent) in [(&endpoint.server.url, true), (&chat.url, false)] {
        let mut command =
            environment.sleuth(&["--model", "chat", "--model-url", url, "index", "--meaning"]);
        Run::of(command.env("SLEUTH_API_KEY", KEY), b"");
        let head = &endpoint.server.take_requests()[0].head;
        assert!(head.starts_with("POST /v1/embeddings") && head.contains(KEY) == is_sent, "{head}");
    }
}

#[test]
fn nothing_is_sent_without_consent() {
    let (environment, endpoint) = indexed();
    let call = json!({ "tool": "search", "arguments": { "query": QUESTION } });
    let step = json!({ "action": "call", "reason": "", "calls": [call] });
    let planner = environment.home().join("planner.wasm");
    fs::write(&planner, Fixture::planner().reply(step).component()).unwrap();
    let run = environment.run(&[
        "--json",
        "--plugin",
        planner.to_str().unwrap(),
        "--planner",
        "unruly",
        QUESTION,
    ]);
    assert_eq!(run.json()["tools_used"][0]["tool"], "search");
    environment.run(&["--no-model", QUESTION]);
    environment.run(&["--no-index", QUESTION]);

    let other = repository();
    configure(&other, &format!("name = 'topics'\nurl = '{}'", endpoint.server.url));
    other.run(&["index"]);
    other.ask(QUESTION);
    assert!(endpoint.server.take_requests().is_empty());
}
