//! What may have been meant by a name that is not there.

use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files, search};
use sleuth_text::words;

const NAMES_OFFERED: u32 = 4;
/// With more files than this, some unrelated name is a few edits from any other.
const MANY_FILES: u64 = 20_000;

#[derive(Default)]
pub struct Nearest {
    pub names: Vec<String>,
    /// The name that is so near that this one is a slip for it.
    pub meant: Option<String>,
}

pub fn to(name: &str) -> Result<Nearest> {
    let folded = words::folded(name);
    let length = folded.chars().count() as u32;
    if length < 2 || name.len() > 100 {
        return Ok(Nearest::default());
    }
    // A short word lies one letter from many that mean something else.
    let slip = match length {
        0..=5 => 0,
        6..=11 => 1,
        _ => 2,
    };
    let within = |distance: u32| -> Result<Vec<_>> {
        let found = search::names_like(name, distance, &Scope::all(), NAMES_OFFERED + 1)?.names;
        Ok(found
            .into_iter()
            .filter(|near| near.name != name)
            .take(NAMES_OFFERED as usize)
            .collect())
    };
    // A narrow search is many times quicker, and where it finds a slip no more is wanted.
    let is_vast = files::paths(&Scope::all(), &[], 0)?.total > MANY_FILES;
    let (mut found, widest) = (within(slip)?, (length / 3).min(if is_vast { 3 } else { 6 }));
    if found.is_empty() && widest > slip {
        found = within(widest)?;
    }
    // Between `Config` and `config`, the capital that was typed decides.
    found.sort_by_key(|near| {
        (
            near.distance,
            near.name.starts_with(char::is_uppercase) != name.starts_with(char::is_uppercase),
        )
    });
    let starts_alike = |near: &str| words::folded(near).chars().next() == folded.chars().next();
    let meant = found
        .first()
        .filter(|near| near.distance <= slip && starts_alike(&near.name))
        .map(|near| near.name.clone());
    Ok(Nearest { names: found.into_iter().map(|near| near.name).collect(), meant })
}
