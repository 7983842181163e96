//! How GitHub shortens the name of a job.

/// The longest name that GitHub lists whole, in UTF-16 units.
const LONGEST_NAME: usize = 100;

/// A job's name as GitHub lists it, when that is not the whole name: it then ends in three dots.
pub fn shortened_job_name(name: &str) -> Option<String> {
    name.encode_utf16().nth(LONGEST_NAME)?;
    let kept: Vec<_> = name.encode_utf16().take(LONGEST_NAME - 3).collect();
    Some(String::from_utf16_lossy(&kept) + "...")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emoji_counts_twice() {
        assert_eq!(shortened_job_name(&"é".repeat(100)), None);
        assert_eq!(shortened_job_name(&"🚀".repeat(50)), None);
        assert_eq!(
            shortened_job_name(&format!("a{}", "🚀".repeat(50))),
            Some(format!("a{}...", "🚀".repeat(48)))
        );
    }
}
