//! A function's parameters and result as they are written, and which calls they accept.

use sleuth_code_graph::Language;
use sleuth_sdk::syntax::Definition;
use sleuth_text::prose::count;
use sleuth_text::scan::{first_word, is_among, last_word};

use crate::brackets::{following, split};

#[derive(Clone)]
pub struct Signature {
    /// What follows the name, on one line: `(total, rate=0) -> int`.
    pub text: String,
    /// Whether the first parameter is `self`, which is left out of the others.
    pub has_receiver: bool,
    names: Vec<String>,
    required: usize,
    is_variadic: bool,
    takes_any_keyword: bool,
}

/// What a call passes.
pub struct Call {
    pub arguments: usize,
    pub keywords: Vec<String>,
}

impl Signature {
    /// None if it is no function. `line` gives the file's lines by number.
    pub fn of<'a>(
        definition: &Definition,
        language: Language,
        line: impl Fn(u32) -> &'a str,
    ) -> Option<Self> {
        if !matches!(definition.kind.as_str(), "function" | "method") || definition.is("test") {
            return None;
        }
        let text = following(&definition.name, definition.line, language, line)?;
        let first_line = text.lines().next().unwrap_or_default();
        let Some(open) = first_line.find('(') else {
            // Ruby's brackets are optional.
            let list = if language == Language::Ruby { first_line } else { "" };
            return Some(Self::new(split(&format!("{list})"), true)?.0, "", definition, language));
        };
        let (parameters, rest) = split(&text[open + 1..], true)?;
        let rest = rest.lines().next().unwrap_or_default();
        let ends: &[&str] = if language == Language::Python { &[":"] } else { &["{", "=", ";"] };
        let end = ends.iter().filter_map(|end| rest.find(end)).min().unwrap_or(rest.len());
        Some(Self::new(parameters, rest[..end].trim_end(), definition, language))
    }

    fn new(
        written: Vec<String>,
        result: &str,
        definition: &Definition,
        language: Language,
    ) -> Self {
        let text = format!("({}){result}", written.join(", "));
        let is_receiver = |first: &String| {
            let name = last_word(first.split(':').next().unwrap_or_default());
            match language {
                Language::Python => definition.kind == "method" && is_among(name, "self cls mcs"),
                Language::Rust => name == "self",
                _ => first_word(first) == "this",
            }
        };
        let has_receiver = written.first().is_some_and(is_receiver);
        let has_splats = matches!(language, Language::Python | Language::Ruby);
        let mut signature = Self {
            text,
            has_receiver,
            names: Vec::new(),
            required: 0,
            is_variadic: false,
            takes_any_keyword: false,
        };
        for parameter in &written[usize::from(has_receiver)..] {
            let is_block = language == Language::Ruby && parameter.starts_with('&');
            if is_block || matches!(parameter.as_str(), "*" | "/" | "void") {
                continue;
            }
            if has_splats && parameter.starts_with("**") {
                signature.takes_any_keyword = true;
            } else if has_splats && parameter.starts_with('*')
                || parameter.contains("...") && !has_splats
                || is_among(first_word(parameter), "params vararg")
                    && parameter.contains(' ')
                    && language != Language::Go
                    && !has_splats
            {
                signature.is_variadic = true;
            } else {
                let is_optional = parameter.replace("=>", "").contains('=')
                    || parameter.split(':').next().is_some_and(|name| name.ends_with('?'))
                    || language == Language::Ruby && parameter.contains(": ");
                signature.required += usize::from(!is_optional);
                signature.names.push(first_word(parameter).to_owned());
            }
        }
        signature
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        !self
            .text
            .split_whitespace()
            .flat_map(str::chars)
            .eq(other.text.split_whitespace().flat_map(str::chars))
    }

    /// Whether it only adds optional parameters to `old`, so that every call still fits.
    pub fn extends(&self, old: &Self) -> bool {
        let (list, result) = old.text.rsplit_once(')').unwrap_or_default();
        self.required == old.required
            && self.text.starts_with(list)
            && self.text.ends_with(result)
            && self.names.len() > old.names.len()
    }

    /// Why it would refuse the call, if it would.
    pub fn objection(&self, call: &Call) -> Option<String> {
        let unknown = call.keywords.iter().filter(|name| !self.names.contains(name));
        let unknown: Vec<_> = unknown.collect();
        if let Some(name) = unknown.first()
            && !self.takes_any_keyword
        {
            return Some(format!("passes `{name}`"));
        }
        let given = call.arguments.saturating_sub(unknown.len());
        let fits = given >= self.required && (self.is_variadic || given <= self.names.len());
        (!fits).then(|| format!("passes {}", count(call.arguments, "argument")))
    }

    pub fn is_short_of(&self, call: &Call) -> bool {
        call.arguments < self.required
    }
}

