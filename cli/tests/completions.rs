//! `fanout completions`, in a real shell.
#![cfg(unix)]

use std::process::Command;

#[test]
fn bash_completes_a_command_and_its_flags() {
    let complete = |words: &str| {
        let script = format!(
            r#"eval "$("$0" completions bash)"; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _fanout fanout "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"; echo "${{COMPREPLY[@]}}""#
        );
        let output = Command::new("bash")
            .args(["-c", &script, env!("CARGO_BIN_EXE_fanout")])
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(complete("fanout rev"), "review\n");
    assert_eq!(complete("fanout check --deny"), "--deny-warnings\n");
}
