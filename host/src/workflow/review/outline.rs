//! The shares of a review in words, for a client that does the review with a model of its own.

use anyhow::Result;

use super::routing::{self, Share};
use crate::agent::paged;
use crate::scan::Scanner;
use crate::skills::Skills;
use crate::workflow::profile;

/// `named` skips the routing, and `offset` that many shares.
pub async fn outline(scanner: &Scanner, skills: &Skills, named: &[String], offset: usize) -> Result<String> {
    named.iter().try_for_each(|name| skills.get(name).map(drop))?;
    let subjects = profile::subjects(scanner, skills).await?;
    let shares = routing::shares(skills, named, &subjects);
    let profile = profile::describe(&profile::profile(&subjects));
    Ok(format!("{profile}Shares: {}.\n{}", shares.len(), paged(shares.iter().map(describe), offset)))
}

fn describe(Share { name, card, files }: &Share<'_>) -> String {
    let mut text = format!("Share: {name}\nMethod: {}\n", card.name);
    text.extend(card.items.iter().map(|item| format!("Item: {} {}\n", item.id, item.title)));
    text.extend(files.iter().map(|file| format!("File: {file}\n")));
    text
}
