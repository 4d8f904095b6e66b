//! What the formats of a threat model share: its order, and the words for its parts.

use crate::findings::threats::{Design, Document, DocumentKind, Gherkin, Revision, Stride, Threat, ThreatModel};
use crate::findings::{FailOn, Finding, Report};
use crate::render::prose::{self, count};

/// The result in a few words.
pub fn total(model: &ThreatModel) -> String {
    count(model.threats.len() as u64, "threat")
}

/// A report in the order in which it is read. None of its text is yet fit to print.
pub struct View<'a> {
    pub report: &'a Report,
    pub model: &'a ThreatModel,
    pub threats: Vec<&'a Threat>,
    pub findings: Vec<&'a Finding>,
}

impl<'a> View<'a> {
    /// Such as `3 threats`, with a warning if there may be more.
    pub fn total(&self) -> String {
        total(self.model) + if self.report.complete { "" } else { " in what was checked" }
    }

    pub fn gate(&self) -> Option<String> {
        let gate = self.report.fail_on;
        let threats = self.threats.iter().filter(|threat| gate.is_reached_by(threat.severity)).count();
        let (threats, findings) =
            (count(threats as u64, "threat"), count(self.report.blocking().count() as u64, "finding"));
        (gate != FailOn::Never).then(|| format!("At or above `--fail-on {gate}`: {threats} and {findings}."))
    }

    /// What it was made from, unless that is only code. `code` marks up a name.
    pub fn basis_with(&self, code: impl Fn(&str) -> String) -> Option<String> {
        let pictures = self.pictures().into_iter().map(|it| format!("what the model read in {}", code(&it.path)));
        let sources: Vec<_> = self.model.description.iter().map(|it| code(it)).chain(pictures).collect();
        let has_code = self.model.design.as_ref().is_some_and(Design::has_code);
        (!sources.is_empty()).then(|| match prose::list(&sources) {
            sources if has_code => format!("It was made from the code and {sources}."),
            sources => format!("It was made from {sources} alone, and no code was read."),
        })
    }

    pub fn basis(&self) -> Option<String> {
        self.basis_with(|name| format!("`{}`", prose::name(name)))
    }

    pub fn pictures(&self) -> Vec<&'a Document> {
        self.model.documents.iter().filter(|it| it.kind == DocumentKind::Picture).collect()
    }

    /// What a follow-up changed, in sentences.
    pub fn changes(&self, revision: &Revision) -> Vec<String> {
        let titled = |verb: &str, id: &String| match self.threats.iter().find(|threat| threat.id == *id) {
            Some(threat) => format!("{verb} {id}: {}", threat.title),
            None => format!("{verb} {id}, which was withdrawn later"),
        };
        let mut changes = Vec::from_iter(revision.changed_design.then(|| "Changed the design".to_owned()));
        changes.extend(revision.added.iter().map(|id| titled("Added", id)));
        changes.extend(revision.changed.iter().map(|id| titled("Changed", id)));
        changes.extend(revision.withdrawn.iter().map(|it| format!("Withdrew {} ({}): {}", it.id, it.title, it.reason)));
        if changes.is_empty() { vec!["Nothing changed".to_owned()] } else { changes }
    }

    /// The headings of the columns that only some models have.
    pub fn headings(&self) -> Vec<&'a str> {
        let added = self.model.columns.iter().map(|column| column.title.as_str());
        self.has_techniques().then_some("Techniques").into_iter().chain(added).collect()
    }

    /// One for each of [`Self::headings`].
    pub fn cells(&self, threat: &Threat) -> Vec<String> {
        let ids: Vec<_> = threat.techniques.iter().map(|technique| technique.id.as_str()).collect();
        let added = self.model.columns.iter().map(|it| threat.fields.get(&it.name).cloned().unwrap_or_default());
        self.has_techniques().then(|| ids.join(", ")).into_iter().chain(added).collect()
    }

    fn has_techniques(&self) -> bool {
        self.threats.iter().any(|threat| !threat.techniques.is_empty())
    }

    /// The short facts that a threat has, each with its label.
    pub fn details(&self, threat: &Threat) -> Vec<(&'a str, String)> {
        let ratings = threat.dread.ratings().map(|(part, rating)| format!("{part} {rating}"));
        let techniques: Vec<_> = threat.techniques.iter().map(|it| format!("{} {}", it.id, it.name)).collect();
        let own = [
            ("DREAD", format!("{:.1} ({})", threat.score, ratings.join(", "))),
            (if threat.subsystems.len() > 1 { "Cuts across" } else { "Subsystem" }, threat.subsystems.join(", ")),
            ("Against", threat.element.clone().unwrap_or_default()),
            ("Builds on", threat.builds_on.join(", ")),
            ("Techniques", techniques.join("; ")),
        ];
        let added = self.model.columns.iter().filter_map(|it| Some((&*it.title, threat.fields.get(&it.name)?.clone())));
        own.into_iter().chain(added).filter(|(_, value)| !value.is_empty()).collect()
    }

    /// The findings that a threat rests on, with their numbers.
    pub fn grounds(&self, threat: &Threat) -> Vec<(usize, &'a Finding)> {
        (1..).zip(self.findings.iter().copied()).filter(|(_, it)| threat.findings.contains(&it.fingerprint)).collect()
    }

    /// The branches of the attack tree: each category that has threats, as the attacker's goal.
    pub fn goals(&self) -> Vec<(&'static str, Vec<&'a Threat>)> {
        let threats = |category| self.threats.iter().copied().filter(|it| it.category == category).collect::<Vec<_>>();
        Stride::ALL.into_iter().map(|it| (goal(it), threats(it))).filter(|(_, threats)| !threats.is_empty()).collect()
    }
}

fn goal(category: Stride) -> &'static str {
    match category {
        Stride::Spoofing => "Pose as another",
        Stride::Tampering => "Change data or code",
        Stride::Repudiation => "Act without a record",
        Stride::InformationDisclosure => "Read what is private",
        Stride::DenialOfService => "Deny service",
        Stride::ElevationOfPrivilege => "Gain rights",
    }
}

/// Each line starts with a keyword, so none can end a block of code or be a CI runner's command.
pub fn gherkin(threat: &Threat) -> String {
    let Gherkin { given, when, then } = &threat.test;
    let [title, given, when, then] = [&threat.title, given, when, then].map(|text| prose::line(text));
    format!("Scenario: {title}\n  Given {given}\n  When {when}\n  Then {then}")
}
