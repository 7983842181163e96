//! Says when a file was read more kindly than CI would read it.

use fanout_syntax::Code;

use super::findings::{Finding, Findings};
use crate::workspace::{SAMPLE_DATE, Workspace};

pub(super) fn check(workspace: &Workspace, findings: &mut Findings) {
    let Some(file) = &workspace.file else { return };
    if let Some((span, wrapping)) = file.wrapping.filter(|_| file.matrix().is_some()) {
        findings.add(Code::PastedText, span, || Finding {
            message: format!("the matrix was read without {wrapping}"),
            help: "Remove what is not YAML before you commit it.".into(),
            fix: None,
        });
    }
    if let Some(first) = file
        .loose_workflows()
        .first()
        .filter(|_| workspace.uses_sample())
    {
        findings.add(Code::PastedText, first.key, || {
            let message =
                format!("this text has no definitions, so the sample's of {SAMPLE_DATE} are used");
            Finding {
                message,
                help: "To use a branch's own, give its whole matrix, and this text as the entry."
                    .into(),
                fix: None,
            }
        });
    }
}
