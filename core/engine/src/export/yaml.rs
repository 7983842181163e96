//! A plan's jobs as YAML.

use fanout_matrix::JobListing;
use fanout_syntax::{SourceId, Verdict, read_yaml, yaml_quote};
use serde::Serialize;
use serde_yaml::Mapping;

use super::tables::{FIELDS, partial_notice};

#[derive(Serialize)]
struct PlanYaml {
    version: u32,
    accepted: bool,
    verdict: Verdict,
    jobs: Vec<Mapping>,
}

pub fn plan_yaml(listing: &JobListing) -> String {
    let plan = listing.plan;
    let jobs = listing.jobs().map(|job| {
        let fields = FIELDS.iter().map(|(name, field)| (*name, field(&job)));
        let present = fields.filter(|(_, value)| !value.is_empty());
        present
            .map(|(name, value)| (name.into(), value.into()))
            .collect()
    });
    let document = PlanYaml {
        version: 1,
        accepted: plan.is_accepted(),
        verdict: plan.verdict(),
        jobs: jobs.collect(),
    };
    let text = serde_yaml::to_string(&document).unwrap_or_default();
    let notice = partial_notice(plan).map(|notice| format!("# {notice}\n"));
    notice
        .into_iter()
        .chain(text.split_inclusive('\n').map(kept_as_text))
        .collect()
}

/// `serde_yaml` quotes for YAML 1.2, and PyYAML would read the ids `No` and `1_0` as false and 10.
fn kept_as_text(line: &str) -> String {
    let field = line.split_once(": ").filter(|(key, _)| {
        let name = key.strip_prefix("- ").or(key.strip_prefix("  "));
        FIELDS.iter().any(|(field, _)| name == Some(field))
    });
    let is_typed = |value| {
        read_yaml(value, SourceId::default())
            .is_ok_and(|document| document.root.as_text().is_none())
    };
    match field {
        Some((key, value)) if is_typed(value) => {
            format!("{key}: {}\n", yaml_quote(value.trim_end()))
        }
        _ => line.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::kept_as_text;

    #[test]
    fn an_id_stays_text_for_yaml_1_1() {
        assert_eq!(kept_as_text("- id: No\n"), "- id: 'No'\n");
        assert_eq!(kept_as_text("  producer: 1_0\n"), "  producer: '1_0'\n");
        for line in [
            "- id: Ng\n",
            "accepted: true\n",
            "    id: No\n",
            "  command: |-\n",
        ] {
            assert_eq!(kept_as_text(line), line);
        }
    }
}
