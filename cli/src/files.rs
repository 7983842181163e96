//! Reading inputs, and replacing files without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use fanout_engine::Text;
use fanout_matrix::ReadingFault;
use fanout_syntax::{Source, SourceId, limits};

use crate::git::Git;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the file.
pub fn name_of(path: &Path) -> String {
    if is_stdin(path) {
        "<stdin>".into()
    } else {
        path.display().to_string()
    }
}

/// `REV:path`, unless a file has that name. A single letter before the colon is a Windows drive.
fn revision_and_path(path: &Path) -> Option<(&str, &str)> {
    let (revision, inside) = path.to_str()?.split_once(':')?;
    let is_drive = revision.len() == 1 && inside.starts_with(['/', '\\']);
    let is_plain = revision.is_empty() || is_drive || inside.starts_with("//") || path.exists();
    (!is_plain).then_some((revision, inside))
}

fn read_revision(revision: &str, path: &str) -> Result<Vec<u8>, String> {
    let git = Git::at(Path::new("."));
    let cannot = format!("cannot read {revision}:{path}, which is no file");
    let commit = (git.named_commit(revision)).map_err(|why| format!("{cannot}: {why}"))?;
    git.blob(&commit, path).map_err(|why| {
        format!("{cannot}: {why}. After the colon, give a path from the top of the repository.")
    })
}

/// Stops one byte past `limit`, which is enough for the core to refuse an endless input.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    if let Some((revision, inside)) = revision_and_path(path) {
        return read_revision(revision, inside);
    }
    let read = || {
        let reader: Box<dyn Read> = if is_stdin(path) {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::with_capacity(1 << 16);
        reader
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
            .map(|_| bytes)
    };
    read().map_err(|error: io::Error| {
        format!(
            "cannot read {}: {error}. Give the path of a file, or - for standard input.",
            name_of(path)
        )
    })
}

/// UTF-8, or the UTF-16 with a byte-order mark that PowerShell writes.
pub fn decode(name: &str, bytes: &[u8], limit: usize) -> Text {
    if bytes.len() > limit {
        return Text {
            fault: Some(ReadingFault::TooLarge),
            ..Text::yours(name, "")
        };
    }
    // A UTF-8 mark stays in the text, so that a file which is written back keeps it.
    let (content, is_malformed, fault) = match Encoding::for_bom(bytes) {
        Some((wide, _)) if wide != UTF_8 => {
            let (content, is_malformed) = wide.decode_with_bom_removal(bytes);
            (content, is_malformed, Some(ReadingFault::Utf16))
        }
        _ => {
            let (content, is_malformed) = UTF_8.decode_without_bom_handling(bytes);
            (content, is_malformed, None)
        }
    };
    Text {
        fault: is_malformed.then_some(ReadingFault::NotUtf8).or(fault),
        ..Text::yours(name, content)
    }
}

/// For an input that CI does not read itself, so that any whole text will do.
pub fn read_text(path: &Path, limit: usize) -> Result<String, String> {
    let text = decode(&name_of(path), &read_bytes(path, limit)?, limit);
    Ok(whole(text, limit)?.content.to_string())
}

/// The text without its byte-order mark, or why the bytes gave no whole text.
pub fn whole(text: Text, limit: usize) -> Result<Text, String> {
    match text.fault {
        Some(ReadingFault::TooLarge) => Err(format!(
            "{} passes Fanout's limit of {} MiB. Give a smaller file.",
            text.name,
            limit >> 20
        )),
        Some(ReadingFault::NotUtf8) => {
            let offset = text
                .content
                .find(char::REPLACEMENT_CHARACTER)
                .unwrap_or_default();
            let place =
                Source::new(SourceId::default(), &*text.name, &*text.content).locate(offset as u32);
            Err(format!(
                "{place}: the file is not valid UTF-8 here. Save it as UTF-8."
            ))
        }
        Some(ReadingFault::Utf16) | None => Ok(Text::yours(
            &text.name,
            text.content.trim_start_matches('\u{feff}'),
        )),
    }
}

/// A fault in the file becomes a diagnostic of the matrix, since CI would meet it too.
pub fn read_matrix(path: &Path) -> Result<Text, String> {
    let bytes = read_bytes(path, limits::INPUT_BYTES)?;
    Ok(decode(&name_of(path), &bytes, limits::INPUT_BYTES))
}

/// Keeps the owner and permissions of the file that it replaces, and writes through a symbolic link.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), String> {
    if revision_and_path(path)
        .is_some_and(|(revision, _)| Git::at(Path::new(".")).commit(revision).is_some())
    {
        return Err(format!(
            "{} is in a commit, and cannot be written to. Name the file on disk.",
            path.display()
        ));
    }
    // Replacing a file takes only the right to write to its folder.
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(format!(
            "{} is read-only, and was left as it is. Make it writable first.",
            path.display()
        ));
    }
    let write = || {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        fill(&mut file)?;
        if let Ok(metadata) = fs::metadata(&target) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root can give a file away. Anybody else keeps the group, if they are in it.
                let _ = fchown(file.as_file(), Some(metadata.uid()), Some(metadata.gid()))
                    .or_else(|_| fchown(file.as_file(), None, Some(metadata.gid())));
            }
            file.as_file().set_permissions(metadata.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(target)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    write().map_err(|error: io::Error| {
        format!(
            "cannot write {}: {error}. Check that its folder can be written to.",
            path.display()
        )
    })
}
