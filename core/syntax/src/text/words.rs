//! Numbers and lists as a sentence holds them.

/// Items that a sentence names before it counts the rest.
const NAMED_ITEMS: usize = 12;

/// `1164` as `1,164`.
pub fn thousands(number: usize) -> String {
    let mut digits = number.to_string();
    let mut at = digits.len();
    while at > 3 {
        at -= 3;
        digits.insert(at, ',');
    }
    digits
}

/// `1 job`, `1,164 jobs`, `2 entries`.
pub fn counted(number: usize, noun: &str) -> String {
    match noun.strip_suffix("ry") {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{} {stem}ries", thousands(number)),
        None => format!("{} {noun}s", thousands(number)),
    }
}

/// `a, b and c`, with the given conjunction.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut texts = items.into_iter().map(|item| item.to_string());
    list_texts(&mut texts, conjunction)
}

fn list_texts(items: &mut dyn Iterator<Item = String>, conjunction: &str) -> String {
    let mut named: Vec<_> = items.take(NAMED_ITEMS).collect();
    match items.count() {
        0 => {}
        rest => named.push(format!("{} more", thousands(rest))),
    }
    match named.pop() {
        Some(last) if !named.is_empty() => format!("{} {conjunction} {last}", named.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Appends bytes that sort as CI sorts names: digit runs as numbers, letter case ignored.
pub fn push_natural_key(key: &mut Vec<u8>, name: &str) {
    let lowered;
    let bytes = if name.is_ascii() {
        name.as_bytes()
    } else {
        lowered = name.to_lowercase();
        lowered.as_bytes()
    };
    // Each run of digits becomes a zero byte, its length, and its digits without leading zeros.
    let mut length_at = None;
    for &byte in bytes {
        if !byte.is_ascii_digit() {
            length_at = None;
            key.push(byte.to_ascii_lowercase());
            continue;
        }
        let at = *length_at.get_or_insert_with(|| {
            key.extend([0, 0]);
            key.len() - 1
        });
        if byte != b'0' || key[at] > 0 {
            key[at] = key[at].saturating_add(1);
            key.push(byte);
        }
    }
    key.push(0);
}

pub fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len() + 8);
    push_natural_key(&mut key, name);
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_count_and_list() {
        assert_eq!(counted(1_234_567, "entry"), "1,234,567 entries");
        assert_eq!(counted(1, "job"), "1 job");
        assert_eq!(listed(["a"], "or"), "a");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert!(listed(0..20, "and").ends_with("11 and 8 more"));
    }

    #[test]
    fn names_sort_by_number_and_ignore_case() {
        let mut names = ["GCC10", "gcc9 x", "gcc", "Clang020", "clang3", "gcc9"];
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(
            names,
            ["clang3", "Clang020", "gcc", "gcc9", "gcc9 x", "GCC10"]
        );
    }
}
