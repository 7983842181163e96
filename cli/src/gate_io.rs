//! What the commands of the gates share.

use std::path::{Path, PathBuf};

use fanout_core::GateFile;
use fanout_core::report::BlindSpot;
use fanout_gates::blind_spot_summary;
use fanout_syntax::limits::INPUT_BYTES;

use crate::{files, terminal};

pub fn read(path: &Path) -> Result<GateFile, String> {
    read_up_to(path, INPUT_BYTES)
}

pub fn read_up_to(path: &Path, limit: usize) -> Result<GateFile, String> {
    Ok(GateFile::new(
        files::name_of(path),
        files::read_text(path, limit)?,
    ))
}

pub fn read_given(path: &Option<PathBuf>) -> Result<Option<GateFile>, String> {
    path.as_deref().map(read).transpose()
}

/// A second reader of standard input would find it empty, and an empty diff is a valid one.
pub fn check_one_stdin<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), String> {
    match paths
        .into_iter()
        .filter(|path| files::is_stdin(path))
        .count()
    {
        0 | 1 => Ok(()),
        _ => Err("standard input can be only one of the inputs. Give the others as files.".into()),
    }
}

/// A heading over indented lines; nothing when there are none.
pub fn block(heading: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut block = vec![heading.to_owned()];
    block.extend(lines.into_iter().map(|line| format!("  {line}")));
    if block.len() == 1 { Vec::new() } else { block }
}

pub fn table(heading: &str, rows: impl IntoIterator<Item = [impl ToString; 3]>) -> Vec<String> {
    let cells = rows
        .into_iter()
        .map(|row| row.map(|cell| cell.to_string()).to_vec());
    block(heading, terminal::aligned(&cells.collect::<Vec<_>>()))
}

pub fn spot_blocks(spots: &[BlindSpot]) -> impl Iterator<Item = Vec<String>> {
    let describe = |spot: &BlindSpot| {
        let kind = if spot.serious { "hole" } else { "gap" };
        let heading = format!("{kind}[{}]: {}", spot.code, spot.subject);
        let cure = spot.cure.iter().map(|cure| format!("  {cure}"));
        block(
            &heading,
            [spot.message.clone(), spot.help.clone()]
                .into_iter()
                .chain(cure),
        )
    };
    spots
        .iter()
        .map(describe)
        .chain([vec![blind_spot_summary(spots.iter())]])
}

/// Points to the blind spots from an answer that is about something else.
pub fn spot_hint(spots: &[BlindSpot]) -> Vec<String> {
    let hint = || format!("{} See --blind-spots.", blind_spot_summary(spots.iter()));
    spots
        .iter()
        .any(|spot| spot.serious)
        .then(hint)
        .into_iter()
        .collect()
}
