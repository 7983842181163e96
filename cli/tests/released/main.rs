//! What the command printed in version 0.1.0, on inputs of its own in `inputs/`.
//!
//! JSON is compared on the released fields alone, so a new field passes and a snapshot that differs
//! is always a change. Text and help are compared whole: after an addition or a corrected result,
//! run with `INSTA_UPDATE=always` and read the difference.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

/// The exit code, standard output and standard error. The argument `@FILE` is that file's text.
fn fanout(arguments: &str) -> (i32, String, String) {
    let inputs = Path::new(HERE).join("inputs");
    let argument = |word: &str| match word.strip_prefix('@') {
        Some(file) => std::fs::read_to_string(inputs.join(file)).unwrap(),
        None => word.to_owned(),
    };
    let output = Command::new(env!("CARGO_BIN_EXE_fanout"))
        .current_dir(&inputs)
        .args(arguments.split(' ').map(argument))
        .env_clear()
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let code = output.status.code().unwrap();
    (code, text(output.stdout), text(output.stderr))
}

fn assert_pinned(name: &str, arguments: &str, shown: &str) {
    insta::with_settings!({prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(name, shown, &format!("fanout {arguments}"));
    });
}

fn text(name: &str, arguments: &str) {
    let (code, out, err) = fanout(arguments);
    let shown = format!("exit {code}\n--- stdout\n{out}--- stderr\n{err}");
    assert_pinned(name, arguments, &shown);
}

fn json(name: &str, arguments: &str) {
    let arguments = format!("{arguments} --format json");
    let (code, out, _) = fanout(&arguments);
    let mut shown = serde_json::json!({
        "exit": code,
        "stdout": serde_json::from_str::<Value>(&out).unwrap(),
    });
    if let Ok(snapshot) = std::fs::read_to_string(format!("{HERE}/snapshots/{name}.snap")) {
        let (_, released) = snapshot.split_once("\n---\n").unwrap();
        drop_additions(&mut shown, &serde_json::from_str(released).unwrap());
    }
    shown.sort_all_objects();
    assert_pinned(name, &arguments, &format!("{shown:#}"));
}

/// Removes the fields that `released` lacks. Missing fields and extra list items still differ.
fn drop_additions(current: &mut Value, released: &Value) {
    match (current, released) {
        (Value::Object(current), Value::Object(released)) => current.retain(|key, value| {
            let released = released.get(key);
            released.inspect(|old| drop_additions(value, old)).is_some()
        }),
        (Value::Array(current), Value::Array(released)) => {
            for (item, old) in current.iter_mut().zip(released) {
                drop_additions(item, old);
            }
        }
        _ => {}
    }
}

/// Declares one test a line: how to compare, the snapshot's name, and the arguments.
macro_rules! pinned {
    ($($compare:ident $name:ident $($arguments:literal)+;)*) => {$(
        #[test]
        fn $name() {
            $compare(stringify!($name), &[$($arguments),+].join(" "));
        }
    )*};
}

pinned! {
    text help "--help";
    text help_expand "expand --help";
    text help_check "check --help";
    text help_explain "explain --help";
    text help_diff "diff --help";
    text help_devcontainers "devcontainers --help";
    text help_changes "changes --help";
    text help_route "route --help";
    text help_cut "cut --help";
    text help_review "review --help";
    text help_test "test --help";

    text expand "expand matrix.yaml";
    json expand_json "expand matrix.yaml";
    text expand_override "expand override.yaml";
    json expand_override_json "expand override.yaml";
    text expand_mistakes "expand matrix.yaml --entry @mistakes.yaml";
    json expand_mistakes_json "expand matrix.yaml --entry @mistakes.yaml";
    text expand_projects
        "expand matrix.yaml --workflows pull_request"
        "--full-build-projects cudax --lite-build-projects thrust";
    json expand_projects_json
        "expand matrix.yaml --workflows pull_request"
        "--full-build-projects cudax --lite-build-projects thrust";
    text check "check matrix.yaml override.yaml --notes";
    json check_json "check matrix.yaml override.yaml --notes";
    text check_mistakes "check matrix.yaml --entry @mistakes.yaml";
    json check_mistakes_json "check matrix.yaml --entry @mistakes.yaml";
    text explain_line "explain matrix.yaml --line 5";
    json explain_line_json "explain matrix.yaml --line 5";
    text explain_ask "explain matrix.yaml --ask thrust,test,msvc";
    json explain_ask_json "explain matrix.yaml --ask thrust,test,msvc";
    text diff "diff matrix.yaml override.yaml --workflows pull_request";
    json diff_json "diff matrix.yaml override.yaml --workflows pull_request";
    text diff_workflows "diff matrix.yaml --workflows pull_request_lite --new-workflows nightly";
    json diff_workflows_json
        "diff matrix.yaml --workflows pull_request_lite --new-workflows nightly";
    text changes "changes projects.yaml --file paths.txt --matrix matrix.yaml -m [skip-docs]";
    json changes_json "changes projects.yaml --file paths.txt --matrix matrix.yaml -m [skip-docs]";
    text changes_blind_spots "changes projects.yaml --matrix matrix.yaml --blind-spots";
    json changes_blind_spots_json "changes projects.yaml --matrix matrix.yaml --blind-spots";
    text route
        "route --tier ci-tier.json --impact ci-impact.json --lanes ci-lanes.json"
        "--event pull-request.json --file route-paths.txt";
    json route_json
        "route --tier ci-tier.json --impact ci-impact.json --lanes ci-lanes.json"
        "--event pull-request.json --file route-paths.txt";
    text route_blind_spots
        "route --tier ci-tier-before.json --impact ci-impact.json --lanes ci-lanes-before.json"
        "--legs candidate-legs.json --blind-spots";
    json route_blind_spots_json
        "route --tier ci-tier-before.json --impact ci-impact.json --lanes ci-lanes-before.json"
        "--legs candidate-legs.json --blind-spots";
    text cut_allowed
        "cut --legs candidate-legs.json --sha c0dec0dec0dec0dec0dec0dec0dec0dec0dec0de"
        "runs-allowed.json";
    json cut_allowed_json
        "cut --legs candidate-legs.json --sha c0dec0dec0dec0dec0dec0dec0dec0dec0dec0de"
        "runs-allowed.json";
    text cut_refused
        "cut --legs candidate-legs.json --sha 5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed"
        "runs-refused.json";
    json cut_refused_json
        "cut --legs candidate-legs.json --sha 5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed"
        "runs-refused.json";
    text cut_without_evidence
        "cut --legs candidate-legs.json --sha c0dec0dec0dec0dec0dec0dec0dec0dec0dec0de";
    json cut_without_evidence_json
        "cut --legs candidate-legs.json --sha c0dec0dec0dec0dec0dec0dec0dec0dec0dec0de";

    text expand_as_workflow_json "expand matrix.yaml --format workflow-json";
    text expand_as_csv "expand matrix.yaml --format csv";
    text expand_as_markdown "expand matrix.yaml --format markdown";
    text expand_as_yaml "expand matrix.yaml --format yaml";
    text check_as_github "check matrix.yaml --entry @mistakes.yaml --format github";
    text check_fix "check matrix.yaml --entry @mistakes.yaml --fix";
    text diff_as_markdown
        "diff matrix.yaml override.yaml --workflows pull_request --format markdown";
    text changes_as_github "changes projects.yaml --file paths.txt --format github";
    text devcontainers "devcontainers matrix.yaml";
}
