//! Dates as people type them: "yesterday", "3 weeks ago", "28 July", "07/28/2026".

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// A stretch of the user's local time.
#[derive(Debug, Clone, PartialEq)]
pub struct Period {
    pub start: DateTime,
    /// The first moment after it. None if it runs up to now.
    pub end: Option<DateTime>,
    /// How the words were read, if they could mean something else.
    pub doubt: Option<String>,
}

/// Reads all of `words`, which are in lower case, as a period.
pub fn parse(words: &[&str], now: DateTime) -> Option<Period> {
    relative(words, now).or_else(|| match words {
        [word] if word.starts_with(|it: char| it.is_ascii_digit()) => numeric(word, now.date()),
        _ => with_month_name(words, now.date()),
    })
}

/// Whether the words are a period at all, which hardly depends on what day it is.
pub fn is_period(words: &[&str]) -> bool {
    parse(words, jiff::civil::date(2028, 12, 31).into()).is_some()
}

/// The local time in a moment of the host's. jiff's own parser would add a tenth to the component.
pub fn local_time(rfc_3339: &str) -> Option<DateTime> {
    numeric(&rfc_3339.to_ascii_lowercase(), Date::MAX).map(|period| period.start)
}

/// A moment as it is shown, and as the host takes it: with no time of day if that is midnight.
pub fn show(moment: DateTime) -> String {
    match moment.time() == Time::midnight() {
        true => moment.date().to_string(),
        false => format!("{} {:02}:{:02}", moment.date(), moment.hour(), moment.minute()),
    }
}

fn relative(words: &[&str], now: DateTime) -> Option<Period> {
    let today = now.date();
    let onwards = |start: DateTime| Some(Period { start, end: None, doubt: None });
    let monday = days_before(today, today.weekday().to_monday_zero_offset().into())?;
    let this_quarter = date(today.year(), i16::from((today.month() - 1) / 3 * 3 + 1), 1)?;
    match words {
        ["start" | "beginning", "of", "the", unit] => relative(&["this", unit], now),
        ["start" | "beginning", "of", rest @ ..] => onwards(parse(rest, now)?.start),
        ["earlier", rest @ ..] if !rest.is_empty() => relative(rest, now),
        ["yesterday", "morning" | "afternoon" | "evening"] => relative(&["yesterday"], now),
        ["this", "quarter"] => onwards(this_quarter.into()),
        [name @ ("q1" | "q2" | "q3" | "q4"), year @ ..] => {
            let month = i16::from(name.as_bytes()[1] - b'1') * 3 + 1;
            let first = match year {
                [] => latest(month, 1, today)?,
                [year] => date(year.parse().ok().filter(|year| *year >= 1970)?, month, 1)?,
                _ => return None,
            };
            days(first, date(first.year(), month + 2, 1)?.last_of_month())
        }
        ["today" | "tonight"] | ["this", "morning" | "afternoon" | "evening"] => {
            onwards(today.into())
        }
        ["yesterday"] => day(days_before(today, 1)?),
        ["last", "night"] | ["overnight"] => onwards(days_before(today, 1)?.at(18, 0, 0, 0)),
        ["day", "before", "yesterday"] => day(days_before(today, 2)?),
        ["this", "week"] => onwards(monday.into()),
        ["this", "month"] => onwards(today.first_of_month().into()),
        ["this", "year"] => onwards(today.first_of_year().into()),
        ["weekend"] | ["last", "weekend"] => days(days_before(monday, 2)?, days_before(monday, 1)?),
        ["last", "year"] => year(today.year() - 1),
        ["last", unit @ ("week" | "month")] => {
            let calendar = match *unit {
                "week" => {
                    format!("between {} and {}", days_before(monday, 7)?, days_before(monday, 1)?)
                }
                _ => format!("in {}", &days_before(today.first_of_month(), 1)?.to_string()[..7]),
            };
            let doubt = format!(
                "\"last {unit}\" is read as the {unit} up to now. For the calendar {unit}, say \"{calendar}\"."
            );
            Some(Period { start: earlier(now, 1, unit)?, end: None, doubt: Some(doubt) })
        }
        [name] | ["last" | "this", name] if named(name, &WEEKDAYS).is_some() => {
            let back = (i64::from(today.weekday().to_monday_zero_offset())
                - named(name, &WEEKDAYS)? as i64)
                .rem_euclid(7);
            day(days_before(today, if back == 0 && words[0] == "last" { 7 } else { back })?)
        }
        ["last" | "past" | "previous", amount @ .., unit] => {
            onwards(earlier(now, quantity(amount)?, unit)?)
        }
        [amount @ .., unit, "ago"] => {
            let then = earlier(now, quantity(amount)?, unit)?;
            if unit.starts_with("day") { day(then.date()) } else { onwards(then) }
        }
        _ => None,
    }
}

