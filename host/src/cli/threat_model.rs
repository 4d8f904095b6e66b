//! `agentsec threat-model`, and its questions to the user.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Exit, job, report};
use crate::config::Config;
use crate::config::threat_args::{Picture, ThreatArgs};
use crate::findings::threats::Design;
use crate::workflow::{Job, Modeller};
use crate::{render, saved};

const FILES_SHOWN: usize = 5;

pub async fn run(args: ThreatArgs) -> Result<Exit> {
    let (is_approved, revised) = (args.yes, args.revise.clone().map(report::locate));
    let earlier = revised.as_deref().map(saved::read).transpose().context("`--revise` cannot be used")?;
    let (mut config, options) = args.resolve(earlier.as_ref())?;
    revised.iter().try_for_each(|file| check_not_overwritten(file, &config))?;

    let asks = !is_approved && io::stdin().is_terminal() && io::stderr().is_terminal();
    if let Some(model) = config.model.as_ref().filter(|_| !options.pictures.is_empty()) {
        let names: Vec<_> = options.pictures.iter().map(|it| it.path.as_str()).collect();
        tracing::warn!("{} will be sent to {}. {}", names.join(", "), model.name, Picture::WARNING);
        ensure!(!asks || ask("Send as it is?")?, "nothing was sent; crop the picture, or use `--description`");
    }
    let mut modeller = Modeller::new(options);
    if asks {
        let question = |design: &Design| format!("{}\nSearch these subsystems for threats?", plan(design));
        modeller = modeller.approved_by(move |design| ask(&question(design)).unwrap_or(false));
    } else if !is_approved && earlier.is_none() {
        config.notes.push("nobody was asked to approve the plan, since there is no terminal".into());
    }
    job::run(config, Job::ThreatModel(modeller)).await
}

/// A revision can withdraw threats, so it must not take the place of the report that it starts from.
fn check_not_overwritten(earlier: &Path, config: &Config) -> Result<()> {
    let Ok(real) = earlier.canonicalize() else { return Ok(()) };
    ensure!(
        !config.outputs().any(|output| output.canonicalize().is_ok_and(|output| output == real)),
        "the revision would overwrite {}, which it starts from; write it to another file",
        earlier.display()
    );
    Ok(())
}

/// It holds no lock on stderr while it waits, since an interrupt leaves it waiting.
fn ask(question: &str) -> io::Result<bool> {
    write!(io::stderr(), "{question} [y/N] ")?;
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
