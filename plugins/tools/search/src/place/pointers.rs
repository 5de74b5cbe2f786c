//! What points straight at a place: its name, a stack frame, a quoted flag, or a matching commit.

use super::Place;
use super::split::Shape;
use crate::history::Change;
use crate::mentions::Mentions;
use crate::weights::PlaceSignal::*;

/// A type is named in most reports about its methods, so its name says less than a function's.
const NOT_A_FUNCTION: f32 = 0.3;

/// A name that the text gives points at its definition, the less so the more places have it.
pub fn measure_names(mentions: &Mentions, places: &mut [Place<'_>]) {
    for at in 0..places.len() {
        let (extent, path) = (&places[at].extent, places[at].file.path);
        let frame = mentions.frame_in_definition(path, &extent.name, extent.start..=extent.end);
        let (mut in_title, mut with_type) = (0.0, 0.0);
        if let Some(mention) = mentions.names.get(&extent.name)
            && extent.shape != Shape::Section
        {
            let rivals = places.iter().filter(|other| other.extent.name == extent.name).count();
            let is_function = extent.shape == Shape::Function && !extent.is_constructor();
            let share = if is_function { 1.0 } else { NOT_A_FUNCTION } / (rivals as f32).powf(0.3);
            in_title = share * f32::from(mention.in_title);
            if let Some(container) = mentions.names.get(extent.container()) {
                let emphasis = (1.0 + (mention.count as f32).ln()).min(3.0) / 2.0;
                with_type = share * emphasis * if container.in_title { 1.0 } else { 0.5 };
            }
        }
        let signals = &mut places[at].signals;
        (signals[Frame], signals[Named], signals[NamedWithType]) = (frame, in_title, with_type);
    }
}

/// Flags, operators and the like, which mean nothing once they are cut into words.
pub fn measure_literals(mentions: &Mentions, places: &mut [Place<'_>]) {
    for literal in &mentions.literals {
        let has = |place: &&mut Place<'_>| {
            place.lines().iter().any(|line| line.text.contains(literal.as_str()))
        };
        let holders: Vec<_> = places.iter_mut().filter(has).collect();
        let share = 1.0 / (holders.len() as f32).sqrt();
        holders.into_iter().for_each(|place| place.signals[Literal] += share);
    }
    places.iter_mut().for_each(|place| place.signals[Literal] = place.signals[Literal].ln_1p());
}

/// Shares each commit's strength among the places that hold its lines. `places` are in the order of
/// their files and lines.
pub fn measure_changes(changes: &[Change], places: &mut [Place<'_>]) {
    for change in changes {
        let holder = |&(file, line): &(usize, u32)| {
            let at = places.partition_point(|it| (it.file_index, it.extent.end) < (file, line));
            places
                .get(at)
                .is_some_and(|it| it.file_index == file && it.extent.start <= line)
                .then_some(at)
        };
        let mut holders: Vec<_> = change.lines.iter().filter_map(holder).collect();
        holders.sort_unstable();
        for same in holders.chunk_by(|a, b| a == b) {
            let share = same.len() as f32 / (change.lines.len() as f32 + 2.0);
            places[same[0]].signals[Changed] += change.strength * share.sqrt();
        }
    }
    places.iter_mut().for_each(|place| place.signals[Changed] = place.signals[Changed].ln_1p());
}
