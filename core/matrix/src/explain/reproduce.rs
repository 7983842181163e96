//! The command that runs a job on one's own machine.

use fanout_syntax::{natural_key, shell_quote};

use crate::expand::Role;
use crate::matrix::Tag;
use crate::plan::Job;

const PEDANTIC: &str = "-pedantic";

pub struct Reproduction {
    /// Where to run it, in a sentence.
    pub place: String,
    pub command: String,
}

impl Reproduction {
    pub fn of(job: &Job) -> Self {
        let environment = job
            .value(Tag::Environment)
            .and_then(|list| list.node.as_list())
            .unwrap_or_default();
        let variables = environment.iter().map(|item| item.value.to_text());
        if job.is_windows() {
            let set = |item: &str| {
                let (name, value) = item.split_once('=').unwrap_or((item, ""));
                format!(
                    "Set-Item {} {}; ",
                    powershell_quote(&format!("env:{name}")),
                    powershell_quote(value)
                )
            };
            let words: Vec<_> = words(&job.command(), '`')
                .iter()
                .map(|word| powershell_word(word))
                .collect();
            // With the variable set, a consumer would fetch its producer's files from GitHub.
            let as_in_ci = job.usually_reads_build_common().then(|| match job.role {
                Role::Consumer => "GITHUB_ACTIONS=".into(),
                _ => "GITHUB_ACTIONS=true".into(),
            });
            let variables = variables.chain(as_in_ci);
            return Self {
                place: format!(
                    "In PowerShell, at the root of a CCCL checkout, inside the image `{}`.",
                    job.image()
                ),
                command: format!(
                    "{}& {}",
                    variables.map(|item| set(&item)).collect::<String>(),
                    words.join(" ")
                ),
            };
        }
        if job.extensions().tidy {
            let assignments = variables.map(|item| item.to_string());
            let env = (!environment.is_empty()).then(|| "env".to_owned());
            let command = env.into_iter().chain(assignments).chain(shell_words(job));
            return Self {
                place: format!(
                    "At the root of a CCCL checkout, inside the image `{}`. Fanout does not know how `launch.sh` asks for the `tidy` extension.",
                    job.image()
                ),
                command: command
                    .map(|word| shell_quote(&word).to_string())
                    .collect::<Vec<_>>()
                    .join(" "),
            };
        }
        let mut launch = [
            ".devcontainer/launch.sh",
            "-d",
            "-c",
            job.cuda(),
            "-H",
            &job.host_tag(),
        ]
        .map(String::from)
        .to_vec();
        if job.job_type().on_gpu {
            launch.extend(["--gpus".into(), "all".into()]);
        }
        if job.extensions().cuda {
            launch.push("--cuda-ext".into());
        }
        launch.extend(variables.flat_map(|item| ["--env".into(), item.to_string()]));
        launch.push("--".into());
        launch.extend(shell_words(job));
        let quoted: Vec<_> = launch.iter().map(|word| shell_quote(word)).collect();
        Self {
            place: "At the root of a CCCL checkout, with Docker.".into(),
            command: quoted.join(" "),
        }
    }
}

/// The command of a Linux job, with warnings as errors as CI has them.
fn shell_words(job: &Job) -> Vec<String> {
    let mut words = words(&job.command(), '\\');
    let checkout = job.plan.workspace.checkout.as_ref();
    let script = checkout.and_then(|files| files.script(words.first()?.trim_start_matches("./")));
    let takes_it = match script {
        Some(script) => script.options.knows_all(&[PEDANTIC.into()]),
        None => job.usually_reads_build_common(),
    };
    if takes_it && !words.iter().any(|word| word.ends_with(PEDANTIC)) {
        words.push(PEDANTIC.into());
    }
    words
}

/// What a job's script adds to its CMake preset, which a build of the bare preset must be given.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct PresetOptions {
    pub cmake_options: Vec<String>,
    /// The words of `args` that have no known CMake option.
    pub not_carried: Vec<String>,
}

impl PresetOptions {
    pub fn of(job: &Job) -> Self {
        let mut found = Self::default();
        let options = &mut found.cmake_options;
        if job.usually_reads_build_common() {
            options.push("-DCCCL_ENABLE_WERROR=ON".into());
            options.push("-DCCCL_ENABLE_PRAGMA_SYSTEM_HEADER=OFF".into());
        }
        if &*job.project().key == "cudax" {
            let has_cufile = job.uses_nvcc()
                && &*job.host_names().container_tag.text != "nvhpc"
                && natural_key(job.cuda()) >= natural_key("12.9");
            options.push(format!("-Dcudax_ENABLE_CUFILE={has_cufile}"));
        }
        let mut args = words(job.text(Tag::Args).unwrap_or_default(), '\\').into_iter();
        while let Some(word) = args.next() {
            match word.as_str() {
                "--enable-tile" => options.push("-DCCCL_ENABLE_TILE=ON".into()),
                "-cmake-options" | "--cmake-options" => options.extend(args.next()),
                "--preset" => _ = args.next(),
                "-pedantic" | "--pedantic" => {}
                _ => found.not_carried.push(word),
            }
        }
        found
    }
}

/// Splits a command as a shell does at blanks and quotes, and expands nothing, so that pasting the
/// result runs the job's script and no more.
fn words(command: &str, escape: char) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = command.chars().peekable();
    while let Some(c) = chars.next() {
        let escapes = |next: &char| {
            quote.is_none() || (quote == Some('"') && matches!(next, '"' | '\\' | '$' | '`'))
        };
        match c {
            _ if c == escape && chars.peek().is_some_and(escapes) => {
                word.get_or_insert_default().extend(chars.next())
            }
            _ if quote == Some(c) => quote = None,
            '"' | '\'' if quote.is_none() => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            ' ' | '\t' | '\n' if quote.is_none() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}

/// PowerShell takes curly single quotes for straight ones.
fn powershell_quote(text: &str) -> String {
    let doubled = text
        .chars()
        .flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(matches!(c, '\'' | '‘'..='‛'))));
    format!("'{}'", doubled.collect::<String>())
}

/// An option stays bare, since PowerShell would take a quoted one for a value.
fn powershell_word(word: &str) -> String {
    let is_bare = !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_bare {
        word.into()
    } else {
        powershell_quote(word)
    }
}
