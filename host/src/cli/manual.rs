//! `agentsec completions` and `agentsec man`, both made from the definitions that `--help` shows.

use std::io::{self, Write};

use anyhow::Result;
use clap::Subcommand;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use super::Exit;
use super::output::print;
use crate::config::DataFormat;

#[derive(Subcommand)]
pub enum Command {
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell that will load it
        shell: Shell,
    },
    /// Print the man page
    Man,
}

pub fn run(command: Command, cli: clap::Command) -> Result<Exit> {
    let mut cli = cli.bin_name(env!("CARGO_BIN_NAME")).disable_help_subcommand(true);
    cli.build();
    Ok(print(DataFormat::Text, Exit::Passed, |out| match command {
        Command::Completions { shell } => shell.try_generate(&cli, out),
        Command::Man => man_page(&cli, out),
    }))
}

/// One page for every command, so that there is one file to install.
fn man_page(cli: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    sections(cli, out)
}

/// Each subcommand's own page becomes a section, and that page's sections become subsections.
fn sections(parent: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let (page, mut parts) = (Man::new(command.clone()), Vec::new());
        page.render_synopsis_section(&mut parts)?;
        page.render_description_section(&mut parts)?;
        page.render_options_section(&mut parts)?;
        if command.get_after_help().is_some() {
            page.render_extra_section(&mut parts)?;
        }
        let parts = String::from_utf8_lossy(&parts).replace("\n.SH EXTRA", "\n.PP").replace("\n.SH ", "\n.SS ");
        write!(out, ".SH \"{}\"\n{parts}", command.get_bin_name().unwrap_or_default().to_uppercase())?;
        sections(command, out)?;
    }
    Ok(())
}
