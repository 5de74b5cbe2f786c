//! Undoes what terminals, CI systems and log collectors add to a program's output.

/// The text without colour codes, and each line without its timestamp or its runner's label.
pub fn plain(text: &str) -> String {
    let text = without_escapes(text);
    text.lines().map(without_prefix).collect::<Vec<_>>().join("\n")
}

/// The escape character may be spelt out, as `gh` and JSON do, or lost in the paste.
fn without_escapes(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut pieces = text.split('[');
    plain += pieces.next().unwrap_or_default();
    for piece in pieces {
        let after =
            piece.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';');
        let escape = ["\x1b", "^[", "\\x1b", "\\u001b", "\\033", "\\e", "␛", "\u{fffd}"]
            .into_iter()
            .find(|escape| plain.ends_with(escape));
        let is_colour = after.starts_with('m') && after.len() < piece.len();
        match escape {
            Some(escape) if after.starts_with(|letter: char| letter.is_ascii_alphabetic()) => {
                plain.truncate(plain.len() - escape.len());
                plain += &after[1..];
            }
            None if is_colour && !after.starts_with("ms") && !after.starts_with("m]") => {
                plain += &after[1..];
            }
            _ => plain.extend(["[", piece]),
        }
    }
    plain
}

fn without_prefix(line: &str) -> &str {
    // `gh run view --log` puts the job and the step, each with a tab, before the time.
    let after_labels = line.splitn(3, '\t').nth(2).and_then(after_time);
    // docker compose puts the service's name and a bar.
    let after_service = line.split_once(" | ").filter(|(name, _)| {
        let name = name.trim_end();
        !name.contains(' ') && name.contains(['-', '_']) && name.ends_with(char::is_numeric)
    });
    let line = after_labels.or(after_service.map(|(_, rest)| rest)).unwrap_or(line);
    let line = after_time(line).unwrap_or(line);
    line.strip_prefix("##[error]").unwrap_or(line)
}

/// What follows a time of day at the start of a line, with or without a date and brackets.
fn after_time(line: &str) -> Option<&str> {
    let is_part = |word: &str| {
        let word = word.trim_matches(['[', ']', '\u{feff}']);
        word.starts_with(|letter: char| letter.is_ascii_digit())
            && word.chars().all(|letter| letter.is_ascii_digit() || "-/:.,+TZ".contains(letter))
    };
    let mut rest = line;
    for _ in 0..2 {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        if !is_part(word) {
            return None;
        }
        if word.matches(':').count() >= 2 {
            return Some(after);
        }
        rest = after;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_added_goes() {
        for text in [
            "\x1b[1;31m  at f\x1b[0m\x1b[K",
            "^[[31m  at f^[[0m",
            "[31m  at f[0m",
            "2026-03-02T10:15:01.1234567Z   at f",
            "[2026-03-02 10:15:01,123]   at f",
            "test\tRun tests\t2026-03-02T10:15:01.1Z   at f",
            "web-1  | 10:15:01   at f",
        ] {
            assert_eq!(plain(text), "  at f", "{text}");
        }
    }

    #[test]
    fn the_programs_own_text_stays() {
        for text in ["took [30ms] in items[3]", "2026-03-02 was a Monday", "12 | let x = [1, 2];"] {
            assert_eq!(plain(text), text);
        }
    }
}
