//! Whether a route's path, in any framework's notation, fits the path of a request.

use sleuth_text::scan::{after_brackets, first_word};

/// Longer requests are no paths, and backtracking over them would take too long.
const LONGEST_PATH: usize = 2000;

/// How specific a fitting route is. More is better.
pub type Fit = usize;

enum Token {
    Letter(char),
    Segment {
        is_number: bool,
    },
    /// Anything, `/` included.
    Rest,
    /// This many of the next tokens may be left out.
    Optional(usize),
}

pub fn fit(route: &str, request: &str) -> Option<Fit> {
    let request = request.trim_matches('/');
    let tokens = tokens(route.trim_end_matches("/?").trim_matches('/'));
    let letters: Vec<_> = request.chars().take(LONGEST_PATH).collect();
    // Whether the tokens from each position on fit the request from each position on.
    let mut fits = vec![vec![false; letters.len() + 1]; tokens.len() + 1];
    fits[tokens.len()][letters.len()] = true;
    for (at, token) in tokens.iter().enumerate().rev() {
        for start in (0..=letters.len()).rev() {
            let letter = letters.get(start).copied();
            fits[at][start] = match *token {
                Token::Letter(own) => {
                    letter.is_some_and(|it| it.eq_ignore_ascii_case(&own))
                        && fits[at + 1][start + 1]
                }
                Token::Segment { is_number } => {
                    // A request may itself be written with parameters.
                    let is_parameter = request.contains([':', '{', '<']);
                    letter.is_some_and(|it| {
                        it != '/' && (!is_number || is_parameter || it.is_ascii_digit())
                    }) && (fits[at + 1][start + 1] || fits[at][start + 1])
                }
                Token::Rest => fits[at + 1][start] || letter.is_some() && fits[at][start + 1],
                Token::Optional(length) => fits[at + 1][start] || fits[at + 1 + length][start],
            };
        }
    }
    let weight = |token: &Token| match token {
        Token::Letter(_) => 3,
        Token::Segment { is_number } => 1 + usize::from(*is_number),
        Token::Rest | Token::Optional(_) => 0,
    };
    fits[0][0].then(|| tokens.iter().map(weight).sum())
}

fn tokens(route: &str) -> Vec<Token> {
    let (mut found, mut rest) = (Vec::new(), route);
    while let Some(first) = rest.chars().next() {
        let mut after = match first {
            '(' | '[' | '{' | '<' => after_brackets(rest),
            '‹' => rest.split_once('›').map(|(_, after)| after),
            ':' | '*' => Some(&rest[1 + first_word(&rest[1..]).len()..]),
            _ => None,
        };
        if first == ':' {
            after = after.map(|it| {
                if it.starts_with('(') && !it.starts_with("(/") && !it.starts_with("(.") {
                    after_brackets(it).unwrap_or(it)
                } else {
                    it
                }
            });
        }
        let Some(after) = after else {
            found.extend((first != '\\').then_some(Token::Letter(first)));
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let written = &rest[..rest.len() - after.len()];
        let says = |texts: &[&str]| texts.iter().any(|text| written.contains(text));
        if written.starts_with("(/") || written.starts_with("(.:") || written.starts_with("(:") {
            let inner = tokens(&written[1..written.len() - 1]);
            found.push(Token::Optional(inner.len()));
            found.extend(inner);
        } else if written == "{$}" {
        } else if first == '*' || first == '‹' || says(&["...", "{*", "path:", ":path", ".*", ".+"])
        {
            found.push(Token::Rest);
        } else {
            let segment = Token::Segment { is_number: says(&["int:", ":int", r"\d+)", "[0-9]+"]) };
            if (says(&["?}"]) || after.starts_with('?'))
                && matches!(found.last(), Some(Token::Letter('/')))
            {
                found.insert(found.len() - 1, Token::Optional(2));
            }
            found.push(segment);
        }
        rest = after.trim_start_matches(['?', '+']);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::fit;

    #[test]
    fn parameters_in_every_notation() {
        for route in [
            "/u/:id",
            "/u/{id}/",
            "/u/<int:id>",
            "/u/[id]",
            r"/u/(?P<id>\d+)/",
            "/u/*rest",
            "/u(/:id)",
            "/u/{id?}",
        ] {
            assert!(fit(route, "/u/42").is_some(), "{route}");
            assert!(fit(route, "/v/42").is_none(), "{route}");
        }
        assert!(fit("/u/<int:id>", "/u/me").is_none());
        assert!(fit("/u/:id", "/u/1/posts").is_none());
        assert!(fit("/u/:id?", "/u").is_some());
        assert!(fit("/u/me", "/u/me") > fit("/u/:id", "/u/me"));
    }
}