fn quantity(words: &[&str]) -> Option<i64> {
    match words {
        [] | ["a" | "an"] => Some(1),
        ["couple"] | ["couple", "of"] | ["a", "couple"] | ["a", "couple", "of"] => Some(2),
        ["few"] | ["a", "few"] => Some(3),
        [word] => number(word).map(i64::from),
        _ => None,
    }
}

/// A count in digits or in words.
pub fn number(word: &str) -> Option<u32> {
    word.parse()
        .ok()
        .or_else(|| NUMBERS.iter().position(|name| *name == word).map(|at| at as u32 + 1))
}

/// `amount` units before `now`: to the minute for hours, and otherwise from the start of that day.
fn earlier(now: DateTime, amount: i64, unit: &str) -> Option<DateTime> {
    let months = |back: i64| {
        let months = i64::from(now.year()) * 12 + i64::from(now.month() - 1) - back;
        let first = date((months / 12).try_into().ok()?, (months % 12 + 1) as i16, 1)?;
        date(first.year(), first.month().into(), now.day().min(first.days_in_month()).into())
    };
    let date = match unit.trim_end_matches('s') {
        "minute" => return now.checked_sub(SignedDuration::from_mins(amount)).ok(),
        "hour" => return now.checked_sub(SignedDuration::from_hours(amount)).ok(),
        "day" => days_before(now.date(), amount),
        "week" => days_before(now.date(), 7 * amount),
        "fortnight" => days_before(now.date(), 14 * amount),
        "month" => months(amount),
        "quarter" => months(3 * amount),
        "year" => months(12 * amount),
        _ => None,
    };
    date.filter(|date| date.year() > 0).map(DateTime::from)
}

fn numeric(word: &str, today: Date) -> Option<Period> {
    if let Some((date, time)) = word.split_once('t') {
        let (hour, rest) = time.split_once(':')?;
        let time = Time::new(hour.parse().ok()?, rest.get(..2)?.parse().ok()?, 0, 0).ok()?;
        return Some(Period {
            start: numeric(date, today)?.start.date().to_datetime(time),
            end: None,
            doubt: None,
        });
    }
    let parts: Vec<&str> = word.split(['-', '/', '.']).collect();
    let numbers = parts.iter().map(|part| part.parse::<i16>().ok()).collect::<Option<Vec<_>>>()?;
    let is_year = |at: usize| parts[at].len() == 4 && (1970..2200).contains(&numbers[at]);
    // `1.2.10` and `2.0` are versions, so a date with dots needs its whole year.
    let has_dots = word.contains('.');
    match numbers[..] {
        [number] if is_year(0) => year(number),
        [year, number] if is_year(0) && !has_dots => month(date(year, number, 1)?),
        [year, month, number] if is_year(0) => day(date(year, month, number)?),
        [a, b, year] if is_year(2) => {
            day_month_or_month_day(word, date(year, a, b), date(year, b, a), today)
        }
        [a, b, year] if !has_dots && parts[2].len() == 2 => {
            day_month_or_month_day(word, date(2000 + year, a, b), date(2000 + year, b, a), today)
        }
        [a, b] if word.contains('/') => {
            day_month_or_month_day(word, latest(a, b, today), latest(b, a, today), today)
        }
        _ => None,
    }
}

/// Of two valid readings the earlier is taken, so that "since" leaves out nothing that was meant.
fn day_month_or_month_day(
    word: &str,
    month_first: Option<Date>,
    day_first: Option<Date>,
    today: Date,
) -> Option<Period> {
    match (month_first, day_first) {
        (Some(a), Some(b)) if a != b => {
            let (taken, other) = (a.min(b), a.max(b));
            let doubt = match other > today {
                true => format!(
                    "{word} is ambiguous: it is read as {taken}, since {other} is yet to come."
                ),
                false => {
                    format!("{word} is ambiguous: it is read as {taken}, but could mean {other}.")
                }
            };
            Some(Period { doubt: Some(doubt), ..day(taken)? })
        }
        _ => day(month_first.or(day_first)?),
    }
}

