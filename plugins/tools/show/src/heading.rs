//! Finds the comments, decorators and attributes that stand directly above a definition.

use sleuth_paths as paths;
use sleuth_text::scan::indentation;

/// How a language writes what belongs above a definition.
pub struct Syntax {
    /// What a line of comment starts with.
    comments: &'static [&'static str],
    /// What a decorator or attribute starts with. It may go on in more deeply indented lines.
    decorators: &'static [&'static str],
    /// What opens and closes a comment, or a decorator's text, of several lines.
    blocks: &'static [(&'static str, &'static str)],
}

/// These describe the file or the region, and not the definition below them.
const NOT_HEADINGS: &[&str] = &["#!", "//!", "/*!", "#region", "#endregion", "// MARK:"];
const QUOTES: &str = "\"\"\"";
const C_BLOCK: &[(&str, &str)] = &[("/*", "*/")];

impl Syntax {
    pub fn of(path: &str) -> Self {
        let syntax = |comments, decorators, blocks| Self { comments, decorators, blocks };
        match paths::language(path).unwrap_or_default() {
            "Rust" => syntax(&["//"], &["#["], C_BLOCK),
            "PHP" => syntax(&["//", "# "], &["#["], C_BLOCK),
            "C#" | "F#" => syntax(&["//"], &["["], C_BLOCK),
            "C" | "C++" | "Objective-C" => {
                syntax(&["//"], &["[[", "template", "__attribute__", "__declspec"], C_BLOCK)
            }
            "Ruby" => syntax(&["#"], &["sig ", "sig{", "desc "], &[("=begin", "=end")]),
            "Elixir" => syntax(
                &["#"],
                &["@doc", "@typedoc", "@spec", "@impl", "@deprecated", "@tag", "@decorate"],
                &[("@doc", QUOTES), ("@typedoc", QUOTES)],
            ),
            "Julia" => syntax(&["#"], &["@"], &[(QUOTES, QUOTES)]),
            "Python" => syntax(&["#"], &["@"], &[]),
            "" | "Shell" | "Perl" | "R" | "Nim" | "Nix" | "Terraform" => syntax(&["#"], &[], &[]),
            "PowerShell" => syntax(&["#"], &["["], &[("<#", "#>")]),
            "Lua" => syntax(&["--"], &[], &[("--[[", "]]")]),
            "Haskell" | "Elm" => syntax(&["--"], &[], &[("{-", "-}")]),
            "SQL" => syntax(&["--"], &[], C_BLOCK),
            "OCaml" => syntax(&[], &["[@"], &[("(*", "*)")]),
            "Erlang" => syntax(&["%"], &["-spec", "-doc"], &[]),
            "Clojure" | "Lisp" | "assembly" => syntax(&[";"], &[], C_BLOCK),
            _ => syntax(&["//"], &["@"], C_BLOCK),
        }
    }

    pub fn opens_comment(&self, text: &str) -> bool {
        let text = text.trim_start();
        starts_with_any(text, self.comments) || self.blocks.iter().any(|it| text.starts_with(it.0))
    }

    /// How many of the last lines of `above` belong to a definition whose first line is `first`.
    pub fn heading_length(&self, above: &[&str], first: &str) -> usize {
        let mut end = above.len();
        while let Some(start) = self.part_ending(&above[..end], indentation(first)) {
            end = start;
        }
        above.len() - end
    }

    /// Where the comment or decorator that ends with the last of `lines` starts.
    fn part_ending(&self, lines: &[&str], own_indent: usize) -> Option<usize> {
        let last = lines.last()?.trim();
        let start = if let Some(start) = self.block_ending(lines) {
            start
        } else if starts_with_any(last, self.comments) {
            // One that is indented further ends the body of the definition before.
            (indentation(lines[lines.len() - 1]) <= own_indent).then_some(lines.len() - 1)?
        } else if last.is_empty() {
            return None;
        } else {
            let continues = |line: &str| {
                let text = line.trim();
                indentation(line) > own_indent
                    || text.is_empty()
                    || text.starts_with([')', ']', '}', '>'])
                    || text == "end"
            };
            let start = lines.iter().rposition(|line| !continues(line))?;
            starts_with_any(lines[start].trim(), self.decorators).then_some(start)?
        };
        (!starts_with_any(lines[start].trim(), NOT_HEADINGS)).then_some(start)
    }

    fn block_ending(&self, lines: &[&str]) -> Option<usize> {
        let (last, before) = lines.split_last()?;
        self.blocks.iter().find_map(|&(opening, closing)| {
            if last.trim().strip_suffix(closing)?.starts_with(opening) {
                return Some(before.len());
            }
            // Only what starts a line opens a block, and not the `/*` in `src/*.c`.
            let is_edge = |line: &&str| line.trim().starts_with(opening) || line.contains(closing);
            let start = before.iter().rposition(is_edge)?;
            let text = before[start].trim().strip_prefix(opening)?;
            (closing == QUOTES || !text.contains(closing)).then_some(start)
        })
    }
}

fn starts_with_any(text: &str, openings: &[&str]) -> bool {
    openings.iter().any(|opening| text.starts_with(opening))
}
