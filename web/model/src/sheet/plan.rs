//! The jobs of CCCL's matrix as a sheet.

use std::rc::Rc;

use fanout_matrix::{
    Arch, Certainty, Column, ENTRY_ID, Job, JobFilter, JobIndex, KEYWORDS, MATRIX_ID, Plan,
    Targets, Workspace,
};
use fanout_syntax::Span;

use super::{
    ColumnStyle, JobCard, JobDetails, JobSheet, JobSource, SheetCell, SheetColumn, plan_details,
};

struct PlanJobs(Rc<Plan>);

impl PlanJobs {
    fn job(&self, job: usize) -> Job<'_> {
        self.0.job(JobIndex::from_usize(job))
    }
}

impl JobSheet {
    /// A job's number is its place in the plan.
    pub fn of_plan(plan: Rc<Plan>) -> Self {
        let columns = Column::ALL.iter().map(|&facet| column(&plan, facet));
        let mut sheet = Self::new(PlanJobs(plan.clone()), columns.collect());
        sheet.overview = Column::Project.name();
        sheet.filter_example = "cub gpu:h100 !msvc";
        sheet
    }
}

/// A place in a text, such as "entry:3".
pub fn locate(workspace: &Workspace, span: Span) -> String {
    let text = match span.source {
        ENTRY_ID => "entry",
        MATRIX_ID => "matrix",
        _ => "sample",
    };
    format!("{text}:{}", workspace.line(span))
}

fn column(plan: &Rc<Plan>, facet: Column) -> SheetColumn {
    let (style, prefix) = match facet {
        Column::Project => (ColumnStyle::Long, ""),
        Column::Job => (ColumnStyle::Name, ""),
        Column::Options => (ColumnStyle::AfterName, ""),
        Column::Toolkit => (ColumnStyle::Short, "CTK "),
        Column::Host | Column::Device => (ColumnStyle::Short, ""),
        Column::Std => (ColumnStyle::Short, "C++"),
        Column::Sm => (ColumnStyle::List, "SM "),
        Column::Runner => (ColumnStyle::Runner, ""),
        _ => (ColumnStyle::Hidden, ""),
    };
    let jobs = PlanJobs(plan.clone());
    let mut column = SheetColumn::new(facet.name(), facet.title(), style, move |job| {
        cell(jobs.job(job), facet)
    });
    if facet == Column::Project {
        let jobs = PlanJobs(plan.clone());
        column.likeness = Box::new(move |job| jobs.job(job).combination.project.index());
    }
    column.short_title = facet.title().trim_end_matches(" compiler").into();
    column.prefix = prefix;
    column.when_empty = if facet == Column::Gpu {
        "no GPU"
    } else {
        "none"
    };
    column
}

fn cell(job: Job, facet: Column) -> SheetCell {
    let written = facet.text(&job);
    let usual = |text| SheetCell {
        text,
        is_usual_default: true,
        order: 0,
    };
    match facet {
        Column::Std if written.is_empty() => usual_std(job).map(usual).unwrap_or_default(),
        Column::Sm if written.is_empty() || KEYWORDS.contains(&&*written) => {
            let targets = Targets::of(&job);
            let built = match targets.machine_code.is_empty() {
                true => &targets.ptx,
                false => &targets.machine_code,
            };
            let list = built.iter().map(Arch::to_string).collect::<Vec<_>>();
            match targets.certainty {
                _ if list.is_empty() => written.into(),
                Certainty::UsualDefault => usual(list.join(";")),
                _ => list.join(";").into(),
            }
        }
        _ => written.into(),
    }
}

/// Without `std`, the scripts of the C++ projects build C++17.
fn usual_std(job: Job) -> Option<String> {
    let stds = job.project().stds.as_ref().ok()?;
    (stds.size > 0).then(|| "17".into())
}

impl JobSource for PlanJobs {
    fn count(&self) -> usize {
        self.0.job_count()
    }

    fn key(&self, job: usize) -> u64 {
        self.job(job).link_key()
    }

    fn name(&self, job: usize) -> String {
        self.job(job).name()
    }

    fn card(&self, job: usize) -> JobCard {
        let job = self.job(job);
        let facets = [
            Column::Toolkit,
            Column::Host,
            Column::Std,
            Column::Cpu,
            Column::Sm,
            Column::Options,
        ];
        let given = facets.into_iter().filter_map(|facet| {
            let text = facet.text(&job);
            (!text.is_empty()).then(|| facet.phrase(&text))
        });
        JobCard {
            is_required: false,
            title: job.job_type().name.to_string(),
            caption: given.collect::<Vec<_>>().join(" · "),
            gpu: job.runs_on().map(|gpu| gpu.name.to_string()),
        }
    }

    fn details(&self, job: usize) -> JobDetails {
        plan_details::details(self.job(job))
    }

    fn locate(&self, span: Span) -> String {
        locate(&self.0.workspace, span)
    }

    fn why_empty(&self) -> (String, String) {
        let advice = match self.0.errors.first() {
            Some(error) => {
                let advice = format!("First mend this: {}. {}", error.message, error.help);
                return ("No jobs to show".into(), advice);
            }
            None if !self.0.losses.is_empty() => {
                "Every combination is dropped. The Dropped view says why."
            }
            None => "Nothing here runs. An entry looks like `{jobs: ['test'], project: 'thrust'}`.",
        };
        ("No jobs".into(), advice.into())
    }

    fn parent(&self, job: usize) -> Option<usize> {
        Some(self.job(job).producer()?.index.index())
    }

    fn graph_heading(&self, job: usize) -> &str {
        &self.job(job).group().name
    }

    fn is_on_gpu(&self, job: usize) -> bool {
        self.job(job).job_type().on_gpu
    }

    fn matching(&self, filter: &str) -> Option<Vec<usize>> {
        let jobs = JobFilter::typed(&self.0.workspace, filter).jobs(&self.0);
        let jobs = jobs.into_iter().map(JobIndex::index);
        Some(jobs.collect())
    }
}
