use fanout_matrix::{Plan, Selection, Workspace};

use crate::support::*;

const WORKFLOWS: &str = "
workflows:
  quick:
    - {jobs: [build], project: [thrust, cudax, libcudacxx]}
  quick_lite:
    - {jobs: [build], project: [thrust, cudax], cxx: clang}
  slow:
    - {jobs: [build], project: [thrust, cudax], cxx: gcc12}
";

fn select(text: &str, workflows: &[&str], full: Option<&[&str]>, lite: &[&str]) -> Plan {
    let owned = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
    let selection = Selection {
        workflows: owned(workflows),
        allow_override: true,
        full_projects: full.map(owned),
        lite_projects: owned(lite),
        ..Selection::default()
    };
    Workspace::read(Some(("matrix.yaml", text)), None).plan(&selection)
}

fn groups(plan: &Plan) -> Vec<String> {
    each(plan, |job| job.group().name.clone())
}

#[test]
fn lite_projects_come_from_the_lite_workflow() {
    assert_eq!(
        groups(&select(
            WORKFLOWS,
            &["quick"],
            Some(&["thrust"]),
            &["cudax"]
        )),
        ["cudax nvcc Clang", "Thrust nvcc GCC"]
    );
    assert_eq!(
        groups(&select(WORKFLOWS, &["quick"], Some(&[]), &[])),
        [""; 0]
    );
}

#[test]
fn without_a_lite_workflow_they_count_as_full_if_another_is() {
    assert_eq!(
        groups(&select(WORKFLOWS, &["slow"], Some(&["thrust"]), &["cudax"])),
        ["cudax nvcc GCC", "Thrust nvcc GCC"]
    );
    assert_eq!(
        codes(&select(WORKFLOWS, &["slow"], Some(&[]), &["cudax"])),
        ["unknown-workflow"]
    );
}

#[test]
fn several_workflows_lead_their_groups() {
    assert_eq!(
        groups(&select(
            WORKFLOWS,
            &["slow", "quick"],
            Some(&["thrust"]),
            &[]
        )),
        ["[quick] Thrust nvcc GCC", "[slow] Thrust nvcc GCC"]
    );
}

#[test]
fn an_override_replaces_the_request_and_is_never_filtered() {
    let text = format!("{WORKFLOWS}  override:\n    - {{jobs: [build], project: stdpar}}\n");
    let plan = select(&text, &["quick"], Some(&["thrust"]), &[]);
    assert_eq!(
        (groups(&plan), plan.is_override()),
        (vec!["NVHPC stdpar nvcc GCC".into()], true)
    );
    assert_eq!(workflow(&text, "quick").job_count(), 3);
}

#[test]
fn only_the_workflows_in_use_are_checked_but_before_filtering() {
    let text = format!("{WORKFLOWS}  broken:\n    - {{jobs: [build], project: cub, cxx: gcc99}}\n");
    assert_eq!(codes(&select(&text, &["quick"], None, &[])), [""; 0]);
    assert_eq!(
        codes(&select(&text, &["broken"], Some(&["thrust"]), &[])),
        ["unknown-compiler"]
    );
    assert_eq!(
        select(&text, &["quik"], None, &[]).errors[0].help,
        "Did you mean `quick`?"
    );
}

#[test]
fn without_gpu_jobs_a_lone_producer_stands_alone_and_empty_groups_go() {
    let entries =
        "- {jobs: [test], project: [thrust, cudax]}\n- {jobs: [test], project: packaging}";
    let plan = Workspace::read(None, Some(entries)).plan(&Selection {
        exclude_gpu_jobs: true,
        ..Selection::default()
    });
    assert_eq!(
        each(&plan, |job| format!(
            "{} {} {}",
            job.project().key,
            job.job_type().key,
            job.role.name()
        )),
        [
            "cudax build standalone",
            "thrust build producer",
            "thrust test_cpu consumer"
        ]
    );
    assert_eq!(plan.groups.len(), 2);
}
