//! Goes through each workflow once for each of its events, in the order in which jobs and steps run, and into the
//! composite actions and reusable workflows that it calls.

mod external;
mod job;
mod scope;
mod script;
mod taint;

use std::collections::{BTreeMap, BTreeSet};

use agentsec_formats::shell::Script;
use agentsec_formats::value::{Value, line_of};
use agentsec_sdk::Gap;

pub use self::job::{Job, Step};
pub use self::scope::Interpolation;
use self::scope::Scope;
pub use self::script::Target;
use self::script::{Artifact, Run};
pub use self::taint::{Label, Taint, traced};
use crate::expression;
use crate::guard::{self, Access, Trigger};
use crate::project::{Document, Kind, Project};
use crate::report::Report;
use crate::uses;

/// The work for one file with all that it calls, and for all files, in bytes that are read or copied.
const FILE_BUDGET: usize = 128 << 20;
const PROJECT_BUDGET: usize = 1 << 30;
/// More than GitHub allows.
const MAX_CALL_DEPTH: usize = 20;

/// Taints by the names of inputs or outputs.
type Named = Vec<(String, Taint)>;

/// Calls `visit` for every job.
pub fn walk(project: &Project, report: &mut Report, visit: fn(&Job, &mut Report)) {
    let (mut called, mut left) = (BTreeSet::new(), PROJECT_BUDGET);
    let mut start = |document: &Document, triggers: &[Trigger], called: &mut BTreeSet<String>| {
        let allowed = FILE_BUDGET.min(left);
        let mut budget = Some(allowed);
        for trigger in triggers {
            let stack = Vec::new();
            Walk { project, origin: document, trigger, report, visit, called, stack, budget: &mut budget }.start();
        }
        left -= allowed - budget.unwrap_or(0);
        if budget.is_none() {
            report.gap(
                Gap::limit("not checked in full: following its jobs took more steps than the limit")
                    .path(&document.path),
            );
        }
    };
    let open_names = names_open_to_outsiders(project);
    for document in project.documents().filter(|it| it.kind == Kind::Workflow) {
        let mut triggers = Trigger::all(&document.root);
        triggers.retain(|trigger| trigger.event != "workflow_call");
        let is_closed = |name: &Value| open_names.get(&*name.text) == Some(&false);
        let upstream = document.root.at("on/workflow_run/workflows");
        if upstream.iter().any(|names| names.items().iter().all(is_closed)) {
            triggers.iter_mut().filter(|it| it.event == "workflow_run").for_each(|it| it.access = Access::Closed);
        }
        start(document, &triggers, &mut called);
    }
    // What is outside `.github` is published for others to call, even if a workflow here tests it.
    for document in project.documents() {
        let events = Trigger::all(&document.root);
        let is_callable = events.is_empty() || events.iter().any(|it| it.event == "workflow_call");
        if is_callable && !(called.contains(&document.path) && document.path.contains(".github/")) {
            start(document, &[Trigger { event: "", place: 0..0, access: Access::Open }], &mut called);
        }
    }
}

/// For each name of a workflow, whether an outsider can start one of that name, and so a `workflow_run`.
fn names_open_to_outsiders(project: &Project) -> BTreeMap<&str, bool> {
    let mut names = BTreeMap::new();
    for Document { root, .. } in project.documents().filter(|it| it.kind == Kind::Workflow) {
        let is_open = Trigger::all(root).iter().any(|it| it.is_privileged() || it.event == "pull_request");
        *names.entry(root.text_of("name")).or_default() |= is_open;
    }
    names
}

struct Walk<'a, 'w, 'r> {
    project: &'a Project,
    /// The file that the trigger is in.
    origin: &'a Document,
    trigger: &'a Trigger<'a>,
    report: &'w mut Report<'r>,
    visit: fn(&Job, &mut Report),
    called: &'w mut BTreeSet<String>,
    /// The files whose calls are being followed.
    stack: Vec<&'a str>,
    /// `None` once it is spent.
    budget: &'w mut Option<usize>,
}

