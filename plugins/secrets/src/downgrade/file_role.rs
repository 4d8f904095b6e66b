//! Classifies a file by its path, as evidence of whether its secrets are live.

use agentsec_sdk::File;

use crate::context::dialect::{self, Dialect};
use crate::context::{in_list, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    /// Documentation, a template to copy, or a test by its ecosystem's layout.
    DocsOrTest,
    /// A test, a fixture or an example by a word in its path.
    Sample,
    /// A data set, or a page that was saved as one.
    Data,
    /// Settings for CI or a developer's machine.
    Development,
    Production,
    Other,
}

const SAMPLES: &str = "bench benches benchmark benchmarks cassettes cypress dummy e2e e2etest example examples fake \
    fakes fixture fixtures loadtest mock mocks playwright sample samples snakeoil stories storybook stubs test \
    testdata tests tutorial tutorials";
/// Folders that hold samples even among the product's own source.
const SAMPLE_FOLDERS: &str = "__stories__ archetype-resources benchmarks e2e examples fakes fixtures stories \
    test-data test-utils test_data test_utils";
const TEST_TOOLS: &str = "artillery behat codeception dredd insomnia jest jmeter karma locustfile molecule nightwatch \
    phpunit postman pytest testcontainers vitest wdio wiremock";
/// What follows `test` in the name of something that serves tests, and not of a feature such as `testConnection`.
const TEST_SUPPORT: &str = "base case cases cert certs config constants data env helper helpers keys kit lib server \
    setup suite support util utils";
const API_DESCRIPTIONS: &str = "apidoc apidocs asyncapi openapi swagger";
const PRODUCTION: &str = "prd prod production staging";
/// A job with one of these words reaches real services.
const DEPLOYMENT: &str = "cd deploy deployment publish release";
const LANGUAGES: &str = "ar bg cs da de el en es fa fi fr he hu it ja ko nb nl pl pt ro ru sk sv th tr uk vi zh";
const DEVELOPMENT: &str = "ci debug demo dev devel develop development local localhost";
const TOOL_FOLDERS: &str = ".buildkite .ci .circleci .ddev .dev .devcontainer .devenv .docksal .semaphore .tekton \
    .vagrant .woodpecker ci dev devcontainer devenv development hack local localdev localhost";
const TOOL_FILES: &str = ".cirrus .drone .gitlab-ci .gitpod .lando .travis .woodpecker appveyor azure-pipelines \
    .devcontainer bitbucket-pipelines devbox devcontainer devenv devfile devspace docker-compose.override \
    compose.override jenkinsfile justfile launchsettings makefile noxfile skaffold taskfile tiltfile tox vagrantfile";
/// Images that mock a real service. A Compose file that starts one is for development.
const MOCK_SERVICES: &str = "azurite greenmail inbucket localstack mailcatcher maildev mailhog mailpit mockserver \
    smtp4dev wiremock";

impl FileRole {
    pub fn of(file: &File) -> Self {
        let name = file.name();
        let is_code = is_code(file);
        let says = |list| parts(name).any(|part| in_list(list, part));
        if file.is_test_or_example() || dialect::is_docs_or_test(file) || is_named_as_test(file) {
            Self::DocsOrTest
        } else if says(PRODUCTION) {
            Self::Production
        } else if is_sample(file) || is_api_description(file) || (is_code && is_generated(file)) {
            Self::Sample
        } else if is_data(file) {
            Self::Data
        } else if folders(file).any(|it| in_list(PRODUCTION, it)) {
            Self::Production
        } else if says(DEPLOYMENT) {
            Self::Other
        } else if is_tooling(file)
            || starts_mock_service(file)
            || (says(DEVELOPMENT) && (!is_code || is_settings(file)))
        {
            Self::Development
        } else {
            Self::Other
        }
    }
}

fn is_code(file: &File) -> bool {
    Dialect::of(file) == Dialect::Code && !in_list("json tf tfvars", extension(file))
}

/// Whether it is named as `a.spec.ts` or `a_spec.lua` are, whatever its folder.
fn is_named_as_test(file: &File) -> bool {
    let stem = file.name().rsplit_once('.').map_or("", |(stem, _)| stem);
    let last = stem.rsplit_once(['.', '_', '-']).map_or("", |(_, last)| last);
    (is_code(file) && in_list("cy e2e spec specs story unittest", last)) || in_list("bats feature", extension(file))
}

