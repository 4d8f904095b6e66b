//! Gathers the pages of the `packages` tool, and the inventory.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Scanner;
use crate::config::SbomArgs;
use crate::findings::{Inventory, ListedPackage, Problem, Sbom};

#[derive(Deserialize)]
struct Page {
    packages: Vec<ListedPackage>,
    gaps: Vec<Problem>,
    next: Option<Place>,
}

#[derive(Default, PartialEq, PartialOrd, Serialize, Deserialize)]
struct Place {
    path: String,
    skip: usize,
}

pub async fn sbom(scanner: &Scanner) -> Sbom {
    // This comes first, since it learns the secrets that are to be masked.
    let Inventory { items, gaps, failures, mut complete, .. } = scanner.inventory().await;
    let (mut packages, mut problems) = (Vec::new(), [gaps, failures].concat());
    let mut next = Some(Place::default());
    while let Some(from) = next.take() {
        match page(scanner, &from).await {
            Ok(page) => {
                packages.extend(page.packages);
                problems.extend(page.gaps);
                next = page.next;
            }
            Err(error) => {
                problems.push(Problem::new(format!("the list of packages ends early: {error:#}")).blocking(true))
            }
        }
    }
    complete &= !problems.iter().any(|problem| problem.blocking || scanner.shared.config.untrusted);
    let name = scanner.shared.config.target.root.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Sbom { name, commit: scanner.shared.source.commit.clone(), packages, inventory: items, problems, complete }
}

async fn page(scanner: &Scanner, from: &Place) -> Result<Page> {
    let answer = scanner.call_tool(SbomArgs::PLUGIN, "packages", &serde_json::to_string(from)?).await?;
    let page: Page = serde_json::from_str(&answer.json).context("the plugin's answer is not a list of packages")?;
    ensure!(page.next.as_ref().is_none_or(|next| next > from), "the plugin does not move on from `{}`", from.path);
    Ok(page)
}
