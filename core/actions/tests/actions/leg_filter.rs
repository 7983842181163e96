use fanout_actions::LegFilter;

use crate::support::on_push;

#[test]
fn a_leg_must_have_every_term() {
    let jobs = [
        "unit: runs-on: '${{ matrix.os }}', strategy: {matrix: {os: [linux, windows]}}",
        "unit-docs: name: Doc tests, if: false",
    ];
    let run = on_push(&jobs, &[]);
    for (text, wanted) in [
        ("", "unit (linux); unit (windows); Doc tests"),
        ("id:unit", "unit (linux); unit (windows)"),
        ("UNIT, !windows", "unit (linux); Doc tests"),
        ("os!=linux state:runs", "unit (windows)"),
        ("os: linux os:windows", "unit (linux); unit (windows)"),
        ("runner:mac|windows workflow:ci", "unit (windows)"),
        ("workflow:i.yml", ""),
        ("name:'doc tests'", "Doc tests"),
    ] {
        let filter = LegFilter::new(text);
        let names: Vec<_> = run
            .jobs()
            .filter(|job| filter.matches("ci.yml", job))
            .map(|job| &*job.name)
            .collect();
        assert_eq!(names.join("; "), wanted, "{text}");
    }
    let legs: Vec<_> = run.jobs().map(|job| ("ci.yml", job)).collect();
    let idle = LegFilter::new("unit !windos").idle_term(legs.iter().copied());
    assert_eq!(idle.as_deref(), Some("No job shows `windos`."));
}
