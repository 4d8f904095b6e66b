//! Reads the `uses` and the `with` of a step or a job.

use agentsec_formats::value::Value;

/// An action or a workflow in another repository.
pub struct Remote<'a> {
    /// `OWNER/REPOSITORY[/PATH]`, in lower case.
    pub name: String,
    pub revision: &'a str,
}

impl<'a> Remote<'a> {
    pub fn of(owner: &'a Value) -> Option<Self> {
        let uses = owner.text_of("uses").trim();
        let (name, revision) =
            uses.split_once('@').filter(|_| local(owner).is_none() && !uses.starts_with("docker:"))?;
        Some(Self { name: name.to_ascii_lowercase(), revision })
    }

    pub fn is_githubs(&self) -> bool {
        self.name.starts_with("actions/") || self.name.starts_with("github/")
    }

    pub fn is_pinned(&self) -> bool {
        [40, 64].contains(&self.revision.len()) && self.revision.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    /// The numbers of a tag such as `v4.3`. A hash or a branch has none.
    pub fn version(&self) -> Vec<u32> {
        self.revision.trim_start_matches('v').split('.').map_while(|part| part.parse().ok()).collect()
    }
}

/// The path of an action or a workflow in the same repository.
pub fn local(owner: &Value) -> Option<&str> {
    let uses = owner.text_of("uses").trim();
    uses.strip_prefix("./").or(uses.strip_prefix("$/")).map(|path| path.trim_end_matches('/'))
}

pub fn is(step: &Value, name: &str) -> bool {
    Remote::of(step).is_some_and(|action| action.name == name)
}

/// GitHub ignores the case of an input's name.
pub fn input<'a>(step: &'a Value, name: &str) -> Option<&'a Value> {
    step.get("with")?.children.iter().rfind(|input| input.key.eq_ignore_ascii_case(name))
}

pub fn input_text<'a>(step: &'a Value, name: &str) -> &'a str {
    input(step, name).map_or("", |input| input.text.trim())
}

/// A path with no `./` or workspace before it, and no `/` or wildcard after it. The workspace itself is empty.
pub fn in_workspace(path: &str) -> &str {
    let path = path.trim();
    let after_variable = ["$GITHUB_WORKSPACE", "${GITHUB_WORKSPACE}"].iter().find_map(|it| path.strip_prefix(it));
    let after_expression = path.split_once("}}").filter(|(before, _)| before.trim_end().ends_with("github.workspace"));
    let path = after_variable.or(after_expression.map(|it| it.1)).map_or(path, |rest| rest.trim_start_matches('/'));
    let path = path.trim_start_matches("./").trim_end_matches(['/', '*']);
    if path == "." { "" } else { path }
}