/// The names of the keyword arguments in the call of `name` that starts on a line.
pub fn keywords<'a>(
    name: &str,
    start: u32,
    language: Language,
    line: impl Fn(u32) -> &'a str,
) -> Vec<String> {
    let mark = match language {
        Language::Python => '=',
        Language::Ruby => ':',
        _ => return Vec::new(),
    };
    let text = following(name, start, language, line).unwrap_or_default();
    let arguments = text.strip_prefix('(').and_then(|list| split(list, false));
    let keyword = |argument: &String| {
        let name = first_word(argument);
        let value = argument[name.len()..].trim_start().strip_prefix(mark)?;
        (!name.is_empty() && !value.starts_with(mark)).then(|| name.to_owned())
    };
    arguments.iter().flat_map(|(arguments, _)| arguments).filter_map(keyword).collect()
}

#[cfg(test)]
mod tests {
    use sleuth_sdk::types::Span;

    use super::*;

    fn signature(language: Language, text: &str) -> Signature {
        let definition = Definition {
            name: "f".into(),
            kind: "method".into(),
            container: None,
            span: Span { start_line: 1, end_line: 1 },
            line: 1,
            bases: Vec::new(),
            traits: Vec::new(),
        };
        let line = |number: u32| text.lines().nth(number as usize - 1).unwrap_or_default();
        Signature::of(&definition, language, line).unwrap()
    }

    #[test]
    fn parameters_are_counted_in_each_language() {
        for (language, text, accepted) in [
            (Language::Python, "def f(\n self, a, # x, y\n *, b=',',\n) -> int:", 1..=2),
            (Language::Python, "def f(a: tuple[int, ...], *rest):", 1..=5),
            (
                Language::Rust,
                "fn f<'a>(&'a self, m: Map<&'a K, V>, g: impl Fn(A, B) -> C) {",
                2..=2,
            ),
            (Language::Go, "func (s *Set) f(a, b int, c *Item) (int, error) {", 3..=3),
            (Language::Java, "void f(Map<K, V> all, String... more) {", 1..=5),
            (Language::JavaScript, "const f = (a: () => void, b?: number) => {", 1..=2),
            (Language::Ruby, "def f a, b: 1, &block", 1..=2),
            (Language::C, "int f(void);", 0..=0),
        ] {
            let signature = signature(language, text);
            for arguments in 0..=5 {
                let objection = signature.objection(&Call { arguments, keywords: Vec::new() });
                assert_eq!(
                    objection.is_none(),
                    accepted.contains(&arguments),
                    "{text} {arguments}"
                );
            }
        }
    }

    #[test]
    fn layout_is_no_part_of_a_signature() {
        let wrapped = signature(Language::Python, "def f(\n    a,\n    b = 1,\n):  # why");
        assert!(!wrapped.differs_from(&signature(Language::Python, "def f(a, b=1): return a")));
        assert!(wrapped.extends(&signature(Language::Python, "def f(a):")));
    }

    #[test]
    fn keywords_are_told_from_comparisons() {
        let call = |line| if line == 1 { "x = f(a == b, rate=g(c=1), 'd=')" } else { "" };
        assert_eq!(keywords("f", 1, Language::Python, call), ["rate"]);
    }
}