/// What the steps of a job have done so far.
struct Progress<'a> {
    steps: Vec<Step<'a>>,
    access: Access,
    /// What they wrote to `GITHUB_ENV`.
    exported: Named,
    /// The artifacts of an outsider's run that they downloaded.
    artifacts: Vec<Artifact>,
}

impl<'a> Walk<'a, '_, '_> {
    fn start(&mut self) {
        let (document, mut scope) = (self.origin, Scope::new(self.trigger.event));
        if !self.spend(document.text.len()) {
            return;
        }
        let event = if self.trigger.event.is_empty() { "workflow_call" } else { self.trigger.event };
        for input in document.root.at_any(&["inputs/*", &format!("on/{event}/inputs/*")]) {
            if takes_text(input) {
                let mut taint =
                    Taint::new(&[Label::Parameter], &document.span(input.name_range()), "the caller chooses this");
                taint.add(input.get("default").map(|it| scope.of(document, it)).unwrap_or_default());
                scope.set(&format!("inputs.{}", input.key), taint);
            }
        }
        self.stack.push(&document.path);
        match document.root.get("runs") {
            Some(runs) if document.kind == Kind::Action => self.job(document, runs, &mut scope, Access::Open, None),
            _ => _ = self.workflow(document, scope, self.trigger.access, None),
        }
    }

    /// Gives the outputs of a reusable workflow.
    fn workflow(
        &mut self,
        document: &'a Document,
        mut scope: Scope<'a>,
        access: Access,
        granted: Option<&'a Value>,
    ) -> Named {
        let root = &document.root;
        if !self.spend(root.weight()) {
            return Named::new();
        }
        scope.enter(document, root);
        let (admitted, granted) = (self.trigger.jobs(root), root.get("permissions").or(granted));
        for job in in_order(root) {
            if !self.spend(cost(job, &scope)) {
                break;
            }
            // An environment may have a reviewer, which only the repository's settings show.
            let review = if job.get("environment").is_some() { Access::Approved } else { Access::Open };
            let access = access.min(admitted[&*job.key]).min(review);
            let (mut own, permissions) = (scope.clone(), job.get("permissions").or(granted));
            enter_matrix(&mut own, document, job);
            let outputs = if let Some(callee) = self.callee(document, job, &own, Kind::Workflow) {
                let declared = callee.root.at("on/workflow_call/inputs/*");
                let inner = with_inputs(Scope::new(self.trigger.event), &own, (document, job), (callee, &declared));
                let outputs = self.workflow(callee, inner, access, permissions);
                self.stack.pop();
                outputs
            } else {
                own.enter(document, job);
                self.job(document, job, &mut own, access, permissions);
                let outputs = job.get("outputs").filter(|it| self.spend(cost(it, &own)));
                own.entries(document, outputs.map_or(&[], |it| &it.children), "it becomes this output of the job")
            };
            for (name, taint) in outputs {
                scope.add(&format!("needs.{}.outputs.{name}", job.key), taint.clone());
                scope.add(&format!("jobs.{}.outputs.{name}", job.key), taint);
            }
        }
        self.outputs(document, "on/workflow_call/outputs", &scope)
    }

    fn job(
        &mut self,
        document: &'a Document,
        value: &'a Value,
        scope: &mut Scope<'a>,
        access: Access,
        permissions: Option<&'a Value>,
    ) {
        let mut progress = Progress { steps: Vec::new(), access, exported: Named::new(), artifacts: Vec::new() };
        self.steps(document, value, scope, Access::Open, &mut progress);
        let (trigger, cause) = (self.trigger, self.origin.span(self.trigger.place.clone()));
        // A check may compare each step with every other, and look through the file for what becomes of an artifact.
        let uploads = progress.steps.iter().any(|step| uses::is(step.value, "actions/upload-artifact"));
        let around = if uploads { document.text.len() } else { document.text.len() / 8 };
        let weight: usize = progress.steps.iter().map(|step| step.value.range.len()).sum();
        if self.spend(weight.saturating_mul(1 + progress.steps.len() / 8).saturating_add(around)) {
            (self.visit)(
                &Job { document, value, trigger, cause, access, permissions, steps: progress.steps },
                self.report,
            );
        }
    }