fn with_month_name(words: &[&str], today: Date) -> Option<Period> {
    let words: Vec<&str> = words.iter().copied().filter(|word| *word != "of").collect();
    let of_year = |word: &str| word.parse::<i16>().ok().filter(|year| (1970..2200).contains(year));
    let of_month = |word: &str| named(word, &MONTHS).map(|at| at as i16 + 1);
    let of_day = |word: &str| {
        let digits =
            ["st", "nd", "rd", "th", "."].iter().find_map(|ending| word.strip_suffix(ending));
        digits.unwrap_or(word).parse::<i16>().ok()
    };
    let month_and_day =
        |a: &str, b: &str| of_month(a).zip(of_day(b)).or_else(|| of_month(b).zip(of_day(a)));
    match words[..] {
        [name] | ["last", name] => month(latest(of_month(name)?, 1, today)?),
        [name, year] if of_year(year).is_some() => month(date(of_year(year)?, of_month(name)?, 1)?),
        [a, b] => {
            month_and_day(a, b).and_then(|(month, number)| day(latest(month, number, today)?))
        }
        [a, b, year] => month_and_day(a, b)
            .and_then(|(month, number)| day(date(of_year(year)?, month, number)?)),
        _ => None,
    }
}

/// The position of the name that `word` is, or abbreviates.
fn named(word: &str, names: &[&str]) -> Option<usize> {
    let word = word.trim_end_matches('.');
    names.iter().position(|name| word.len() >= 3 && name.starts_with(word))
}

fn date(year: i16, month: i16, day: i16) -> Option<Date> {
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// The last time that this day of the year came round.
fn latest(month: i16, day: i16, today: Date) -> Option<Date> {
    (0..8).filter_map(|back| date(today.year() - back, month, day)).find(|date| *date <= today)
}

fn days_before(date: Date, days: i64) -> Option<Date> {
    date.checked_sub(SignedDuration::from_hours(24 * days)).ok()
}

fn days(first: Date, last: Date) -> Option<Period> {
    Some(Period { start: first.into(), end: Some(last.tomorrow().ok()?.into()), doubt: None })
}

fn day(date: Date) -> Option<Period> {
    days(date, date)
}

fn month(first: Date) -> Option<Period> {
    days(first, first.last_of_month())
}

fn year(year: i16) -> Option<Period> {
    days(date(year, 1, 1)?, date(year, 12, 31)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As read on a Friday afternoon.
    fn read(text: &str) -> Option<Period> {
        parse(&text.split(' ').collect::<Vec<_>>(), jiff::civil::date(2026, 7, 31).at(15, 30, 0, 0))
    }

    #[test]
    fn periods() {
        for (text, start, end) in [
            ("today", "2026-07-31", ""),
            ("yesterday", "2026-07-30", "2026-07-31"),
            ("this week", "2026-07-27", ""),
            ("last week", "2026-07-24", ""),
            ("last month", "2026-06-30", ""),
            ("last year", "2025-01-01", "2026-01-01"),
            ("past two weeks", "2026-07-17", ""),
            ("last couple of days", "2026-07-29", ""),
            ("last 24 hours", "2026-07-30 15:30", ""),
            ("3 days ago", "2026-07-28", "2026-07-29"),
            ("a month ago", "2026-06-30", ""),
            ("tuesday", "2026-07-28", "2026-07-29"),
            ("last friday", "2026-07-24", "2026-07-25"),
            ("2026-07-28", "2026-07-28", "2026-07-29"),
            ("2026/7/8", "2026-07-08", "2026-07-09"),
            ("2026-07-28t09:15", "2026-07-28 09:15", ""),
            ("07/28/2026", "2026-07-28", "2026-07-29"),
            ("28.07.2026", "2026-07-28", "2026-07-29"),
            ("7/28/26", "2026-07-28", "2026-07-29"),
            ("july 28th", "2026-07-28", "2026-07-29"),
            ("28th of jul 2025", "2025-07-28", "2025-07-29"),
            ("december", "2025-12-01", "2026-01-01"),
            ("feb 2024", "2024-02-01", "2024-03-01"),
            ("2026-03", "2026-03-01", "2026-04-01"),
            ("start of the year", "2026-01-01", ""),
            ("beginning of march", "2026-03-01", ""),
            ("earlier this week", "2026-07-27", ""),
            ("this quarter", "2026-07-01", ""),
            ("q4", "2025-10-01", "2026-01-01"),
            ("q1 2024", "2024-01-01", "2024-04-01"),
        ] {
            let period = read(text).unwrap_or_else(|| panic!("{text}"));
            assert_eq!(
                (&*show(period.start), &*period.end.map(show).unwrap_or_default()),
                (start, end),
                "{text}"
            );
        }
    }

    #[test]
    fn an_ambiguous_date_is_named() {
        let doubt = read("03/04/2026").unwrap().doubt.unwrap();
        assert_eq!(
            doubt,
            "03/04/2026 is ambiguous: it is read as 2026-03-04, but could mean 2026-04-03."
        );
        assert_eq!(read("04/04/2026").unwrap().doubt, None);
    }

    #[test]
    fn versions_and_impossible_days_are_not_dates() {
        for text in [
            "2.0",
            "1.2.10",
            "v2026",
            "2026-02-30",
            "13/13/2026",
            "last release",
            "last 4000000000 years",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
