//! Has a model put each picture into words. Only this conversation gets the picture, and later ones quote the words.

use anyhow::{Result, anyhow, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::agent::{Stop, Task, Tool};
use crate::config::threat_args::Picture;
use crate::findings::threats::{Document, DocumentKind};
use crate::scan::Event;
use crate::workflow::session::Context;

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/threat-picture.md");
/// It is sent whole with every later request.
const LONGEST_TEXT: usize = 16 << 10;
const REMEDY: &str = "name a model that takes pictures, or give the design as a description";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct DescribePicture {
    /// False if no picture came with the message, or it cannot be read, or it shows no system.
    is_readable: bool,
    /// One fact in each.
    facts: Vec<String>,
}

/// The documents are not yet masked. Without one of them the threat model would be of another system, so that fails.
pub async fn read(context: &Context<'_>, pictures: Vec<Picture>) -> Result<Vec<Document>> {
    if !pictures.is_empty() {
        context.progress.send(Event::ReadingPictures { pictures: pictures.len() as u64 });
    }
    let mut documents: Vec<Document> = Vec::new();
    for (number, picture) in (1..).zip(pictures) {
        let is_taken = documents.iter().any(|it| it.path == picture.path);
        let path = if is_taken { format!("{} ({number})", picture.path) } else { picture.path.clone() };
        let shown = context.agent.masked(&path).await;
        let text =
            describe(context, number, picture).await.map_err(|error| anyhow!("{shown} was not read: {error}"))?;
        documents.push(Document { path, kind: DocumentKind::Picture, text });
    }
    Ok(documents)
}

async fn describe(context: &Context<'_>, number: usize, picture: Picture) -> Result<String> {
    let conclusion = Tool::new("describe_picture", "Hand in what the picture shows.", (), describe_picture);
    let prompt = "Describe the picture that comes with this message.".to_owned();
    let task = Task::new(format!("picture-{number}"), &context.models.main, INSTRUCTIONS, prompt, conclusion);
    match context.agent.run(Task { pictures: vec![picture], ..task }).await {
        Ok(Some(text)) => Ok(text),
        // Some servers drop a picture that their model cannot take, and say nothing.
        Ok(None) => Err(anyhow!("the model sees no diagram in it; check the picture, {REMEDY}")),
        Err(stop @ (Stop::Failed(_) | Stop::Stalled(_))) => {
            Err(anyhow!("{stop}. If the picture is the cause, {REMEDY}"))
        }
        Err(Stop::Overflow) => Err(anyhow!("it is too large for the model or its server; scale it down")),
        Err(stop) => Err(stop.into()),
    }
}

async fn describe_picture((): (), DescribePicture { is_readable, facts }: DescribePicture) -> Result<Option<String>> {
    let lines = facts.iter().flat_map(|fact| fact.lines()).map(str::trim).filter(|line| !line.is_empty());
    let text = lines.collect::<Vec<_>>().join("\n");
    ensure!(!is_readable || !text.is_empty(), "`facts` is empty; list the parts and the arrows");
    ensure!(text.len() <= LONGEST_TEXT, "`facts` is over {LONGEST_TEXT} bytes; shorten it");
    Ok(is_readable.then_some(text))
}
