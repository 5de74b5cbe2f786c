//! Measures a plugin's JSON before it is parsed.
//!
//! Length alone does not bound what parsing costs: the two bytes `0,` become a value of seventy.

use super::Limits;
use super::limits::went_past;

const VALUES_IN_A_MIB: usize = 40_000;
/// Parsers give up at 128 levels, and a message is passed on inside others.
const DEEPEST_NESTING: usize = 64;
/// An investigation's record holds the bytes of this many messages of the largest size.
const MESSAGES_IN_A_RECORD: usize = 4;
/// The record keeps its values parsed, at up to 500 bytes each.
const VALUES_IN_A_MIB_OF_RECORD: usize = 20_000;

/// The size of one message, or of all that an investigation has kept.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Size {
    bytes: usize,
    values: usize,
    depth: usize,
}

impl Size {
    /// The text need not be valid JSON.
    pub(super) fn of(json: &str) -> Self {
        let mut size = Self { bytes: json.len(), ..Self::default() };
        let (mut bytes, mut in_string, mut depth) = (json.bytes(), false, 0_usize);
        while let Some(byte) = bytes.next() {
            match (byte, in_string) {
                (b'"', _) => in_string = !in_string,
                (b'\\', true) => drop(bytes.next()),
                (b',', false) => size.values += 1,
                (b'[' | b'{', false) => {
                    depth += 1;
                    size.values += 1;
                    size.depth = size.depth.max(depth);
                }
                (b']' | b'}', false) => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        size
    }

    /// Wasmtime has checked the length already, before copying the message.
    pub(super) fn check(self, limits: &Limits) -> Result<(), String> {
        let most = limits.message_mib.saturating_mul(VALUES_IN_A_MIB);
        if self.values > most {
            return Err(went_past(
                format!("limit of {most} JSON values in one message"),
                "message_mib",
            ));
        }
        if self.depth > DEEPEST_NESTING {
            return Err(format!("its JSON went past the limit of {DEEPEST_NESTING} levels"));
        }
        Ok(())
    }

    /// Counts a message towards a record. If it does not fit, the error names the record's limit.
    pub(crate) fn add(&mut self, json: &str, sender: &Limits) -> Result<(), String> {
        let mib = sender.message_mib.saturating_mul(MESSAGES_IN_A_RECORD);
        let (message, most_values) =
            (Self::of(json), mib.saturating_mul(VALUES_IN_A_MIB_OF_RECORD));
        let (bytes, values) = (self.bytes + message.bytes, self.values + message.values);
        if bytes.div_ceil(1 << 20) > mib {
            return Err(format!("{mib} MiB of messages"));
        }
        if values > most_values {
            return Err(format!("{most_values} JSON values"));
        }
        (self.bytes, self.values) = (bytes, values);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_in_strings_is_not_structure() {
        let json = r#"{"a": [1, 2], "b": "[[,\",{\\", "c": {"d": []}}"#;
        assert_eq!(Size::of(json), Size { bytes: json.len(), values: 7, depth: 3 });
    }
}
