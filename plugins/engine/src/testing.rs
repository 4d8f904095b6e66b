//! Native helpers for testing rules and lowerings.

// The parser of `agentsec rule test`. The host can have no path dependency, so its files are included.
#[path = "../../../host/src/rule_test/annotations.rs"]
pub mod annotations;
#[path = "../../../host/src/findings/suppression/ids.rs"]
mod ids;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use agentsec_sdk::{Confidence, File, FileFacts, Indexed, Linked, Outcome, Plugin, Rule, Setup, Span};
use anyhow::{Context, Result};

use self::ids::listed_ids;
use crate::encoding::Lazy;
use crate::matching::pattern::Pattern;
use crate::pack::read_folder;
use crate::rule::{Loader, RuleSet, yaml};
use crate::scanner::Scanner;
use crate::semantics::signature::Signature;
use crate::syntax;
use crate::syntax::extract::{Contents, Extract};
use crate::syntax::languages::LanguageId;
use crate::syntax::tree::{Kind, Node};

/// A rule's id and a line number.
pub type Hit = (String, usize);

/// The neutral tree of a file, as an S-expression.
pub fn tree(name: &str, source: &str) -> Result<String> {
    let language = LanguageId::of_file(name, source).context("the file's language is not known")?.get();
    Ok(format!("{:?}", syntax::parse(language, name, source).context("the parser gave up")?.tree.root()))
}

/// The code around the first error in each program of a file, which a page or a template never reports as a gap.
pub fn broken_programs(name: &str, source: &str) -> Result<Vec<String>> {
    let broken = |(language, Extract { program, .. }): (LanguageId, Extract)| {
        let error = syntax::parse(language.get(), name, &program).map_or(Some(0), |it| Some(it.error?.start))?;
        let line = program[..error as usize].rfind('\n').map_or(0, |end| end + 1);
        Some(format!("{}: {:.200}", language.get().names[0], &program[line..]))
    };
    Ok(Contents::read(name, source)?.programs.into_iter().filter_map(broken).collect())
}

/// Where a language's own reader and tree-sitter first give different trees: the line, and each one's node.
/// A text that only the reader can read has nothing to differ from.
pub fn parsers_differ(name: &str, source: &str) -> Result<Option<String>> {
    let language = LanguageId::of_file(name, source).context("the file's language is not known")?.get();
    let [own, general] = [syntax::parse, syntax::parse_with_tree_sitter].map(|parse| parse(language, name, source));
    let (own, general) = own.zip(general).context("the parser gave up")?;
    if general.error.is_some() {
        return Ok(own.error.map(|_| format!("{name}: neither reads all of it")));
    }
    // tree-sitter takes the comments after a Python block into it, so only other nodes are compared by their ends.
    let is_exact = language.names[0] != "python";
    let describe = |node: Node| {
        let end = (is_exact || node.subtree().all(|part| !part.is(Kind::Block))).then_some(node.span().end);
        let span = (is_exact || node.kind().is_expression()).then_some((node.span().start, end));
        (node.kind(), node.text().to_owned(), node.children().len(), span)
    };
    let mut pairs = own.tree.root().subtree().zip(general.tree.root().subtree());
    Ok(pairs.find(|&(own, general)| describe(own) != describe(general)).map(|(own, general)| {
        let line = 1 + source[..own.span().start as usize].matches('\n').count();
        format!("{name}:{line}: {:?}, but tree-sitter has {:?}", describe(own), describe(general))
    }))
}

/// Whether a language's own reader takes a text, and does not leave it to tree-sitter.
pub fn is_read_by_own_reader(name: &str, source: &str) -> bool {
    LanguageId::of_file(name, source).is_some_and(|language| (language.get().grammar)(name).reads_quickly(source))
}

/// The neutral tree of a pattern, as an S-expression.
pub fn pattern(language: &str, source: &str) -> Result<String> {
    let language = LanguageId::named(language).context("there is no such language")?.get();
    Ok(format!("{:?}", Pattern::parse(language, source)?.tree.root()))
}

