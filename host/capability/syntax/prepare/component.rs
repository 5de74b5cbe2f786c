//! Vue and Svelte components as TypeScript: scripts stay, a component's tag becomes a call, and
//! each expression in the markup becomes a statement.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// Markup is cut at these. An attribute's quotes or braces may hold a `>`.
static BLOCKS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?s)<!--.*?-->|<style\b.*?</style>|<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>(.*?)</script>"#,
    )
});
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)[\s/>]"));
static VUE_EXPRESSION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?s)\{\{(.*?)\}\}|\s(?:v-|[:@])[^\s=<>"']*=(?:"([^"]*)"|'([^']*)')"#)
});
static SVELTE_BLOCK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?s)^\s*(?:\.\.\.|[#:@](?:else if|if|each|await|key|html|render|const|attach)\b)?(.*?)(?:\s(?:as|then|catch)\s.*)?$",
    )
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

pub(super) fn vue(text: &str) -> String {
    rewritten(text, |markup| {
        let found = VUE_EXPRESSION.captures_iter(markup);
        let expressions = found.filter_map(|found| found.iter().skip(1).flatten().next());
        // Of `item of items`, the list alone is an expression.
        let after_loop_variable = |expression: regex::Match<'_>| {
            let skipped = expression.as_str().find(" of ").map_or(0, |at| at + " of ".len());
            let is_loop = markup[..expression.start() - 1].ends_with("v-for=");
            expression.start() + if is_loop { skipped } else { 0 }..expression.end()
        };
        expressions.map(after_loop_variable).collect()
    })
}

pub(super) fn svelte(text: &str) -> String {
    rewritten(text, |markup| {
        let (mut expressions, mut depth, mut start) = (Vec::new(), 0_usize, 0);
        for (at, brace) in markup.match_indices(['{', '}']) {
            if brace == "{" {
                start = if depth == 0 { at + 1 } else { start };
                depth += 1;
                continue;
            }
            if depth == 1
                && let Some(code) =
                    SVELTE_BLOCK.captures(&markup[start..at]).and_then(|it| it.get(1))
                && !code.as_str().starts_with(['/', ':', '#', '@'])
            {
                expressions.push(start + code.start()..start + code.end());
            }
            depth = depth.saturating_sub(1);
        }
        expressions
    })
}

fn rewritten(text: &str, expressions: impl Fn(&str) -> Vec<Range<usize>>) -> String {
    let (mut code, mut done) = (String::new(), 0);
    for found in BLOCKS.captures_iter(text) {
        let block = found.get_match();
        let markup = &text[done..block.start()];
        push_markup(&mut code, markup, expressions(markup));
        match found.get(1) {
            Some(script) => {
                push_line_ends(&mut code, &text[block.start()..script.start()]);
                code.push_str(script.as_str());
                code.push(';');
            }
            None => push_line_ends(&mut code, block.as_str()),
        }
        done = block.end();
    }
    push_markup(&mut code, &text[done..], expressions(&text[done..]));
    code
}

fn push_markup(code: &mut String, markup: &str, expressions: Vec<Range<usize>>) {
    let statement = |range: Range<usize>| (range.clone(), format!("({});", &markup[range]));
    let call = |tag: regex::Match<'_>| (tag.range(), format!("{}();", pascal_case(tag.as_str())));
    let mut pieces: Vec<_> = expressions
        .into_iter()
        .filter(|range| !markup[range.clone()].trim().is_empty())
        .map(statement)
        .chain(TAG.captures_iter(markup).filter_map(|found| found.get(1)).map(call))
        .collect();
    pieces.sort_by_key(|(range, _)| range.start);
    let mut done = 0;
    for (range, piece) in pieces {
        if range.start >= done {
            push_line_ends(code, &markup[done..range.start]);
            code.push_str(&piece);
            done = range.end;
        }
    }
    push_line_ends(code, &markup[done..]);
}

fn push_line_ends(code: &mut String, skipped: &str) {
    code.extend(skipped.matches('\n'));
}

/// `PriceTag` for `price-tag`.
pub(crate) fn pascal_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    };
    name.split('-').map(capitalised).collect()
}
