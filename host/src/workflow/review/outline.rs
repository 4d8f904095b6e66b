//! The shares of a review in words, for a client that does the review with a model of its own.

use anyhow::Result;

use super::routing::{self, Project, SHARE_BYTES, Share};
use crate::agent::paged;
use crate::navigation::Navigator;
use crate::scan::Scanner;
use crate::skills::Skills;
use crate::workflow::profile;

/// `named` skips the routing, and `offset` that many shares.
pub async fn outline(scanner: &Scanner, skills: &Skills, named: &[String], offset: usize) -> Result<String> {
    named.iter().try_for_each(|name| skills.get(name).map(drop))?;
    let (subjects, navigator) = (profile::subjects(scanner, skills).await?, Navigator::new(scanner));
    let project = Project { scanner, code: navigator.code().await?, subjects: &subjects, hits: &[] };
    let shares = routing::shares(&project, skills, named, SHARE_BYTES).await?;
    let profile = profile::describe(&profile::profile(&subjects));
    Ok(format!("{profile}Shares: {}.\n{}", shares.len(), paged(shares.iter().map(describe), offset)))
}

fn describe(share: &Share<'_>) -> String {
    let mut text = format!("Share: {}\n", share.name);
    text.extend(share.cards.iter().map(|card| format!("Method: {}\n", card.name)));
    text.extend(share.topics().iter().map(|item| format!("Item: {} {}\n", item.id, item.title)));
    text.extend(share.listing().iter().map(|file| format!("File: {file}\n")));
    text.extend(share.routes.iter().map(|route| format!("Route: {route}\n")));
    text
}
