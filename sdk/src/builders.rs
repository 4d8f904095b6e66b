//! Constructors for the records of the plugin contract.

use serde::Serialize;

use crate::{Answer, Confidence, Edit, Finding, Gap, Manifest, Outcome, Plan, Result, Rule, Severity, Span, Step};

fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> impl Iterator<Item = String> {
    items.into_iter().map(Into::into)
}

impl Manifest {
    /// A plugin that asks to read nothing.
    pub fn new(name: impl Into<String>, version: impl Into<String>, description: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            version: version.into(),
            description: description.into(),
            reads: Vec::new(),
            data: Vec::new(),
            properties: Vec::new(),
        }
    }

    /// Asks to read the target's files that match these globs. The user may grant less.
    pub fn reads(mut self, globs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.reads.extend(strings(globs));
        self
    }

    /// Names a data grant that the plugin can use.
    pub fn data(mut self, grant: impl Into<String>) -> Self {
        self.data.push(grant.into());
        self
    }

    /// Declares the schema of the type that [`Setup::config`](crate::Setup::config) takes, which must not be
    /// recursive. `agentsec plugin inspect` shows it, and a scan refuses a `config` table that does not fit.
    pub fn config<T: schemars::JsonSchema>(self) -> Self {
        self.property("config-schema", schemars::schema_for!(T).to_value().to_string())
    }

    /// Gives the URL of its source code.
    pub fn source(self, url: impl Into<String>) -> Self {
        self.property("source", url.into())
    }

    /// Gives its licence, as an SPDX expression.
    pub fn license(self, expression: impl Into<String>) -> Self {
        self.property("license", expression.into())
    }

    /// Adds an author.
    pub fn author(self, name: impl Into<String>) -> Self {
        self.property("author", name.into())
    }

    fn property(mut self, key: &str, value: String) -> Self {
        self.properties.push((key.to_owned(), value));
        self
    }
}

impl Plan {
    /// A plan to scan the files that match these globs.
    pub fn new(files: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            files: strings(files).collect(),
            shebangs: Vec::new(),
            rules: Vec::new(),
            gaps: Vec::new(),
            state: Vec::new(),
            properties: Vec::new(),
        }
    }

    /// Also scans scripts with no extension whose first line names one of these interpreters.
    pub fn shebangs(mut self, interpreters: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.shebangs.extend(strings(interpreters));
        self
    }

    /// Names the files whose code or dependencies it understands, for the report's coverage. Without this, they are
    /// those that it asks for by name or extension.
    pub fn analyses(mut self, globs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.properties.push(("analyses".to_owned(), strings(globs).collect::<Vec<_>>().join("\n")));
        self
    }

    /// Declares rules. Every finding must name a declared rule.
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.rules.extend(rules);
        self
    }

    /// Records work that will not be done in full.
    pub fn gaps(mut self, gaps: impl IntoIterator<Item = Gap>) -> Self {
        self.gaps.extend(gaps);
        self
    }

    /// Adds a line to the report's notes, such as the date of the plugin's data.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.properties.push(("note".to_owned(), text.into()));
        self
    }

    /// Adds a note that the user is also warned of.
    pub fn warning(mut self, text: impl Into<String>) -> Self {
        self.properties.push(("warning".to_owned(), text.into()));
        self
    }

    /// Hands bytes to every instance's [`start`](crate::Plugin::start), so that heavy set-up is done once.
    pub fn state(mut self, state: Vec<u8>) -> Self {
        self.state = state;
        self
    }
}

impl Rule {
    /// A rule with no help and no tags.
    ///
    /// ```
    /// use agentsec_sdk::{Plan, Rule, Severity};
    ///
    /// let rule = Rule::new("eval-of-input", "Input is run as code", Severity::High)
    ///     .help("Parse the text with `ast.literal_eval`.")
    ///     .tags(["CWE-95"]);
    /// let plan = Plan::new(["**/*.py"]).shebangs(["python"]).rules([rule]);
    /// assert_eq!(plan.rules[0].tags, ["CWE-95"]);
    /// ```
    pub fn new(id: impl Into<String>, title: impl Into<String>, severity: Severity) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            help: String::new(),
            severity,
            tags: Vec::new(),
            properties: Vec::new(),
        }
    }

    /// Says, in Markdown, why it matters and how to fix it.
    pub fn help(mut self, markdown: impl Into<String>) -> Self {
        self.help = markdown.into();
        self
    }

    /// Adds tags such as `CWE-89` and `A05:2025`.
    pub fn tags(mut self, tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.tags.extend(strings(tags));
        self
    }
}

