//! Numbers to text and back, as GitHub converts them.

/// Fifteen significant digits, with an exponent only for the very large and the very small.
pub(crate) fn number_text(number: f64) -> String {
    if number.is_infinite() {
        return format!("{}Infinity", if number < 0.0 { "-" } else { "" });
    }
    if number == 0.0 {
        return "0".into();
    }
    let scientific = format!("{number:.14e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return "NaN".into();
    };
    match exponent.parse().unwrap_or(0) {
        -4..15 => scientific.parse().unwrap_or(number).to_string(),
        exponent => {
            let digits = digits.trim_end_matches('0').trim_end_matches('.');
            format!("{digits}E{exponent:+03}")
        }
    }
}

/// Not a number, if the text is none.
pub(super) fn read(text: &str) -> f64 {
    let text = text.trim();
    let in_base = |prefix: &str, base: u32| {
        let digits = text
            .strip_prefix(prefix)
            .filter(|rest| !rest.starts_with('+'))?;
        // GitHub reads these into 32 signed bits.
        Some(f64::from(u32::from_str_radix(digits, base).ok()? as i32))
    };
    let is_decimal = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    match text {
        "" => 0.0,
        "Infinity" | "+Infinity" => f64::INFINITY,
        "-Infinity" => f64::NEG_INFINITY,
        _ if text.bytes().all(is_decimal) => text.parse().unwrap_or(f64::NAN),
        _ => in_base("0x", 16).or(in_base("0o", 8)).unwrap_or(f64::NAN),
    }
}
