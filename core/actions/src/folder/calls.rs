//! What GitHub demands of a call before anything starts: the file, its inputs, secrets and permissions.

use fanout_syntax::{Checked, Code, Diagnostic, Node, Pair, Span, Value, Vocabulary, excerpt};

use super::{WorkflowFolder, permissions};
use crate::expression::{Contexts, Form};
use crate::limits::{CALL_DEPTH, Effort};
use crate::workflow::{DeclaredJob, EventTrigger, WorkflowFile, typed_input};

/// For each file, what is wrong with its calls.
pub(super) fn errors(folder: &WorkflowFolder) -> Vec<Vec<Diagnostic>> {
    let (depths, demands) = (depths(folder), permissions::demands(folder));
    let check = |file: &WorkflowFile, job: &DeclaredJob| {
        let (Some(name), Some((_, span))) = (job.callee(), &job.uses) else {
            return Ok(());
        };
        let Some(index) = folder.callee(job) else {
            return check_exists(folder, name, *span);
        };
        let call = Call {
            job,
            span: *span,
            callee: &folder.files[index],
        };
        if call.callee.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(());
        }
        if depths[index] >= CALL_DEPTH {
            let message =
                format!("the calls from here go round, or past GitHub's {CALL_DEPTH} levels");
            return refuse(*span, message, "Remove a call.");
        }
        let Some(trigger) = call.callee.trigger("workflow_call") else {
            return call.refuse(
                *span,
                "cannot be called",
                "Add `workflow_call` to its `on`.",
            );
        };
        call.check_inputs(trigger)?;
        call.check_secrets()?;
        call.check_permissions(file, &demands[index])
    };
    let of_file = |file: &WorkflowFile| {
        let sound = file.jobs.iter().filter(|job| !job.is_broken);
        sound
            .filter_map(|job| Some(*check(file, job).err()?))
            .collect()
    };
    folder.files.iter().map(|file| of_file(file)).collect()
}

fn refuse(span: Span, message: String, help: &str) -> Checked<()> {
    Err(Diagnostic::new(Code::InvalidCall, span, message, help).into())
}

/// A file that was merely not given may exist, so only a folder that is known whole can lack one.
fn check_exists(folder: &WorkflowFolder, name: &str, span: Span) -> Checked<()> {
    let Some(names) = folder.lacking(name) else {
        return Ok(());
    };
    let names = Vocabulary::of(names.iter().map(String::as_str));
    let help = match names.nearest(name).first() {
        Some(near) => format!("Did you mean {}?", excerpt(near)),
        None => "Restore the file, or remove the job that calls it.".into(),
    };
    refuse(
        span,
        format!("the repository has no workflow {}", excerpt(name)),
        &help,
    )
}

/// The longest chain of workflows from each one down, counted no further than GitHub's limit.
fn depths(folder: &WorkflowFolder) -> Vec<usize> {
    let callees = |jobs: &[DeclaredJob]| jobs.iter().filter_map(|job| folder.callee(job)).collect();
    let calls: Vec<Vec<usize>> = folder
        .files
        .iter()
        .map(|file| callees(&file.jobs))
        .collect();
    (1..CALL_DEPTH).fold(vec![1; calls.len()], |depths, _| {
        let deepest = |callees: &Vec<usize>| callees.iter().map(|&callee| depths[callee]).max();
        calls
            .iter()
            .map(|callees| 1 + deepest(callees).unwrap_or(0))
            .collect()
    })
}

pub(super) struct Call<'a> {
    pub(super) job: &'a DeclaredJob,
    /// The value of `uses`.
    pub(super) span: Span,
    pub(super) callee: &'a WorkflowFile,
}

impl Call<'_> {
    /// `complaint` continues a sentence that starts with the called file's name.
    pub(super) fn refuse(&self, span: Span, complaint: &str, help: &str) -> Checked<()> {
        refuse(
            span,
            format!("{} {complaint}", excerpt(&self.callee.file_name)),
            help,
        )
    }

    fn refuse_undeclared(
        &self,
        noun: &str,
        written: &str,
        span: Span,
        declared: &[&str],
    ) -> Checked<()> {
        let help = match declared {
            [] => format!("Declare it under that workflow's `{noun}s`."),
            _ => Vocabulary::of(declared.iter().copied()).advice(written, noun),
        };
        self.refuse(span, &format!("has no {noun} {}", excerpt(written)), &help)
    }

    fn check_inputs(&self, trigger: &EventTrigger) -> Checked<()> {
        let (with, inputs) = (self.job.with.as_ref(), &trigger.inputs);
        let is_given = |name: &str| with.is_some_and(|with| with.pair(name).is_some());
        if let Some(input) = inputs
            .iter()
            .find(|one| one.is_required && !is_given(&one.name))
        {
            let help = match input.default {
                Some(_) => {
                    "Add it under `with`, or remove its `required`: a default does not excuse it."
                }
                None => "Add it under `with`.",
            };
            let complaint = format!("requires the input {}", excerpt(&input.name));
            return self.refuse(self.span, &complaint, help);
        }
        let Some(Form::Map(pairs)) = with.map(|with| &with.form) else {
            return Ok(());
        };
        let effort = Effort::default();
        let contexts = Contexts::unknown(&effort);
        for (key, value) in pairs {
            let written = key.evaluate(&contexts)?.text().into_owned();
            let Some(input) = inputs
                .iter()
                .find(|one| one.name.eq_ignore_ascii_case(&written))
            else {
                let declared: Vec<_> = inputs.iter().map(|input| &*input.name).collect();
                return self.refuse_undeclared("input", &written, key.span, &declared);
            };
            typed_input(input, value.evaluate(&contexts)?, value.span)?;
        }
        Ok(())
    }

    fn check_secrets(&self) -> Checked<()> {
        fn name(pair: &Pair) -> &str {
            pair.key.as_text().unwrap_or_default()
        }
        let passed = self.job.get("secrets");
        if passed.and_then(Node::as_text) == Some("inherit") {
            return Ok(());
        }
        let declared = self
            .callee
            .get("on")
            .and_then(|on| on.get("workflow_call")?.get("secrets"));
        let [passed, declared] = [passed, declared].map(|node| node.map_or(&[][..], Node::pairs));
        let lacks = |pairs: &[Pair], secret: &Pair| {
            !pairs
                .iter()
                .any(|pair| name(pair).eq_ignore_ascii_case(name(secret)))
        };
        if let Some(secret) = passed.iter().find(|secret| lacks(declared, secret)) {
            let declared: Vec<_> = declared.iter().map(name).collect();
            return self.refuse_undeclared("secret", name(secret), secret.key.span, &declared);
        }
        let is_required = |secret: &&Pair| {
            let required = secret.value.get("required");
            required.is_some_and(|node| matches!(node.value, Value::Bool(true)))
        };
        match declared
            .iter()
            .filter(is_required)
            .find(|secret| lacks(passed, secret))
        {
            Some(secret) => self.refuse(
                self.span,
                &format!("requires the secret {}", excerpt(name(secret))),
                "Add it under `secrets`, or write `secrets: inherit`.",
            ),
            None => Ok(()),
        }
    }
}
