//! The plain text of a paragraph in Markdown, HTML or reStructuredText.

use sleuth_text::scan::after_group;

#[derive(Default)]
pub struct Plain {
    pub text: String,
    /// How many of its bytes were the text of a link.
    pub linked: usize,
}

pub fn plain(markup: &str) -> Plain {
    let (mut found, mut rest, mut is_in_anchor) = (Plain::default(), markup, false);
    while let Some(first) = rest.chars().next() {
        let is_image = rest.starts_with("![");
        let opening = if is_image { &rest[1..] } else { rest };
        let is_tag = first == '<'
            && rest[1..].starts_with(|it: char| it.is_ascii_alphabetic() || "/!".contains(it));
        if let Some(after) = after_group(opening, &['[']) {
            let target = after_group(after, &['(', '[']);
            if !is_image {
                let inner = plain(&opening[1..opening.len() - after.len() - 1]).text;
                found.linked += if target.is_some() { inner.len() } else { 0 };
                found.text += &inner;
            }
            rest = target.unwrap_or(after);
        } else if is_tag && let Some((tag, after)) = rest.split_once('>') {
            is_in_anchor = tag.starts_with("<a ") || is_in_anchor && tag != "</a";
            found.text += if tag.starts_with("<br") { " " } else { "" };
            rest = after;
        } else if let Some((code, after)) = rest.strip_prefix('`').and_then(|it| it.split_once('`'))
        {
            // reStructuredText writes a link as `text <address>`_.
            match after.strip_prefix('_') {
                Some(_) => found.text += code.split(" <").next().unwrap_or(code),
                None if code.is_empty() => found.text.push('`'),
                None => found.text += &format!("`{code}`"),
            }
            rest = after.trim_start_matches('_');
        } else {
            let is_emphasis = first == '*'
                || first == '_'
                    && !(found.text.ends_with(char::is_alphanumeric)
                        && rest[1..].starts_with(char::is_alphanumeric));
            found.text.extend((!is_emphasis).then_some(first));
            found.linked += usize::from(is_in_anchor);
            rest = &rest[first.len_utf8()..];
        }
    }
    let text = found.text.replace("&nbsp;", " ").replace("&amp;", "&");
    let is_emoji = |word: &&str| word.len() > 3 && word.starts_with(':') && word.ends_with(':');
    found.text =
        text.split_whitespace().filter(|word| !is_emoji(word)).collect::<Vec<_>>().join(" ");
    found
}

#[cfg(test)]
mod tests {
    use sleuth_text::prose::first_sentence;

    use super::*;

    #[test]
    fn markup_is_dropped_and_words_are_kept() {
        let markup =
            "[![ci](a.svg)](b) <b>tide_watch</b> is a **fast** [tide](t) `clock <u>`_. Really.";
        assert_eq!(first_sentence(&plain(markup).text), "tide_watch is a fast tide clock.");
    }
}
