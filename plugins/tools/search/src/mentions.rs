//! What a text names outright: identifiers, files, modules and the frames of a stack trace.

use std::collections::BTreeMap;

use sleuth_heuristics::{paths, words};

const MOST_MENTIONS: usize = 2000;

#[derive(Default)]
pub struct Mentions {
    /// The identifiers that are written as code, or used as code is.
    pub names: BTreeMap<String, Name>,
    /// Paths and dotted modules as `/a/b/`, with no extension, in the order written.
    places: Vec<Place>,
}

#[derive(Default)]
pub struct Name {
    pub count: u32,
    pub in_title: bool,
}

struct Place {
    parts: String,
    is_file: bool,
    /// It is a stack frame: 1 for the innermost, and less further out.
    depth: f32,
}

/// How a text names one file. Each is from 0 to 1.
#[derive(Default)]
pub struct Named {
    pub as_file: f32,
    pub as_module: f32,
    pub as_frame: f32,
}

impl Mentions {
    pub fn new(text: &str, title: &str) -> Self {
        let mut mentions = Self::default();
        for identifier in words::identifiers(text).take(50 * MOST_MENTIONS) {
            let start = identifier.as_ptr().addr() - text.as_ptr().addr();
            let (before, after) = (&text[..start], &text[start + identifier.len()..]);
            let is_member =
                after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
            let is_used = before.ends_with(['.', '`', ':', '@'])
                || after.starts_with(['(', '`'])
                || is_member;
            let is_capitalised = identifier.starts_with(char::is_uppercase)
                && !words::is_filler(&identifier.to_lowercase());
            if identifier.len() > 1
                && (is_used || is_capitalised || words::looks_like_code(identifier))
                && mentions.names.len() < MOST_MENTIONS
            {
                mentions.names.entry(identifier.to_owned()).or_default().count += 1;
            }
        }
        for identifier in words::identifiers(title) {
            mentions.names.get_mut(identifier).into_iter().for_each(|name| name.in_title = true);
        }
        mentions.find_places(text);
        mentions
    }

    fn find_places(&mut self, text: &str) {
        for line in text.lines() {
            let opening = line.trim_start();
            let is_frame = opening.starts_with("File \"")
                || opening.starts_with("at ")
                || opening.contains(" in ") && opening.contains('/');
            let pieces = line.split(|letter: char| {
                !words::is_identifier_letter(letter) && !"./\\-".contains(letter)
            });
            for piece in pieces
                .map(|piece| piece.trim_matches('.'))
                .filter(|piece| piece.contains(['.', '/', '\\']))
            {
                let is_file = paths::language(piece).is_some() && paths::extension(piece).len() > 1
                    || piece.ends_with(".c");
                let bare = if is_file {
                    &piece[..piece.len() - paths::extension(piece).len() - 1]
                } else {
                    piece
                };
                if self.places.len() < MOST_MENTIONS && piece.contains(char::is_alphabetic) {
                    let parts = format!("/{}/", bare.replace(['.', '\\'], "/"));
                    self.places.push(Place {
                        parts,
                        is_file,
                        depth: f32::from(is_frame && is_file),
                    });
                }
            }
        }
        // Python prints the innermost frame last; the others print it first.
        let mut frames: Vec<_> = self.places.iter_mut().filter(|place| place.depth > 0.0).collect();
        if text.contains("File \"") || text.contains("Traceback") {
            frames.reverse();
        }
        (1..).zip(frames).for_each(|(position, frame)| frame.depth = 1.0 / position as f32);
    }

    pub fn of_file(&self, path: &str) -> Named {
        let mut named = Named::default();
        if self.places.is_empty() {
            return named;
        }
        let bare = path[..path.len() - paths::extension(path).len()].trim_end_matches('.');
        let module = if paths::stands_for_folder(path) { paths::folder(path) } else { bare };
        let last_two = |path: &str| {
            format!("/{}/", &path[path.rmatch_indices('/').nth(1).map_or(0, |(at, _)| at + 1)..])
        };
        let (file_end, module_end, name) =
            (last_two(bare), last_two(module), format!("/{}/", paths::stem(path)));
        for place in &self.places {
            if place.is_file && (place.parts.ends_with(&file_end) || place.parts == name) {
                named.as_frame = named.as_frame.max(place.depth);
                named.as_file = named.as_file.max(if place.depth > 0.0 { 0.0 } else { 1.0 });
            } else if !place.is_file && module.contains('/') && place.parts.contains(&module_end) {
                named.as_module =
                    if paths::stands_for_folder(path) { named.as_module.max(0.3) } else { 1.0 };
            }
        }
        named
    }
}
