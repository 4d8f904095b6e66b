//! Estimates the outputs of an external action, whose code is not analysed.

use agentsec_formats::shell::is_in_name;
use agentsec_formats::value::Value;

use super::scope::Scope;
use super::script::{Effect, Target};
use super::taint::{Label, Taint};
use crate::project::Document;
use crate::uses;

/// An output with no name stands for all.
pub fn effects(document: &Document, step: &Value, scope: &Scope, is_privileged: bool) -> Vec<Effect> {
    let Some(span) = step.get("uses").map(|uses| document.entry(uses)) else { return Vec::new() };
    let effect = |target, taint| Effect { target, taint, span: span.clone(), is_interpolated: false };
    let output = |name: &str, taint| effect(Target::Output(name.to_owned()), taint);
    let given: Taint = step.at_any(&["with", "env"]).into_iter().map(|table| scope.of(document, table)).collect();
    let mut effects = vec![output("", given.through(&span, "this action may give it back").weakened())];
    let script = uses::input(step, "script").filter(|_| uses::is(step, "actions/github-script"));
    let Some(script) = script else {
        // By convention, these name the head of the pull request that a comment is on.
        let head = |labels| Taint::new(labels, &span, "this action looks up the pull request");
        if is_privileged {
            effects.push(output("head_ref", head(&[Label::Text, Label::Code, Label::Branch])));
            effects.push(output("head_sha", head(&[Label::Code, Label::Branch])));
        }
        return effects;
    };
    let read = |code: &str| -> Taint {
        let words = code.split(|c| !is_in_name(c) && c != '.' && c != '?').filter(|word| word.contains('.'));
        let taint = |word: &str| {
            let path = word.replace('?', "").to_ascii_lowercase();
            match (path.strip_prefix("process.env."), path.strip_prefix("context.payload.")) {
                (Some(name), _) => scope.variable(name).cloned().unwrap_or_default(),
                (_, Some(path)) if path.contains('.') && !path.ends_with(".length") => {
                    scope.look_up(&format!("github.event.{path}"), &span)
                }
                _ if is_privileged && path.ends_with(".head.ref") => {
                    Taint::new(&[Label::Text, Label::Code, Label::Branch], &span, "an outsider chooses this")
                }
                _ if is_privileged && path.ends_with(".head.sha") => {
                    Taint::new(&[Label::Code, Label::Branch], &span, "an outsider chooses this")
                }
                _ => Taint::default(),
            }
        };
        words.map(taint).collect::<Taint>().through(&span, "this script passes it on")
    };
    effects.push(output("", read(&script.text).weakened()));
    if is_privileged && script.text.contains("pulls.get(") {
        let labels = &[Label::Code, Label::Branch];
        effects.push(output("result", Taint::new(labels, &span, "this script looks up the pull request")));
    }
    for statement in script.text.split(['\n', ';']).map(str::trim) {
        let call = |function: &str| {
            let (name, value) = statement.split_once(function)?.1.split_once(',')?;
            Some((name.trim_matches(['\'', '"', '`', ' ']).to_owned(), value))
        };
        let stored = (call("setOutput(").map(|(name, value)| (Target::Output(name), value)))
            .or(call("exportVariable(").map(|(name, value)| (Target::Variable(name), value)))
            .or(statement.strip_prefix("return ").map(|value| (Target::Output("result".to_owned()), value)));
        // What a call or a comparison makes of it is not known.
        let is_whole = |value: &str| !value.replace(".trim()", "").contains(['(', '=']);
        effects.extend(stored.filter(|(_, value)| is_whole(value)).map(|(target, value)| effect(target, read(value))));
    }
    effects
}
