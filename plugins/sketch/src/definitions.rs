//! Tells from one line of text whether it defines something, in nearly any language.
//!
//! It is a hundred times quicker than parsing and needs no grammar, so it serves to rank many
//! files. Where there is a grammar, the parser has the last word on the few that are cited.

use std::ops::Range;

use sleuth_paths as paths;
use sleuth_text::question::without_mark;
use sleuth_text::scan::{after_group, escaped};

/// The words that, in one language or another, stand just before the name that they define.
pub const KEYWORDS: &str = "fn def defp func fun function class struct enum union trait interface \
    protocol object record type module defmodule mod namespace const static let var val define \
    macro_rules!";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Type,
    Function,
    Value,
    /// It adds members to a type that is defined elsewhere.
    Extension,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Defined {
    /// Where the name stands in the line.
    pub name: Range<usize>,
    /// Where the name starts with what qualifies it, as in `defmodule Shop.Cart`.
    pub qualified_from: usize,
    pub kind: Kind,
}

impl Defined {
    fn new(name: Range<usize>, kind: Kind) -> Self {
        Self { qualified_from: name.start, name, kind }
    }
}

/// How a language writes the functions that no keyword announces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// `int parse(char *text) {`
    TypeFirst,
    /// `parse(text) {`
    NameFirst,
    /// There is always a keyword.
    Keywords,
}

impl Dialect {
    pub fn of(language: &str) -> Self {
        match language {
            "C" | "C++" | "C#" | "Java" | "Dart" | "Groovy" | "Objective-C" => Self::TypeFirst,
            "JavaScript" | "TypeScript" | "Vue" | "Svelte" | "Shell" => Self::NameFirst,
            _ => Self::Keywords,
        }
    }
}

/// Whether a line of the file at `path` reads as a definition of `name`, with or without its mark.
pub fn defines(path: &str, line: &str, name: &str) -> bool {
    let defined = paths::language(path).and_then(|language| in_line(line, Dialect::of(language)));
    defined.is_some_and(|defined| without_mark(&line[defined.name]) == without_mark(name))
}

/// A regular expression for the lines that may define a name that is too common to fetch every line
/// of: those with a keyword or a type before it, or with it at the margin.
pub fn pattern(name: &str) -> String {
    let (name, keywords) = (escaped(name), KEYWORDS.replace(' ', "|"));
    [
        format!(r"\b(?:{keywords}) {name}\b(?: *[^\w*& ;,)]| *$| (?:extends|implements|struct|interface|do)\b)"),
        format!(r"^(?:[^\s(=][^=]*[ *:.])?{name} *[(=]"),
        format!(r"^\s*(?:public|private|protected|static|async)\b[^(=]* {name}\b *(?:[^\w*& ]|$)"),
    ]
    .join("|")
}

pub fn in_line(line: &str, dialect: Dialect) -> Option<Defined> {
    let indent = skip_spaces(line, 0);
    let (mut at, mut has_modifier) = (indent, false);
    loop {
        let word = word_at(line, at + usize::from(matches!(byte(line, at), b'#' | b'@')));
        let next = skip_spaces(line, word.end);
        let following = || &line[word_at(line, next)];
        let kind = match &line[word.clone()] {
            _ if byte(line, at) == b'@'
                && !word.is_empty()
                && !matches!(&line[word.clone()], "interface" | "protocol") =>
            {
                None
            }
            "enum" | "record" | "class"
                if matches!(following(), "class" | "struct" | "func" | "var") =>
            {
                None
            }
            "const" if matches!(following(), "fn" | "val" | "enum" | "unsafe") => None,
            "fun" if following() == "interface" => None,
            "class" | "struct" | "enum" | "union" | "interface" | "trait" | "protocol"
            | "object" | "record" | "type" | "typealias" | "module" | "defmodule"
            | "defprotocol" | "actor" | "message" => Some(Kind::Type),
            "extension" | "defimpl" if next > word.end => Some(Kind::Extension),
            "init" | "subscript"
                if dialect == Dialect::Keywords
                    && line[word.end..].trim_start_matches(['?', '!']).starts_with(['(', '<']) =>
            {
                return Some(Defined::new(word, Kind::Function));
            }
            // C hides attributes in macros, as in `static __alloc_size(1) void *allocate(`.
            attribute
                if dialect == Dialect::TypeFirst
                    && attribute.starts_with("__")
                    && byte(line, word.end) == b'('
                    && !word_at(line, skip_group(line, word.end, '(')).is_empty() =>
            {
                None
            }
            "__always_inline" if next > word.end => None,
            "using" if line.contains(" = ") && following() != "var" => Some(Kind::Type),
            "fn" | "def" | "defp" | "defmacro" | "defmacrop" | "defguard" | "defguardp"
            | "defdelegate" | "func" | "fun" | "function" | "sub" | "proc" | "macro_rules" => {
                Some(Kind::Function)
            }
            "define" if byte(line, at) == b'#' => Some(Kind::Value),
            "const" | "let" | "var" | "val" if dialect != Dialect::TypeFirst => Some(Kind::Value),
            "pub" | "public" | "private" | "protected" | "internal" | "fileprivate" | "static"
            | "final" | "abstract" | "export" | "default" | "async" | "unsafe" | "inline"
            | "virtual" | "override" | "open" | "sealed" | "data" | "partial" | "declare"
            | "suspend" | "readonly" | "mutating" | "typedef" | "local" | "operator" | "inner"
            | "annotation" | "actual" | "expect" | "indirect" | "case" | "implicit" | "lazy"
            | "value" | "convenience" | "required" | "nonisolated" | "dynamic" | "weak"
            | "lateinit" | "infix" | "tailrec" | "external" | "companion"
                if next > word.end
                    || &line[word.clone()] == "pub"
                    || line[word.end..].starts_with("(set)") =>
            {
                None
            }
            _ => return without_keyword(line, at, indent, has_modifier, dialect),
        };
        let Some(kind) = kind else {
            (at, has_modifier) = (skip_group(line, word.end, '('), true);
            // Java's type parameters come before the type that a method returns.
            at += line[at..]
                .strip_prefix('<')
                .and_then(|rest| rest.find("> "))
                .map_or(0, |end| end + 3);
            continue;
        };
        return after_keyword(line, word, kind, indent == 0 || has_modifier, dialect)
            .or_else(|| without_keyword(line, at, indent, has_modifier, dialect));
    }
}

