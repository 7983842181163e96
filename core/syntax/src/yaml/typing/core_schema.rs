//! The types of YAML 1.2's core schema. Every number is a double, as GitHub holds it.

use super::Value;

/// The value of an unquoted scalar, unless it is text.
pub(in crate::yaml) fn core_value(plain: &str) -> Option<Value> {
    Some(match plain {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => Value::Bool(true),
        "false" | "False" | "FALSE" => Value::Bool(false),
        _ => Value::Float(number(plain)?),
    })
}

fn number(plain: &str) -> Option<f64> {
    let in_base = |digits: &str, base: u32| {
        let mut digits = digits
            .chars()
            .map(|digit| digit.to_digit(base).map(f64::from));
        let first = digits.next()??;
        digits.try_fold(first, |sum, digit| Some(sum * f64::from(base) + digit?))
    };
    let is_decimal = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    match (plain, plain.strip_prefix(['+', '-']).unwrap_or(plain)) {
        (".nan" | ".NaN" | ".NAN", _) => Some(f64::NAN),
        (_, ".inf" | ".Inf" | ".INF") if plain.starts_with('-') => Some(f64::NEG_INFINITY),
        (_, ".inf" | ".Inf" | ".INF") => Some(f64::INFINITY),
        _ if plain.starts_with("0x") => in_base(&plain[2..], 16),
        _ if plain.starts_with("0o") => in_base(&plain[2..], 8),
        _ => plain.bytes().all(is_decimal).then(|| plain.parse().ok())?,
    }
}
