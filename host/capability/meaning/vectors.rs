//! Vectors by the digest of their text, in the form that they have on disk.
//!
//! A record is the key, a scale, one signed byte for each dimension, and a checksum. Records are only
//! appended, so a process that is killed loses no more than the one that it was writing.

use foldhash::HashMap;
use sha2::{Digest, Sha256};

pub(super) type Key = [u8; KEY_BYTES];

const KEY_BYTES: usize = 16;
const VALUES_START: usize = KEY_BYTES + size_of::<f32>();
const CHECKSUM_BYTES: usize = size_of::<u32>();
/// A question's values are scaled to this at most. Their products with 16,000 bytes fit 32 bits.
const LARGEST_IN_QUESTION: f32 = 1023.0;
pub(super) const MOST_DIMENSIONS: usize = 16_000;

pub(super) fn key_of(text: &str) -> Key {
    *Sha256::digest(text).first_chunk().expect("a digest is longer than a key")
}

#[derive(Default)]
pub(super) struct Vectors {
    dimensions: usize,
    records: Vec<u8>,
    /// Where each sound record starts.
    offsets: HashMap<Key, usize>,
}

/// A question's vector, ready to compare with many.
pub(super) struct Question {
    values: Vec<i16>,
    scale: f32,
}

impl Question {
    pub(super) fn new(vector: &[f32]) -> Self {
        let scale = largest(vector) / LARGEST_IN_QUESTION;
        Self { values: vector.iter().map(|value| (value / scale).round() as i16).collect(), scale }
    }
}

fn largest(vector: &[f32]) -> f32 {
    vector.iter().fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest))
}

impl Vectors {
    /// Damaged and unfinished records are passed over, and so their passages are embedded again.
    pub(super) fn new(mut records: Vec<u8>, dimensions: usize) -> Self {
        let length = VALUES_START + dimensions + CHECKSUM_BYTES;
        records.truncate(records.len() - records.len() % length);
        let sound = |(position, record): (usize, &[u8])| {
            let (body, checksum) = record.split_last_chunk()?;
            let key = *body.first_chunk()?;
            (crc32fast::hash(body) == u32::from_le_bytes(*checksum))
                .then_some((key, position * length))
        };
        let offsets = records.chunks(length).enumerate().filter_map(sound).collect();
        Self { dimensions, records, offsets }
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.records
    }

    pub(super) fn len(&self) -> usize {
        self.offsets.len()
    }

    pub(super) fn has(&self, key: &Key) -> bool {
        self.offsets.contains_key(key)
    }

    pub(super) fn add(&mut self, key: Key, vector: &[f32]) {
        let (start, scale) = (self.records.len(), largest(vector) / f32::from(i8::MAX));
        self.records.extend(key);
        self.records.extend(scale.to_le_bytes());
        self.records.extend(vector.iter().map(|it| ((it / scale).round() as i8).cast_unsigned()));
        self.records.extend(crc32fast::hash(&self.records[start..]).to_le_bytes());
        self.offsets.insert(key, start);
    }

    /// With no vectors but these.
    pub(super) fn only<'a>(&self, keys: impl Iterator<Item = &'a Key>) -> Self {
        let length = VALUES_START + self.dimensions + CHECKSUM_BYTES;
        let starts = keys.filter_map(|key| self.offsets.get(key));
        let records = starts.flat_map(|&start| &self.records[start..start + length]);
        Self::new(records.copied().collect(), self.dimensions)
    }

    /// The cosine, since both vectors had a length of 1.
    pub(super) fn similarity(&self, key: &Key, question: &Question) -> Option<f32> {
        let (scale, values) =
            self.records[self.offsets.get(key)? + KEY_BYTES..].split_first_chunk()?;
        let product = |(&own, &other): (&u8, &i16)| i32::from(own.cast_signed()) * i32::from(other);
        let sum: i32 = values[..self.dimensions].iter().zip(&question.values).map(product).sum();
        Some(sum as f32 * f32::from_le_bytes(*scale) * question.scale)
    }
}
