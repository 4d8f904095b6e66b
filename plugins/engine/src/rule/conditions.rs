//! Compiles the `metavariable-*` operators.

use serde_json::Value;

use super::formula::{Compiler, regex, syntax};
use super::yaml::{self, Mapping, Result, mistaken, unknown, unsupported};
use super::{Condition, Syntax, spelling};
use crate::matching::Metavariable;
use crate::matching::analysis::Analyzer;
use crate::matching::pattern::Pattern;
use crate::matching::regexes::Source;
use crate::rule::evaluation::comparison;
use crate::syntax::languages::LanguageId;
use crate::syntax::languages::python::PYTHON;

pub fn compile(compiler: &mut Compiler, key: &str, value: &Value) -> Result<Condition> {
    if !key.starts_with("metavariable-") {
        return Err(unknown(spelling::is_key(key), format!("the operator `{key}` is not supported")));
    }
    let keys = yaml::mapping(value, key)?;
    let name = || yaml::required_text(keys, "metavariable").map(|name| Metavariable::named(&name));
    match key {
        "metavariable-regex" => Ok(Condition::Regex {
            name: name()?,
            regex: Source::new(regex(yaml::required(keys, "regex")?, "regex")?).map_err(unsupported)?,
            of_constant: yaml::flag(keys, "constant-propagation", false)?,
        }),
        "metavariable-pattern" => {
            let syntax = yaml::optional_text(keys, "language")?.map(|name| syntax(&name)).transpose()?;
            let outer = compiler.syntax;
            compiler.syntax = syntax.unwrap_or(outer);
            let formula = compiler.formula(keys);
            compiler.syntax = outer;
            Ok(Condition::Pattern { name: name()?, syntax, formula: formula? })
        }
        "metavariable-comparison" => compare(keys),
        "metavariable-analysis" => {
            let analyzer = yaml::required(keys, "analyzer")?;
            let analyzer = match yaml::text(analyzer.get("kind").unwrap_or(analyzer), "analyzer")?.as_str() {
                "entropy" | "entropy_v2" => Analyzer::Entropy,
                "redos" => Analyzer::Redos,
                "redos-polynomial" => Analyzer::PolynomialRedos,
                other => return Err(mistaken(format!("the analyzer `{other}` is not supported"))),
            };
            Ok(Condition::Analysis { name: name()?, analyzer })
        }
        "metavariable-type" => {
            let Syntax::Code(language) = compiler.syntax else { return yaml::invalid("text has no types") };
            if yaml::optional_text(keys, "language")?.is_some_and(|name| !is_named(language, &name)) {
                return Err(unsupported("a type in another language is not supported"));
            }
            let types = [yaml::texts(keys, "type")?, yaml::texts(keys, "types")?].concat();
            let any_of = types.iter().map(|written| {
                let typed = language.get().dialect.typed.ok_or_else(|| unsupported("this language has no types"))?;
                compiler.pattern(language, typed.apply("$_", written))
            });
            Ok(Condition::Type { name: name()?, any_of: any_of.collect::<Result<_>>()? })
        }
        _ => Err(unknown(spelling::is_key(key), format!("the operator `{key}` is not supported"))),
    }
}

fn is_named(language: LanguageId, name: &str) -> bool {
    LanguageId::named(name).is_some_and(|named| named.base() == language.base())
}

fn compare(keys: &Mapping) -> Result<Condition> {
    let expression = Pattern::parse(&PYTHON, &yaml::required_text(keys, "comparison")?).map_err(mistaken)?;
    comparison::check(expression.tree.root()).map_err(unsupported)?;
    let base = yaml::number(keys, "base")?.map(|base| base.clamp(2, 36));
    Ok(Condition::Comparison { expression, strip: yaml::flag(keys, "strip", false)?, base })
}
