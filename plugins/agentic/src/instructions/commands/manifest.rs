//! Reads what a `SKILL.md` declares about its skill.

use agentsec_formats::value::front_matter;

/// The names that agents give to the tool that runs commands.
const SHELL_TOOLS: [&str; 6] = ["bash", "shell", "exec", "terminal", "command", "*"];

/// All in lower case.
pub struct SkillManifest {
    /// The name and the description.
    summary: String,
    tools: String,
    text: String,
}

impl SkillManifest {
    /// `None` unless the front matter has a description.
    pub fn read(text: &str) -> Option<Self> {
        let matter = front_matter::parse(text, &["name", "allowed-tools"]).ok()?;
        let description = front_matter::description(text, &matter)?;
        let summary = format!("{} {description}", matter.text_of("name")).to_lowercase();
        let tools = matter.get("allowed-tools").into_iter().flat_map(|tools| tools.descendants());
        let tools = tools.map(|tool| tool.text.to_lowercase()).collect();
        Some(Self { summary, tools, text: text.to_lowercase() })
    }

    /// Whether a word of the name or the description starts with one of these stems, which spaces separate.
    pub fn speaks_of(&self, stems: &str) -> bool {
        let mut words = self.summary.split(|it: char| !it.is_alphanumeric());
        words.any(|word| stems.split(' ').any(|stem| word.starts_with(stem)))
    }

    /// Whether the page has a name anywhere but in an address.
    pub fn mentions(&self, name: &str) -> bool {
        self.text.split_whitespace().any(|word| !word.contains("://") && word.contains(name))
    }

    /// Whether it lists its tools, and none of them runs commands.
    pub fn allows_no_shell(&self) -> bool {
        !self.tools.is_empty() && !SHELL_TOOLS.iter().any(|tool| self.tools.contains(tool))
    }
}
