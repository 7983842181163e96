//! Dates, with or without a time.

use std::ops::RangeInclusive;

use super::{Value, leading_digits};

pub(super) fn looks_like(text: &str) -> bool {
    // Without a time, the month and the day need both their digits.
    parse(text).is_some_and(|date| date.has_time || text.len() == "2000-01-01".len())
}

pub(super) fn value(text: &str) -> Option<Value> {
    let date = parse(text).filter(|date| date.exists)?;
    Some(if date.has_time {
        Value::Opaque("a date")
    } else {
        Value::Date(text.into())
    })
}

struct Date {
    has_time: bool,
    exists: bool,
}

fn parse(mut text: &str) -> Option<Date> {
    let rest = &mut text;
    let year = field(rest, "", 4..=4)?;
    let (month, day) = (field(rest, "-", 1..=2)?, field(rest, "-", 1..=2)?);
    let exists = year > 0 && (1..=days_in(year, month)).contains(&day);
    if rest.is_empty() {
        return Some(Date {
            has_time: false,
            exists,
        });
    }
    let time = rest
        .strip_prefix(['T', 't'])
        .unwrap_or(rest.trim_start_matches([' ', '\t']));
    Some(Date {
        has_time: true,
        exists: time_exists(time)? && exists,
    })
}

fn time_exists(mut text: &str) -> Option<bool> {
    let rest = &mut text;
    let (hour, minute, second) = (
        field(rest, "", 1..=2)?,
        field(rest, ":", 2..=2)?,
        field(rest, ":", 2..=2)?,
    );
    let zone = rest
        .strip_prefix('.')
        .map_or(*rest, |fraction| leading_digits(fraction).1);
    let offset = if zone.is_empty() {
        0
    } else {
        zone_minutes(zone.trim_start_matches([' ', '\t']))?
    };
    Some(hour < 24 && minute < 60 && second < 60 && offset < 24 * 60)
}

fn zone_minutes(zone: &str) -> Option<u32> {
    if zone == "Z" {
        return Some(0);
    }
    let rest = &mut zone.strip_prefix(['+', '-'])?;
    let hours = field(rest, "", 1..=2)?;
    let minutes = if rest.is_empty() {
        0
    } else {
        field(rest, ":", 2..=2)?
    };
    rest.is_empty().then_some(hours * 60 + minutes)
}

fn field(rest: &mut &str, separator: &str, width: RangeInclusive<usize>) -> Option<u32> {
    let (digits, after) = leading_digits(rest.strip_prefix(separator)?);
    *rest = after;
    width.contains(&digits.len()).then(|| digits.parse().ok())?
}

fn days_in(year: u32, month: u32) -> u32 {
    let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u32::from(leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    }
}
