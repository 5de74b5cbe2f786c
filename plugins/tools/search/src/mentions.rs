//! What a text names outright: identifiers, files, flags and the frames of a stack trace.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use sleuth_paths as paths;
use sleuth_text::question;
use sleuth_text::words;
use sleuth_traces::frames::{self, Frame};

const MOST_MENTIONS: usize = 2000;
const MOST_FRAMES: usize = 30;
const MOST_LITERALS: usize = 12;

#[derive(Default)]
pub struct Mentions {
    /// The identifiers that are written as code, or used as code is.
    pub names: BTreeMap<String, Name>,
    /// Paths of source files as `/a/b`, with no extension.
    files: Vec<String>,
    /// Innermost first.
    frames: Vec<Frame>,
    /// Pieces of code that hold punctuation, such as `--dry-run` and `:=`.
    pub literals: Vec<String>,
}

#[derive(Default)]
pub struct Name {
    pub count: u32,
    pub in_title: bool,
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
        mentions.frames = frames::read(text);
        mentions.frames.truncate(MOST_FRAMES);
        mentions.find_files(text);
        mentions.find_literals(text, title);
        mentions
    }

    fn find_files(&mut self, text: &str) {
        for line in text.lines().filter(|line| self.frames.is_empty() || !frames::is_frame(line)) {
            let pieces = line.split(|letter: char| {
                !words::is_identifier_letter(letter) && !"./\\-".contains(letter)
            });
            let is_file = |piece: &&str| {
                paths::language(piece).is_some() && paths::extension(piece).len() > 1
                    || piece.ends_with(".c")
            };
            let files = pieces.map(|piece| piece.trim_matches('.')).filter(is_file);
            let room = MOST_MENTIONS - self.files.len();
            self.files
                .extend(files.take(room).map(|path| without_extension(path).replace('\\', "/")));
        }
    }

    fn find_literals(&mut self, text: &str, title: &str) {
        let is_marked = |piece: &&str| {
            piece.contains(|letter: char| letter.is_ascii_punctuation() && !"_'".contains(letter))
        };
        let pieces = title.split_whitespace().map(|piece| {
            piece
                .trim_matches(['`', '"', '\'', ','])
                .trim_end_matches(['.', '?', ':'])
                .trim_end_matches("()")
        });
        let quoted = text.lines().flat_map(|line| line.split('`').skip(1).step_by(2));
        for literal in pieces.chain(quoted).filter(is_marked) {
            let literal = literal.trim_start_matches("--").to_owned();
            if (2..60).contains(&literal.len())
                && self.literals.len() < MOST_LITERALS
                && !self.literals.contains(&literal)
            {
                self.literals.push(literal);
            }
        }
    }

    /// The frames in a file, each with a weight that is 1 for the innermost and less further out.
    fn frames_in(&self, path: &str) -> impl Iterator<Item = (f32, &Frame)> {
        let weighted = (1..).map(|depth| 1.0 / (depth as f32).sqrt()).zip(&self.frames);
        weighted.filter(move |(_, frame)| paths::stem(&frame.path) == paths::stem(path))
    }

    /// How surely the stack trace points at a definition, from 0 to 1.
    pub fn frame_in_definition(&self, path: &str, name: &str, lines: RangeInclusive<u32>) -> f32 {
        let fit = |(weight, frame): (f32, &Frame)| {
            let function =
                frame.function.as_deref().and_then(|it| question::name_parts(it).next_back());
            let has_line = frame.line.is_some_and(|line| lines.contains(&line));
            weight * (0.7 * f32::from(function == Some(name)) + 0.3 * f32::from(has_line))
        };
        self.frames_in(path).map(fit).fold(0.0, f32::max)
    }

    /// The same for a file.
    pub fn frame_in_file(&self, path: &str) -> f32 {
        let own_folder = paths::name(paths::folder(path));
        let innermost = self.frames_in(path).find(|(_, frame)| {
            let folder = paths::name(paths::folder(&frame.path));
            folder.is_empty() || own_folder.is_empty() || folder == own_folder
        });
        innermost.map_or(0.0, |(weight, _)| weight * weight)
    }

    /// Whether the text gives the file's name alone, or a path that ends with its folder and name.
    pub fn names_file(&self, path: &str) -> bool {
        let own = without_extension(path);
        let last =
            |parts: usize| &own[own.rmatch_indices('/').nth(parts - 1).map_or(0, |(at, _)| at)..];
        self.files.iter().any(|file| file.ends_with(last(2)) || file == last(1))
    }
}

/// With a `/` before it, so that it can be compared with the end of another path.
fn without_extension(path: &str) -> String {
    format!("/{}", path[..path.len() - paths::extension(path).len()].trim_end_matches('.'))
}
