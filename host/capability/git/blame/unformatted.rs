//! Text without what a formatter changes, so that code is recognised however it is laid out.

use std::ops::Range;

use gix::bstr::ByteSlice;

/// How many bytes at the start of a line are looked up to find where else it stands.
const KEY_LENGTH: usize = 12;

/// Some lines of a file, run together. Lines are numbered as in the file, from 0.
pub(super) struct Unformatted {
    first_line: u32,
    bytes: Vec<u8>,
    /// Where each line starts in `bytes`, and where the last one ends.
    starts: Vec<usize>,
    /// How many parentheses each line has.
    parentheses: Vec<usize>,
}

/// Lines that say what some lines of another text say.
#[derive(Default)]
pub(super) struct Block {
    /// For each line, its line in the other text.
    pub(super) sources: Vec<u32>,
    /// Its length without layout.
    pub(super) length: usize,
}

impl Unformatted {
    pub(super) fn new(text: &[u8], lines: Range<u32>) -> Self {
        let (mut bytes, mut starts, mut parentheses) = (Vec::new(), vec![0], Vec::new());
        for line in text.lines().skip(lines.start as usize).take(lines.len()) {
            let mut count = 0;
            for &byte in line {
                match byte {
                    b' ' | b'\t' | b'\r' | b',' | b';' | b'\\' | b'{' | b'}' => {}
                    b'(' | b')' => count += 1,
                    b'\'' => bytes.push(b'"'),
                    _ => bytes.push(byte),
                }
            }
            starts.push(bytes.len());
            parentheses.push(count);
        }
        Self { first_line: lines.start, bytes, starts, parentheses }
    }

    pub(super) fn lines(&self) -> Range<u32> {
        self.first_line..self.first_line + self.parentheses.len() as u32
    }

    pub(super) fn line(&self, line: u32) -> &[u8] {
        &self.bytes[self.start(line)..self.start(line + 1)]
    }

    /// The text from a line to the end.
    pub(super) fn rest(&self, line: u32) -> &[u8] {
        &self.bytes[self.start(line)..]
    }

    /// How the text starts at a line, unless the line is all layout.
    pub(super) fn key(&self, line: u32) -> Option<&[u8]> {
        if self.line(line).is_empty() { None } else { self.rest(line).get(..KEY_LENGTH) }
    }

    /// The lines from `line` on that say what those of `other` from `source` on say. Lines may have
    /// been split or joined, but the block ends where a line ends in both.
    pub(super) fn block(&self, mut line: u32, other: &Self, mut source: u32) -> Block {
        let (origin, other_origin) = (self.start(line), other.start(source));
        let shared = self.rest(line).iter().zip(other.rest(source)).take_while(|(a, b)| a == b);
        let shared = shared.count();
        let offset = |line: u32| self.start(line) - origin;
        let other_offset = |line: u32| other.start(line) - other_origin;
        let mut block = Block::default();
        while self.lines().contains(&line) {
            let is_source_layout = other.lines().contains(&source) && other.line(source).is_empty();
            if self.line(line).is_empty() {
                if is_source_layout {
                    source += 1;
                } else if block.sources.is_empty() {
                    break;
                }
                block.sources.push(source - 1);
                line += 1;
                continue;
            }
            if is_source_layout {
                source += 1;
                continue;
            }
            let (mut end, mut other_end) = (line + 1, source);
            while offset(end) <= shared && offset(end) != other_offset(other_end) {
                if other_offset(other_end) < offset(end) {
                    other_end += 1;
                } else if end < self.lines().end {
                    end += 1;
                } else {
                    return block;
                }
            }
            // Formatters add parentheses to wrap a line. Within one line, they change its meaning.
            let is_regrouped = (end, other_end) == (line + 1, source + 1)
                && self.parentheses(line) != other.parentheses(source)
                && !self.is_followed_by_layout(line)
                && !other.is_followed_by_layout(source);
            if offset(end) > shared || is_regrouped {
                break;
            }
            for line in line..end {
                while source + 1 < other_end && other_offset(source + 1) <= offset(line) {
                    source += 1;
                }
                block.sources.push(source);
            }
            (line, source, block.length) = (end, other_end, offset(end));
        }
        block
    }

    /// Whether a closing parenthesis of this line may stand alone on the next.
    fn is_followed_by_layout(&self, line: u32) -> bool {
        let next = line + 1;
        self.lines().contains(&next) && self.line(next).is_empty() && self.parentheses(next) > 0
    }

    fn start(&self, line: u32) -> usize {
        self.starts[(line - self.first_line) as usize]
    }

    fn parentheses(&self, line: u32) -> usize {
        self.parentheses[(line - self.first_line) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources(new: &str, old: &str) -> Vec<u32> {
        let whole = |text: &str| Unformatted::new(text.as_bytes(), 0..u32::MAX);
        whole(new).block(0, &whole(old), 0).sources
    }

    #[test]
    fn lines_are_matched_when_split_joined_or_requoted() {
        let (wide, tall) = ("send('a', b)\nstop()\n", "send(\n  \"a\",\n  b,\n)\nstop();\n");
        assert_eq!(sources(tall, wide), [0, 0, 0, 0, 1]);
        assert_eq!(sources(wide, tall), [0, 4]);
    }

    #[test]
    fn a_change_of_meaning_ends_the_block() {
        assert_eq!(sources("go()\nsend(a)\n", "go()\nsend(a, b)\n"), [0]);
        assert_eq!(sources("go()\nsend(a, b)\n", "go()\nsend(a)\n"), [0]);
        assert_eq!(sources("go()\n(a + b) * c\n", "go()\na + b * c\n"), [0]);
        assert_eq!(sources("go()\n", ""), [0_u32; 0]);
    }
}
