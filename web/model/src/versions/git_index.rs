//! The tracked paths in git's index file, versions 2 to 4, as `gitformat-index` describes it.

use std::collections::BTreeMap;

/// An entry's times, device, inode, mode, owner and size, its SHA-1, and its flags.
const ENTRY_BYTES: usize = 62;
const MODE_AT: usize = 24;
const HAS_MORE_FLAGS: u8 = 0x40;
const PLAIN_MODE: u32 = 0o100_644;
const FOLDER_MODE: u32 = 0o040_000;
const CHECKSUM_BYTES: usize = 20;
const LONGEST_PATH: usize = 4096;

/// Each path, and whether it is executable. None for a file that is damaged or does not list them
/// all, as a split or a sparse index does not.
pub(super) fn tracked_paths(index: &[u8]) -> Option<BTreeMap<String, Option<bool>>> {
    let number =
        |bytes: &[u8], at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
    let version =
        number(index.strip_prefix(b"DIRC")?, 0).filter(|version| (2..=4).contains(version))?;
    let (mut rest, mut path, mut paths) = (index.get(12..)?, Vec::new(), BTreeMap::new());
    for _ in 0..number(index, 8)? {
        let mode = number(rest, MODE_AT).filter(|&mode| mode != FOLDER_MODE)?;
        let mut at = ENTRY_BYTES
            + if rest.get(ENTRY_BYTES - 2)? & HAS_MORE_FLAGS == 0 {
                0
            } else {
                2
            };
        // Version 4 says how many bytes to drop from the path before, seven bits at a time.
        let mut dropped = if version == 4 { 0 } else { path.len() };
        let mut has_digit = version == 4;
        while has_digit {
            let byte = *rest.get(at).filter(|_| dropped <= LONGEST_PATH)?;
            (has_digit, at) = (byte >= 0x80, at + 1);
            dropped = (dropped << 7) + usize::from(byte & 0x7f) + usize::from(has_digit);
        }
        path.truncate(path.len().checked_sub(dropped)?);
        let length = rest.get(at..)?.iter().position(|&byte| byte == 0)?;
        path.extend(&rest[at..at + length]);
        if path.is_empty() || path.len() > LONGEST_PATH {
            return None;
        }
        paths.insert(
            String::from_utf8_lossy(&path).into_owned(),
            Some(mode != PLAIN_MODE),
        );
        let end = at + length + 1;
        rest = rest.get(
            if version == 4 {
                end
            } else {
                end.next_multiple_of(8)
            }..,
        )?;
    }
    // An extension whose name is in lower case changes what the entries mean.
    while rest.len() > CHECKSUM_BYTES {
        let size = number(rest, 4).filter(|_| rest[0].is_ascii_uppercase())?;
        rest = rest.get(8..)?.get(size as usize..)?;
    }
    Some(paths)
}