fn after_keyword(
    line: &str,
    keyword: Range<usize>,
    kind: Kind,
    is_outer: bool,
    dialect: Dialect,
) -> Option<Defined> {
    let mut at = skip_spaces(
        line,
        keyword.end + usize::from(matches!(byte(line, keyword.end), b'!' | b'*')),
    );
    if at == keyword.end {
        return None;
    }
    // Go's receiver and Kotlin's type parameters come before the name.
    match &line[keyword.clone()] {
        "func" => at = skip_group(line, at, '('),
        "fun" | "val" | "var" => at = skip_group(line, at, '<'),
        _ => {}
    }
    let (name, qualified_from) = name_at(line, at)?;
    let defined = |kind| Defined { name: name.clone(), qualified_from, kind };
    let rest = line[name.end..].trim();
    match kind {
        // `struct list *head` and `struct list;` only use the type.
        Kind::Type if dialect == Dialect::TypeFirst && is_use_of_type(rest) => None,
        Kind::Value
            if rest.contains("=>") || rest.contains("= function") || rest.starts_with('(') =>
        {
            (is_outer || rest.ends_with('{')).then(|| defined(Kind::Function))
        }
        Kind::Value if !is_outer || rest.contains("require(") => None,
        _ => Some(defined(kind)),
    }
}

/// The last part of the name that starts at `start`, and where its plain qualifiers start.
fn name_at(line: &str, start: usize) -> Option<(Range<usize>, usize)> {
    // Swift and Kotlin put backticks round a name that is also a keyword.
    let mut name = word_at(line, start + usize::from(byte(line, start) == b'`'));
    let mut qualified_from = name.start;
    loop {
        // Kotlin's `List<T>?.first` extends a type.
        let rest = &line[name.end..];
        let after_type = after_group(rest, &['<']).unwrap_or(rest);
        let after_type = after_type.trim_start_matches('?');
        let Some(next) = after_type.strip_prefix('.').or(rest.strip_prefix("::")) else { break };
        let is_plain = after_type.len() == rest.len() && &line[name.clone()] != "self";
        name = word_at(line, line.len() - next.len());
        qualified_from = if is_plain { qualified_from } else { name.start };
    }
    let has_mark =
        line.trim_start().starts_with("def") && matches!(byte(line, name.end), b'?' | b'!');
    (!name.is_empty()).then_some((name.start..name.end + usize::from(has_mark), qualified_from))
}

fn is_use_of_type(rest: &str) -> bool {
    let next_word = &rest[word_at(rest, 0)];
    rest.starts_with(['*', '&', ';', ')', ','])
        || !matches!(
            next_word,
            "" | "extends" | "implements" | "final" | "where" | "permits" | "with"
        )
}

