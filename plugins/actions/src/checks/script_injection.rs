//! An outsider's text that becomes part of a script.

use agentsec_formats::value::Value;
use agentsec_sdk::{Confidence, Severity, Span};

use crate::expression::Expression;
use crate::flow::{Interpolation, Job, Label, Step, Taint, Target, traced};
use crate::guard::Access;
use crate::report::{Check, Report};
use crate::uses;

pub const CHECK: Check = Check {
    id: "actions.script-injection",
    title: "Outsider's text pasted into a workflow's script",
    severity: Severity::High,
    help: "Text that an outsider writes is pasted into this script before it runs, so they can run commands with \
           the job's token and secrets. Put the expression under `env`, and read the variable, quoted, in the \
           script.",
    tags: ["CWE-78", "A05:2025"],
};

/// The names that actions give to an input that they run.
const CODE_INPUTS: &[&str] = &["script", "run", "command", "commands", "cmd", "inlinescript"];
const EVALUATED: &str = "This script runs an outsider's text as a command, with the job's token and secrets. Pass the \
                         variable, quoted, to a fixed program.";
const UNPROVEN: &str = "Text that an outsider may write is pasted into this script before it runs. No way was found \
                        for them to reach secrets by it unaided. Put the expression under `env`, and read the \
                        variable, quoted, in the script.";

pub fn check(job: &Job, report: &mut Report) {
    for step in &job.steps {
        for script in scripts(step) {
            for interpolated in
                step.scope.interpolated(step.document, script).into_iter().filter(|it| !it.taint.is_empty())
            {
                if !is_json_operand(step, &script.text, &interpolated) {
                    report_injection(job, step, &interpolated.taint, interpolated.span, CHECK.help, report);
                }
            }
        }
        for effect in step.effects.iter().filter(|it| it.target == Target::Evaluation && !it.is_interpolated) {
            if effect.taint.has(Label::Text) && step.access == Access::Open {
                report_injection(job, step, &effect.taint, effect.span.clone(), EVALUATED, report);
            }
        }
    }
}

/// The values of a step that are run as code.
pub fn scripts<'a>(step: &Step<'a>) -> impl Iterator<Item = &'a Value> + use<'a> {
    let is_code = |input: &&Value| CODE_INPUTS.contains(&&*input.key.to_ascii_lowercase());
    step.value.at("with/*").into_iter().filter(is_code).chain(step.value.at("run"))
}

/// Whether it is JSON that stands in JavaScript as a value of its own, outside any string.
fn is_json_operand(step: &Step, script: &str, interpolated: &Interpolation) -> bool {
    let is_json = || match Expression::parse(&script[interpolated.bytes.clone()]) {
        Some(Expression::Call(name, _)) => name == "tojson",
        // The result of another such script is JSON, unless it asks for a string.
        Some(Expression::Reference(path)) => path.ends_with(".outputs.result") && !interpolated.taint.has(Label::Text),
        _ => false,
    };
    let before = &script[..interpolated.bytes.start];
    let is_closed = |text: &str, quote| text.matches(quote).count().is_multiple_of(2);
    let line = || before.rsplit('\n').next().unwrap_or_default();
    uses::is(step.value, "actions/github-script")
        && is_json()
        && before.trim_end().ends_with(['=', '(', ',', ':'])
        && is_closed(before, '`')
        && is_closed(line(), '"')
        && is_closed(line(), '\'')
}

fn report_injection(job: &Job, step: &Step, taint: &Taint, span: Span, message: &str, report: &mut Report) {
    let taint = taint.through(&span, "it becomes part of the script");
    if let Some(trace) = taint.get(Label::Text).filter(|_| step.access == Access::Open) {
        // A commit has to be merged first, and an unknown caller may use a harmless event.
        let confidence = if job.trigger.is_privileged() { Confidence::High } else { Confidence::Medium };
        report.add(traced(job.caused(CHECK.with_message(span, message)), trace).confidence(confidence));
    } else if let Some(trace) = taint.get(Label::Text).or(taint.get(Label::MaybeText)) {
        report.add_as(Severity::Medium, traced(job.caused(CHECK.with_message(span, UNPROVEN)), trace));
    }
}