impl Finding {
    /// A finding of high confidence.
    ///
    /// ```
    /// use agentsec_sdk::{Confidence, File, Finding};
    ///
    /// let file = File::new("app.py", "text = input()\neval(text)");
    /// let finding = Finding::new("eval-of-input", "The user's text is run as code.", file.span(15..25))
    ///     .confidence(Confidence::Medium)
    ///     .step(file.span(7..14), "it is read here")
    ///     .fix(file.span(15..19), "ast.literal_eval");
    /// assert_eq!(finding.trace[0].note, "it is read here");
    /// ```
    pub fn new(rule_id: impl Into<String>, message: impl Into<String>, span: Span) -> Self {
        Self {
            rule_id: rule_id.into(),
            message: message.into(),
            confidence: Confidence::High,
            span,
            trace: Vec::new(),
            fix: Vec::new(),
            secrets: Vec::new(),
            properties: Vec::new(),
        }
    }

    /// Says how sure the plugin is. See also [`Setup::heuristic`](crate::Setup::heuristic).
    pub fn confidence(mut self, confidence: Confidence) -> Self {
        self.confidence = confidence;
        self
    }

    /// Makes it less severe than its rule, as when the evidence is too weak to block a merge. It is never made more so.
    pub fn at_most(mut self, severity: Severity) -> Self {
        let name = match severity {
            Severity::Info => "info",
            Severity::Low => "low",
            Severity::Medium => "medium",
            Severity::High => "high",
            Severity::Critical => "critical",
        };
        self.properties.push(("at-most".to_owned(), name.to_owned()));
        self
    }

    /// Adds the next stop on the way from a source to a sink.
    pub fn step(mut self, span: Span, note: impl Into<String>) -> Self {
        self.trace.push(Step { span, note: note.into() });
        self
    }

    /// Suggests an edit.
    pub fn fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix.push(Edit { span, replacement: replacement.into() });
        self
    }

    /// Has the host mask this text wherever it appears.
    pub fn secret(mut self, span: Span) -> Self {
        self.secrets.push(span);
        self
    }

    /// Has the host mask a form of the secret that the file does not spell out, such as its decoded text.
    pub fn secret_text(mut self, text: impl Into<String>) -> Self {
        self.properties.push(("secret".to_owned(), text.into()));
        self
    }

    /// Keeps the finding out of the report, while its secrets are still masked. This is for an allow-list.
    pub fn mask_only(mut self) -> Self {
        self.properties.push(("mask-only".to_owned(), String::new()));
        self
    }
}

impl Gap {
    /// Work that could not be done in full, and why.
    ///
    /// ```
    /// use agentsec_sdk::{Gap, Outcome};
    ///
    /// let outcome = Outcome { gaps: vec![Gap::new("it is not valid JSON").path("a.json")], ..Outcome::default() };
    /// assert_eq!(outcome.gaps[0].path.as_deref(), Some("a.json"));
    /// ```
    pub fn new(reason: impl Into<String>) -> Self {
        Self { path: None, rule_id: None, reason: reason.into(), properties: Vec::new() }
    }

    /// Work that was lost, as to a limit on size, depth or steps. It makes the scan incomplete, unless it is about a file
    /// that is not the project's own source.
    pub fn limit(reason: impl Into<String>) -> Self {
        Self { properties: vec![("cause".to_owned(), "limit".to_owned())], ..Self::new(reason) }
    }

    /// What a file that was read in full leaves open, such as a version that it does not pin. Unlike any other gap, it
    /// does not make the scan of a change to that file incomplete.
    pub fn undecidable(reason: impl Into<String>) -> Self {
        Self { properties: vec![("cause".to_owned(), "undecidable".to_owned())], ..Self::new(reason) }
    }

    /// Names the file.
    pub fn path(mut self, path: impl Into<String>) -> Self {
        self.path = Some(path.into());
        self
    }

    /// Names the rule.
    pub fn rule(mut self, id: impl Into<String>) -> Self {
        self.rule_id = Some(id.into());
        self
    }
}

#[allow(clippy::derivable_impls, reason = "the type is generated")]
impl Default for Outcome {
    fn default() -> Self {
        Self { findings: Vec::new(), gaps: Vec::new(), rules: Vec::new(), properties: Vec::new() }
    }
}

impl FromIterator<Finding> for Outcome {
    fn from_iter<I: IntoIterator<Item = Finding>>(findings: I) -> Self {
        Self { findings: findings.into_iter().collect(), ..Self::default() }
    }
}

impl Answer {
    /// A tool's answer, which the model sees as JSON.
    pub fn new(value: &impl Serialize) -> Result<Self> {
        Ok(Self { json: serde_json::to_string(value)?, spans: Vec::new() })
    }

    /// Adds places, which the model sees as locations with masked excerpts.
    pub fn spans(mut self, spans: impl IntoIterator<Item = Span>) -> Self {
        self.spans.extend(spans);
        self
    }
}
