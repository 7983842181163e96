//! `needs.scan.outputs.cod` is empty in every run, and so is `needs.lint` without `needs: lint`.

use fanout_syntax::{Code, Diagnostic, Vocabulary, excerpt};

use super::mentions::Mention;
use crate::folder::WorkflowFolder;
use crate::workflow::{DeclaredJob, DeclaredOutput, WorkflowFile};

pub(super) fn check(
    folder: &WorkflowFolder,
    file: &WorkflowFile,
    job: &DeclaredJob,
    mentions: &[Mention],
) -> Vec<Diagnostic> {
    let parents = || job.needs.iter().map(|need| &file.jobs[need.0]);
    let check = |mention: &Mention| {
        let ["needs", id, ref rest @ ..] = mention.keys()[..] else {
            return None;
        };
        let parent = parents().find(|parent| parent.id.eq_ignore_ascii_case(id));
        let rest: Vec<_> = rest.iter().map(|key| key.to_lowercase()).collect();
        let (message, help) = match (parent, rest.first().map(String::as_str)) {
            _ if id == "*" => return None,
            (None, _) => {
                let exists = file.jobs.iter().any(|job| job.id.eq_ignore_ascii_case(id));
                let help = match exists || job.needs.is_empty() {
                    true => format!("Add {} to its `needs`.", excerpt(id)),
                    false => Vocabulary::of(parents().map(|job| &*job.id)).advice(id, "job"),
                };
                (
                    format!(
                        "`{}` reads {}, which is not in its `needs`",
                        job.id,
                        excerpt(id)
                    ),
                    help,
                )
            }
            (Some(parent), Some("outputs")) => {
                let name = mention.keys.get(3).filter(|name| *name != "*")?;
                let outputs = outputs(folder, parent)?;
                if outputs
                    .iter()
                    .any(|output| output.name.eq_ignore_ascii_case(name))
                {
                    return None;
                }
                let known = Vocabulary::of(outputs.iter().map(|output| &*output.name));
                let help = match known.nearest(name).is_empty() {
                    true => "Declare it under that job's `outputs`, or remove it here.".into(),
                    false => known.advice(name, "output"),
                };
                (
                    format!("`{}` has no output {}", parent.id, excerpt(name)),
                    help,
                )
            }
            (_, None | Some("result" | "*")) => return None,
            (Some(parent), Some(key)) => (
                format!("`needs.{}` has no {}", parent.id, excerpt(key)),
                "Use `result` or `outputs`.".into(),
            ),
        };
        Some(Diagnostic::new(
            Code::MissingNeed,
            mention.span,
            message,
            help,
        ))
    };
    mentions.iter().filter_map(check).collect()
}

/// None if they are declared in a file that was not read whole.
fn outputs<'a>(folder: &'a WorkflowFolder, job: &'a DeclaredJob) -> Option<&'a [DeclaredOutput]> {
    if job.uses.is_none() {
        return (!job.is_broken).then_some(&job.outputs);
    }
    let callee = folder.callee(job).filter(|&file| folder.is_sound(file))?;
    Some(&folder.files[callee].trigger("workflow_call")?.outputs)
}
