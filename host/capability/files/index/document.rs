//! What the index holds of one file. It does not hold the file's path: the stamp's key stands for that.

use foldhash::HashSet;
use tantivy::TantivyDocument;
use tantivy::schema::{
    FAST, Field, INDEXED, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions,
};

use super::tokens::{for_each_identifier, words_and_pairs};
use crate::capability::files::{Content, Stamp};

pub(super) const KEY_COLUMN: &str = "key";
pub(super) const SIZE_COLUMN: &str = "size";

// Fields are numbered in the order in which `schema` adds them.
pub(super) const KEY: Field = Field::from_field_id(0);
const SIZE: Field = Field::from_field_id(1);
pub(super) const MARKS: Field = Field::from_field_id(2);
pub(super) const IDENTIFIERS: Field = Field::from_field_id(3);
pub(super) const WORDS: Field = Field::from_field_id(4);
pub(super) const FACTS: Field = Field::from_field_id(5);

pub(super) fn schema() -> Schema {
    let listed = |record| {
        let indexing = TextFieldIndexing::default().set_tokenizer("whitespace");
        TextOptions::default()
            .set_indexing_options(indexing.set_fieldnorms(false).set_index_option(record))
    };
    let mut schema = Schema::builder();
    schema.add_u64_field(KEY_COLUMN, FAST | INDEXED);
    schema.add_u64_field(SIZE_COLUMN, FAST);
    schema.add_text_field("marks", listed(IndexRecordOption::Basic));
    schema.add_text_field("identifiers", listed(IndexRecordOption::Basic));
    schema.add_text_field("words", listed(IndexRecordOption::WithFreqs));
    schema.add_bytes_field("facts", STORED);
    schema.build()
}

/// Something about a file that its words do not tell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    Binary,
    /// Nothing of its text is in the index, so every scan reads it.
    Withheld,
    NotUtf8,
    BeyondAscii,
    /// Its code is not simply its text, as in a Vue component.
    EmbedsCode,
}

impl Mark {
    pub(super) fn key(self) -> String {
        format!("{self:?}")
    }
}

/// What the `syntax` capability makes of a file.
pub(crate) struct Parsed {
    pub(crate) facts: Option<Vec<u8>>,
    pub(crate) embeds_code: bool,
}

pub(super) fn document(
    stamp: &Stamp,
    content: Content,
    parse: impl FnOnce(&str) -> Parsed,
) -> TantivyDocument {
    let mut document = TantivyDocument::new();
    document.add_u64(KEY, stamp.key);
    let marks = match content {
        Content::Binary => vec![Mark::Binary],
        Content::Text { text, is_lossy } if !text.contains(LIKE_ASCII_LETTERS) => {
            let Parsed { facts, embeds_code } = parse(&text);
            facts.iter().for_each(|facts| document.add_bytes(FACTS, facts));
            document.add_u64(SIZE, text.len() as u64);
            document.add_text(IDENTIFIERS, distinct_identifiers(&text));
            document.add_text(WORDS, words_and_pairs(&text));
            let marks = [
                (Mark::NotUtf8, is_lossy),
                (Mark::BeyondAscii, !text.is_ascii()),
                (Mark::EmbedsCode, embeds_code),
            ];
            marks.into_iter().filter(|&(_, has_it)| has_it).map(|(mark, _)| mark).collect()
        }
        Content::Text { .. } | Content::Special => vec![Mark::Withheld],
    };
    marks.into_iter().for_each(|mark| document.add_text(MARKS, mark.key()));
    document
}

/// The long s and the kelvin sign, which match `s` and `k` where case is ignored.
pub(super) const LIKE_ASCII_LETTERS: [char; 2] = ['\u{17F}', '\u{212A}'];

fn distinct_identifiers(text: &str) -> String {
    let (mut listed, mut seen) = (String::new(), HashSet::<Box<str>>::default());
    for_each_identifier(text, |name| {
        if !seen.contains(name) {
            seen.insert(name.into());
            listed.extend([name, " "]);
        }
    });
    listed
}