    fn steps(
        &mut self,
        document: &'a Document,
        owner: &'a Value,
        scope: &mut Scope<'a>,
        access: Access,
        progress: &mut Progress<'a>,
    ) {
        for value in owner.at("steps/*") {
            if !self.spend(cost(value, scope)) {
                return;
            }
            let access = access.min(progress.access).min(self.trigger.admits(value));
            let mut own = scope.clone();
            own.enter(document, value);
            let mut step = Step { document, value, access, scope: own, script: Script::default(), effects: Vec::new() };
            self.follow_code(&mut step, &progress.artifacts);
            if let Some(folder) = step.download().filter(|_| self.trigger.event == "workflow_run") {
                let taint =
                    Taint::new(&[Label::Text, Label::Lines], &step.span(), "an outsider's run made this artifact");
                progress.artifacts.push(Artifact { folder: folder.to_owned(), taint });
            }
            let (first_export, mut outputs) = (progress.exported.len(), Named::new());
            for effect in &step.effects {
                match &effect.target {
                    Target::Output(name) => outputs.push((name.clone(), effect.taint.clone())),
                    Target::Variable(name) => progress.exported.push((name.clone(), effect.taint.clone())),
                    _ => {}
                }
            }
            let call = self.callee(document, value, &step.scope, Kind::Action).map(|callee| {
                let declared = callee.root.at("inputs/*");
                (callee, with_inputs(step.scope.variables(), &step.scope, (document, value), (callee, &declared)))
            });
            progress.steps.push(step);
            if let Some((callee, mut inner)) = call {
                if let Some(runs) = callee.root.get("runs").filter(|runs| runs.get("steps").is_some()) {
                    self.steps(callee, runs, &mut inner, access, progress);
                    outputs = self.outputs(callee, "outputs", &inner);
                }
                self.stack.pop();
            }
            for (name, taint) in outputs {
                scope.add(format!("steps.{}.outputs.{name}", value.text_of("id")).trim_end_matches('.'), taint);
            }
            for (name, taint) in &progress.exported[first_export..] {
                scope.add(&format!("env.{name}"), taint.clone());
            }
            if guard::checks_permission(value) {
                progress.access = progress.access.min(Access::Approved);
            }
        }
    }

    fn follow_code(&mut self, step: &mut Step, artifacts: &[Artifact]) {
        let is_privileged = self.trigger.is_privileged();
        let Some(text) = step.value.get("run") else {
            return step.effects = external::effects(step.document, step.value, &step.scope, is_privileged);
        };
        let run = Run::read(step.document, text, &step.scope, is_privileged, artifacts);
        if run.script.is_too_deep {
            self.gap(Gap::limit, step.document, text, "a command nests too deeply to be checked in full");
        }
        if self.spend(run.passes().saturating_mul(text.text.len() * 16)) {
            step.effects = run.effects();
        }
        step.script = run.script;
    }

    /// The file that a local `uses` names. It is put on the stack, for the caller to take off.
    fn callee(&mut self, document: &Document, owner: &Value, scope: &Scope, kind: Kind) -> Option<&'a Document> {
        let (uses, path) = (owner.get("uses")?, uses::local(owner)?);
        let Some(callee) = self.project.resolve(self.origin.repository(), path, kind) else {
            if owner.get("with").is_some_and(|inputs| scope.of(document, inputs).has(Label::Text)) {
                self.gap(Gap::undecidable, document, uses, "an outsider's text goes to a file that is not in the scan");
            }
            return None;
        };
        if self.stack.contains(&&*callee.path) {
            self.gap(Gap::undecidable, document, uses, "this call leads back to itself, and is followed once");
            return None;
        }
        if self.stack.len() > MAX_CALL_DEPTH {
            self.gap(Gap::limit, document, uses, "calls nest too deeply to be followed");
            return None;
        }
        self.spend(callee.root.weight()).then_some(())?;
        self.called.insert(callee.path.clone());
        self.stack.push(&callee.path);
        Some(callee)
    }

    fn outputs(&mut self, document: &Document, path: &str, scope: &Scope) -> Named {
        let tables = document.root.at(path).into_iter().filter(|it| self.spend(cost(it, scope)));
        tables.flat_map(|table| scope.entries(document, &table.children, "it becomes this output")).collect()
    }

    fn spend(&mut self, cost: usize) -> bool {
        *self.budget = self.budget.and_then(|left| left.checked_sub(cost));
        self.budget.is_some()
    }

    fn gap(&mut self, kind: fn(String) -> Gap, document: &Document, value: &Value, reason: &str) {
        if self.spend(value.range.start) {
            let line = line_of(&document.text, value.range.start);
            self.report.gap(kind(format!("line {line}: {reason}")).path(&document.path));
        }
    }
}