pub fn is_sample(file: &File) -> bool {
    // A package such as `com/example`, or a route such as `app/test`, is part of the product.
    let mut outer = folders(file).take_while(|folder| !in_list("app java kotlin lib pages routes scala src", folder));
    let stem = file.name().split('.').next().unwrap_or_default();
    let says_sample = |name| parts(name).any(|part| in_list(SAMPLES, part) || in_list(TEST_TOOLS, part));
    let is_sample_folder = |folder: &'_ str| in_list(SAMPLE_FOLDERS, folder) || is_test_support(folder);
    outer.any(|folder| {
        let folder = folder.trim_start_matches('.');
        (says_sample(folder) && !folder.contains('.')) || in_list("spec specs", folder)
    }) || folders(file).any(is_sample_folder)
        || file.path.starts_with("integration/")
        || file.path.contains("database/factories/")
        || file.path.contains(".yarn/releases/")
        || says_sample(file.name())
        || is_test_support(stem)
        || in_list("bru har http jmx rest", extension(file))
        || words(stem).any(|word| in_list("dummy", word))
        || words(stem).next().is_some_and(|first| in_list("fake invalid mock stub valid", first))
        || words(stem).last().is_some_and(|last| in_list("benchmark example examples fixture fixtures mock stub", last))
}

/// Whether it is a name such as `testutil`, `TestHelpers`, `webtests` or `androidTest`.
fn is_test_support(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    lower.strip_prefix("test").is_some_and(|rest| in_list(TEST_SUPPORT, rest))
        || lower.strip_suffix("tests").is_some_and(|rest| !rest.is_empty() && !in_list("at con de pro speed", rest))
        || name.strip_suffix("Test").is_some_and(|rest| in_list("android common functional integration jvm unit", rest))
}

pub fn is_api_description(file: &File) -> bool {
    let start = head(file);
    !is_code(file)
        && (words(file.path).any(|word| in_list(API_DESCRIPTIONS, word))
            || in_list("apib raml", extension(file))
            || start.lines().any(|line| {
                line.split_once(':').is_some_and(|(key, version)| {
                    in_list(API_DESCRIPTIONS, key.trim_matches([' ', '{', '"']))
                        && version.trim_start_matches([' ', '"', '\'']).starts_with(['2', '3'])
                })
            }))
}

/// Whether a program wrote it from a description of an API, whose examples it repeats.
fn is_generated(file: &File) -> bool {
    let says = |list| words(head(file)).any(|word| in_list(list, word));
    let has_tool = says("autorest codegen protoc smithy swag swagger swaggo");
    says("autogenerated generated") && (has_tool || head(file).to_ascii_lowercase().contains("openapi"))
}

fn starts_mock_service(file: &File) -> bool {
    is_compose(file)
        && file
            .text
            .lines()
            .filter_map(|line| line.trim_start().strip_prefix("image:"))
            .any(|image| image.split(['/', ':', ' ', '"', '\'']).any(|part| in_list(MOCK_SERVICES, part)))
}

fn head<'a>(file: &File<'a>) -> &'a str {
    &file.text[..file.text.floor_char_boundary(600)]
}

/// Whether it is a JSON data table.
pub fn is_table(file: &File) -> bool {
    extension(file) == "json" && folders(file).any(|folder| in_list("data dataset datasets", folder))
}

fn is_data(file: &File) -> bool {
    in_list("csv jsonl ndjson tsv warc", extension(file))
        || (is_page(file) && folders(file).any(|folder| in_list("corpus data dataset datasets snapshots", folder)))
}

pub fn is_tooling(file: &File) -> bool {
    let stem = file.name().strip_suffix(extension(file)).and_then(|it| it.strip_suffix('.')).unwrap_or(file.name());
    let mut outer = folders(file).take_while(|folder| !in_list("app java lib src", folder));
    in_list(TOOL_FILES, stem)
        || outer.any(|folder| in_list(TOOL_FOLDERS, folder) || folder.starts_with("local-"))
        || [".github/", ".gitea/", ".forgejo/"].iter().any(|folder| file.path.contains(folder))
}

/// Whether code such as `settings/dev.py` is named for a stage, as `auth/local.py` is not.
fn is_settings(file: &File) -> bool {
    words(file.path).any(|word| in_list("conf config env environment environments seed seeds settings", word))
}

/// Whether it sets up a container or a chart for whoever installs the project.
pub fn is_packaging(file: &File) -> bool {
    parts(file.name()).any(|part| in_list("compose containerfile dockerfile entrypoint", part))
        || in_list("values.yaml values.yml", file.name())
}

pub fn is_compose(file: &File) -> bool {
    in_list("yaml yml", extension(file)) && words(file.path).any(|word| in_list("compose", word))
}

/// Whether it holds an installation's initial values: a chart, a template, seed data or an editor's project.
pub fn holds_initial_values(file: &File) -> bool {
    folders(file).any(|folder| in_list("chart charts helm helm-chart helm-charts seed seeders seeds skeleton", folder))
        || in_list("values.yaml values.yml ProjectSettings.asset", file.name())
        || in_list("j2 jinja mustache tmpl tpl", extension(file))
        || words(file.name()).any(|word| in_list("seed seeder seeds", word))
        || (!is_code(file) && parts(file.name()).any(|part| in_list("default defaults", part)))
}

