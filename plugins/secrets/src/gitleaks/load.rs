//! Reads a configuration in the format of gitleaks 8, and names what it cannot honour.

use agentsec_sdk::{Context, Gap, Result, Rule, Setup, Severity, anyhow, bail};
use toml::de::DeTable;

use super::allowlist::{Allowlist, Target};
use super::pattern::Pattern;
use super::rule::UserRule;
use super::source::ConfigFile;
use super::table::Table;
use super::{Gitleaks, counterparts};

/// How many times gitleaks follows `extend.path`.
const MAX_EXTENDED: usize = 2;

/// A configuration, with what the host has to be told about it.
pub struct Loaded {
    pub gitleaks: Gitleaks,
    pub rules: Vec<Rule>,
    pub gaps: Vec<Gap>,
    /// The paths of the files that it extends.
    pub extended: Vec<String>,
}

/// A rule, which a file that extends its own may still amend.
#[derive(Default)]
struct Draft {
    rule: UserRule,
    /// Of its `regex`.
    groups: usize,
    tags: Vec<String>,
    is_unreported: bool,
}

struct Reader<'a> {
    gitleaks: Gitleaks,
    drafts: Vec<Draft>,
    gaps: Vec<Gap>,
    /// The path of each file that was opened, and whether it is in the target.
    opened: Vec<(String, bool)>,
    /// What gaps call the file that is being read.
    name: String,
    setup: &'a Setup,
    builtin: &'a [Rule],
}

impl Loaded {
    pub fn read(file: &ConfigFile, setup: &Setup, builtin: &[Rule]) -> Result<Self> {
        let mut reader = Reader {
            gitleaks: Gitleaks::default(),
            drafts: Vec::new(),
            gaps: Vec::new(),
            opened: Vec::new(),
            name: String::new(),
            setup,
            builtin,
        };
        reader.file(file)?;
        let Reader { mut gitleaks, drafts, gaps, opened, .. } = reader;
        let rules = drafts.iter().map(declare).collect();
        gitleaks.rules = drafts.into_iter().filter(|draft| !draft.is_unreported).map(|draft| draft.rule).collect();
        gitleaks.paths = opened.iter().filter(|(_, is_in_target)| *is_in_target).map(|it| it.0.clone()).collect();
        Ok(Self { gitleaks, rules, gaps, extended: opened.into_iter().skip(1).map(|(path, _)| path).collect() })
    }
}

