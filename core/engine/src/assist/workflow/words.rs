//! The words of a workflow that Fanout reads, each with what it means for the jobs.

/// Each group has the names that lead to its words, in which `*` is any name and `|` parts
/// alternatives. Each of its lines is a word, a blank and the word's meaning.
type Table = &'static [(&'static str, &'static str)];

pub(super) const KEYS: Table = &[
    ("", "name The workflow's name. `workflow_run` follows it by this.
on The events that start it.
jobs The jobs, by their ids.
permissions The token's rights. A called workflow may not ask for more.
concurrency Runs of one group wait for, or cancel, one another."),
    ("on", "pull_request A pull request is opened, pushed to or reopened.
pull_request_target The same, with the base branch's workflow and secrets.
push A branch or a tag is pushed.
merge_group A pull request enters the merge queue. Every required check must report on it too.
schedule At the times of a `cron`, on the default branch.
release A release is published or changed.
workflow_dispatch Someone starts it by hand.
workflow_call Another workflow calls it. It then sees the caller's event.
workflow_run Another workflow starts or ends. A chain is at most three deep."),
    ("on.pull_request|pull_request_target|push|merge_group|workflow_run", "branches Only these branches. For a pull request, they match its base.
branches-ignore Every branch but these."),
    ("on.pull_request|pull_request_target|push", "paths Only if a changed path matches. Otherwise its required checks wait for ever.
paths-ignore Only if a changed path matches none of these."),
    ("on.pull_request|pull_request_target|release|workflow_run", "types Which of the event's activities start it."),
    ("on.push", "tags Only these tags. With no `branches`, no branch starts it.
tags-ignore Every tag but these."),
    ("on.workflow_run", "workflows The names of the workflows that it follows."),
    ("on.workflow_call|workflow_dispatch", "inputs The values that it takes, which expressions read as `inputs`."),
    ("on.workflow_call", "outputs What the caller reads as `needs.JOB.outputs`.
secrets The secrets that a caller may pass."),
    ("on.*.inputs.*", "type `string`, `boolean` or `number`. By hand, also `choice` or `environment`.
required Whether it must be given. A caller must then pass it, default or not.
default Its value when it is not given."),
    ("jobs.*", "name The check's name. Unless it uses `matrix`, each leg's values follow in brackets.
needs The jobs that it waits for. If an ancestor fails or is skipped, so is this, unless `if` has a status function.
if When it runs. A skipped job passes as a required check.
strategy Holds the matrix.
runs-on The runner's labels.
uses The workflow that it calls, once for each leg.
with The inputs of the workflow that it calls.
secrets The secrets that it passes, or `inherit`.
outputs What later jobs read as `needs.JOB.outputs`.
permissions The token's rights. A called workflow may not ask for more.
concurrency Jobs of one group wait for, or cancel, one another.
steps What it does. Fanout runs none of them."),
    ("jobs.*.strategy", "matrix Lists that are crossed into legs, the first varying slowest. At most 256 legs."),
    ("jobs.*.strategy.matrix", "include Adds values to the legs that an item fits. One that fits none is a new leg.
exclude Removes each leg that has all of an item's values. It acts before `include`."),
];

pub(super) const VALUES: Table = &[
    (
        "on.pull_request|pull_request_target.types",
        "opened One of the three defaults.
synchronize A push to its branch, and one of the defaults.
reopened One of the three defaults.
ready_for_review It stops being a draft.
labeled A label is added.
unlabeled A label is removed.
edited Its title, text or base changes.
closed It is merged or closed.",
    ),
    ("jobs.*.secrets", "inherit Passes every secret."),
];

pub(super) const CONTEXTS: Table = &[
    (
        "",
        "github The event and the repository.
needs The results and outputs of the jobs in `needs`.
matrix This leg's values.
inputs What the caller, or whoever started it, gave.
vars The repository's variables. They are unknown until you give them.
strategy This leg's place in the matrix.
success Every ancestor succeeded. An `if` with no status function implies it.
failure An ancestor failed.
cancelled The run was cancelled.
always True whatever became of the ancestors.
contains Whether a text has a part, or a list an item. Letter case is ignored.
startsWith Whether a text starts with another. Letter case is ignored.
endsWith Whether a text ends with another. Letter case is ignored.
format Fills `{0}`, `{1}` and so on.
join A list as one text.
fromJSON Reads JSON. It turns the text `'false'`, which is true, into false.
toJSON Writes JSON.",
    ),
    (
        "github",
        "event_name Such as `push`. In a called workflow, it is the caller's.
event The event's payload.
ref Such as `refs/heads/main`, `refs/tags/v1` or `refs/pull/1/merge`.
ref_name The branch or the tag.
ref_type `branch` or `tag`.
head_ref A pull request's own branch. Empty for other events.
base_ref The branch that a pull request would merge into.
repository `owner/name`.
repository_owner The owner's name.
actor Who started the run.",
    ),
    (
        "github.event",
        "action The activity, such as `opened`.
pull_request The pull request. Null for other events.
head_commit The last commit of a push.
repository The repository.
workflow_run The run that this one follows.",
    ),
    (
        "github.event.pull_request",
        "draft Whether it is a draft.
labels Its labels. `labels.*.name` lists their names.
title Its title.
user Its author.
head Its branch and repository.
base What it would merge into.",
    ),
    (
        "needs.*",
        "result `success`, `failure`, `cancelled` or `skipped`.
outputs What it wrote. Each is a text, so `'false'` is true.",
    ),
    (
        "strategy",
        "job-index This leg's number, from 0.
job-total How many legs there are.",
    ),
];

/// The words that may follow these names.
pub(super) fn listed_for(table: Table, names: &[&str]) -> Vec<(String, String)> {
    let fits = |pattern: &str| {
        let parts = pattern.split_terminator('.');
        let is_match =
            |(part, name): (&str, &&str)| part == "*" || part.split('|').any(|one| one == *name);
        parts.clone().count() == names.len() && parts.zip(names).all(is_match)
    };
    let lines = table
        .iter()
        .filter(|(pattern, _)| fits(pattern))
        .flat_map(|(_, lines)| lines.lines());
    let words = lines.filter_map(|line| line.split_once(' '));
    words
        .map(|(word, about)| (word.into(), about.into()))
        .collect()
}
