//! Reads the frames out of a stack trace, innermost first.

use sleuth_heuristics::paths;

#[derive(Default, PartialEq)]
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
    let lines: Vec<_> =
        text.lines().map(|line| line.trim().trim_start_matches(['>', '|', ' '])).collect();
    let at = |index: Option<usize>| {
        index.and_then(|index| lines.get(index)).copied().unwrap_or_default()
    };
    let (mut outermost_first, mut frames) = (Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let (previous, next) = (at(index.checked_sub(1)), at(Some(index + 1)));
        match python(line, next) {
            Some(frame) => outermost_first.push(frame),
            None => frames.extend(
                gdb(line, previous)
                    .or_else(|| dotnet(line))
                    .or_else(|| elixir(line))
                    .or_else(|| after_at(line, previous))
                    .or_else(|| bare(line, previous)),
            ),
        }
    }
    outermost_first.into_iter().rev().chain(frames).collect()
}

/// `File "a.py", line 3, in f`, or pytest's `a.py:3: in f`.
fn python(line: &str, next: &str) -> Option<Frame> {
    let (frame, function) = match line.split_once("File \"") {
        Some((_, rest)) => {
            let (path, rest) = rest.split_once("\", line ")?;
            let (number, function) = rest.split_once(", in ").unwrap_or((rest, ""));
            (place(&format!("{path}:{number}"))?, function)
        }
        None => line
            .split_once(": in ")
            .and_then(|(written, function)| Some((place(written)?, function)))?,
    };
    let code =
        Some(next).filter(|next| !next.is_empty() && !next.contains("File \"")).map(str::to_owned);
    Some(Frame { code, ..named(frame, function) })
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
    let Some((function, written)) = rest.split_once('(') else {
        let function =
            previous.split_once(": ").filter(|(number, _)| number.parse::<u32>().is_ok());
        return Some(named(
            place(rest.trim_start_matches("async "))?,
            function.map_or("", |(_, function)| function),
        ));
    };
    let mut frame = place(written.split(')').next()?)?;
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

/// Go's `/a/b.go:3 +0x1d` below `a.(*B).f(…)`, Firefox's `f@a.js:3:1`, and Ruby's ``a.rb:3:in `f'``.
fn bare(line: &str, previous: &str) -> Option<Frame> {
    if let Some((written, function)) = line.trim_start_matches("from ").split_once(":in ") {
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
    let (function, written) = line.split_once('@').filter(|_| !line.contains(' '))?;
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
