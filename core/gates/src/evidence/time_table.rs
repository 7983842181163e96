//! The table of job times in CCCL's step summary, as Markdown or as copied from the page.

/// The names and seconds of the table's jobs; none if the text has no such table.
pub(super) fn read_time_table(text: &str) -> Option<Vec<(String, u64)>> {
    let is_json = text.trim_start().starts_with(['{', '[']);
    let rows = text.lines().filter_map(row);
    let rows: Vec<_> = if is_json { Vec::new() } else { rows.collect() };
    (!rows.is_empty()).then_some(rows)
}

/// The columns are the job's duration, its command's, the overhead, and its name.
fn row(line: &str) -> Option<(String, u64)> {
    let cells: Vec<&str> = line
        .trim()
        .trim_matches('|')
        .splitn(4, ['|', '\t'])
        .collect();
    let [job, command, _, name] = cells[..] else {
        return None;
    };
    seconds(command)?;
    Some((name.trim().to_owned(), seconds(job)?))
}

/// Reads `H:MM:SS`, which Python starts with `1 day, ` from 24 hours on.
fn seconds(cell: &str) -> Option<u64> {
    let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
    let (days, clock) = cell.split_once(',').unwrap_or(("0", cell));
    let parts: Option<Vec<u64>> = clock.split(':').map(number).collect();
    let [hours, minutes, seconds] = parts?[..] else {
        return None;
    };
    let days = number(days.split_whitespace().next()?)?;
    Some(((days * 24 + hours) * 60 + minutes) * 60 + seconds)
}
