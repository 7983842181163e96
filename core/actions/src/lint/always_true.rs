//! `if: ${{ github.ref_name }} == 'main'` is text, so the job runs on every branch.

use fanout_syntax::{Code, Diagnostic};

use crate::datum::Waits;
use crate::expression::{Contexts, Form};
use crate::limits::Effort;
use crate::workflow::DeclaredJob;

pub(super) fn check(job: &DeclaredJob, effort: &Effort) -> Option<Diagnostic> {
    let condition = job.condition.as_ref()?;
    let help = match &condition.form {
        Form::Mixed(_) => {
            "Anything outside `${{ }}`, even a line break, makes it text. Leave out `${{` and `}}`."
        }
        Form::Expression(expression) if !expression.is_plain_boolean() => {
            "One of its alternatives is true by itself. Compare each value: `a == 'x' || a == 'y'`."
        }
        _ => return None,
    };
    // `always()` is meant to be true.
    let mut contexts = Contexts::unknown(effort);
    contexts.status.always = Err(Waits::default());
    let message = format!("the `if` of `{}` is always true", job.id);
    let is_true = condition.evaluate(&contexts).ok()?.truth() == Ok(true);
    is_true.then(|| Diagnostic::new(Code::AlwaysTrue, condition.span, message, help))
}
