//! A job that no gate waits for cannot hold up a merge. That is often meant, so it is a note, and
//! a warning only for the change that puts a job there.

use fanout_syntax::{Code, Diagnostic, excerpt, listed};

use crate::merge::{Gate, Survey, ancestors, continues_on_error, gates, tests_the_change};

pub(super) fn check(
    survey: &Survey,
    base: Option<&Survey>,
    index: usize,
    gates: &[Gate],
) -> Vec<Diagnostic> {
    let file = &survey.folder.files[index];
    // A required job that does work of its own is not there to answer for the others.
    let gate = gates.iter().rfind(|gate| gate.only_judges);
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for job in outside(survey, index, gates)
        .into_iter()
        .map(|job| &file.jobs[job])
    {
        let is_new =
            base.is_some_and(|base| is_put_outside(survey, base, index, &job.id, gate.is_some()));
        if !is_new {
            others.push(excerpt(&job.id));
            continue;
        }
        let (message, help) = match gate.map(|gate| (&file.jobs[gate.job].id, gate.is_guess)) {
            Some((gate, is_guess)) => (
                format!(
                    "`{gate}` does not wait for `{}`, which can be red at the merge{}",
                    job.id,
                    if is_guess {
                        " even if this check is required"
                    } else {
                        ""
                    }
                ),
                format!(
                    "Add it to the `needs` of `{gate}`, or end this line with `# fanout: ignore`."
                ),
            ),
            None => (
                format!(
                    "`{}` moves away from its gate, and can be red at the merge",
                    job.id
                ),
                "Require it, or end this line with `# fanout: ignore`.".into(),
            ),
        };
        found.push(Diagnostic::new(Code::LeavesGate, job.span, message, help));
    }
    if let Some(gate) = gate
        .map(|gate| &file.jobs[gate.job])
        .filter(|_| !others.is_empty())
    {
        let message = format!("`{}` does not wait for {}", gate.id, listed(others, "or"));
        let help = "Add to its `needs` those that should hold up a merge.";
        found.push(Diagnostic::new(Code::OutsideGate, gate.span, message, help));
    }
    found
}

/// The gates and required jobs of a file, and all that they wait for.
fn inside(survey: &Survey, index: usize, gates: &[Gate]) -> Vec<usize> {
    let standings = survey.standings[index].iter().enumerate();
    let required = standings.filter(|(_, job)| job.is_required || job.has_required_part);
    let checks = required
        .map(|job| job.0)
        .chain(gates.iter().map(|gate| gate.job));
    ancestors(&survey.folder.files[index], checks)
}

/// The jobs that test a pull request, and that nothing required waits for.
fn outside(survey: &Survey, index: usize, gates: &[Gate]) -> Vec<usize> {
    let (file, inside) = (&survey.folder.files[index], inside(survey, index, gates));
    let mut is_after_gate = vec![false; file.jobs.len()];
    for &job in &file.order {
        is_after_gate[job] = gates.iter().any(|gate| gate.job == job && gate.only_judges)
            || file.jobs[job]
                .needs
                .iter()
                .any(|need| is_after_gate[need.0]);
    }
    let is_outside = |&at: &usize| {
        let job = &file.jobs[at];
        survey.standings[index][at].may_run
            && !(inside.contains(&at) || is_after_gate[at])
            && tests_the_change(file, job)
            && !continues_on_error(job)
    };
    (0..file.jobs.len()).filter(is_outside).collect()
}

/// Whether the job is new beside a gate, was behind one before, or comes from another file's gate.
fn is_put_outside(survey: &Survey, base: &Survey, index: usize, id: &str, has_gate: bool) -> bool {
    let name = &survey.folder.files[index].file_name;
    let place = |survey: &Survey, name: &str| {
        let file = survey
            .folder
            .files
            .iter()
            .position(|file| file.file_name == name)?;
        Some((
            file,
            survey.folder.files[file]
                .jobs
                .iter()
                .position(|job| job.id == id)?,
        ))
    };
    let was_inside =
        |(file, job): (usize, usize)| inside(base, file, &gates(base, file)).contains(&job);
    match place(base, name) {
        Some(before) => {
            let is_left = |gate: &Gate| {
                let id = &base.folder.files[before.0].jobs[gate.job].id;
                let mut jobs = survey.folder.files[index].jobs.iter();
                gate.only_judges && jobs.any(|job| job.id == *id && job.needs.is_empty())
            };
            (has_gate || gates(base, before.0).iter().any(is_left)) && was_inside(before)
        }
        None if has_gate => base.folder.files.iter().any(|file| file.file_name == *name),
        // Behind a call, it may still be inside the caller's gate.
        None if survey.folder.files[index]
            .trigger("workflow_call")
            .is_some() =>
        {
            false
        }
        None => base.folder.files.iter().any(|file| {
            place(base, &file.file_name).is_some_and(was_inside)
                && place(survey, &file.file_name).is_none()
        }),
    }
}
