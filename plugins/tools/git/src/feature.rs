//! When a feature was added. The definition that holds it today is often much older.

use std::cmp::Reverse;

use sleuth_sdk::files;
use sleuth_sdk::git::{Commit, StringChange};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_text::question::name_parts;
use sleuth_text::words::{self, folded};

use crate::answer::{Answer, Outcome, mention};
use crate::place::{Place, bare_words};
use crate::released::released;
use crate::snapshot::LARGEST_FILE;
use crate::{lineage, origin};

/// `place` is the best match that a search found for the words of `topic`.
pub fn added(topic: &str, place: Place) -> Outcome<Answer> {
    let topic = bare_words(topic).join(" ");
    let own_name = |text: &str| name_parts(text).next_back().map(folded);
    let Some(symbol) = place.symbol.as_deref().filter(|it| own_name(it) != own_name(&topic)) else {
        return origin::place_added(place);
    };
    let Some(lineage) = lineage::of(&place)? else { return origin::place_added(place) };
    // Where the definition is named for it, the definition is the feature.
    let name = telling_name(&topic, &place)?.filter(|name| !folded(symbol).contains(&folded(name)));
    let first = name.as_ref().map(|name| origin::earliest(name, &["ignore-case"])).transpose()?;
    let first = name.zip(first.flatten());
    if let Some((name, change)) = &first
        && is_later(&change.commit, &lineage.commit)
    {
        return name_added(name, change, &place);
    }
    let mut answer = origin::definition_added(&place, &lineage)?;
    answer.open_with(&format!("The best match for \"{topic}\" is `{symbol}`."));
    if let Some((name, change)) = first.filter(|(_, it)| it.commit.id != lineage.commit.id) {
        answer.say(format!("`{name}` is older: it first appears in {}.", mention(&change.commit)));
        answer.cite_commit(&change.commit);
    }
    answer.confidence = 0.7;
    Ok(answer)
}

fn name_added(name: &str, change: &StringChange, place: &Place) -> Outcome<Answer> {
    let paths: Vec<_> = change.files.iter().map(|it| it.path.as_str()).collect();
    let mut answer = released(format!("`{name}` first appears in"), &change.commit, &paths)?;
    origin::quote_files(&mut answer, change);
    answer.say(format!("It is now in {}, which is older.", place.label()));
    answer.cite(place.citation());
    answer.confidence = 0.7;
    Ok(answer)
}

fn is_later(commit: &Commit, other: &Commit) -> bool {
    commit.id != other.id && commit.committed.seconds >= other.committed.seconds
}

/// The identifier in the place that has most of the topic's words, or else the rarest of them.
fn telling_name(topic: &str, place: &Place) -> Outcome<Option<String>> {
    let text = files::read(&place.path, place.lines, LARGEST_FILE)?.text;
    let (folded_text, mut counted) = (folded(&text), Vec::new());
    for word in words::identifiers(topic).map(folded) {
        if !words::is_filler(&word) && !words::is_vague(&word) && folded_text.contains(&word) {
            let pattern = Pattern::literal(&word).option("ignore-case");
            counted.push((search::grep(&pattern, &Scope::all(), 1, 1)?.total_files, word));
        }
    }
    let rank = |name: &str| {
        let held: Vec<_> = counted.iter().filter(|(_, it)| folded(name).contains(it)).collect();
        Some((Reverse(held.len()), held.iter().map(|(files, _)| *files).min()?, name.len()))
    };
    let ranked = words::identifiers(&text).filter_map(|name| Some((rank(name)?, name)));
    Ok(ranked.min().map(|(_, name)| name.to_owned()))
}
