//! The text of the fields that make two jobs equal, for one job after another.

use std::rc::Rc;

use super::Spec;
use crate::matrix::{Extensions, Gpu, Host, Id, Tag, Toolkit};

/// Jobs in a row mostly share their runner and their image, so each is spelt only when it changes.
#[derive(Default)]
pub(super) struct JobText {
    text: String,
    /// The last runner without a GPU and the last with one, since builds and tests take turns.
    runners: [Recent<RunnerChoice>; 2],
    image: Recent<ImageChoice>,
}

/// Whether it is for Windows, its CPU and its GPU.
type RunnerChoice = (bool, Option<Rc<str>>, Option<Id<Gpu>>);
type ImageChoice = (Host, Id<Toolkit>, Extensions);

impl JobText {
    /// The name, runner, image, command and environment, with a zero byte between them.
    pub(super) fn of(&mut self, job: &Spec) -> &str {
        let (combination, on_gpu) = (job.combination, job.job_type().on_gpu);
        let cpu = job.value(Tag::Cpu).map(|cpu| cpu.text.clone());
        let runner = (job.is_windows(), cpu, combination.gpu.filter(|_| on_gpu));
        let runner = self.runners[usize::from(on_gpu)].text(runner, |out| job.write_runner(out));
        let image = (combination.host, job.toolkit, job.extensions());
        let image = self.image.text(image, |out| job.write_image(out));

        let text = &mut self.text;
        text.clear();
        job.write_name(text);
        for field in [runner, image] {
            text.push('\0');
            text.push_str(field);
        }
        text.push('\0');
        job.write_command(text);
        text.push('\0');
        text.push_str(job.environment());
        text
    }
}

/// A text, and all that it was spelt from.
struct Recent<Choice> {
    choice: Option<Choice>,
    text: String,
}

impl<Choice> Default for Recent<Choice> {
    fn default() -> Self {
        Self {
            choice: None,
            text: String::new(),
        }
    }
}

impl<Choice: PartialEq> Recent<Choice> {
    fn text(&mut self, choice: Choice, write: impl FnOnce(&mut String)) -> &str {
        if self.choice.as_ref() != Some(&choice) {
            self.choice = Some(choice);
            self.text.clear();
            write(&mut self.text);
        }
        &self.text
    }
}
