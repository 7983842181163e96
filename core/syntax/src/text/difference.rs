//! Where two versions of a text part.

/// How many bytes they share at the start, and how many at the end. The two may overlap.
pub fn shared_ends(before: &str, after: &str) -> (usize, usize) {
    // Eight bytes at a time, since this runs over a whole file on each keystroke.
    fn same<T: PartialEq>(left: impl Iterator<Item = T>, right: impl Iterator<Item = T>) -> usize {
        left.zip(right).take_while(|(a, b)| a == b).count()
    }
    fn word(bytes: &[u8; 8]) -> u64 {
        u64::from_ne_bytes(*bytes)
    }
    let (before, after) = (before.as_bytes(), after.as_bytes());
    let [left, right] = [before, after].map(|text| text.as_chunks().0.iter().map(word));
    let head = 8 * same(left, right);
    let [left, right] = [before, after].map(|text| text.as_rchunks().1.iter().rev().map(word));
    let tail = 8 * same(left, right);
    let [left, right] = [before, after].map(|text| text[..text.len() - tail].iter().rev());
    (
        head + same(before[head..].iter(), after[head..].iter()),
        tail + same(left, right),
    )
}

/// As `==`, which WebAssembly does a byte at a time.
pub fn is_same(left: &str, right: &str) -> bool {
    left.len() == right.len()
        && (left.as_ptr() == right.as_ptr() || shared_ends(left, right).0 == left.len())
}

#[cfg(test)]
mod tests {
    use super::shared_ends;

    #[test]
    fn a_change_is_found_in_every_place() {
        let text = "abcdefghijklmnopqrstuvwxyz";
        for at in 0..text.len() {
            let changed = format!("{}--{}", &text[..at], &text[at + 1..]);
            assert_eq!(shared_ends(text, &changed), (at, text.len() - at - 1));
        }
        assert_eq!(shared_ends("aa", "aaa"), (2, 2));
    }
}
