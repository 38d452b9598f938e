//! The Markdown report, with what was assumed or left out in reading the files.

use crate::project::Project;
use rulescope_analysis::findings::{Review, review};
use rulescope_analysis::mask::Mask;
use rulescope_analysis::report::markdown::{self, code, sentence};
use rulescope_core::scenario::Place;
use rulescope_core::words::{Message, Words};
use rulescope_core::{Evaluation, message};

pub fn markdown(project: &Project, mask: &Mask, words: &Words) -> String {
    let evaluation = Evaluation::new(project.scenario());
    project.markdown(&evaluation, &project.review(review(&evaluation)), mask, words)
}

impl Project {
    /// The report, for a caller that has judged the project already.
    pub fn markdown(
        &self,
        evaluation: &Evaluation<'_>,
        review: &Review,
        mask: &Mask,
        words: &Words,
    ) -> String {
        let locate = |place: &Place| {
            let found = self.locate(place)?;
            Some(format!("{}:{}", self.document(found.document)?.short_name(), found.line))
        };
        let report = markdown::markdown(evaluation, review, &locate, mask, words);
        let say = |message: &Message| sentence(&mask.message(message), words);
        let files = self.documents().filter(|it| it.in_use || it.error().is_some());
        let mut notes: Vec<String> = self.notices().map(say).collect();
        for question in self.questions().into_iter().filter(|it| !it.is_answered) {
            let assumed =
                question.choices.iter().find(|it| Some(&it.value) == question.chosen.as_ref());
            notes.push(format!(
                "{} → {}",
                say(&question.text),
                assumed.map_or("?".to_owned(), |it| say(&it.label))
            ));
        }
        for document in files.clone() {
            let said = document.error().into_iter().chain(document.notices()).map(say);
            notes.extend(said.map(|it| format!("{}: {it}", code(document.short_name()))));
        }
        let names = files.map(|it| code(it.short_name())).collect();
        let sections = [(message!("import.files-read"), names), (message!("export.note"), notes)];
        let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
        sections.fold(report, |report, (heading, lines)| {
            format!("{report}\n## {}\n\n- {}\n", say(&heading), lines.join("\n- "))
        })
    }
}
