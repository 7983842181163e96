//! Passes ordinary text eight bytes at a time, with no vector instructions.

const ONES: u64 = u64::MAX / 0xff;
const HIGH_BITS: u64 = ONES * 0x80;

/// How many bytes at the start are printable ASCII, and none of `stops`.
#[inline]
pub(super) fn ordinary_run<const N: usize>(bytes: &[u8], stops: [u8; N]) -> usize {
    let first_other = |word: &[u8; 8]| {
        // A flagged byte can spoil the flags above it, but only the lowest is used.
        let word = u64::from_le_bytes(*word);
        let outside = word | word.wrapping_sub(ONES * 0x20) | word.wrapping_add(ONES);
        let is_stop = |stop: u8| (word ^ (ONES * u64::from(stop))).wrapping_sub(ONES);
        let flags = stops
            .iter()
            .fold(outside, |flags, &stop| flags | is_stop(stop))
            & HIGH_BITS;
        flags.trailing_zeros() as usize / 8
    };
    let Some(last) = bytes.last_chunk() else {
        let is_ordinary =
            |byte: &&u8| matches!(byte, b' '..=b'~') && stops.iter().all(|stop| stop != *byte);
        return bytes.iter().take_while(is_ordinary).count();
    };
    for (index, word) in bytes.as_chunks().0.iter().enumerate() {
        let run = first_other(word);
        if run < 8 {
            return index * 8 + run;
        }
    }
    bytes.len() - 8 + first_other(last)
}

#[cfg(test)]
mod tests {
    use super::ordinary_run;

    #[test]
    fn every_byte_is_judged_rightly_in_every_place() {
        for (byte, place) in (0..=255).flat_map(|byte| (0..19).map(move |place| (byte, place))) {
            let mut bytes = *b" ~!# ~!# ~!# ~!# ~!";
            bytes[place] = byte;
            let passes = matches!(byte, b' '..=b'~') && byte != b'"';
            for length in 0..=bytes.len() {
                let expected = if passes { length } else { place.min(length) };
                assert_eq!(ordinary_run(&bytes[..length], [b'"']), expected);
            }
        }
    }
}
