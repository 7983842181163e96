//! Reading inputs, and replacing files without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::rc::Rc;

use fanout_engine::matrix::Input;
use fanout_engine::syntax::{decode, limits};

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

/// Stops one byte past `limit`, which is enough for the core to refuse an endless input.
fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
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

/// UTF-8, or the UTF-16 that PowerShell writes.
pub fn read_text(path: &Path, limit: usize) -> Result<String, String> {
    let bytes = read_bytes(path, limit)?;
    if bytes.len() > limit {
        return Err(format!(
            "{} passes Fanout's limit of {} MiB. Give a smaller file.",
            name_of(path),
            limit >> 20
        ));
    }
    decode(bytes)
        .map(|decoded| decoded.text)
        .map_err(|error| format!("{}:{error}", name_of(path)))
}

pub fn read_matrix(path: &Path) -> Result<Rc<Input>, String> {
    Ok(Input::decode(
        &name_of(path),
        read_bytes(path, limits::INPUT_BYTES)?,
    ))
}

/// Keeps the permissions of the file that it replaces, and writes through a symbolic link.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), String> {
    let write = || {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        fill(&mut file)?;
        if let Ok(metadata) = fs::metadata(&target) {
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