/// Makes every pattern and regex be tried on every file and every node.
pub fn switch_off_prefilters(rules: &mut RuleSet) {
    rules.is_unfiltered = true;
    for shared in &mut rules.patterns {
        let pattern = shared.pattern.get().clone();
        shared.pattern = Lazy::new(Pattern { needs: vec![Signature::default(); pattern.needs.len()], ..pattern });
    }
}

/// The lines below comments such as `ruleid: a, b`, where `keyword` is `ruleid`.
pub fn annotated(text: &str, keyword: &str) -> BTreeSet<Hit> {
    let all = annotations::read_with(text, |word| word == "doubtful" || annotations::is_semgrep_keyword(word));
    let wanted = all.into_iter().filter(|it| it.keyword == keyword && !it.rule_id.is_empty());
    wanted.map(|it| (it.rule_id.to_owned(), it.target as usize)).collect()
}

/// The lines on which findings start.
pub fn found(text: &str, outcome: &Outcome) -> BTreeSet<Hit> {
    let line = |offset: u32| 1 + text[..offset as usize].matches('\n').count();
    outcome.findings.iter().map(|finding| (finding.rule_id.clone(), line(finding.span.start))).collect()
}

/// Scans each file of a folder, and panics unless the findings are exactly those that `ruleid:` comments announce, and
/// the file has both those and `ok:` comments.
pub fn check_examples<P: Plugin>(folder: &Path) -> Result<()> {
    let (plugin, plan) = agentsec_sdk::testing::start::<P>(&Setup::default())?;
    assert_eq!(plan.gaps, []);
    for (name, text) in read_folder(folder)? {
        let outcome = scan_alone(&plugin, &File::new(&name, &text))?;
        let (expected, actual) = (annotated(&text, "ruleid"), found(&text, &outcome));
        let (missed, extra): (Vec<_>, Vec<_>) =
            (expected.difference(&actual).collect(), actual.difference(&expected).collect());
        assert!(missed.is_empty() && extra.is_empty(), "{name}: missed {missed:?}, extra {extra:?}");
        assert!(!expected.is_empty() && !annotated(&text, "ok").is_empty(), "{name} needs a flawed and a safe example");
        assert_eq!(outcome.gaps, [], "{name}");
    }
    Ok(())
}

/// Runs each rule of a pack on the snippets in its `metadata`, and says what is wrong. It must match each that is
/// `flawed` and none that is `safe`. They are scanned under the path `example-path`, or as a file of its first language.
pub fn check_own_examples(pack: &[(String, String)]) -> Result<Vec<String>> {
    let setup = Setup::default();
    let mut loader = Loader::new(&setup);
    loader.add_pack(pack)?;
    let loaded = loader.finish();
    let mut faults: Vec<String> = loaded.gaps.iter().map(|gap| format!("{:?}: {}", gap.rule_id, gap.reason)).collect();
    let scanner = Scanner::new(loaded.set, &setup);
    let documents = pack.iter().map(|(_, text)| yaml::parse(text)).collect::<Result<Vec<_>, _>>()?.concat();
    // The rules about routes need whole applications.
    let rules = documents.iter().flat_map(|document| yaml::items(document.get("rules")));
    for rule in rules.filter(|rule| rule["mode"] != "access") {
        let (id, metadata) = (rule["id"].as_str().unwrap_or_default(), &rule["metadata"]);
        let by_language =
            || Some(LanguageId::named(rule["languages"][0].as_str()?)?.get().files[0].replace('*', "app"));
        let path = metadata["example-path"].as_str().map(str::to_owned).or_else(by_language).unwrap_or_default();
        for (key, is_flawed) in [("flawed", true), ("safe", false)] {
            let snippets = yaml::items(metadata.get(key));
            faults.extend(snippets.is_empty().then(|| format!("{id}: it has no `{key}` example")));
            for code in snippets.iter().map(|snippet| snippet.as_str().unwrap_or_default()) {
                let outcome = scanner.scan(&File::new(&path, code));
                faults.extend(outcome.gaps.iter().map(|gap| format!("{id}: {}:\n{code}", gap.reason)));
                if outcome.findings.iter().any(|finding| finding.rule_id == id) != is_flawed {
                    faults.push(format!("{id}: wrong on this {key} code:\n{code}"));
                }
            }
        }
    }
    Ok(faults)
}