/// The cost of copying a scope and evaluating a value in it. Each reference may scan the whole scope.
fn cost(value: &Value, scope: &Scope) -> usize {
    let (texts, copy) = (value.descendants().map(|it| &it.text), scope.weight());
    let references: usize = texts.flat_map(|text| expression::embedded(text)).map(|bytes| 1 + bytes.len() / 8).sum();
    references.saturating_mul(64 + copy / 64).saturating_add(value.weight() + copy)
}

/// Each job after those that it needs. The jobs of a cycle, which GitHub refuses, come last.
fn in_order(workflow: &Value) -> Vec<&Value> {
    let jobs = workflow.at("jobs/*");
    let (mut waiting, mut dependents) = (Vec::new(), BTreeMap::<&str, Vec<usize>>::new());
    for (at, job) in jobs.iter().enumerate() {
        let needs = job.get("needs").map_or(&[][..], Value::items);
        needs.iter().for_each(|need| dependents.entry(&need.text).or_default().push(at));
        waiting.push(needs.len());
    }
    let (mut order, mut next) = (Vec::from_iter((0..jobs.len()).filter(|&at| waiting[at] == 0)), 0);
    while let Some(&done) = order.get(next) {
        for at in dependents.remove(&*jobs[done].key).unwrap_or_default() {
            waiting[at] -= 1;
            order.extend((waiting[at] == 0).then_some(at));
        }
        next += 1;
    }
    order.extend((0..jobs.len()).filter(|&at| waiting[at] > 0));
    order.into_iter().map(|at| jobs[at]).collect()
}

fn enter_matrix(scope: &mut Scope, document: &Document, job: &Value) {
    const NOTE: &str = "it enters the matrix here";
    for matrix in job.at("strategy/matrix") {
        // The whole matrix, or its `include`, may be one expression.
        for whole in [matrix].into_iter().chain(matrix.get("include")).filter(|it| !it.text.is_empty()) {
            scope.add("matrix", scope.of(document, whole).through(&document.span(whole.name_range()), NOTE));
        }
        for table in [matrix].into_iter().chain(matrix.at("include/*")) {
            for (name, taint) in scope.entries(document, &table.children, NOTE) {
                scope.add(&format!("matrix.{name}"), taint);
            }
        }
    }
}

/// Adds to a callee's scope the inputs that a call gives it, and the defaults of the others.
fn with_inputs<'a>(
    mut inner: Scope<'a>,
    outer: &Scope,
    (document, call): (&Document, &Value),
    (callee, declared): (&Document, &[&Value]),
) -> Scope<'a> {
    let given = call.get("with").map_or(&[][..], |with| &with.children);
    for input in declared {
        let default = input.get("default").map(|it| inner.of(callee, it)).unwrap_or_default();
        inner.set(&format!("inputs.{}", input.key), default);
    }
    for (name, taint) in outer.entries(document, given, "it is passed as this input") {
        inner.set(&format!("inputs.{name}"), taint);
    }
    for input in declared.iter().filter(|input| !takes_text(input)) {
        inner.set(&format!("inputs.{}", input.key), Taint::default());
    }
    inner
}

fn takes_text(input: &Value) -> bool {
    !["boolean", "number", "choice", "environment"].contains(&input.text_of("type"))
}
