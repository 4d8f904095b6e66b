//! Builds the finding for one vulnerability of one package: its message, and its data for the host.

use agentsec_sdk::{Confidence, File, Finding, Severity};
use serde_json::json;

use crate::lock::{Caveat, Package, Role};
use crate::reach::Reach;
use crate::text::list_first;
use crate::vulnerability::Vulnerability;

const MALICIOUS: &str = "It is malicious: remove it, and rotate the secrets of any machine that installed it.";

pub struct Flaw<'a> {
    pub package: &'a Package,
    pub role: &'a Role,
    pub vulnerability: &'a Vulnerability<'a>,
    pub fix: Option<&'a str>,
    /// The one version that is advised for the package, if that ends this flaw.
    pub upgrade: Option<&'a str>,
    pub reach: Option<Reach>,
}

impl Flaw<'_> {
    pub fn finding(&self, file: &File) -> Finding {
        let (package, vulnerability) = (self.package, self.vulnerability);
        let confidence = if package.caveat.is_some() { Confidence::Medium } else { Confidence::High };
        let span = file.span(package.range.clone());
        let mut finding = Finding::new(vulnerability.id(), self.message(), span).confidence(confidence);
        finding.properties.push(("dependency".to_owned(), self.data()));
        let is_minimum = package.caveat == Some(Caveat::Minimum);
        if is_minimum || matches!(self.reach, Some(Reach::Unreached(_))) {
            finding.at_most(Severity::Medium)
        } else {
            finding
        }
    }

    fn message(&self) -> String {
        let Self { package, vulnerability, fix, upgrade, .. } = self;
        let (name, version) = (&package.name, package.version.as_deref().unwrap_or("(any version)"));
        let aliases = vulnerability.aliases();
        let aliases = if aliases.is_empty() { String::new() } else { format!(" ({})", list_first(aliases.iter())) };
        let sentences = [
            Some(format!("{name} {version}: {}{aliases}.", vulnerability.title())),
            Some(fix.map_or("No fixed version is known.".to_owned(), |fix| format!("Fixed in {fix}."))),
            upgrade.filter(|_| upgrade != fix).map(|upgrade| format!("{upgrade} leaves the fewest known flaws.")),
            vulnerability.is_malicious().then(|| MALICIOUS.to_owned()),
            self.origin(),
            self.reach.as_ref().map(|reach| reach.sentence().to_owned()),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    /// How the package and its version come to be in the project.
    fn origin(&self) -> Option<String> {
        let Role { is_direct, is_development, chain } = self.role;
        let kind = match is_direct {
            Some(true) => Some("It is a direct dependency".to_owned()),
            _ if !chain.is_empty() => Some(format!("It comes in through {}", chain.join(" > "))),
            Some(false) => Some("It is an indirect dependency".to_owned()),
            None => None,
        };
        let kind = match (kind, *is_development == Some(true)) {
            (Some(kind), true) => Some(format!("{kind}, for development only.")),
            (None, true) => Some("It is for development only.".to_owned()),
            (kind, false) => kind.map(|kind| kind + "."),
        };
        let caveat = self.package.caveat.map(|caveat| match caveat {
            Caveat::Minimum => "go.mod gives only the lowest version of Go, so a build may use a later one.",
            Caveat::OnlyManaged => "The version is only managed here, so the package may not be in use.",
        });
        let set_in = self.package.set_in.as_ref().map(|path| format!("Its version is set in {path}."));
        let sentences = Vec::from_iter([kind, set_in, caveat.map(str::to_owned)].into_iter().flatten());
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn data(&self) -> String {
        let reach = match self.reach {
            Some(Reach::Used(_)) => "used",
            Some(Reach::Unreached(_)) => "unreached",
            Some(Reach::Unknown(_)) | None => "unknown",
        };
        let data = json!({
            "ecosystem": self.package.ecosystem.name(),
            "package": self.package.name,
            "version": self.package.version,
            "fixed": self.fix,
            "upgrade": self.upgrade,
            "direct": self.role.is_direct,
            "development": self.role.is_development,
            "chain": self.role.chain,
            "origin": self.origin(),
            "malicious": self.vulnerability.is_malicious(),
            "reach": reach,
            "reach_reason": self.reach.as_ref().map(Reach::sentence),
        });
        data.to_string()
    }
}
