//! Job types, and the projects that map them.

use fanout_syntax::{Diagnostic, Node, Pair};

use super::compilers::find_toolkit;
use super::definition_reader::{DefinitionReader, read_table};
use super::{
    AllStds, Def, DefinitionTable, Dialect, Extensions, Id, JobMapping, JobType, Project, Toolkit,
};

pub(super) fn read_job_types(
    section: Option<&Node>,
    toolkits: &DefinitionTable<Toolkit>,
    dialect: &Dialect,
) -> DefinitionTable<JobType> {
    let mut needed = Vec::new();
    let mut jobs = read_table("job", section, |fields| {
        let needs = fields.get("needs").filter(|name| name.value.truthy());
        needed.push((fields.key(), needs.cloned(), list_of_needs(fields)));
        read_job_type(fields, toolkits, dialect)
    });
    for (key, needs, fault) in needed {
        let needs = needs.map(|name| mention(&mut jobs, &name, fault));
        if let Some(id) = jobs.by_key(&key) {
            jobs.get_mut(id).body.needs = needs;
        }
    }
    jobs
}

fn list_of_needs(fields: &DefinitionReader) -> Option<Box<Diagnostic>> {
    let needs = fields
        .get("needs")
        .filter(|node| node.as_list().is_some())?;
    let help = "Name one job, without brackets: `needs: 'build'`.";
    Some(fields.wrong_type("needs", needs, "one name", help))
}

fn read_job_type(
    fields: &mut DefinitionReader,
    toolkits: &DefinitionTable<Toolkit>,
    dialect: &Dialect,
) -> JobType {
    let producer_toolkit = fields.get("force_producer_ctk").and_then(|name| {
        let unknown = || {
            fields.wrong_value(
                "force_producer_ctk",
                name,
                "Use a key or an alias of `ctk_versions`, in quotes.",
            )
        };
        let found = find_toolkit(toolkits, name).and_then(|found| found.ok_or_else(unknown));
        fields.keep(found).map(|(id, _)| id)
    });
    fields.expect_json("name");
    let invoke = fields.mapping("invoke");
    let invoked = |field| {
        invoke
            .and_then(|invoke| invoke.get(field))
            .map(|node| &node.value)
    };
    JobType {
        is_defined: true,
        name: fields
            .printed("name")
            .unwrap_or_else(|| capitalised(&fields.key()).into()),
        on_gpu: fields.flag("gpu"),
        extensions: if dialect.has_extension_lists {
            Extensions::read(fields)
        } else {
            Some(Ok(Extensions {
                cuda: fields.flag("cuda_ext"),
                tidy: false,
            }))
        },
        needs: None,
        producer_toolkit,
        script_prefix: invoked("prefix").map_or_else(|| fields.key(), |prefix| prefix.to_text()),
        script_args: invoked("args")
            .filter(|args| args.truthy())
            .map(|args| args.to_text())
            .unwrap_or_default(),
    }
}

fn capitalised(key: &str) -> String {
    let mut letters = key.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters.flat_map(char::to_lowercase))
        .collect()
}

/// An undefined name gets a place too, since CI minds it only if it survives exclusion.
/// `fault` then says more than that it is unknown.
fn mention(
    jobs: &mut DefinitionTable<JobType>,
    name: &Node,
    fault: Option<Box<Diagnostic>>,
) -> Id<JobType> {
    let key = name.value.to_text();
    jobs.by_key(&key).unwrap_or_else(|| {
        jobs.insert(Def {
            key,
            pair: Pair {
                key: name.clone(),
                value: name.clone(),
            },
            fault,
            naming_fault: None,
            body: JobType::default(),
        })
    })
}

pub(super) fn read_project(
    fields: &mut DefinitionReader,
    all_stds: &AllStds,
    jobs: &mut DefinitionTable<JobType>,
) -> Project {
    let pairs = fields.mapping("job_map").map_or(&[][..], Node::pairs);
    let job_map = pairs
        .iter()
        .filter_map(|pair| read_mapping(pair, fields, jobs))
        .collect();
    Project {
        name: fields.printed("name").unwrap_or_else(|| fields.key()),
        stds: all_stds.read_set(fields),
        job_map,
        extensions: Extensions::read(fields),
    }
}

fn read_mapping(
    pair: &Pair,
    project: &DefinitionReader,
    jobs: &mut DefinitionTable<JobType>,
) -> Option<JobMapping> {
    let from = jobs.by_key(&pair.key.value.to_text());
    let not_a_list = || {
        let help = "Put the jobs in brackets; `[]` means none.";
        project.wrong_type("job_map", &pair.value, "a list of jobs", help)
    };
    let to = pair.value.members().ok_or_else(not_a_list).map(|names| {
        let fault = || pair.value.as_text().map(|_| not_a_list());
        (names.iter().map(|name| mention(jobs, name, fault()))).collect()
    });
    Some(JobMapping {
        from: from?,
        to,
        span: pair.key.span.to(pair.value.span),
    })
}