fn without_keyword(
    line: &str,
    start: usize,
    indent: usize,
    has_modifier: bool,
    dialect: Dialect,
) -> Option<Defined> {
    let first = word_at(line, start);
    let is_statement = matches!(
        &line[first.clone()],
        "" | "return"
            | "new"
            | "else"
            | "throw"
            | "await"
            | "yield"
            | "if"
            | "for"
            | "foreach"
            | "while"
            | "switch"
            | "catch"
            | "do"
            | "goto"
            | "delete"
            | "using"
            | "import"
            | "package"
            | "namespace"
            | "assert"
            | "sizeof"
            | "function"
            | "lock"
    );
    if is_statement || (dialect == Dialect::Keywords && indent > 0) {
        return None;
    }
    let code = line.trim_end();
    let stop = start
        + code[start..]
            .bytes()
            .position(|byte| matches!(byte, b'(' | b'=' | b'{' | b';' | b'"'))?;
    let head = code[start..stop].trim_end();
    let name = start
        + head.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len()
        ..start + head.len();
    let is_alone = name == first;
    let is_signature =
        head.bytes().all(|byte| is_word_byte(byte) || b" \t*&<>[],:?.~".contains(&byte));
    let has_type = !is_alone
        && head.contains([' ', '\t'])
        && !head.contains("<<")
        && !head.contains(" ? ")
        && !head.contains("&& ");
    let ends_statement = code.ends_with(';') && !(has_modifier && code.contains("=>"));
    let kind = match (dialect, byte(code, stop)) {
        _ if name.is_empty() || !is_signature => return None,
        (Dialect::TypeFirst, b'(')
            if !ends_statement && (has_type || has_modifier || indent == 0) =>
        {
            Kind::Function
        }
        (Dialect::TypeFirst, b'=' | b'{')
            if has_type && (indent == 0 || (has_modifier && !code.contains(".."))) =>
        {
            Kind::Value
        }
        (Dialect::NameFirst, b'(')
            if &code[name.clone()] == "function" && code[first.end..].starts_with(':') =>
        {
            return Some(Defined::new(first, Kind::Function));
        }
        (Dialect::NameFirst, b'(')
            if (is_alone || has_modifier) && is_method_head(&code[stop..]) =>
        {
            Kind::Function
        }
        (Dialect::NameFirst, b'=') if code[stop..].starts_with("= function") => Kind::Function,
        (Dialect::Keywords, b'=')
            if byte(code, stop + 1) != b'=' && (is_alone || code[first.end..].starts_with(':')) =>
        {
            return Some(Defined::new(first, Kind::Value));
        }
        _ => return None,
    };
    Some(Defined::new(name, kind))
}

/// Whether what follows a name opens a method's body, and not a callback's.
fn is_method_head(rest: &str) -> bool {
    rest.ends_with('{')
        && !rest.contains("function")
        && rest.matches('(').count() == rest.matches(')').count()
}

fn byte(line: &str, at: usize) -> u8 {
    line.as_bytes().get(at).copied().unwrap_or(0)
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

fn word_at(line: &str, start: usize) -> Range<usize> {
    start..start + line.as_bytes()[start..].iter().take_while(|&&byte| is_word_byte(byte)).count()
}

fn skip_spaces(line: &str, start: usize) -> usize {
    start
        + line.as_bytes()[start..].iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count()
}

/// Past a bracketed group, if one opens at `start`, and past the spaces after it.
fn skip_group(line: &str, start: usize, opening: char) -> usize {
    let rest = &line[start..];
    let after = after_group(rest, &[opening]).unwrap_or(rest);
    skip_spaces(line, line.len() - after.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_define_and_lines_that_do_not() {
        for (language, line, expected) in [
            ("Rust", "    pub(crate) const fn parse<T>(text: &str) {", "parse"),
            ("Rust", "macro_rules! select {", "select"),
            ("Rust", "    let parser = new();", ""),
            ("Python", "    async def größe(self):", "größe"),
            ("Python", "LIMIT: int = 5", "LIMIT"),
            ("Python", "    type = kind", ""),
            ("Go", "func (c *Context) Bind(v any) error {", "Bind"),
            ("Ruby", "  def self.run!(options)", "run!"),
            ("Elixir", "defmodule Shop.Cart do", "Cart"),
            ("Kotlin", "internal suspend fun <T> Flow.retry(times: Int) =", "retry"),
            ("Elixir", "  def valid?(cart) do", "valid?"),
            ("Kotlin", "fun <T : Comparable<T>> List<T>?.median(): T {", "median"),
            ("Swift", "    public func `default`() {", "default"),
            ("Swift", "    public convenience init?(name: String) {", "init"),
            ("Swift", "    public private(set) var state: State", "state"),
            ("Swift", "extension Request: Equatable {", "Request"),
            ("Kotlin", "data class Voucher(val code: String)", "Voucher"),
            ("Swift", "    @discardableResult public func resume() -> Self {", "resume"),
            ("Java", "  public <T> List<T> fromJson(String json) throws IOException {", "fromJson"),
            ("Java", "    return parse(json);", ""),
            ("C#", "    public sealed partial class Mapper : IMapper", "Mapper"),
            ("C#", "    public int Count => items.Count;", "Count"),
            ("C", "static struct sock *tcp_open(struct net *net,", "tcp_open"),
            ("C", "static __always_inline __alloc_size(1) void *grab(size_t size)", "grab"),
            ("C", "struct sock {", "sock"),
            ("C", "int tcp_open(void);", ""),
            ("C", "\tstruct sock *sk = open();", ""),
            ("C++", "int Router::dispatch(int command) {", "dispatch"),
            ("TypeScript", "export const merge = (a, b) => {", "merge"),
            ("TypeScript", "  private async send(request: Request): Promise<void> {", "send"),
            ("JavaScript", "  it('sends', () => {", ""),
            ("JavaScript", "  if (ready) {", ""),
            ("Shell", "cleanup() {", "cleanup"),
        ] {
            let name =
                in_line(line, Dialect::of(language)).map_or("", |defined| &line[defined.name]);
            assert_eq!(name, expected, "{line}");
        }
    }
}
