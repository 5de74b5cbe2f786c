//! Which lines differ between two versions of a file.

use gix::diff::blob::{Algorithm, Diff, Hunk, InternedInput};

use crate::capability::text::count_newlines;

/// How much of the text that both versions start and end with is compared too, so that a hunk can
/// slide to where git would put it.
const MARGIN: usize = 1024;

/// The hunks in order, with lines counted from 0.
pub(super) fn changed_lines(old: &[u8], new: &[u8], ignores_whitespace: bool) -> Vec<Hunk> {
    // Most commits change a small part of a file, and skipping the rest is far quicker than hashing it.
    let shared_start = shared_start(old, new).saturating_sub(MARGIN);
    let start = memchr::memrchr(b'\n', &old[..shared_start]).map_or(0, |at| at + 1);
    let shared_end = shared_end(&old[start..], &new[start..]).saturating_sub(MARGIN);
    let tail = &old[old.len() - shared_end..];
    let tail = memchr::memchr(b'\n', tail).map_or(0, |at| shared_end - at - 1);
    let skipped = count_newlines(&old[..start]);
    let (old, new) = (&old[start..old.len() - tail], &new[start..new.len() - tail]);

    let hunks = if ignores_whitespace {
        compare(&without_whitespace(old), &without_whitespace(new))
    } else {
        compare(old, new)
    };
    let shift = |Hunk { before, after }| Hunk {
        before: before.start + skipped..before.end + skipped,
        after: after.start + skipped..after.end + skipped,
    };
    hunks.into_iter().map(shift).collect()
}

fn compare(old: &[u8], new: &[u8]) -> Vec<Hunk> {
    let input = InternedInput::new(old, new);
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    diff.hunks().collect()
}

/// Whole blocks are compared, so the answer may fall short by less than one.
const BLOCK: usize = 128;

fn shared_start(old: &[u8], new: &[u8]) -> usize {
    let pairs = old.chunks_exact(BLOCK).zip(new.chunks_exact(BLOCK));
    pairs.take_while(|(old, new)| old == new).count() * BLOCK
}

fn shared_end(old: &[u8], new: &[u8]) -> usize {
    let pairs = old.rchunks_exact(BLOCK).zip(new.rchunks_exact(BLOCK));
    pairs.take_while(|(old, new)| old == new).count() * BLOCK
}

fn without_whitespace(text: &[u8]) -> Vec<u8> {
    // Every byte is written and only some are kept, since a branch here is often mispredicted.
    let (mut kept, mut length) = (vec![0; text.len()], 0);
    for &byte in text {
        kept[length] = byte;
        length += usize::from(!matches!(byte, b' ' | b'\t' | b'\r'));
    }
    kept.truncate(length);
    // A last line of blanks must remain a line.
    if text.last().is_some_and(|last| *last != b'\n') {
        kept.push(b'\n');
    }
    kept
}
