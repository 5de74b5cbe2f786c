//! Search by meaning, with the real default model. The first test to need it downloads it.

mod endpoint;
mod server;

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use serde_json::{Value, json};

use self::server::Server;
use crate::environment::{Environment, Run, places, shared_cache};

/// It shares no word with the function that answers it.
const QUESTION: &str = "where do we shrink pictures";
const IMAGES: &str = "def resize_image(photo, width, height):\n    thumbnail = photo.scale(width, height)\n    return thumbnail.crop()\n";
const WEIGHTS: &str = "onnx/model_quantized.onnx";
/// What a download needs of the user's environment.
const NETWORK_SETTINGS: [&str; 5] =
    ["HF_ENDPOINT", "HTTPS_PROXY", "https_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"];

fn repository() -> Environment {
    Environment::with(&[
        ("media.py", IMAGES),
        (
            "billing.py",
            "def charge(card, amount):\n    invoice = bank.debit(card, amount)\n    return invoice\n",
        ),
        ("mail.py", "def notify(address, subject):\n    smtp.deliver(address, subject)\n"),
        (
            "users.py",
            "def login(name, password):\n    account = directory.lookup(name)\n    return account.verify(password)\n",
        ),
    ])
}

fn configure(environment: &Environment, settings: &str) {
    let folder = environment.home().join(".config/sleuth");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("config.toml"), format!("[meaning]\n{settings}\n")).unwrap();
}

fn index(environment: &Environment) -> Run {
    let run = environment.run(&["index", "--meaning"]);
    assert_eq!(run.status, 0, "{run:?}");
    run
}

fn search(environment: &Environment, query: &str) -> Value {
    environment.tool("search", json!({ "query": query }))
}

fn warnings(session: &Value) -> String {
    session["warnings"].to_string()
}

/// The folder of the default model, in the cache that the tests share.
fn model() -> &'static PathBuf {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let environment = Environment::new();
        let settings =
            std::env::vars().filter(|(name, _)| NETWORK_SETTINGS.contains(&name.as_str()));
        let run = Run::of(environment.sleuth(&["index", "--meaning"]).envs(settings), b"");
        assert_eq!(run.status, 0, "{run:?}");
        let revisions = shared_cache().join("sleuth/models/Xenova--all-MiniLM-L6-v2");
        fs::read_dir(revisions).unwrap().next().unwrap().unwrap().path()
    })
}

#[test]
fn code_is_found_by_meaning_once_that_is_on_and_replays_without_a_model() {
    let (environment, _) = (repository(), model());
    let before = environment.ask(QUESTION);
    assert_eq!((places(&before).len(), warnings(&before)), (0, "[]".to_owned()));

    assert!(index(&environment).stdout.contains("Meaning covers 100% of 4 files"));
    let session = environment.ask(QUESTION);
    assert_eq!(places(&session)[0], "media.py:1", "{session}");
    assert_eq!(warnings(&session), "[]");
    assert_eq!(
        environment.ask("how are kubernetes pods scheduled")["outcome"],
        "insufficient_evidence"
    );

    configure(&environment, "folder = 'nowhere'");
    let replay = environment.run(&["replay", session["id"].as_str().unwrap()]);
    assert_eq!(replay.status, 0, "{replay:?}");
    assert!(!replay.stderr.contains("nowhere"), "{replay:?}");
}

#[test]
fn a_mirror_serves_the_model_once_and_a_damaged_copy_is_fetched_again() {
    let hub = Server::start(|request| {
        let file = if request.head.contains(WEIGHTS) { WEIGHTS } else { "tokenizer.json" };
        (200, fs::read(model().join(file)).unwrap())
    });
    let environment = repository();
    let cache = environment.home().join("cache");
    let run = |arguments: &[&str]| {
        let mut command = environment.sleuth(arguments);
        Run::of(command.env("XDG_CACHE_HOME", &cache).env("HF_ENDPOINT", &hub.url), b"")
    };
    let said = run(&["index", "--meaning"]).stderr;
    assert!(said.contains("Xenova/all-MiniLM-L6-v2 (23.68 MB) from http://127.0.0.1"), "{said}");
    assert!(!run(&["index", "--meaning"]).stderr.contains("Downloading"));
    assert_eq!(hub.take_requests().len(), 2);

    let copy = cache.join(model().strip_prefix(shared_cache()).unwrap()).join(WEIGHTS);
    fs::write(copy, "damaged").unwrap();
    let session = run(&["--json", "tool", "search", r#"{"query": "resize image"}"#]).json();
    assert_eq!(places(&session)[0], "media.py:1");
    assert!(warnings(&session).contains("has the wrong SHA-256 digest"), "{session}");
    assert!(hub.take_requests().is_empty());
    assert_eq!((run(&["index", "--meaning"]).status, hub.take_requests().len()), (0, 1));
}

#[test]
fn a_failed_download_says_why_and_keeps_nothing() {
    for (status, cause) in [(404, "HTTP 404"), (200, "its SHA-256 digest is")] {
        let (environment, hub) =
            (repository(), Server::start(move |_| (status, b"other".to_vec())));
        let cache = environment.home().join("cache");
        let mut command = environment.sleuth(&["index", "--meaning"]);
        let run = Run::of(command.env("XDG_CACHE_HOME", &cache).env("HF_ENDPOINT", &hub.url), b"");
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
        assert!(!cache.join("sleuth/models").exists());
    }
}

#[test]
fn a_folder_serves_as_the_model() {
    let environment = repository();
    configure(&environment, "folder = '~/missing'");
    let run = environment.run(&["index", "--meaning"]);
    assert!(run.status == 2 && run.stderr.contains("home/missing/onnx"), "{run:?}");

    configure(&environment, &format!("folder = {:?}", model()));
    index(&environment);
    assert_eq!(places(&search(&environment, QUESTION))[0], "media.py:1");
}

#[test]
fn settings_that_contradict_each_other_are_refused() {
    let environment = repository();
    for (settings, cause) in [
        ("name = 'm'", "has a `name` but no `url`"),
        ("name = 'm'\nurl = 'localhost'", "not an http or https URL"),
        ("folder = 'm'\nname = 'm'", "both a folder and a server"),
        ("foldr = 'm'", "unknown field `foldr`"),
    ] {
        configure(&environment, settings);
        let run = environment.run(&["index", "--meaning"]);
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
}
