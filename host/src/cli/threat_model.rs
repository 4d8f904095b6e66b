//! `agentsec threat-model`, and its question to the user.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use super::{Exit, job};
use crate::config::threat_args::ThreatArgs;
use crate::findings::threats::Design;
use crate::render;
use crate::workflow::{Job, Modeller};

const FILES_SHOWN: usize = 5;

pub async fn run(args: ThreatArgs) -> Result<Exit> {
    let is_approved = args.yes;
    let (mut config, options) = args.resolve()?;
    let mut modeller = Modeller::new(options);
    match (is_approved, io::stdin().is_terminal() && io::stderr().is_terminal()) {
        (true, _) => {}
        (false, true) => modeller = modeller.approved_by(|design| ask(design).unwrap_or(false)),
        (false, false) => config.notes.push("nobody was asked to approve the plan, since there is no terminal".into()),
    }
    job::run(config, Job::ThreatModel(modeller)).await
}

/// It holds no lock on stderr while it waits, since an interrupt leaves it waiting.
fn ask(design: &Design) -> io::Result<bool> {
    write!(io::stderr(), "{}\nSearch these subsystems for threats? [y/N] ", plan(design))?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

fn plan(Design { name, purpose, app_type, subsystems, .. }: &Design) -> String {
    let mut lines = vec![format!("The plan for {name} (type: {})", app_type.name()), purpose.clone(), String::new()];
    for (number, subsystem) in (1..).zip(subsystems) {
        lines.push(format!("  {number}. {}: {}", subsystem.name, subsystem.purpose));
        let (shown, rest) = subsystem.files.split_at(subsystem.files.len().min(FILES_SHOWN));
        let rest = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        lines.extend((!shown.is_empty()).then(|| format!("     {}{rest}", shown.join(", "))));
    }
    lines.iter().map(|line| render::inert(&line.replace('\n', " ")) + "\n").collect()
}