impl Reader<'_> {
    /// Reads the file that it extends first, and then applies its own settings on top.
    fn file(&mut self, file: &ConfigFile) -> Result<()> {
        let text = file.text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let document = DeTable::parse(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        let mut root = Table::new(document.get_ref());
        self.opened.push((file.path.clone(), file.is_in_target));
        self.name.clone_from(&file.path);
        for ignored in ["title", "description", "minVersion"] {
            root.string(ignored)?;
        }
        for extend in root.tables("extend")? {
            self.extend(file, extend)?;
        }
        let mut defined = Vec::new();
        for (index, mut rule) in root.tables("rules")?.into_iter().enumerate() {
            let id = rule.string("id")?.with_context(|| format!("rule {} has no `id`", index + 1))?;
            self.rule(id, rule, &mut defined).with_context(|| format!("rule `{id}`"))?;
        }
        for mut table in allowlists(&mut root)? {
            let targets = table.strings("targetRules")?;
            let ids = targets.iter().flat_map(|id| self.resolve(id, "`targetRules`")).collect();
            self.allowlist(table, (!targets.is_empty()).then_some(ids), "a global allow-list")
                .context("a global allow-list")?;
        }
        self.unread(&root, "the top level");
        Ok(())
    }

    fn extend(&mut self, file: &ConfigFile, mut table: Table) -> Result<()> {
        // The built-in rules always run, and stand in for the defaults.
        table.flag("useDefault")?;
        if let Some(path) = table.string("path")? {
            self.extended(file, path).with_context(|| format!("`extend.path` names `{path}`"))?;
            self.name.clone_from(&file.path);
        }
        for id in table.strings("disabledRules")? {
            // The extended file may be a copy of the defaults, so the id can mean both kinds of rule.
            let mut ids = self.resolve(id, "`disabledRules`");
            ids.extend(counterparts::of_setting(id, self.builtin).into_iter().filter(|_| self.draft(id).is_some()));
            self.gitleaks.disabled.extend(ids);
        }
        table
            .unread()
            .for_each(|key| self.gap(format!("`extend.{key}` is not supported, so nothing is loaded from it")));
        Ok(())
    }

    fn extended(&mut self, file: &ConfigFile, path: &str) -> Result<()> {
        let base = file.extended(path, self.setup);
        if base.as_ref().is_ok_and(|base| self.opened.contains(&(base.path.clone(), base.is_in_target))) {
            bail!("the files extend each other in a cycle; remove one `extend.path`");
        }
        if self.opened.len() > MAX_EXTENDED {
            self.gap(format!(
                "`extend.path` is followed {MAX_EXTENDED} times, as in gitleaks, so `{path}` is not loaded"
            ));
            return Ok(());
        }
        self.file(&base?)
    }

    /// `defined` has the ids that this file has given a `regex` or a `path`.
    fn rule<'t>(&mut self, id: &'t str, mut table: Table, defined: &mut Vec<&'t str>) -> Result<()> {
        let place = format!("rule `{id}`");
        let rule_id = format!("gitleaks.{id}");
        let title = table.string("description")?;
        let (regex, path) = (table.string("regex")?, table.string("path")?);
        let lists = allowlists(&mut table)?;
        if regex.is_some() || path.is_some() {
            if defined.contains(&id) {
                bail!("another rule has this id");
            }
            defined.push(id);
            self.begin(id);
        }
        let ids = if let Some(index) = self.draft(id) {
            let Draft { rule, groups, tags, is_unreported } = &mut self.drafts[index];
            if let Some(title) = title {
                title.clone_into(&mut rule.title);
            }
            if let Some((pattern, count)) = regex.map(Pattern::new).transpose().context("`regex` is not valid")? {
                (rule.regex, *groups) = (Some(pattern), count);
            }
            if let Some((pattern, _)) = path.map(Pattern::new).transpose().context("`path` is not valid")? {
                rule.path = Some(pattern);
            }
            let given = |number: f64| Some(number).filter(|number| *number != 0.0);
            rule.secret_group = given(table.number("secretGroup")?).map_or(rule.secret_group, |group| group as usize);
            if rule.regex.is_some() && rule.secret_group > *groups {
                bail!("`secretGroup` is {}, but `regex` has fewer groups", rule.secret_group);
            }
            rule.entropy = given(table.number("entropy")?).unwrap_or(rule.entropy);
            rule.keywords.extend(table.strings("keywords")?.into_iter().map(str::to_owned));
            tags.extend(table.strings("tags")?.into_iter().map(str::to_owned));
            *is_unreported |= table.flag("skipReport")?;
            vec![rule_id]
        } else if lists.is_empty() && table.unread().next().is_none() {
            bail!("it needs a `regex` or a `path`");
        } else {
            // It amends a default rule.
            self.resolve(id, "a rule with no `regex`")
        };
        for list in lists {
            self.allowlist(list, Some(ids.clone()), &format!("an allow-list of {place}"))?;
        }
        self.unread(&table, &place);
        Ok(())
    }

    /// Starts a rule, unless there is one to inherit from. Nothing is inherited from one that is off.
    fn begin(&mut self, id: &str) {
        let own = format!("gitleaks.{id}");
        if self.gitleaks.disabled.contains(&own) {
            self.gitleaks.disabled.retain(|other| *other != own);
            self.drafts.retain(|draft| draft.rule.id != own);
            let targets = self.gitleaks.allowlists.iter_mut().filter_map(|list| list.rules.as_mut());
            targets.for_each(|ids| ids.retain(|other| *other != own));
        }
        if self.draft(id).is_none() {
            let rule = UserRule { id: own, title: id.to_owned(), ..UserRule::default() };
            self.drafts.push(Draft { rule, ..Draft::default() });
        }
    }

    fn draft(&self, id: &str) -> Option<usize> {
        self.drafts.iter().position(|draft| draft.rule.id.strip_prefix("gitleaks.") == Some(id))
    }

    fn allowlist(&mut self, mut table: Table, rules: Option<Vec<String>>, place: &str) -> Result<()> {
        table.string("description")?;
        let needs_all = match table.string("condition")?.map(str::to_ascii_uppercase).as_deref() {
            None | Some("OR" | "||") => false,
            Some("AND" | "&&") => true,
            Some(_) => bail!("`condition` must be \"AND\" or \"OR\""),
        };
        let target = match table.string("regexTarget")? {
            None | Some("secret") => Target::Secret,
            Some("match") => Target::Match,
            Some("line") => Target::Line,
            Some(_) => bail!("`regexTarget` must be \"secret\", \"match\" or \"line\""),
        };
        let (paths, regexes) = (patterns(&mut table, "paths")?, patterns(&mut table, "regexes")?);
        let stopwords =
            table.strings("stopwords")?.into_iter().filter(|it| !it.is_empty()).map(str::to_lowercase).collect();
        let has_commits = !table.strings("commits")?.is_empty();
        if has_commits {
            self.gap(format!("`commits` in {place} is not supported, so no finding is allowed for its commit"));
        }
        if !(has_commits && needs_all) {
            self.gitleaks.allowlists.push(Allowlist { rules, needs_all, paths, regexes, target, stopwords });
        }
        self.unread(&table, place);
        Ok(())
    }

    /// The user's rule with this id, or else the built-in ones that it means.
    fn resolve(&mut self, id: &str, place: &str) -> Vec<String> {
        if self.draft(id).is_some() {
            return vec![format!("gitleaks.{id}")];
        }
        let ids = counterparts::of_setting(id, self.builtin);
        if ids.is_empty() {
            self.gap(format!("{place} names `{id}`, which is no rule here; use the id of a built-in rule"));
        }
        ids
    }

    fn unread(&mut self, table: &Table, place: &str) {
        table.unread().for_each(|key| self.gap(format!("`{key}` in {place} is not supported, and has no effect")));
    }

    fn gap(&mut self, reason: String) {
        self.gaps.push(Gap::new(format!("{}: {reason}", self.name)));
    }
}

fn allowlists<'a>(table: &mut Table<'a>) -> Result<Vec<Table<'a>>> {
    Ok(table.tables("allowlist")?.into_iter().chain(table.tables("allowlists")?).collect())
}

fn patterns(table: &mut Table, key: &str) -> Result<Vec<Pattern>> {
    let read =
        |(index, source)| Pattern::new(source).with_context(|| format!("entry {} of `{key}` is not valid", index + 1));
    table.strings(key)?.into_iter().enumerate().map(|entry| Ok(read(entry)?.0)).collect()
}

fn declare(Draft { rule, tags, .. }: &Draft) -> Rule {
    let properties = vec![("custom".to_owned(), String::new())];
    Rule { properties, ..Rule::new(&rule.id, &rule.title, Severity::High) }
        .help(
            "A rule of this project's gitleaks configuration matched.\n\n\
             Revoke the secret first: deleting the line leaves it in the history and in every clone. Then read its \
             replacement from the environment or a secret manager.",
        )
        .tags(["CWE-798", "A07:2025"])
        .tags(tags)
}
