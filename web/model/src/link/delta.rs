//! A text as its difference from a base: `START,LENGTH;` copies bytes of the base, and
//! `LENGTH:TEXT` inserts.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{INFLATED_BYTES, LinkError};

/// A copy of fewer bytes costs more than the text itself.
const SHORTEST_COPY: usize = 12;

/// Names a base, so that a difference is never applied to another text.
pub fn fingerprint(base: &str) -> String {
    let hash = xxhash_rust::xxh64::xxh64(base.as_bytes(), 0);
    format!("{:08x}", hash as u32)
}

pub fn delta_between(base: &str, text: &str) -> String {
    let starts = line_starts(base);
    let mut delta = String::new();
    let (mut copy, mut insert) = (0..0, 0..0);
    for line in text.split_inclusive('\n') {
        let continues = insert.is_empty() && base[copy.end..].starts_with(line);
        if continues {
            copy.end += line.len();
        } else if let Some(&start) = starts.get(line) {
            write_steps(&mut delta, copy, &text[insert.clone()]);
            copy = start..start + line.len();
        } else {
            insert.end += line.len();
            continue;
        }
        insert = insert.end + line.len()..insert.end + line.len();
    }
    write_steps(&mut delta, copy, &text[insert]);
    delta
}

pub fn apply_delta<'a>(base: &'a str, mut delta: &'a str) -> Result<String, LinkError> {
    let mut text = String::new();
    while !delta.is_empty() {
        let (piece, rest) = read_step(base, delta).ok_or(LinkError::Damaged)?;
        if text.len() + piece.len() > INFLATED_BYTES {
            return Err(LinkError::TooLarge);
        }
        text.push_str(piece);
        delta = rest;
    }
    Ok(text)
}

fn line_starts(base: &str) -> FxHashMap<&str, usize> {
    let (mut starts, mut at) = (FxHashMap::default(), 0);
    for line in base.split_inclusive('\n') {
        if line.len() >= SHORTEST_COPY {
            starts.entry(line).or_insert(at);
        }
        at += line.len();
    }
    starts
}

fn write_steps(delta: &mut String, copy: Range<usize>, insert: &str) {
    if !copy.is_empty() {
        let _ = write!(delta, "{},{};", copy.start, copy.len());
    }
    if !insert.is_empty() {
        let _ = write!(delta, "{}:{insert}", insert.len());
    }
}

/// The text of the first step, and the steps after it.
fn read_step<'a>(base: &'a str, delta: &'a str) -> Option<(&'a str, &'a str)> {
    let (digits, rest) = delta.split_at(delta.find([',', ':'])?);
    let number: usize = digits.parse().ok()?;
    if let Some(inserted) = rest.strip_prefix(':') {
        return inserted.split_at_checked(number);
    }
    let (length, rest) = rest[1..].split_once(';')?;
    let end = number.checked_add(length.parse().ok()?)?;
    Some((base.get(number..end)?, rest))
}
