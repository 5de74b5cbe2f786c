//! Maps a frame in a language that the host does not parse, from the file's text.

use std::cmp::Reverse;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files};
use sleuth_sketch::lines::Sketch;

use crate::mapping::{Fit, Function, Mapped, name_of};
use sleuth_traces::frames::Frame;

const MOST_NAMESAKES: u32 = 200;
const LARGEST_FILE: u32 = 2 << 20;

/// The file must have the frame's function, since a name such as `Utils.kt` alone proves nothing.
pub fn map_frame(frame: &Frame) -> Result<Option<Mapped>> {
    let name = paths::name(&frame.path);
    let mut namesakes = files::paths(&Scope::all(), &[name.to_owned()], MOST_NAMESAKES)?.paths;
    namesakes.retain(|path| paths::name(path) == name);
    let shared = |path: &str| {
        path.rsplit('/')
            .zip(frame.path.rsplit('/'))
            .take_while(|(ours, theirs)| ours == theirs)
            .count()
    };
    namesakes.sort_by_key(|path| (Reverse(shared(path)), paths::role(path) != Role::Source));
    Ok(namesakes.into_iter().take(3).find_map(|path| within(frame, path)))
}

fn within(frame: &Frame, path: String) -> Option<Mapped> {
    let text = files::read(&path, None, LARGEST_FILE).ok()?.text;
    let (sketch, traced) = (Sketch::new(&path, &text), frame.line.unwrap_or(0));
    let named =
        sketch.units.iter().enumerate().filter(|(_, unit)| Some(unit.name) == name_of(frame));
    let distance =
        |start: u32, end: u32| start.saturating_sub(traced).max(traced.saturating_sub(end));
    let (away, index) =
        named.map(|(index, unit)| (distance(unit.line, sketch.last_line(unit)), index)).min()?;
    let (line, fit) =
        if away == 0 { (traced, Fit::Same) } else { (sketch.units[index].line, Fit::FunctionOnly) };
    let name = sketch.qualified_name(index);
    Some(Mapped {
        code: sketch.lines[line as usize - 1].text.to_owned(),
        function: Some(Function { label: name.clone(), qualified_name: name }),
        has_changed_file: false,
        path,
        line,
        fit,
    })
}
