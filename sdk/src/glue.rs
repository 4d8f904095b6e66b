//! Adapts a [`Plugin`] to the exports of the WIT world.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;

use crate::bindings::agentsec::plugin::facts;
use crate::bindings::exports::agentsec::plugin::{linker, scanner, setup, tools};
use crate::diagnostics::{Level, log};
use crate::{Answer, Context, File, Indexed, Linked, Manifest, Outcome, Plan, Plugin, Result, Setup};

pub struct Exports<P>(PhantomData<P>);

thread_local! {
    static INSTANCE: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

impl<P: Plugin> setup::Guest for Exports<P> {
    fn describe() -> Manifest {
        log_panics();
        P::manifest()
    }

    fn prepare(config: String, context: String) -> Result<Plan, String> {
        log_panics();
        let plan = Setup::new(&config, &context).and_then(|setup| P::prepare(&setup));
        let mut plan = plan.map_err(explain)?;
        // `start` receives only the state, so the set-up travels in front of it. JSON holds no NUL.
        plan.state = [config.as_bytes(), context.as_bytes(), &plan.state].join(&0);
        Ok(plan)
    }

    fn start(state: Vec<u8>) -> Result<(), String> {
        log_panics();
        let plugin = start::<P>(&state).map_err(explain)?;
        INSTANCE.set(Some(Box::new(plugin)));
        Ok(())
    }
}

impl<P: Plugin> scanner::Guest for Exports<P> {
    fn scan_file(path: String, text: String) -> Result<Outcome, String> {
        with_instance(|plugin: &P| plugin.scan_file(&File::new(&path, &text)))
    }

    fn scan_project() -> Result<Outcome, String> {
        with_instance(P::scan_project)
    }
}

impl<P: Plugin> linker::Guest for Exports<P> {
    fn index_file(path: String, text: String, hints: Vec<String>) -> Result<Indexed, String> {
        with_instance(|plugin: &P| plugin.index_file(&File::new(&path, &text), &hints))
    }

    fn link(part: String) -> Result<Linked, String> {
        with_instance(|plugin: &P| plugin.link(&part, facts::fetch()))
    }
}

impl<P: Plugin> tools::Guest for Exports<P> {
    fn list_tools() -> Vec<tools::Tool> {
        // Before `start`, as when a plugin is inspected, all of them are listed.
        let is_offered = |tool: &crate::Tool<P>| with_instance(|plugin| Ok((tool.is_offered)(plugin))).unwrap_or(true);
        P::tools().into_iter().filter(is_offered).map(|tool| tool.declaration).collect()
    }

    fn call_tool(name: String, arguments: String) -> Result<Answer, String> {
        with_instance(|plugin: &P| {
            let tool = P::tools().into_iter().find(|tool| tool.name() == name);
            tool.with_context(|| format!("there is no tool named `{name}`"))?.call(plugin, &arguments)
        })
    }
}

fn start<P: Plugin>(state: &[u8]) -> Result<P> {
    let mut parts = state.splitn(3, |&byte| byte == 0);
    let mut next = || parts.next().context("the state did not come from `prepare`");
    let setup = Setup::new(str::from_utf8(next()?)?, str::from_utf8(next()?)?)?;
    P::start(&setup, next()?)
}

fn with_instance<P: Plugin, T>(call: impl FnOnce(&P) -> Result<T>) -> Result<T, String> {
    INSTANCE
        .with_borrow(|instance| {
            call(instance.as_ref().and_then(|any| any.downcast_ref()).context("`start` was not called")?)
        })
        .map_err(explain)
}

fn explain(error: crate::Error) -> String {
    format!("{error:#}")
}

/// A guest has no stderr, so without this a panic is a trap with no reason.
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log(Level::Error, &panic.to_string())));
}
