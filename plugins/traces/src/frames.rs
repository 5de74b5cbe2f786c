//! Reads the places that a program's output names: the frames of a stack trace, innermost first,
//! and the positions in a compiler's or a test runner's messages.

use crate::output;
use sleuth_paths as paths;
use sleuth_text::scan::after_brackets;

#[derive(Debug, Default, PartialEq)]
pub struct Frame {
    /// With `/`, as the other machine had it. Java's is made from the class's package.
    pub path: String,
    pub line: Option<u32>,
    /// With its qualifiers, if the trace names one.
    pub function: Option<String>,
    /// The line's text, which Python prints.
    pub code: Option<String>,
}

pub fn read(text: &str) -> Vec<Frame> {
    let text = output::plain(text);
    let lines: Vec<_> = text.lines().flat_map(one_frame_each).collect();
    let at = |index: Option<usize>| {
        index.and_then(|index| lines.get(index)).copied().unwrap_or_default()
    };
    let (mut outermost_first, mut frames, mut tests) = (Vec::new(), Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let (previous, next) = (at(index.checked_sub(1)), at(Some(index + 1)));
        if let Some(frame) = python(line, next) {
            outermost_first.push(frame);
        } else if let Some(test) = failed_test(line) {
            tests.push(test);
        } else {
            frames.extend(innermost_first(line, previous));
        }
    }
    outermost_first.into_iter().rev().chain(frames).chain(tests).collect()
}

/// Whether one line, read alone, holds a frame.
pub fn is_frame(line: &str) -> bool {
    !read(line).is_empty()
}

/// A trace that was pasted as one line, or after some words, is cut before each of its frames.
fn one_frame_each(line: &str) -> Vec<&str> {
    let line = line.trim().trim_start_matches(['>', '|', ' ']);
    let is_call = |rest: &str| {
        let words: Vec<_> = rest.splitn(3, ' ').collect();
        words.iter().take(2).any(|word| word.contains('(') && word.contains(':'))
    };
    let calls = line.match_indices(" at ").filter(|&(at, _)| is_call(&line[at + 4..]));
    let mut starts: Vec<_> = calls.chain(line.match_indices(" File \"")).map(|it| it.0).collect();
    starts.sort_unstable();
    let ends = starts.iter().copied().chain([line.len()]);
    [0].iter().chain(&starts).zip(ends).map(|(&start, end)| line[start..end].trim()).collect()
}

fn innermost_first(line: &str, previous: &str) -> Option<Frame> {
    gdb(line, previous)
        .or_else(|| dotnet(line))
        .or_else(|| elixir(line))
        .or_else(|| php(line, previous))
        .or_else(|| after_at(line, previous))
        .or_else(|| bare(line, previous))
        .or_else(|| diagnostic(line))
}

/// `File "a.py", line 3, in f`, or pytest's `a.py:3: in f` and `a.py:3: KeyError`.
fn python(line: &str, next: &str) -> Option<Frame> {
    let (frame, function) = match line.split_once("File \"") {
        Some((_, rest)) => {
            let (path, rest) = rest.split_once("\", line ")?;
            let (number, function) = rest.split_once(", in ").unwrap_or((rest, ""));
            (place(&format!("{path}:{}", number.split([' ', ',']).next()?))?, function)
        }
        None => match line.split_once(": in ") {
            Some((written, function)) => (place(written)?, function),
            None => {
                let (written, error) = line.split_once(' ').unwrap_or((line, ""));
                let is_pytest =
                    written.contains(".py:") && written.ends_with(':') && !error.contains(' ');
                return if is_pytest { place(written) } else { None };
            }
        },
    };
    let is_code = !next.is_empty() && !next.contains("File \"");
    let code = is_code.then(|| next.to_owned());
    Some(Frame { code, ..named(frame, function.split(' ').next().unwrap_or_default()) })
}

/// pytest's `FAILED tests/a.py::Class::test_f[case] - KeyError`.
fn failed_test(line: &str) -> Option<Frame> {
    let written = line.split(' ').find(|word| word.contains(".py::"))?;
    let (path, test) = written.split_once("::")?;
    (line.contains("FAILED") || line.contains("ERROR")).then_some(named(place(path)?, test))
}

/// `#0 /a.php(3): A->f()`, which names the function called, and `in /a.php on line 3`.
fn php(line: &str, previous: &str) -> Option<Frame> {
    if let Some((_, rest)) = line.rsplit_once(" in ").filter(|(_, rest)| rest.contains(".php")) {
        let frame = place(rest.replace(" on line ", ":").split(' ').next()?);
        return frame.filter(|frame| frame.line.is_some());
    }
    let (_, rest) = line.strip_prefix('#')?.split_once(' ')?;
    let is_in_trace = previous.starts_with('#') || rest.contains(".php(");
    if is_in_trace { place(&rest.split_once("): ")?.0.replace('(', ":")) } else { None }
}

