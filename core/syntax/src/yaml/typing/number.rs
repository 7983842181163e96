//! Integers and floats, with YAML 1.1's `_`, octal and base 60.

use std::fmt::Write;

use super::{Type, Value, leading_digits};

/// Python refuses to read or print an integer with more digits.
const MOST_DIGITS: usize = 4300;

fn split_sign(text: &str) -> (bool, &str) {
    (
        text.starts_with('-'),
        text.strip_prefix(['+', '-']).unwrap_or(text),
    )
}

fn skip_digits(text: &str, radix: u32) -> &str {
    text.trim_start_matches(|digit: char| digit == '_' || digit.is_digit(radix))
}

pub(super) fn type_of(text: &str) -> Option<Type> {
    let unsigned = split_sign(text).1;
    if matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(text, ".nan" | ".NaN" | ".NAN") {
        return Some(Type::Float);
    }
    let all_digits =
        |digits: &str, radix| skip_digits(digits, radix).is_empty().then_some(Type::Int);
    match unsigned.as_bytes() {
        [b'0', b'b', _, ..] => return all_digits(&unsigned[2..], 2),
        [b'0', b'x', _, ..] => return all_digits(&unsigned[2..], 16),
        [b'.', b'0'..=b'9', ..] if unsigned.len() == text.len() => {}
        [b'0'..=b'9', ..] => {}
        _ => return None,
    }
    let after_whole = skip_digits(unsigned, 10);
    let rest = skip_sixtieths(after_whole)?;
    let Some(fraction) = rest.strip_prefix('.') else {
        return if unsigned.starts_with('0') {
            all_digits(unsigned, 8)
        } else {
            rest.is_empty().then_some(Type::Int)
        };
    };
    let exponent = skip_digits(fraction, 10);
    let in_base_60 = rest.len() < after_whole.len();
    (exponent.is_empty() || (!in_base_60 && is_exponent(exponent))).then_some(Type::Float)
}

fn skip_sixtieths(mut text: &str) -> Option<&str> {
    while let Some(part) = text.strip_prefix(':') {
        let (digits, rest) = leading_digits(part);
        matches!(digits.as_bytes(), [_] | [b'0'..=b'5', _]).then_some(())?;
        text = rest;
    }
    Some(text)
}

/// The sign is required, which is why `1.0e2` is text.
fn is_exponent(text: &str) -> bool {
    matches!(text.as_bytes(), [b'e' | b'E', b'+' | b'-', _, ..])
        && leading_digits(&text[2..]).1.is_empty()
}

pub(super) fn int(text: &str) -> Option<Value> {
    if !text.starts_with(['0', '+', '-'])
        && let Ok(number) = text.parse()
    {
        return Some(Value::Int(number));
    }
    let text = text.replace('_', "");
    let (negative, unsigned) = split_sign(&text);
    let unsigned = unsigned.trim_end();
    let mut number = Natural::default();
    match unsigned.as_bytes() {
        [b'0', b'b', ..] => number.append(&unsigned[2..], 2)?,
        [b'0', b'x', ..] => number.append(&unsigned[2..], 16)?,
        [b'0', b'o' | b'O', ..] => number.append(&unsigned[2..], 8)?,
        [b'0', ..] => number.append(unsigned, 8)?,
        _ => {
            let mut parts = unsigned.split(':').map(str::trim);
            number.append(parts.next()?, 10)?;
            for part in parts {
                number.multiply_add(60, part.parse().ok()?)?;
            }
        }
    }
    let decimal = number.decimal(negative)?;
    Some(
        decimal
            .parse()
            .map_or_else(|_| Value::BigInt(decimal.into()), Value::Int),
    )
}

pub(super) fn float(text: &str) -> Option<f64> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let (negative, unsigned) = split_sign(&text);
    let size = match unsigned {
        ".inf" => f64::INFINITY,
        ".nan" => f64::NAN,
        _ => {
            let (mut sum, mut unit) = (0.0, 1.0_f64);
            for part in unsigned.rsplit(':') {
                sum += part
                    .trim()
                    .parse::<f64>()
                    .ok()
                    .filter(|_| unit.is_finite())?
                    * unit;
                unit *= 60.0;
            }
            sum
        }
    };
    Some(if negative { -size } else { size })
}

/// A number of any size, in groups of nine decimal digits, the lowest first.
#[derive(Default)]
struct Natural(Vec<u32>);

impl Natural {
    const GROUP: u64 = 1_000_000_000;

    fn append(&mut self, digits: &str, radix: u32) -> Option<()> {
        (!digits.is_empty()).then_some(())?;
        for chunk in digits.as_bytes().chunks(u32::MAX.ilog(radix) as usize) {
            let next = |sum, &digit| Some(sum * radix + char::from(digit).to_digit(radix)?);
            self.multiply_add(
                radix.pow(chunk.len() as u32),
                chunk.iter().try_fold(0, next)?,
            )?;
        }
        Some(())
    }

    fn multiply_add(&mut self, factor: u32, addend: u32) -> Option<()> {
        let mut carry = u64::from(addend);
        for group in &mut self.0 {
            carry += u64::from(*group) * u64::from(factor);
            *group = (carry % Self::GROUP) as u32;
            carry /= Self::GROUP;
        }
        while carry > 0 {
            self.0.push((carry % Self::GROUP) as u32);
            carry /= Self::GROUP;
        }
        (self.0.len() <= MOST_DIGITS.div_ceil(9)).then_some(())
    }

    fn decimal(&self, negative: bool) -> Option<String> {
        let mut groups = self.0.iter().rev();
        let mut digits = groups.next().unwrap_or(&0).to_string();
        for group in groups {
            write!(digits, "{group:09}").ok()?;
        }
        (digits.len() <= MOST_DIGITS).then(|| {
            if negative {
                format!("-{digits}")
            } else {
                digits
            }
        })
    }
}
