//! The findings about the files' text, among those about the scenario.

use crate::kind::Kind;
use crate::project::Project;
use rulescope_analysis::findings::{Code, Finding, Review, is_accepted};
use rulescope_core::message;
use rulescope_core::scenario::Place;

impl Project {
    /// The scenario's findings with those about the files' text, worst first.
    pub fn findings(&self, of_scenario: Vec<Finding>) -> Vec<Finding> {
        self.review(Review { findings: of_scenario, accepted: 0 }).findings
    }

    /// The same, with the count of those that are switched off.
    pub fn review(&self, Review { findings: mut of_scenario, mut accepted }: Review) -> Review {
        let ignored = &self.derived().sources.ignored_files;
        // A finding on an ignored file knows its name and line, and stands for its servers too.
        of_scenario.retain(|finding| match (finding.code, &finding.at) {
            (Code::SettingsFileIgnored, Place::IgnoredFile(index)) => *index >= ignored.len(),
            (Code::ServerNotLoaded, at) => self.span_at(at).is_none_or(|(it, _)| !it.is_ignored()),
            _ => true,
        });
        let mut findings = Vec::new();
        for (position, document) in self.all().enumerate().filter(|(_, it)| it.in_use) {
            for (index, fault) in document.about.faults.iter().enumerate() {
                let at = Place::Fault { source: document.id.0, index };
                let (severity, message) = (fault.severity, fault.message.clone());
                findings.push(if fault.cause.is_some() {
                    let at = ignored
                        .iter()
                        .position(|it| *it == position)
                        .map_or(at, Place::IgnoredFile);
                    let remedy = document.repair().cloned().unwrap_or(message!("import.remedy"));
                    Finding::new(Code::SettingsFileIgnored, severity, at, message)
                        .with_remedy(remedy)
                } else if document.kind() == Kind::Subagent && document.content.subagents.is_empty()
                {
                    Finding::new(Code::SubagentNotLoaded, severity, at, message)
                } else {
                    Finding::new(Code::SettingMisplaced, severity, at, message)
                });
            }
        }
        accepted += findings.extract_if(.., |it| is_accepted(self.scenario(), it)).count();
        findings.append(&mut of_scenario);
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        Review { findings, accepted }
    }
}
