//! Writes the catalogue of technique ids and names from checkouts of `mitre/cti` and `mitre-atlas/atlas-data`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Names by id.
type Techniques = BTreeMap<String, String>;

/// The files of ATT&CK do not say which release they are, so `attack_version` does.
pub fn refresh(cti: &Path, attack_version: &str, atlas_data: &Path, root: &Path) -> Result<()> {
    let matrix = read(&atlas_data.join("dist/ATLAS.yaml"))?;
    let atlas_version =
        matrix.lines().find_map(|line| line.strip_prefix("version: ")).context("ATLAS has no version")?;
    let attack_notice = read(&cti.join("LICENSE.txt"))?;
    // The same file goes on to the terms of CAPEC, of which nothing is taken.
    let attack_notice = attack_notice.split("CAPEC").next().unwrap_or_default();
    let catalogue = [
        "# Ids and names of techniques. `cargo xtask techniques` writes this file.\n".to_owned(),
        part(&format!("MITRE ATT&CK® Enterprise {attack_version}"), attack_notice, &attack(cti)?)?,
        part(&format!("MITRE ATLAS™ {atlas_version}"), &read(&atlas_data.join("LICENSE"))?, &atlas(&matrix)?)?,
    ];
    Ok(fs::write(root.join("skills/techniques.tsv"), catalogue.concat())?)
}

fn attack(cti: &Path) -> Result<Techniques> {
    let folder = cti.join("enterprise-attack/attack-pattern");
    let mut techniques = Techniques::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        let bundle: Value = serde_json::from_str(&read(&path)?).with_context(|| path.display().to_string())?;
        let pattern = &bundle["objects"][0];
        if pattern["revoked"] == true || pattern["x_mitre_deprecated"] == true {
            continue;
        }
        let mut references = pattern["external_references"].as_array().into_iter().flatten();
        let id = references.find(|it| it["source_name"] == "mitre-attack").and_then(|it| it["external_id"].as_str());
        let (id, name) =
            id.zip(pattern["name"].as_str()).with_context(|| format!("{} lacks an id or a name", path.display()))?;
        techniques.insert(id.to_owned(), name.to_owned());
    }
    Ok(techniques)
}

/// MITRE generates the file, with each technique's name on the line after its id.
fn atlas(matrix: &str) -> Result<Techniques> {
    let mut techniques = Techniques::new();
    for (line, next) in matrix.lines().zip(matrix.lines().skip(1)) {
        let id = line.strip_prefix("  - id: ").filter(|id| id.starts_with("AML.T") && !id.starts_with("AML.TA"));
        if let Some(id) = id {
            let name = next.strip_prefix("    name: ").with_context(|| format!("no name follows {id} in ATLAS"))?;
            techniques.insert(id.to_owned(), name.trim_matches(['\'', '"']).to_owned());
        }
    }
    Ok(techniques)
}

/// A sub-technique's own name, such as "Direct", means little without its parent's.
fn part(title: &str, notice: &str, techniques: &Techniques) -> Result<String> {
    ensure!(!techniques.is_empty(), "{title} has no technique; check the path");
    let heading = format!("\n{title}\n\n{}\n\n", notice.trim());
    let comments = heading.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
    let rows = techniques.iter().map(|(id, name)| {
        let parent = id.rsplit_once('.').and_then(|(parent, _)| techniques.get(parent));
        format!("{id}\t{}{name}\n", parent.map(|parent| format!("{parent}: ")).unwrap_or_default())
    });
    Ok(comments.chain(rows).collect())
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
