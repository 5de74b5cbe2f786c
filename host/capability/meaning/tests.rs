//! The parts that need no command line. The first test to need the default model downloads it.

use std::path::Path;

use super::catalog::Catalog;
use super::local::Use;
use super::vectors::{Question, Vectors, key_of};
use super::{Lookup, Meaning, Progress, Selection, Source, download, selection};
use crate::capability::Deadline;
use crate::capability::files::tree_of;
use crate::capability::model::Patience;
use crate::capability::syntax::{Languages, Syntax};
use crate::wit::meaning::Place;
use crate::wit::types::Span;

struct Silent;

impl Progress for Silent {
    fn downloading(&self, _: &str, _: &str, _: u64) {}
    fn reading(&self, _: u64) {}
    fn embedding(&self, _: u64, _: Option<&str>) {}
    fn advance(&self, _: u64) {}
    fn note(&self, _: &str) {}
}

fn with_files<T>(files: &[(&str, &str)], work: impl FnOnce(&Syntax<'_>) -> T) -> T {
    let (_folder, tree) = tree_of(files);
    work(&Syntax { tree: &tree, languages: &Languages::default(), deadline: &Deadline::distant() })
}

fn passages(path: &str, text: &str) -> Vec<(u32, u32, String)> {
    let cut = |syntax: &Syntax<'_>| {
        Catalog::default().cut(&[path.to_owned()], Selection::default(), syntax)
    };
    let passages = with_files(&[(path, text)], cut).unwrap();
    passages.into_iter().map(|it| (it.first_line, it.last_line, it.text)).collect()
}

fn default_model() -> Meaning {
    let cache = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tmp/cache/sleuth");
    let hub = std::env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".to_owned());
    download::complete(&cache, &hub, &Silent, &Deadline::distant()).unwrap();
    Meaning::new(cache, Source::Hub(hub), Selection::default())
}

#[test]
fn given_places_are_compared_with_a_text() {
    let text = "def backoff(attempt):\n    sleep(delay * attempt)\n\n\ndef paint(canvas):\n    canvas.fill(colour)\n";
    let place = |path: &str, start_line, end_line| Place {
        path: path.to_owned(),
        span: Span { start_line, end_line },
    };
    let places = [
        place("a.py", 1, 2),
        place("a.py", 5, 6),
        place("a.py", 3, 4),
        place("a.py", 6, 1),
        place("b.py", 1, 2),
    ];
    let found = with_files(&[("a.py", text)], |syntax| {
        let meaning = default_model();
        meaning.build(syntax, 1, &Silent).unwrap();
        Lookup::new(Some(meaning.into()))
            .similarity(syntax, "wait before retrying", &places[..])
            .unwrap()
    });
    let [Some(backoff), Some(paint), None, None, None] = &found[..] else { panic!("{found:?}") };
    assert!(backoff.similarity > paint.similarity + 0.2, "{found:?}");
}

/// `xtask/accuracy/embedding.py reference` wrote the expected vectors.
#[test]
fn the_default_model_gives_the_vectors_of_onnx_runtime() {
    let (embedder, deadline) =
        (default_model().load_embedder(Use::Indexing).unwrap(), Deadline::distant());
    for line in include_str!("reference.jsonl").lines() {
        let (text, expected): (String, Vec<f32>) = serde_json::from_str(line).unwrap();
        let own = embedder.embed(&[&text], 1, Patience::Long, &deadline).unwrap().vectors.remove(0);
        let mut stored = Vectors::new(Vec::new(), own.len());
        stored.add(key_of(&text), &own);
        let cosine = stored.similarity(&key_of(&text), &Question::new(&expected)).unwrap();
        assert!((0.99..1.01).contains(&cosine), "{cosine} for {text}");
    }
}

#[test]
fn a_passage_is_a_definition_with_its_comment_in_plain_words() {
    let text = "// Copyright the authors of this file\n\nimport { sleep } from './time';\n\n\
                // Waits longer each time.\nfunction backOff(attempt) {\n  return sleep(attempt * maxHTTPDelay);\n}\n";
    let expected = [(
        5,
        8,
        "client back off: waits longer each time back off attempt sleep max http delay".to_owned(),
    )];
    assert_eq!(passages("src/client.js", text), expected);
    assert_eq!(
        passages("src/client.js", &format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        expected
    );
}

#[test]
fn a_long_function_is_cut_into_parts_that_carry_its_name() {
    let word = |number: u8| {
        format!("{}{}x", char::from(b'a' + number / 26), char::from(b'a' + number % 26))
    };
    let body: String = (0..200).map(|number| format!("    {}()\n", word(number))).collect();
    let parts = passages("jobs.py", &format!("def drain():\n{body}"));
    let lines: Vec<_> = parts.iter().map(|part| (part.0, part.1)).collect();
    assert_eq!(lines, [(1, 67), (68, 134), (135, 201)]);
    assert!(parts.iter().all(|part| part.2.starts_with("jobs drain: ")));
}

#[test]
fn generated_files_and_inline_tests_have_no_passages() {
    let function = "fn parse_header(line: Line) { split_at_colon(line); }\n";
    assert_eq!(passages("a.rs", function).len(), 1);
    assert_eq!(passages("a.rs", &format!("// @generated\n{function}")), []);
    assert_eq!(passages("a.rs", &format!("#[test]\n{function}")), []);
}

#[test]
fn what_most_files_import_is_embedded_first_and_tests_last() {
    let files = [
        ("README.md", ""),
        ("app.py", "import models\nfrom lib import views\n"),
        ("data.csv", ""),
        ("lib/models.py", ""),
        ("lib/views.py", "import models\n"),
        ("tests/test_app.py", ""),
        ("vendor/six.py", ""),
    ];
    let order = |selection: Selection| {
        with_files(&files, |syntax| {
            let paths = selection.files(syntax).unwrap().into_iter().map(str::to_owned).collect();
            selection::most_central_first(paths, syntax).unwrap()
        })
    };
    assert_eq!(order(Selection::default()), ["lib/models.py", "lib/views.py", "app.py"]);
    assert_eq!(
        order(Selection { tests: true, docs: true })[3..],
        ["README.md", "tests/test_app.py"]
    );
}

#[test]
fn a_damaged_or_unfinished_record_costs_only_itself() {
    let (keys, mut vectors) = (["a", "b", "c"].map(key_of), Vectors::new(Vec::new(), 2));
    keys.iter().for_each(|&key| vectors.add(key, &[0.6, -0.8]));
    let kept = vectors.only([&keys[1]].into_iter());
    assert_eq!(keys.map(|key| kept.has(&key)), [false, true, false]);

    let mut bytes = vectors.as_bytes().to_vec();
    bytes[20] ^= 1;
    bytes.pop();
    let read = Vectors::new(bytes, 2);
    assert_eq!(keys.map(|key| read.has(&key)), [false, true, false]);
    let cosine = read.similarity(&keys[1], &Question::new(&[0.0, 1.0])).unwrap();
    assert!((cosine + 0.8).abs() < 0.01, "{cosine}");
}
