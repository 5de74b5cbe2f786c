//! The kinds of column that packed facts are made of.

use std::ops::Deref;

use foldhash::HashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A position in the table of strings.
pub(super) type Text = u32;

/// Numbers that lie near their neighbours, stored as the difference from each to the next.
#[derive(Default)]
pub(super) struct Steps(Vec<u32>);

impl Steps {
    pub(super) fn push(&mut self, number: u32) {
        self.0.push(number);
    }
}

impl Deref for Steps {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0
    }
}

impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut last = 0;
        let step =
            |&number: &u32| number.wrapping_sub(std::mem::replace(&mut last, number)).cast_signed();
        serializer.collect_seq(self.iter().map(step))
    }
}

impl<'de> Deserialize<'de> for Steps {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut last = 0_u32;
        let number = |step: i32| {
            last = last.wrapping_add_signed(step);
            last
        };
        Ok(Self(Vec::deserialize(deserializer)?.into_iter().map(number).collect()))
    }
}

/// A list of short lists.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Lists {
    ends: Steps,
    items: Vec<u32>,
}

impl Lists {
    pub(super) fn push(&mut self, list: impl Iterator<Item = u32>) {
        self.items.extend(list);
        self.ends.push(self.items.len() as u32);
    }

    pub(super) fn get(&self, at: usize) -> &[u32] {
        let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[at] as usize]
    }
}

/// The commonest strings, which come first in every table so that each takes one byte.
const USUAL: [&str; 16] = [
    "definition",
    "",
    "name",
    "local",
    "member",
    "call",
    "literal",
    "value",
    "type",
    "function",
    "method",
    "field",
    "macro",
    "exported",
    "private",
    "path",
];
pub(super) const DEFINITION: Text = 0;

pub(super) struct Strings<'a> {
    pub(super) all: Vec<&'a str>,
    positions: HashMap<&'a str, Text>,
}

impl Default for Strings<'_> {
    fn default() -> Self {
        Self { all: USUAL.to_vec(), positions: USUAL.into_iter().zip(0..).collect() }
    }
}

impl<'a> Strings<'a> {
    pub(super) fn add(&mut self, string: &'a str) -> Text {
        *self.positions.entry(string).or_insert_with(|| {
            self.all.push(string);
            self.all.len() as Text - 1
        })
    }

    pub(super) fn optional(&mut self, string: &'a Option<String>) -> Option<Text> {
        string.as_deref().map(|string| self.add(string))
    }
}

pub(super) fn numbered(position: Option<u32>) -> u32 {
    position.map_or(0, |position| position + 1)
}

pub(super) fn optional(numbered: u32) -> Option<u32> {
    numbered.checked_sub(1)
}
