//! The tools' descriptors in stored sessions.
//!
//! Every planner's first input lists them all, which is most of a session and the same each time.
//! So the store keeps each list once, in `DIGEST.tools`, and a session's file has only the digest.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::{Map, Value};

use super::Exchange;
use crate::disk;

pub(super) const EXTENSION: &str = "tools";
const LIST: &str = "tools";
const DIGEST: &str = "tools_sha256";

/// A list that was taken out of a session.
pub(super) struct ToolList {
    pub(super) value: Value,
    json: String,
    digest: String,
}

impl ToolList {
    /// Writes it, unless it is there and whole.
    pub(super) fn write(&self, folder: &Path) -> io::Result<()> {
        let file = file(folder, &self.digest);
        if fs::read(&file).is_ok_and(|kept| kept == self.json.as_bytes()) {
            // Pruning spares a list that was just used, whose session may not be written yet.
            return fs::File::options().write(true).open(file)?.set_modified(SystemTime::now());
        }
        disk::write_atomically(&file, self.json.as_bytes())
    }
}

/// Moves the lists out of the steps, and leaves their digests there.
pub(super) fn take(steps: &mut [Exchange]) -> Vec<ToolList> {
    let mut lists = Vec::new();
    for_each_input(steps, &mut |input| {
        let Some(json) = input.get(LIST).map(Value::to_string) else { return };
        let digest = disk::sha256(json.as_bytes());
        let value = replace(input, LIST, DIGEST, digest.clone().into());
        lists.push(ToolList { value, json, digest });
    });
    lists
}

/// Puts the lists back. `list_for` is given each digest, in the order of [`take`].
pub(super) fn restore(steps: &mut [Exchange], mut list_for: impl FnMut(&str) -> Option<Value>) {
    for_each_input(steps, &mut |input| {
        if let Some(list) = input.get(DIGEST).and_then(Value::as_str).and_then(&mut list_for) {
            replace(input, DIGEST, LIST, list);
        }
    });
}

/// Whether a list could not be put back.
pub(crate) fn lacks_tool_list(steps: &[Exchange]) -> bool {
    steps.iter().any(|it| it.input.get(DIGEST).is_some() || lacks_tool_list(&it.delegated))
}

/// The digest may come from anyone's session, so it can name no path, and all the lists of one
/// session must fit in `room` bytes.
pub(super) fn read(folder: &Path, digest: &str, room: &mut u64) -> Option<Value> {
    let file = file(folder, digest);
    if !digest.bytes().all(|byte| byte.is_ascii_hexdigit()) || !file.is_file() {
        return None;
    }
    *room = room.checked_sub(file.metadata().ok()?.len())?;
    let json = fs::read(file).ok()?;
    if disk::sha256(&json) == digest { serde_json::from_slice(&json).ok() } else { None }
}

fn file(folder: &Path, digest: &str) -> PathBuf {
    folder.join(format!("{digest}.{EXTENSION}"))
}

fn for_each_input(steps: &mut [Exchange], visit: &mut impl FnMut(&mut Map<String, Value>)) {
    for exchange in steps {
        exchange.input.as_object_mut().into_iter().for_each(&mut *visit);
        for_each_input(&mut exchange.delegated, visit);
    }
}

/// Keeps the entry's position, so that a replayed planner is given the very same text.
fn replace(input: &mut Map<String, Value>, old_key: &str, new_key: &str, value: Value) -> Value {
    let position = input.keys().position(|key| key == old_key).unwrap_or(input.len());
    let old = input.shift_remove(old_key).unwrap_or_default();
    input.shift_insert(position, new_key.to_owned(), value);
    old
}