/// Whether it is a dotenv file that belongs to one machine.
pub fn is_local_dotenv(file: &File) -> bool {
    in_list(".env .env.local .envrc", file.name())
}

/// Whether it is where a client keeps one person's logins, or was copied from a web server.
pub fn is_login_file(file: &File) -> bool {
    const NAMES: &str = ".bash_history .bash_profile .bashrc .boto .credentials .dockercfg .ftpconfig .git-credentials \
        .msmtprc .my.cnf .npmrc .pg_service.conf .profile .pypirc .remote-sync.json .s3cfg .zprofile .zsh_history \
        .zshenv .zshrc credentials deployment-config.json ftp-sync.json rclone.conf recentservers.xml robo3t.json \
        robomongo.json sftp.json sftp-config.json sitemanager.xml wp-config.php";
    let is_served =
        folders(file).any(|it| in_list("htdocs httpdocs public_html", it)) || file.path.contains("var/www/");
    in_list(NAMES, file.name()) || (is_served && (is_settings(file) || is_local_dotenv(file)))
}

/// Whether it is a lock file or another scanner's baseline, which hold only coordinates and digests.
pub fn holds_no_secrets(file: &File) -> bool {
    in_list("lockfile", extension(file))
        || in_list(".gitleaksignore .talismanrc verification-metadata.xml", file.name())
        || file.name().ends_with("secrets.baseline")
}

/// Whether its one token only uploads coverage, which public projects commit on purpose.
pub fn holds_upload_token(file: &File) -> bool {
    in_list("codecov.yml codecov.yaml", file.name().trim_start_matches('.'))
}

pub fn configures_mobile_app(file: &File) -> bool {
    in_list("AndroidManifest.xml firebase_options.dart google-services.json GoogleService-Info.plist", file.name())
}

/// Whether the path of a private key says that it serves a developer's machine or a container on it.
pub fn holds_local_key(file: &File) -> bool {
    let says = |list| words(file.path).any(|word| in_list(list, word));
    let is_deployed = says(PRODUCTION) || words(file.name()).any(|word| in_list(DEPLOYMENT, word));
    let is_local = words(file.name()).any(|word| in_list(DEVELOPMENT, word))
        || says("devcert devcerts insecure localhost mkcert selfsigned snakeoil")
        || (says("self") && says("signed"))
        || (says("compose docker vagrant") && says("cert certs ssl tls"));
    is_local && !is_deployed
}

/// Whether it is written for people to read. Code in a folder of documentation may still run.
pub fn is_prose(file: &File) -> bool {
    let is_among_documents = folders(file).any(|folder| in_list("doc docs documentation", folder));
    dialect::is_document(file)
        || (is_among_documents && !is_code(file) && !is_local_dotenv(file) && !is_login_file(file))
}

/// Where a Rust file's feature-gated test module starts. By convention it runs to the end of the file.
pub fn conditional_tests(file: &File) -> Option<usize> {
    let opens_module = |&at: &usize| {
        let rest = &file.text[at..file.text.floor_char_boundary(at + 400)];
        let item = rest.lines().find(|line| !line.starts_with("#["));
        item.is_some_and(|line| line.starts_with("mod ") && line.ends_with('{'))
    };
    (extension(file) == "rs")
        .then(|| file.text.match_indices("#[cfg(all(test,").map(|(at, _)| at).find(opens_module))?
}

pub fn is_page(file: &File) -> bool {
    in_list("htm html mhtml warc", extension(file))
}

/// Whether it holds labels in some language, as `de.json` and `texts_pt_BR.properties` do.
pub fn is_localised(file: &File) -> bool {
    let stem = file.name().rsplit_once('.').map_or("", |(stem, _)| stem);
    let language = if is_bundle(file) { parts(stem).nth(1) } else { parts(stem).next().filter(|_| stem.len() <= 5) };
    dialect::is_translation(file)
        || folders(file).any(|it| it == "intl")
        || language.is_some_and(|it| in_list(LANGUAGES, it))
}

/// Whether it has the format of a Java resource bundle.
pub fn is_bundle(file: &File) -> bool {
    extension(file) == "properties"
}

fn extension<'a>(file: &File<'a>) -> &'a str {
    file.name().rsplit_once('.').map_or("", |(_, extension)| extension)
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['.', '-', '_'])
}

/// From the outermost.
fn folders<'a>(file: &File<'a>) -> impl Iterator<Item = &'a str> {
    file.path.rsplit_once('/').into_iter().flat_map(|(folders, _)| folders.split('/'))
}
