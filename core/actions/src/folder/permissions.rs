//! A called workflow may not ask for more than its caller's `permissions` grant.

use std::collections::BTreeMap;

use fanout_syntax::{Checked, Node, Span, excerpt};

use super::WorkflowFolder;
use super::calls::Call;
use crate::limits::CALL_DEPTH;
use crate::workflow::{DeclaredJob, WorkflowFile};

/// The scopes that `read-all` and `write-all` certainly ask for.
const SCOPES: &str = "actions checks contents deployments issues packages pull-requests statuses";
/// What a token may read under the stricter of a repository's two settings.
const ALWAYS_READ: [&str; 3] = ["contents", "metadata", "packages"];
const LEVELS: [&str; 3] = ["none", "read", "write"];

/// By scope, the highest of [`LEVELS`] that a workflow asks for, and where it does.
pub(super) type Demands<'a> = BTreeMap<&'a str, (usize, Span)>;

fn level(node: &Node) -> usize {
    let name = node.as_text().unwrap_or_default().trim_end_matches("-all");
    LEVELS.iter().position(|level| *level == name).unwrap_or(0)
}

fn granted<'a>(file: &'a WorkflowFile, job: &'a DeclaredJob) -> Option<&'a Node> {
    job.get("permissions").or(file.get("permissions"))
}

fn raise<'a>(demands: &mut Demands<'a>, scope: &'a str, asked: (usize, Span)) {
    let known = demands.entry(scope).or_insert(asked);
    if asked.0 > known.0 {
        *known = asked;
    }
}

/// What each file asks of its caller. A call with no `permissions` passes on what it is asked for.
pub(super) fn demands(folder: &WorkflowFolder) -> Vec<Demands<'_>> {
    let (mut all, mut passed_on) = (Vec::new(), Vec::new());
    for (index, file) in folder.files.iter().enumerate() {
        let mut demands = Demands::new();
        let of_jobs = file.jobs.iter().filter_map(|job| job.get("permissions"));
        for node in file.get("permissions").into_iter().chain(of_jobs) {
            for scope in SCOPES.split(' ').filter(|_| node.as_text().is_some()) {
                raise(&mut demands, scope, (level(node), node.span));
            }
            for pair in node.pairs() {
                let scope = pair.key.as_text().unwrap_or_default();
                raise(&mut demands, scope, (level(&pair.value), pair.key.span));
            }
        }
        all.push(demands);
        let open = file.jobs.iter().filter(|job| granted(file, job).is_none());
        passed_on.extend(open.filter_map(|job| Some((index, folder.callee(job)?))));
    }
    for _ in 1..CALL_DEPTH {
        for &(caller, callee) in &passed_on {
            for (scope, asked) in all[callee].clone() {
                raise(&mut all[caller], scope, asked);
            }
        }
    }
    all
}

impl WorkflowFolder {
    /// The files with a call that GitHub takes only if the repository's token may write by default.
    pub fn needing_write_token(&self) -> impl Iterator<Item = &WorkflowFile> {
        let is_much = |(scope, (asked, _)): (&&str, &(usize, Span))| {
            *asked > usize::from(ALWAYS_READ.contains(scope))
        };
        let demands = demands(self);
        let starts_runs = |file: &&WorkflowFile| file.events().any(|on| on != "workflow_call");
        let files = self.asked().iter().map(|file| &**file);
        files.filter(starts_runs).filter(move |file| {
            let open = file.jobs.iter().filter(|job| granted(file, job).is_none());
            (open.filter_map(|job| self.callee(job)))
                .any(|callee| demands[callee].iter().any(is_much))
        })
    }
}

impl Call<'_> {
    /// Where the caller has no `permissions`, its own caller or a setting of the repository decides.
    pub(super) fn check_permissions(
        &self,
        caller: &WorkflowFile,
        demands: &Demands,
    ) -> Checked<()> {
        let Some(granted) = granted(caller, self.job) else {
            return Ok(());
        };
        // Every token may read `metadata`.
        for (&scope, &(asked, place)) in demands.iter().filter(|one| *one.0 != "metadata") {
            let given = level(granted.get(scope).unwrap_or(granted));
            if asked > given {
                let wanted = excerpt(&format!("{scope}: {}", LEVELS[asked]));
                let complaint = format!(
                    "asks for {wanted}, and this call grants `{}`",
                    LEVELS[given]
                );
                let help = format!("Add {wanted} to the `permissions` of the job that calls it.");
                let refusal = self.refuse(self.span, &complaint, &help);
                return refusal.map_err(|error| error.with_related(place, "asked for here").into());
            }
        }
        Ok(())
    }
}
