//! Standard output and standard error.

use std::io::{self, BufWriter, ErrorKind, Write};

use fanout_syntax::printable;

/// Columns wider than this are not padded to.
const WIDEST_COLUMN: usize = 48;

/// For the commands that have no format of their own.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// Writes a result. A reader that has gone, such as `head`, is no failure.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), String> {
    let mut out = io::stdout().lock();
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}

pub fn print(text: &str) -> Result<(), String> {
    print_with(|out| out.write_all(text.as_bytes()))
}

pub fn print_json(report: &impl serde::Serialize) -> Result<(), String> {
    print_with(|out| {
        let mut out = BufWriter::new(out);
        serde_json::to_writer_pretty(&mut out, report)?;
        writeln!(out).and_then(|()| out.flush())
    })
}

/// Writes lines for people, with the control characters in them spelt out.
pub fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), String> {
    print(&lines.into_iter().fold(String::new(), |text, line| {
        text + &printable(line.as_ref()) + "\n"
    }))
}

/// The answer goes in the last block, where a terminal leaves it in sight.
pub fn print_blocks(blocks: impl IntoIterator<Item = Vec<String>>) -> Result<(), String> {
    let blocks: Vec<_> = blocks
        .into_iter()
        .filter(|block| !block.is_empty())
        .collect();
    print_lines(blocks.join(&String::new()))
}

/// Writes one line to standard error.
pub fn message(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Lines up cells in columns.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    aligned_within(rows, WIDEST_COLUMN)
}

/// The same, for a table whose cells are all padded up to `widest_column`.
pub fn aligned_within(rows: &[Vec<String>], widest_column: usize) -> Vec<String> {
    let width = |cell: &str| printable(cell).chars().count();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = widths[column].max(width(cell).min(widest_column));
    }
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).map(|(cell, &widest)| {
            format!("{cell}{:1$}", "", widest.saturating_sub(width(cell)) + 2)
        });
        padded.collect::<String>().trim_end().to_string()
    };
    rows.iter().map(line).collect()
}