/// A compiler's or a test runner's `a.c:3:5: error`, `--> a.rs:3:5`, `a.ts(3,5): error`,
/// `a.ts:3:5 - error`, `A.java:[3,5]` or `❯ f a.ts:3:5`.
fn diagnostic(line: &str) -> Option<Frame> {
    let words: Vec<_> = line.split_whitespace().collect();
    let is_pointed_at = matches!(words.first(), Some(&("-->" | "❯" | "e:" | "w:")));
    words.iter().enumerate().find_map(|(at, word)| {
        let has_message = (word.ends_with(':') && at + 1 < words.len())
            || word.contains(":[")
            || words[at + 1..].starts_with(&["-", "error"]);
        if !has_message && !is_pointed_at {
            return None;
        }
        let written = word.trim_end_matches([':', ')', ']']).replace(":[", ":");
        let written = match written.rsplit_once('(') {
            Some((path, position)) if !position.contains('/') => format!("{path}:{position}"),
            _ => written,
        };
        place(&written.replace(',', ":")).filter(|frame| frame.line.is_some())
    })
}

/// `#1  0x5555 in f (a=1) at src/a.c:3`, whose end may be wrapped onto the next line.
fn gdb(line: &str, previous: &str) -> Option<Frame> {
    let whole = if line.starts_with("at ") && previous.starts_with('#') {
        format!("{previous} {line}")
    } else {
        line.to_owned()
    };
    let (call, written) = whole.strip_prefix('#')?.rsplit_once(" at ")?;
    let function = call.split_once(" (")?.0;
    let function = function.split_once(" in ").or(function.split_once(' '))?.1;
    Some(named(place(written)?, function))
}

/// `at A.B.F(Int32 x) in C:\src\B.cs:line 3`.
fn dotnet(line: &str) -> Option<Frame> {
    let (call, written) = line.strip_prefix("at ")?.rsplit_once(") in ")?;
    Some(named(place(&written.replace(":line ", ":"))?, call.split('(').next()?))
}

/// `(app 1.0.0) lib/b.ex:3: A.B.f/1`, perhaps with `anonymous fn/1 in` before the function.
fn elixir(line: &str) -> Option<Frame> {
    let (written, function) = line.rsplit_once('/')?.0.split_once(": ")?;
    let frame = place(written.rsplit(' ').next()?).filter(|frame| frame.line.is_some())?;
    matches!(paths::extension(&frame.path), "ex" | "exs" | "erl")
        .then(|| named(frame, function.rsplit(' ').next().unwrap_or_default()))
}

/// Java's `at a.B.f(B.java:3)`, JavaScript's `at f (a.js:3:1)`, and Rust's `at a.rs:3:1` below
/// `1: f` or after `panicked`.
fn after_at(line: &str, previous: &str) -> Option<Frame> {
    if let Some((_, rest)) = line.split_once("panicked at ") {
        return place(rest.rsplit(' ').next()?);
    }
    let rest = line.strip_prefix("at ")?;
    // A path may hold parentheses too, but only a call has them around the position.
    let Some((function, written)) = call_and_position(rest) else {
        let function =
            previous.split_once(": ").filter(|(number, _)| number.parse::<u32>().is_ok());
        return Some(named(
            place(rest.trim_start_matches("async "))?,
            function.map_or("", |(_, function)| function),
        ));
    };
    let mut frame = place(written)?;
    if !function.ends_with(' ') && !frame.path.contains('/') {
        let packages = function
            .rsplit('/')
            .next()?
            .split('.')
            .take_while(|part| part.starts_with(char::is_lowercase));
        frame.path = packages.chain([frame.path.as_str()]).collect::<Vec<_>>().join("/");
    }
    let function =
        function.split(" [as ").next()?.trim_start_matches("async ").trim_start_matches("new ");
    Some(named(frame, function))
}

/// Splits `f (a/(b)/c.js:3:1) more` into `f ` and `a/(b)/c.js:3:1`.
fn call_and_position(text: &str) -> Option<(&str, &str)> {
    let start = text.find('(')?;
    let after = after_brackets(&text[start..])?;
    let is_part_of_path = text[..start].ends_with(['/', '\\']) || after.starts_with(['/', '\\']);
    (!is_part_of_path).then(|| (&text[..start], &text[start + 1..text.len() - after.len() - 1]))
}

/// Go's `/a/b.go:3 +0x1d` below `a.(*B).f(…)`, Firefox's `f@a.js:3:1`, and Ruby's ``a.rb:3:in `f'``.
fn bare(line: &str, previous: &str) -> Option<Frame> {
    if let Some((written, function)) =
        line.trim_start_matches("from ").trim_start_matches("# ").split_once(":in ")
    {
        return Some(named(
            place(written)?,
            function.split('\'').find(|part| !part.is_empty())?.rsplit([' ', '`']).next()?,
        ));
    }
    let written = line.split(" +0x").next()?;
    if written.contains(".go:") && !written.contains(' ') {
        let function = previous.strip_prefix("created by ").map_or_else(
            || previous.rsplit_once('(').map_or("", |call| call.0),
            |rest| rest.split(' ').next().unwrap_or(rest),
        );
        return Some(named(place(written)?, paths::name(function)));
    }
    if line.contains(' ') {
        return None;
    }
    let (function, written) = line.split_once('@')?;
    Some(named(place(written)?, function))
}