/// A pack's rules and rows, for [`check_application`].
pub fn compile(pack: &[(String, String)]) -> Result<Vec<u8>> {
    let setup = Setup::default();
    let mut loader = Loader::new(&setup);
    loader.add_pack(pack)?;
    let loaded = loader.finish();
    anyhow::ensure!(loaded.gaps.is_empty(), "some rules cannot run: {:#?}", loaded.gaps);
    loaded.set.to_bytes()
}

/// Scans a small application, and says what is wrong. In `text`, each file starts with a line `--- PATH`. The findings
/// must be those that `ruleid:` comments announce, or `doubtful:` ones where the evidence lowers the severity. The routes
/// must be those that the file `routes` lists.
pub fn check_application(text: &str, rules: &[u8]) -> Result<Vec<String>> {
    let (text, setup) = (format!("\n{}", text.replace('\r', "")), Setup::default());
    let files = text.split("\n--- ").skip(1).map(|file| file.split_once('\n').unwrap_or((file, "")));
    let mut texts: BTreeMap<_, _> = files.map(|(path, text)| (path.to_owned(), format!("{text}\n"))).collect();
    let listed = texts.remove("routes").unwrap_or_default();
    // A thread has its own files for the plugin to read.
    let scan = |purpose: fn(Scanner) -> Scanner| {
        let work = || {
            let scanner = purpose(Scanner::new(RuleSet::from_bytes(rules)?, &setup));
            let index = |file: &File, hints: &[String]| Ok(scanner.index(file, hints, |_| true));
            scan_project(&texts, index, |part, facts| scanner.link(part, &facts))
        };
        std::thread::scope(|scope| scope.spawn(work).join().expect("the engine panicked"))
    };
    let outcome = scan(Scanner::eager)?;
    let mut expected: BTreeSet<_> = listed.lines().filter(|line| !line.is_empty()).map(str::to_owned).collect();
    let mut actual: BTreeSet<_> = routes(&scan(Scanner::for_routes)?, &texts).into_iter().map(|it| it.1).collect();
    for (path, text) in &texts {
        let findings = outcome.findings.iter().filter(|it| it.span.path == *path && it.confidence != Confidence::Low);
        let (doubtful, sure) = findings.cloned().partition(is_doubtful);
        let [doubtful, sure] =
            [doubtful, sure].map(|findings| found(text, &Outcome { findings, ..Outcome::default() }));
        for (keyword, hits) in [("doubtful", &doubtful - &sure), ("ruleid", sure)] {
            let describe = |(rule, line): Hit| format!("{path}:{line}: {keyword}: {rule}");
            expected.extend(annotated(text, keyword).into_iter().map(describe));
            actual.extend(hits.into_iter().map(describe));
        }
    }
    let mut faults: Vec<_> = outcome.gaps.iter().map(|gap| format!("gap: {:?}: {}", gap.path, gap.reason)).collect();
    faults.extend(expected.difference(&actual).map(|line| format!("missed: {line}")));
    faults.extend(actual.difference(&expected).map(|line| format!("extra: {line}")));
    let lacks = |keyword| texts.values().all(|text| annotated(text, keyword).is_empty());
    faults.extend(
        (lacks("ruleid") && lacks("doubtful") || lacks("ok"))
            .then(|| "it needs a `ruleid:` and an `ok:` comment".to_owned()),
    );
    Ok(faults)
}

fn is_doubtful(finding: &agentsec_sdk::Finding) -> bool {
    finding.properties.iter().any(|(key, _)| key == "at-most")
}

/// Runs both phases on some files, as the host does. They are also what the plugin can read.
pub fn scan_project(
    texts: &BTreeMap<String, String>,
    index: impl Fn(&File, &[String]) -> Result<Indexed>,
    link: impl Fn(&str, Vec<FileFacts>) -> Result<Linked>,
) -> Result<Outcome> {
    texts.iter().for_each(|(path, text)| agentsec_sdk::testing::add_file(path, text.as_str()));
    crate::whole_program::scan(texts.keys().cloned(), index, link)
}

