//! The `files` capability: listing and reading.

use super::{Filter, Tree};
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::files::{Excerpt, Listing};
use crate::wit::types::{Scope, Span};

const MOST_PARTS: usize = 256;

impl Tree {
    pub(crate) fn list(
        &self,
        scope: &Scope,
        containing: &[String],
        limit: u32,
        deadline: &Deadline,
    ) -> Result<Listing> {
        if containing.len() > MOST_PARTS {
            return Err(Error::too_large(format!(
                "`containing` holds at most {MOST_PARTS} entries"
            )));
        }
        let filter = Filter::new(self, scope)?;
        let folded = |text: &str| text::composed(text).to_lowercase();
        let parts: Vec<_> = containing.iter().map(|part| folded(part)).collect();
        let holds_a_part = |path: &str| {
            let path = folded(path);
            parts.iter().any(|part| path.contains(part))
        };
        let mut matching = (self.files(deadline)?.iter())
            .filter(|path| filter.accepts(path) && (parts.is_empty() || holds_a_part(path)));
        let paths: Vec<_> =
            matching.by_ref().take(limit as usize).map(|path| String::from(&**path)).collect();
        let left_out = matching.count();
        Ok(Listing { total: (paths.len() + left_out) as u64, paths, truncated: left_out > 0 })
    }

    pub(crate) fn read(
        &self,
        path: &str,
        lines: Option<Span>,
        limit: u32,
        deadline: &Deadline,
    ) -> Result<Excerpt> {
        let path = self.resolve(path, deadline)?;
        let whole = self.load(&path)?;
        let total_lines = text::count_lines(&whole);
        let Span { start_line, end_line } =
            lines.unwrap_or(Span { start_line: 1, end_line: u32::MAX });
        if start_line == 0 || end_line < start_line {
            return Err(Error::invalid(format!(
                "lines {start_line} to {end_line} are no range; lines count from 1"
            )));
        }
        if start_line > total_lines.max(1) {
            return Err(Error::invalid(format!(
                "{path} ends at line {total_lines}, before line {start_line}"
            )));
        }
        let mut excerpt = Excerpt {
            path: path.to_string(),
            text: String::with_capacity(whole.len().min(limit as usize)),
            span: Span { start_line, end_line: start_line - 1 },
            total_lines,
            truncated: false,
        };
        for (number, line) in (1..=end_line).zip(whole.lines()).skip(start_line as usize - 1) {
            let is_first = number == start_line;
            excerpt.truncated =
                excerpt.text.len() + line.len() + usize::from(!is_first) > limit as usize;
            if excerpt.truncated && !is_first {
                break;
            }
            if !is_first {
                excerpt.text.push('\n');
            }
            excerpt.text.push_str(&line[..line.floor_char_boundary(limit as usize)]);
            excerpt.span.end_line = number;
            if excerpt.truncated {
                break;
            }
        }
        Ok(excerpt)
    }
}
