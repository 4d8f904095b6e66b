//! The user's own rules and allow-lists, from a gitleaks configuration.

mod allowlist;
mod counterparts;
mod ignore;
mod load;
mod pattern;
mod rule;
mod source;
mod table;

use std::sync::OnceLock;

use agentsec_sdk::{Context, File, Finding, Gap, Plan, Result, Setup};
use aho_corasick::AhoCorasick;
use serde::{Deserialize, Serialize};

use self::allowlist::Allowlist;
pub use self::allowlist::Subject;
use self::load::Loaded;
use self::rule::UserRule;
pub use self::source::GRANT;
use self::source::{ConfigFile, Source};

/// What `prepare` read, for every instance.
#[derive(Default, Serialize, Deserialize)]
pub struct Gitleaks {
    /// Its files in the target, where its rules would match their own text.
    paths: Vec<String>,
    rules: Vec<UserRule>,
    allowlists: Vec<Allowlist>,
    /// The ids of the rules that are off. What they find is still masked.
    disabled: Vec<String>,
    /// Finds the rules' keywords, and gives the rule of each.
    #[serde(skip)]
    keywords: OnceLock<Option<(AhoCorasick, Vec<usize>)>>,
}

impl Gitleaks {
    /// Adds the user's configuration and ignored findings, if there are any, to a plan that has the built-in rules.
    pub fn prepare(setup: &Setup, plan: Plan) -> Result<Plan> {
        let plan = match Source::choose(setup)? {
            Source::Off => return Ok(plan),
            Source::None => plan,
            Source::Refused(path) => plan.note(format!("`{path}` is not used: the target is untrusted")),
            Source::File(file) => Self::load(setup, &file, plan)?,
        };
        Ok(if setup.is_untrusted() || setup.is_masking() { plan } else { ignore::add_to(plan) })
    }

    fn load(setup: &Setup, file: &ConfigFile, plan: Plan) -> Result<Plan> {
        let path = &file.path;
        let Loaded { gitleaks, rules, gaps, extended } = Loaded::read(file, setup, &plan.rules).with_context(|| {
            format!("`{path}` is not a valid gitleaks configuration (fix it, or set `config = {{ gitleaks = false }}`)")
        })?;
        let (own, lists) = (count(gitleaks.rules.len(), "rule"), count(gitleaks.allowlists.len(), "allow-list"));
        let mut note = format!("loaded {own} and {lists} from `{path}`");
        extended.iter().for_each(|path| note += &format!(" and `{path}`"));
        if !gitleaks.disabled.is_empty() {
            note += &format!(", which turns off {}", gitleaks.disabled.join(", "));
        }
        Ok(plan.rules(rules).gaps(gaps).note(note).state(serde_json::to_vec(&gitleaks)?))
    }

    pub fn start(state: &[u8]) -> Result<Self> {
        Ok(if state.is_empty() { Self::default() } else { serde_json::from_slice(state)? })
    }

    /// The findings of the user's rules, each with whether an allow-list covers it.
    pub fn find(&self, file: &File, is_decoded: bool, gaps: &mut Vec<Gap>) -> Vec<(Finding, bool)> {
        let mut findings = Vec::new();
        if self.rules.is_empty() || self.paths.iter().any(|path| path == file.path) {
            return findings;
        }
        for rule in self.worth_trying(file.text).filter(|rule| !is_decoded || rule.regex.is_some()) {
            let Some(matches) = rule.matches(file) else {
                gaps.push(Gap::new("the rule's regular expression is too large to compile").rule(&rule.id));
                continue;
            };
            findings.extend(matches.into_iter().map(|subject| {
                let message =
                    format!("{}. Revoke it, and load its replacement at run time.", rule.title.trim_end_matches('.'));
                let span = file.span(subject.secret.clone());
                let finding = Finding::new(&rule.id, message, span.clone());
                (if subject.secret.is_empty() { finding } else { finding.secret(span) }, self.allows(file, &subject))
            }));
        }
        findings
    }

    pub fn allows(&self, file: &File, subject: &Subject) -> bool {
        self.disabled.iter().any(|id| id == subject.rule_id)
            || self.allowlists.iter().any(|list| list.allows(file, subject))
    }

    /// The rules that have no keywords, or one that is in `text`.
    fn worth_trying(&self, text: &str) -> impl Iterator<Item = &UserRule> {
        let index = self.keywords.get_or_init(|| {
            let keywords =
                self.rules.iter().enumerate().flat_map(|(at, rule)| rule.keywords.iter().map(move |it| (it, at)));
            let (keywords, owners): (Vec<_>, _) = keywords.unzip();
            Some((AhoCorasick::builder().ascii_case_insensitive(true).build(keywords).ok()?, owners))
        });
        let mut wanted: Vec<_> = self.rules.iter().map(|rule| rule.keywords.is_empty() || index.is_none()).collect();
        if let Some((automaton, owners)) = index {
            automaton.find_overlapping_iter(text).for_each(|hit| wanted[owners[hit.pattern()]] = true);
        }
        self.rules.iter().zip(wanted).filter_map(|(rule, is_wanted)| is_wanted.then_some(rule))
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