/// `path:line`, perhaps with a column.
fn place(written: &str) -> Option<Frame> {
    let (mut path, mut line) = (written.trim().trim_end_matches(':'), None);
    while let Some((rest, number)) =
        path.rsplit_once(':').and_then(|(rest, number)| Some((rest, number.parse().ok()?)))
    {
        (path, line) = (rest, Some(number));
    }
    let path = path.split('?').next()?.replace('\\', "/");
    paths::language(&path)?;
    Some(Frame { path, line, ..Frame::default() })
}

/// With the function's name as `Type.function`, less closures, generics and hashes.
fn named(frame: Frame, written: &str) -> Frame {
    let written = written.trim();
    // `<Type as Trait>::f` belongs to the type.
    let written = match written.strip_prefix('<').and_then(|rest| rest.split_once(" as ")) {
        Some((owner, rest)) => format!(
            "{}::{}",
            owner.split('<').next().unwrap_or(owner),
            rest.rsplit_once(">::").map_or(rest, |parts| parts.1)
        ),
        None if written.ends_with("<anonymous>") => String::new(),
        None => written.to_owned(),
    };
    let mut depth = 0;
    let outside: String = written
        .chars()
        .filter(|&letter| {
            depth += i32::from("<{[".contains(letter)) - i32::from(">}]".contains(letter));
            depth == 0 && !">}]()*".contains(letter)
        })
        .collect();
    let is_made_up = |part: &&str| {
        let is_hash = part.len() == 17
            && part.starts_with('h')
            && part[1..].chars().all(|digit| digit.is_ascii_hexdigit());
        part.is_empty()
            || is_hash
            || *part == "lambda"
            || part.trim_start_matches("func").parse::<u32>().is_ok()
    };
    let parts: Vec<_> =
        outside.split(['.', ':', '$', '#']).filter(|part| !is_made_up(part)).collect();
    Frame { function: (!parts.is_empty()).then(|| parts.join(".")), ..frame }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(text: &str) -> String {
        let describe = |frame: Frame| {
            let function = frame.function.map(|name| format!(" {name}")).unwrap_or_default();
            format!("{}:{}{function}", frame.path, frame.line.unwrap_or(0))
        };
        read(text).into_iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn traces() {
        for (text, expected) in [
            ("at Page (/web/(shop)/[id]/my page.js:2:21)", "/web/(shop)/[id]/my page.js:2 Page"),
            ("at /web/(shop)/page.js:2:21", "/web/(shop)/page.js:2"),
            ("at f (C:\\Program Files (x86)\\a.js:3:1)", "C:/Program Files (x86)/a.js:3 f"),
            ("\tat shop.Cart.add(Cart.java:7) ~[shop.jar:1.0]", "shop/Cart.java:7 shop.Cart.add"),
            (
                "it dies at a.B.f(B.java:3) at a.C.g(C.java:9), why?",
                "a/B.java:3 a.B.f, a/C.java:9 a.C.g",
            ),
            (
                "File \"a.py\", line 1, in f x() File \"b.py\", line 2, in g y()",
                "b.py:2 g, a.py:1 f",
            ),
            ("12:00:01 \x1b[31m  File \"a.py\", line 5, in f\x1b[0m", "a.py:5 f"),
            ("#0 /app/Cart.php(12): Cart->add()", "/app/Cart.php:12"),
            ("PHP Warning: oops in /app/Cart.php on line 4", "/app/Cart.php:4"),
            ("# ./spec/cart_spec.rb:9:in `add'", "./spec/cart_spec.rb:9 add"),
        ] {
            assert_eq!(places(text), expected, "{text}");
        }
    }

    #[test]
    fn compilers_and_test_runners() {
        for (text, expected) in [
            ("error[E0308]: mismatched types\n  --> src/a.rs:3:5", "src/a.rs:3"),
            ("src/a.c:3:5: error: expected ';'", "src/a.c:3"),
            ("src/a.ts(3,5): error TS2322: no", "src/a.ts:3"),
            ("src/a.ts:3:5 - error TS2322: no", "src/a.ts:3"),
            ("[ERROR] /ci/A.java:[3,5] cannot find symbol", "/ci/A.java:3"),
            ("    cart_test.go:12: got 3, want 4", "cart_test.go:12"),
            ("tests/a.py:5: \n_ _ _\nshop/b.py:9: KeyError", "shop/b.py:9, tests/a.py:5"),
            (
                "FAILED tests/a.py::TestCart::test_add[x] - KeyError",
                "tests/a.py:0 TestCart.test_add",
            ),
        ] {
            assert_eq!(places(text), expected, "{text}");
        }
    }

    #[test]
    fn a_place_in_a_question_is_no_frame() {
        for text in ["who wrote src/a.py:3", "look at src/a.py:3 please", "a.py: what is in it"] {
            assert_eq!(places(text), "", "{text}");
        }
    }
}
