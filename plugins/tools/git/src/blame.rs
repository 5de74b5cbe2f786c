//! Who wrote some code and when, from the commits that its lines come from.

use std::cmp::Reverse;

use sleuth_sdk::git::{self, Attributions, Commit};
use sleuth_text::prose::{count, list};

use crate::answer::{Answer, Failure, Outcome, at_most, body, mention, row, stop_sentence};
use crate::place::Place;

const MOST_LINES: u32 = 50_000;
const COMMITS_LISTED: usize = 8;
/// Whoever moved or reformatted a line neither wrote it nor had a reason for it.
const OPTIONS: [&str; 3] = ["ignore-whitespace", "follow-moves", "ignore-revisions"];

/// A place's lines, counted by where they come from.
pub struct Origins {
    blame: Attributions,
    /// For each commit of the blame, its lines.
    lines: Vec<usize>,
    pub total: usize,
}

impl Origins {
    pub fn of(place: &mut Place) -> Outcome<Self> {
        let blame =
            git::blame(&place.path, place.lines, None, &OPTIONS.map(str::to_owned), MOST_LINES)?;
        if let (Some(lines), Some(last)) = (&mut place.lines, blame.runs.last()) {
            lines.end_line = last.span.end_line;
        }
        let mut origins = Self { lines: vec![0; blame.commits.len()], total: 0, blame };
        for run in &origins.blame.runs {
            origins.total += length(run);
            if let Some(commit) = run.commit {
                origins.lines[commit as usize] += length(run);
            }
        }
        if origins.blame.commits.is_empty() {
            return Err(Failure::NotFound(match &origins.blame.stop {
                Some(stop) => format!(
                    "The lines of {} are older than the history that can be read. {}",
                    place.path,
                    stop_sentence(stop)
                ),
                None if origins.total == 0 => format!("{} is empty.", place.path),
                None => format!("Those lines of {} have not been committed yet.", place.path),
            }));
        }
        Ok(origins)
    }

    /// The commits with the most lines first, and of those the newest.
    pub fn ranked(&self) -> Vec<(&Commit, usize)> {
        let mut ranked: Vec<_> =
            self.blame.commits.iter().zip(self.lines.iter().copied()).collect();
        ranked.sort_by_key(|(_, lines)| Reverse(*lines));
        ranked
    }

    pub fn newest(&self) -> &Commit {
        &self.blame.commits[0]
    }

    pub fn oldest(&self) -> &Commit {
        &self.blame.commits[self.blame.commits.len() - 1]
    }

    pub fn lines_from(&self, commit: &Commit) -> usize {
        let position = self.blame.commits.iter().position(|it| it.id == commit.id);
        position.map_or(0, |position| self.lines[position])
    }

    pub fn commit_of(&self, line: u32) -> Option<&Commit> {
        let run = self.blame.runs.iter().find(|run| run.span.contains(line))?;
        Some(&self.blame.commits[run.commit? as usize])
    }

    /// "3 of the 5 lines of ", to go before the place.
    fn share(&self, lines: usize) -> String {
        match lines {
            _ if self.total == 1 => String::new(),
            _ if lines == self.total => format!("all {lines} lines of "),
            _ => format!("{lines} of the {} lines of ", self.total),
        }
    }

    pub fn finish(&self, mut answer: Answer, place: &Place) -> Answer {
        let with_origin = |origin: &str| {
            self.blame.runs.iter().filter(|run| run.origin == origin).map(length).sum::<usize>()
        };
        for (lines, what) in [
            (with_origin("uncommitted"), "Not yet committed"),
            (with_origin("unknown"), "Of unknown origin"),
        ] {
            if lines > 0 {
                answer.say(format!("{what}: {}.", count(lines, "line")));
            }
        }
        answer.note_stop(self.blame.stop.as_ref());
        answer.cite(place.citation());
        answer.summary = Some(crate::answer::commits_found(self.blame.commits.len()));
        answer
    }
}

fn length(run: &git::Attribution) -> usize {
    run.span.lines() as usize
}

pub fn who(mut place: Place) -> Outcome<Answer> {
    let origins = Origins::of(&mut place)?;
    let ranked = origins.ranked();
    let mut authors: Vec<(&str, usize)> = Vec::new();
    for (commit, lines) in &ranked {
        match authors.iter_mut().find(|(name, _)| *name == commit.author.name) {
            Some((_, sum)) => *sum += lines,
            None => authors.push((&commit.author.name, *lines)),
        }
    }
    authors.sort_by_key(|(_, lines)| Reverse(*lines));
    let mut others: Vec<_> =
        authors[1..].iter().take(3).map(|(name, lines)| format!("{name} {lines}")).collect();
    others.extend(
        (authors.len() > 4).then(|| format!("{} the rest", count(authors.len() - 4, "other"))),
    );
    let others =
        if others.is_empty() { String::new() } else { format!("; {}", list(others, "and")) };
    let mut answer = Answer::new(format!(
        "{} wrote {}{}{others}.",
        authors[0].0,
        origins.share(authors[0].1),
        place.label()
    ));
    ranked.iter().take(COMMITS_LISTED).for_each(|(commit, _)| answer.cite_commit(commit));
    let rows = ranked
        .iter()
        .map(|(commit, lines)| format!("{}  ({})", row(commit), count(*lines, "line")));
    answer.paragraph(at_most(COMMITS_LISTED, rows.collect(), "commit"));
    Ok(origins.finish(answer, &place))
}

/// The newest commit that any of the lines come from.
pub fn latest(mut place: Place) -> Outcome<Answer> {
    let origins = Origins::of(&mut place)?;
    let newest = origins.newest();
    let mut answer =
        Answer::new(format!("{} was last changed in {}.", place.label(), mention(newest)));
    origins.blame.commits.iter().take(COMMITS_LISTED).for_each(|commit| answer.cite_commit(commit));
    answer.paragraph(body(newest));
    let earlier =
        at_most(COMMITS_LISTED - 1, origins.blame.commits[1..].iter().map(row).collect(), "commit");
    if !earlier.is_empty() {
        answer.paragraph(["Its other lines come from:".to_owned()].into_iter().chain(earlier));
    }
    Ok(origins.finish(answer, &place))
}
