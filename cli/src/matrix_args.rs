//! Which matrix a command reads: the one named, the checkout's, or the built-in sample.

use std::path::PathBuf;

use fanout_engine::KnownPath;

use crate::checkout::Checkout;
use crate::{files, terminal};

#[derive(clap::Args)]
pub struct MatrixArgs {
    /// A ci/matrix.yaml, REV:path, or entries copied from one; - is standard input [default: the checkout's, or else the built-in sample]
    matrix: Option<PathBuf>,
    /// Use the built-in sample, even in a checkout
    #[arg(long, conflicts_with = "matrix")]
    sample: bool,
}

impl MatrixArgs {
    /// Whether the argument reads as words, such as a filter, and not as a file.
    pub fn is_phrase(&self) -> bool {
        (self.matrix.as_ref())
            .is_some_and(|path| path.to_string_lossy().contains(' ') && !path.exists())
    }

    /// None for the sample.
    pub fn path(&self) -> Option<PathBuf> {
        if self.sample || self.matrix.is_some() {
            return self.matrix.clone();
        }
        announced_matrix()
    }
}

/// The checkout's matrix, if there is one, with a message that names it.
pub fn announced_matrix() -> Option<PathBuf> {
    let found = checkout_matrix().ok()?;
    terminal::message(&format!("Reading {}.", files::name_of(&found)));
    Some(found)
}

pub fn checkout_matrix() -> Result<PathBuf, String> {
    let found = Checkout::find().and_then(|checkout| checkout.file(KnownPath::MATRIX));
    found.ok_or_else(no_checkout)
}

pub fn no_checkout() -> String {
    format!(
        "no folder from here up has {}. Run this inside a checkout, or name the file.",
        KnownPath::MATRIX
    )
}
