//! Reads an expression or a type as a chain of names, such as `self.pool.get(key)`.

use sleuth_heuristics::text::{after_brackets, first_word, is_among};

/// Types that lend their contents' members, or that hold what a caller goes on to use.
const WRAPPERS: &str = "Annotated Arc Awaitable Box Cell ClassVar Final Mutex None Option Optional \
    Pin Promise Rc Readonly Ref RefCell Result RwLock Task Type Union Weak const dyn impl mut null \
    readonly shared_ptr struct type typeof unique_ptr";

#[derive(Debug, PartialEq)]
pub(super) struct Link<'a> {
    pub(super) name: &'a str,
    pub(super) is_called: bool,
}

/// The chain with which an expression starts. One with an index in it has none.
pub(super) fn chain(expression: &str) -> Option<Vec<Link<'_>>> {
    let mut rest = expression.trim_start_matches([' ', '&', '*', '(', '\\']);
    for keyword in ["await ", "new ", "mut "] {
        rest = rest.strip_prefix(keyword).unwrap_or(rest);
    }
    let mut links = Vec::new();
    loop {
        rest = rest.trim_start_matches(['$', '@', '#']);
        let name = Some(first_word(rest)).filter(|name| !name.is_empty())?;
        rest = &rest[name.len()..];
        if let Some(arguments) =
            Some(rest.trim_start_matches("::")).filter(|rest| rest.starts_with('<'))
        {
            rest = after_brackets(arguments).unwrap_or_default();
        }
        let is_called = rest.starts_with('(');
        if is_called {
            rest = after_brackets(rest).unwrap_or_default();
        }
        if rest.starts_with(['[', '(']) {
            return None;
        }
        links.push(Link { name, is_called });
        rest = rest.trim_start_matches(['?', '!', ')']);
        match [".", "::", "->", "\\"].iter().find_map(|separator| rest.strip_prefix(separator)) {
            Some(next) => rest = next,
            None => return Some(links),
        }
    }
}

/// The path of the type whose members a value of this type has: `Pool` in `Option<&mut Pool>`.
pub(super) fn core_type(written: &str) -> Option<&str> {
    let mut rest = written;
    loop {
        rest = rest.trim_start_matches([' ', '&', '*', '(', '[', '<', '"', '|', '?', '\\']);
        if let Some(quoted) = rest.strip_prefix('\'') {
            // A Rust lifetime, or else a Python type in quotes.
            let after = &quoted[first_word(quoted).len()..];
            rest = if after.starts_with([' ', ',']) { &after[1..] } else { quoted };
            continue;
        }
        let length =
            rest.find(|letter: char| !letter.is_alphanumeric() && !"_.:\\".contains(letter));
        let (path, after) = rest.split_at(length.unwrap_or(rest.len()));
        let path = path.trim_end_matches(':');
        if path.is_empty() || after.starts_with("[]") {
            return None;
        }
        if !is_among(path.rsplit(['.', ':']).next()?, WRAPPERS) {
            return Some(path);
        }
        rest = after;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chains() {
        let written = |expression| {
            let link =
                |link: &Link| format!("{}{}", link.name, if link.is_called { "()" } else { "" });
            chain(expression).map(|links| links.iter().map(link).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(written("await self.pool.get(f(1), 2).close").unwrap(), "self pool get() close");
        assert_eq!(written("Pool::<u8>::open(path)?.size()").unwrap(), "Pool open() size()");
        assert_eq!(written("$this->client->send(").unwrap(), "this client send()");
        assert_eq!(written("pools[0].close"), None);
    }

    #[test]
    fn core_types() {
        assert_eq!(core_type("Option<&'a mut db::Pool>,"), Some("db::Pool"));
        assert_eq!(core_type(" t.Optional['Pool'] = None"), Some("Pool"));
        assert_eq!(core_type("Pool[]"), None);
    }
}
