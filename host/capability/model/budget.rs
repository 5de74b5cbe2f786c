//! Cuts a prompt down to a budget, since some servers drop the excess without a word.

use super::Prompt;

/// No tokenizer is at hand, and code takes more tokens for its length than prose does.
const BYTES_PER_TOKEN: usize = 3;
const CUT: &str = "\n[cut for length]";

pub(super) fn bytes_for(tokens: u32) -> usize {
    (tokens as usize).saturating_mul(BYTES_PER_TOKEN)
}

pub(super) fn size(prompt: &Prompt) -> usize {
    prompt.messages.iter().map(|message| message.text.len()).sum()
}

/// Short messages stay whole, and the long ones share what is left equally.
pub(super) fn fitted(mut prompt: Prompt, mut bytes: usize) -> Prompt {
    let mut texts: Vec<_> = prompt.messages.iter_mut().map(|message| &mut message.text).collect();
    texts.sort_by_key(|text| text.len());
    for (waiting, text) in (1..=texts.len()).rev().zip(texts) {
        let share = bytes / waiting;
        if text.len() > share.max(CUT.len()) {
            text.truncate(text.floor_char_boundary(share.saturating_sub(CUT.len())));
            text.push_str(CUT);
        }
        bytes = bytes.saturating_sub(text.len());
    }
    prompt
}