/// Runs both phases of a plugin on a file, as if it were the whole program.
pub fn scan_alone(plugin: &impl Plugin, file: &File) -> Result<Outcome> {
    let texts = [(file.path.to_owned(), file.text.to_owned())].into();
    scan_project(&texts, |file, hints| plugin.index_file(file, hints), |part, facts| plugin.link(part, facts))
}

/// Each route's `PATH:LINE`, and its `METHOD PATTERN HANDLER [GUARDS]`.
pub fn routes(outcome: &Outcome, texts: &BTreeMap<String, String>) -> Vec<(String, String)> {
    let describe = |(_, json): &(String, String)| {
        let route: serde_json::Value = serde_json::from_str(json).expect("a route is JSON");
        let text = |key: &str| route[key].as_str().unwrap_or_default();
        let line = 1 + texts[text("path")][..route["offset"].as_u64().unwrap_or(0) as usize].matches('\n').count();
        let guards: Vec<_> = yaml::items(route.get("guards")).iter().filter_map(|it| it.as_str()).collect();
        let guards = if guards.is_empty() { String::new() } else { format!("[{}]", guards.join(", ")) };
        let words = [text("method"), text("route"), text("handler"), &guards];
        (format!("{}:{line}", text("path")), Vec::from_iter(words.into_iter().filter(|it| !it.is_empty())).join(" "))
    };
    outcome.properties.iter().filter(|(key, _)| key == "route").map(describe).collect()
}

/// Scans every file of a folder as one project, and prints each finding with its trace.
pub fn sweep(
    folder: &Path,
    rules: &[Rule],
    index: impl Fn(&File, &[String]) -> Result<Indexed>,
    link: impl Fn(&str, Vec<FileFacts>) -> Result<Linked>,
) -> Result<()> {
    let texts: BTreeMap<String, String> = read_folder(folder)?.into_iter().collect();
    let place =
        |span: &Span| format!("{}:{}", span.path, 1 + texts[&span.path][..span.start as usize].matches('\n').count());
    let outcome = scan_project(&texts, index, link)?;
    for finding in &outcome.findings {
        let rule = rules.iter().find(|rule| rule.id == finding.rule_id).context("a rule was not declared")?;
        let trace: Vec<String> = finding.trace.iter().map(|step| place(&step.span)).collect();
        let severity = if is_doubtful(finding) { agentsec_sdk::Severity::Medium } else { rule.severity };
        let (place, confidence) = (place(&finding.span), finding.confidence);
        println!(
            "{place}\t{}\t{severity:?}\t{confidence:?}\t{}\t{}",
            rule.id,
            trace.join(" > "),
            finding.message.replace('\n', " ")
        );
    }
    outcome.gaps.iter().for_each(|gap| eprintln!("gap: {:?} {:?}: {}", gap.path, gap.rule_id, gap.reason));
    routes(&outcome, &texts).iter().for_each(|(line, route)| println!("{line}\t{route}"));
    outcome.properties.iter().filter(|(key, _)| key != "route").for_each(|(key, value)| eprintln!("{key}: {value}"));
    Ok(())
}

/// Fails unless a page is the reference of these rules, under a heading for each group. `UPDATE_DOCS` rewrites it.
pub fn check_reference(path: &str, introduction: &str, mut rules: Vec<Rule>, group: fn(&Rule) -> String) -> Result<()> {
    rules.sort_by_key(|rule| (group(rule), rule.id.clone()));
    let mut page = introduction.to_owned();
    for rules in rules.chunk_by(|left, right| group(left) == group(right)) {
        page +=
            &format!("\n## {}\n\n| Rule | Severity | Tags | Flaw and remedy |\n|---|---|---|---|\n", group(&rules[0]));
        for Rule { id, severity, tags, help, .. } in rules {
            let severity = format!("{severity:?}").rsplit(':').next().unwrap_or_default().to_lowercase();
            let help = help.replace('\n', " ").replace('|', "\\|");
            page += &format!("| `{id}` | {severity} | {} | {help} |\n", tags.join(", "));
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page)?;
    }
    let written = std::fs::read_to_string(path)?.replace('\r', "");
    anyhow::ensure!(written == page, "{path} is stale; run this test with `UPDATE_DOCS=1`");
    Ok(())
}
