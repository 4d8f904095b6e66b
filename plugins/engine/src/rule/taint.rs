//! Compiles the sources, sinks, sanitizers and propagators of a taint rule.

use super::formula::Compiler;
use super::requirement::{DEFAULT_LABEL, Labels};
use super::yaml::{self, Mapping, Result};
use super::{Formula, Hazards, Propagator, Provenance, Sanitizer, Sink, Source, Taint, TaintOptions};
use crate::hash;
use crate::matching::Metavariable;
use crate::matching::document::Document;

/// `kind` is a built-in rule's own kind of sink. The rule gets the spec rows of that kind, unless it names others.
pub fn compile(
    compiler: &mut Compiler,
    rule: &Mapping,
    options: TaintOptions,
    tags: &[String],
    kind: Option<&str>,
) -> Result<Taint> {
    let mut labels = Labels::default();
    let mut taint = Taint { options, hazards: Hazards::of_sink(tags), ..Taint::default() };
    let specs = |key: &'static str| yaml::items(rule.get(key)).iter().map(move |spec| yaml::mapping(spec, key));
    let requirement = |spec: &Mapping, labels: &mut Labels| {
        yaml::optional_text(spec, "requires")?.map(|requires| labels.requirement(&requires)).transpose()
    };
    yaml::required(rule, "pattern-sources")?;
    yaml::required(rule, "pattern-sinks")?;
    for spec in specs("pattern-sources") {
        let spec = spec?;
        let only_variable = spec.get("by-side-effect").is_some_and(|effect| effect == "only");
        let formula = shared(compiler, spec)?;
        taint.sources.push(Source {
            is_local: compiler.set.may_match(&formula, &Document::new("", "", None, &compiler.set.vocabulary)),
            formula,
            rows: match yaml::optional_text(spec, "specs")? {
                Some(name) => Provenance::named(&name)
                    .map_or_else(|| yaml::invalid(format!("no source is `{name}`")), |it| Ok(Some(it)))?,
                None => None,
            },
            if_mentioned: yaml::texts(spec, "if-mentioned")?,
            must_be_built: yaml::flag(spec, "built", false)?,
            label: labels.get(yaml::optional_text(spec, "label")?.as_deref().unwrap_or(DEFAULT_LABEL))?,
            requires: requirement(spec, &mut labels)?,
            exact: yaml::flag(spec, "exact", false)?,
            parameters: match yaml::optional_text(spec, "parameters")?.as_deref() {
                None => None,
                Some("first") => Some(1),
                Some("all") => Some(u8::MAX),
                Some(other) => return yaml::invalid(format!("`parameters` is `first` or `all`, not `{other}`")),
            },
            taints_value: !only_variable,
            taints_variable: only_variable || yaml::flag(spec, "by-side-effect", false)?,
        });
        if yaml::flag(spec, "control", false)? {
            return Err(yaml::unsupported("sources with `control` are not supported"));
        }
    }
    for spec in specs("pattern-sinks") {
        let spec = spec?;
        if yaml::flag(spec, "at-exit", false)? || spec.get("requires").is_some_and(|requires| requires.is_array()) {
            return Err(yaml::unsupported("sinks with `at-exit`, or a list as `requires`, are not supported"));
        }
        taint.sinks.push(Sink {
            formula: shared(compiler, spec)?,
            requires: requirement(spec, &mut labels)?
                .map_or_else(|| labels.get(DEFAULT_LABEL).map(super::Requirement::Label), Ok)?,
            exact: yaml::flag(spec, "exact", true)?,
            rows: yaml::optional_text(spec, "specs")?,
        });
    }
    if let Some((kind, first)) =
        kind.zip(taint.sinks.first()).filter(|_| taint.sinks.iter().all(|it| it.rows.is_none()))
    {
        let (formula, requires) = (of_rows(kind), first.requires.clone());
        taint.sinks.push(Sink { formula, requires, exact: true, rows: Some(kind.to_owned()) });
    }
    for spec in specs("pattern-sanitizers") {
        let spec = spec?;
        taint.sanitizers.push(Sanitizer {
            formula: shared(compiler, spec)?,
            exact: yaml::flag(spec, "exact", false)?,
            guards: yaml::optional_text(spec, "validates")?
                .map(|name| Metavariable::named(&name))
                .zip(Some(yaml::flag(spec, "when", true)?)),
            is_partial: yaml::flag(spec, "partial", false)?,
            cleans_variable: yaml::flag(spec, "by-side-effect", false)?,
            yields: yaml::flag(spec, "not_conflicting", false)? || yaml::flag(spec, "not-conflicting", false)?,
        });
    }
    for spec in specs("pattern-propagators") {
        let spec = spec?;
        taint.propagators.push(Propagator {
            formula: shared(compiler, spec)?,
            from: Metavariable::named(&yaml::required_text(spec, "from")?),
            to: Metavariable::named(&yaml::required_text(spec, "to")?),
            taints_variable: yaml::flag(spec, "by-side-effect", true)?,
            requires: requirement(spec, &mut labels)?,
            label: yaml::optional_text(spec, "label")?.map(|label| labels.get(&label)).transpose()?,
        });
    }
    Ok(Taint { labels: labels.count(), ..taint })
}

fn shared(compiler: &mut Compiler, spec: &Mapping) -> Result<Formula> {
    if let Some(name) = yaml::optional_text(spec, "specs")? {
        return Ok(of_rows(&name));
    }
    let formula = compiler.formula(spec)?;
    let bytes = postcard::to_allocvec(&formula).map_err(yaml::unsupported)?;
    Ok(Formula::Shared(hash::hash(bytes.into_iter()), Box::new(formula)))
}

/// A placeholder formula that matches nothing, since spec rows are applied in the link phase.
fn of_rows(name: &str) -> Formula {
    Formula::Shared(hash::hash(name.bytes()), Box::new(Formula::Any(Vec::new())))
}
