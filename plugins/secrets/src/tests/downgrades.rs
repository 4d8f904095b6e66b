//! Each kind of value that is not live, beside a counterpart that could be.

use agentsec_sdk::{Confidence, Finding};

use self::Level::{High, Medium, Unlisted};
use super::context::SAMPLES;
use super::{MASKING, SCANNING, UNTRUSTED, invent, learned, scan_all, scan_with_unlisted};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Unlisted,
    Medium,
    High,
}

/// A path, and a template of its text.
type Sample = (&'static str, &'static str);

/// A level, a sample that has it, and a counterpart that is high.
#[rustfmt::skip]
const TWINS: &[(Level, Sample, Sample)] = &[
    // Defaults that ship.
    (Medium, ("compose.yml", "DB_PASSWORD: orchard"), ("compose.yml", "DB_PASSWORD: <a24>")),
    (Medium, ("compose.yml", "DB_PASSWORD: Tulip2031!"), ("compose.prod.yml", "DB_PASSWORD: Tulip2031!")),
    (Medium, ("app.yaml", "password: orchard"), ("app-prod.yaml", "password: orchard")),
    (Medium, ("a.py", "password = 'Admin123!'"), ("a.py", "password = 'Tulip2031!'")),
    (Medium, ("a.py", "password = 'P@ssw0rd1'"), (".netrc", "machine a.internal login app password orchard")),
    (Medium, ("a.py", "os.getenv('DB_PASSWORD', 'Tulip2031!')"), ("a.py", "os.getenv('DB_PASSWORD', '<a24>')")),
    (Medium, ("a.yaml", "password: ${DB:Tulip2031}"), ("a.yaml", "password: Tulip2031")),
    (Medium, (".env", "DB=mysql://app:orchard@db/app"), (".env", "DB=mysql://app:orchard@db.acme.io/app")),
    (Medium, ("a.ini", "host=localhost\npassword=Tulip2031"), ("a.ini", "host=db.acme.io\npassword=admin123")),
    (Medium, ("a.py", "SECRET_KEY = 'app-insecure-<a40>'"), ("a.py", "SECRET_KEY = '<a40>'")),
    // Development and CI.
    (Unlisted, ("compose.dev.yml", "DB_PASSWORD: orchard"), ("compose.dev.yml", "MAILGUN_KEY: <a32>")),
    (Unlisted, (".github/workflows/a.yml", "DB_PASSWORD: orchard"), (".github/workflows/a.yml", "HUB_PASSWORD: <a24>")),
    (Unlisted, (".github/workflows/a.yml", "JWT_SECRET: <a32>"),
        (".github/workflows/deploy.yml", "JWT_SECRET: <a32>")),
    (Unlisted, ("Makefile", "DB=mysql://app:orchard@db/app"), ("Makefile", "DB=mysql://app:<a24>@db.acme.io/app")),
    (Unlisted, ("settings/dev.py", "SECRET_KEY = '<a40>'"), ("auth/local.py", "SECRET_KEY = '<a40>'")),
    (Unlisted, ("a.yml", "test:\n  secret_key: <h64>"),
        ("a.yml", "test:\n  a: 1\nproduction:\n  secret_key: <h64>")),
    (Unlisted, ("a.py", "class DevConfig:\n  SECRET_KEY = '<a40>'"),
        ("a.py", "class Device:\n  SECRET_KEY = '<a40>'")),
    (Unlisted, ("cypress.config.ts", "password: 'orchard'"), ("next.config.ts", "password: '<a24>'")),
    (Medium, ("api-e2e/a.java", "apiKey = \"<a32>\""), ("src/main/java/com/example/A.java", "apiKey = \"<a32>\"")),
    // Examples.
    (Unlisted, ("a.py", "def f():\n  '''Use\n  api_key='<a32>'\n  '''"),
        ("a.py", "def f():\n  '''Use'''\n  api_key='<a32>'")),
    (Unlisted, ("a.toml", "Example = '''\nAPI_KEY=<a32>\n'''"), ("a.toml", "script = '''\nAPI_KEY=<a32>\n'''")),
    (Unlisted, ("a.js", "/**\n * apiKey: '<a32>'\n */"), ("a.js", "/** Mail. */\napiKey: '<a32>'")),
    (Medium, ("a.go", "/*\napiKey := \"<a32>\"\n*/"), ("a.go", "/* Mail. */\napiKey := \"<a32>\"")),
    (Unlisted, ("test_site/settings.py", "SECRET_KEY = '<a40>'"), ("contest/settings.py", "SECRET_KEY = '<a40>'")),
    (Unlisted, ("a.go", "/*\n\"api_key\": \"<a32>\"\n*/"), ("a.go", "/*\n*/\n\"api_key\": \"<a32>\"")),
    (Unlisted, ("a.yml", "example:\n  api_key: <a32>"),
        ("a.tf", "resource \"a\" \"example\" {\n  api_key = \"<a32>\"")),
    (Unlisted, ("a.sh", "# For example, API_KEY=<a32>"), ("a.sh", "curl -u example:<a32> $URL")),
    (Unlisted, ("a.yml", "# password: admin123"), ("prod.yml", "# password: admin123")),
    (Unlisted, ("a.json", "{\"api_key\": \"ab-<h12>...\"}"), ("a.json", "{\"api_key\": \"ab-<h24>\"}")),
    // Tables, coordinates and digests.
    (Unlisted, ("a.json", r#"{"PW": "\u30d1\u30e9\u30aa"}"#), ("a.json", r#"{"PW": "<a20>\u00e9"}"#)),
    (Unlisted, ("ui/fi.json", "{\"password\": \"salasana\"}"), ("ui/fi.json", "{\"password\": \"<a24>\"}")),
    (Unlisted, ("a.properties", "mail.password=8+chars are needed here"), ("a.properties", "db.password=<a24>")),
    (Unlisted, ("a.csv", "1,https://a.org/b?token=<a32>"), ("a.py", "get('https://a.org/b?token=<a32>')")),
    (Unlisted, ("gradle.lockfile", "a:b-secret:v1-rev20310101-2.0.0=runtime"), ("gradle.properties", "b-secret=<a32>")),
    (Unlisted, (".secrets.baseline", "\"hashed_secret\": \"<h40>\""), ("a.json", "\"secret\": \"<h40>\"")),
    (Unlisted, ("a.log", "Sec-WebSocket-Key: <a22>=="), ("a.log", "X-Api-Key: <a22>==")),
    (Unlisted, ("a.py", "token_nonce = '<a32>'"), ("wp-config.php", "$NONCE_KEY = '<a32>'")),
    (Medium, ("a.yml", "encrypted_password: <a44>"), ("a.yml", "encryption_password: <a44>")),
    (Medium, ("a.yml", "password: $$2a$$10$$<a53>"), ("a.yml", "password: <a53>")),
    // Public identifiers.
    (Unlisted, ("a.js", "CAPTCHA_KEY = '<a32>'"), ("a.js", "CAPTCHA_SECRET_KEY = '<a32>'")),
    (Unlisted, ("a.js", "{appId: 'A', apiKey: '<h32>', indexName: 'a'}"), ("a.js", "{appId: 'A', apiKey: '<h32>'}")),
    (Unlisted, ("Jenkinsfile", "creds = '<h8>-<h4>-<h4>-<h4>-<h12>'"),
        ("a.py", "api_key = '<h8>-<h4>-<h4>-<h4>-<h12>'")),
    (Unlisted, ("a.txt", "https://a.org/b?X-Amz-Credential=AKIA<U16>/2031"), ("a.env", "ID=AKIA<U16>")),
    (Medium, ("tests/a.txt", "AKIA<U16>"), ("tests/a.txt", "AKIA<U16>,<a40>")),
    (Unlisted, ("tests/saved.html", "key: 'AIza<u35>'"), ("tests/a.py", "key = 'AIza<u35>'")),
    (Medium, ("a.js", "{apiKey: 'AIza<u35>', authDomain: 'a'}"), ("a.js", "{apiKey: 'AIza<u35>'}")),
    // Code.
    (Unlisted, ("a.go", "run(\"redis-cli\", \"-a\", password, host)"),
        ("a.go", "run(\"redis-cli\", \"-a\", \"<a24>\")")),
    (Unlisted, ("a.sh", "docker login -p=\"$HUB_PASSWORD\";"), ("a.sh", "docker login -p <a24>")),
    (Unlisted, ("a.conf", "fastcgi_pass unix:/var/run/php/php8.1-fpm.sock;"), ("a.conf", "requirepass /<a24>")),
    (Unlisted, ("a.py", "{'bind_password': 'auth_method=search'}"), ("a.py", "{'bind_password': '<a23>='}")),
    // Tests and their aids, by every convention.
    (Unlisted, ("public/a.spec.ts", "secret = '<a32>'"), ("public/spec.ts", "secret = '<a32>'")),
    (Unlisted, ("src/login.cy.ts", "secret = '<a32>'"), ("src/cy.ts", "secret = '<a32>'")),
    (Unlisted, ("src/a.story.tsx", "secret = '<a32>'"), ("src/story.tsx", "secret = '<a32>'")),
    (Unlisted, ("pkg/webtests/a.go", "secret = '<a32>'"), ("pkg/contests/a.go", "secret = '<a32>'")),
    (Unlisted, ("src/testutil/a.go", "secret = '<a32>'"), ("src/testimony/a.go", "secret = '<a32>'")),
    (Unlisted, ("src/TestHelpers.kt", "secret = '<a32>'"), ("src/testConnection.kt", "secret = '<a32>'")),
    (Unlisted, ("src/mockData.ts", "secret = '<a32>'"), ("src/mockup.ts", "secret = '<a32>'")),
    (Unlisted, ("src/fixtures/a.py", "secret = '<a32>'"), ("src/fixes/a.py", "secret = '<a32>'")),
    (Unlisted, ("bench/a.py", "secret = '<a32>'"), ("workbench/a.py", "secret = '<a32>'")),
    (Unlisted, (".storybook/a.js", "secret = '<a32>'"), (".config/a.js", "secret = '<a32>'")),
    (Unlisted, ("conf/validConfig.toml", "secret = '<a32>'"), ("conf/validator.toml", "secret = '<a32>'")),
    (Medium, ("calls.http", "apiKey = '<a32>'"), ("calls.py", "apiKey = '<a32>'")),
    (Unlisted, ("a.yml", "openapi: 3.1.0\nsecret: <a32>"), ("a.yml", "openapi: true\nsecret: <a32>")),
    (Medium, ("a.ts", "// Generated from OpenAPI.\napiKey = '<a32>'"), ("a.ts", "// Calls OpenAPI.\napiKey = '<a32>'")),
    (Unlisted, ("a.txt", "```sh\nAPI_KEY=<a32>\n```"), ("a.txt", "```sh\n```\nAPI_KEY=<a32>")),
    // Lines that are commented out, and what an installation starts with.
    (Medium, ("a.yml", "# password: <a24>"), ("prod.yml", "# password: <a24>")),
    (Medium, ("a.js", "//apiKey = '<a32>'"), ("a.js", "// Mail.\napiKey = '<a32>'")),
    (Unlisted, ("a.rb", "# config.secret_key = '<h64>'"), ("a.rb", "config.secret_key = '<h64>'")),
    (Medium, ("a.sh", "# DB=mysql://app:<a24>@db/app"), ("a.sh", "# DB=mysql://app:<a24>@db.acme.io/app")),
    (Unlisted, ("chart/values.yaml", "## clientSecret: <a40>"), ("chart/values-prod.yaml", "clientSecret: <a40>")),
    (Medium, ("chart/values.yaml", "password: <a24>"), ("chart/values.yaml", "stripeApiKey: <a24>")),
    (Medium, ("db/seeds.rb", "password = '<a24>'"), ("db/connect.rb", "password = '<a24>'")),
    (Unlisted, ("app/AddDummyUser.php", "$password = '<a24>';"), ("app/AddUser.php", "$password = '<a24>';")),
    (Medium, ("app.conf.j2", "password = <a24>"), ("app.conf", "password = <a24>")),
    // Local services.
    (Medium, ("ci.yml", "SMTP_PASSWORD: <a24>"), (".env.local", "SMTP_PASSWORD=<a24>")),
    (Medium, (".env.local", "DB_PASSWORD=<a24>"), (".env", "DB_PASSWORD=<a24>")),
    (Unlisted, ("compose.yml", "db-test:\n  DB_PASSWORD: <a24>"), ("compose.yml", "latest:\n  DB_PASSWORD: <a24>")),
    (Unlisted, ("compose.yml", "image: a/mailpit\nDB_PASSWORD: <a24>"),
        ("compose.yml", "image: a/postfix\nDB_PASSWORD: <a24>")),
    (Unlisted, (".devcontainer.json", "{\"DB_PASSWORD\": \"<a24>\"}"),
        ("container.json", "{\"DB_PASSWORD\": \"<a24>\"}")),
    (Medium, ("compose.dev.yml", "MAIL_API_KEY: <a32>"), (".env.local", "MAIL_API_KEY: <a32>")),
    (Unlisted, ("Makefile", "proxy --cookie-secret=<a32>"), ("run.sh", "proxy --cookie-secret=<a32>")),
    (Unlisted, ("a.py", "if DEBUG:\n  secret = '<a32>'"), ("a.py", "if not DEBUG:\n  secret = '<a32>'")),
    (Unlisted, ("a.go", "func addDemo() {\n  secret := \"<a32>\""),
        ("a.go", "func addUser() {\n  secret := \"<a32>\"")),
    (Medium, ("compose.yml", "SECRET_KEY: s3rv3r-s3cr3t"), ("compose.yml", "SECRET_KEY: <a13>")),
    (Unlisted, ("compose.yml", "MINIO_ACCESS_KEY: s3user"), ("compose.yml", "MINIO_ACCESS_KEY: <a20>")),
    (Medium, ("compose.dev.yml", "APP_KEY: base64:<a43>="), ("compose.yml", "APP_KEY: base64:<a43>=")),
    (Unlisted, ("Makefile", "docker run --network=host quay.io/a/b --cookie-secret=<a32>"),
        ("Makefile", "login --host a.acme.io --password=<a32>")),
    // Ids, and keys for browsers.
    (Unlisted, ("a.sh", "VIEW_TOKEN=<a32>"), (".env.production", "VIEW_TOKEN=<a32>")),
    (Medium, ("a.sh", "ALGOLIA_API_KEY=<h32>"), (".env.production", "ALGOLIA_API_KEY=<h32>")),
    (Medium, ("a.sh", "MAPBOX_TOKEN=<a32>"), ("a.sh", "FIREBASE_TOKEN=<a32>")),
    (Unlisted, ("a.js", "revisionKey = '<h32>'"), ("a.js", "signingKey = '<h32>'")),
    (Medium, ("a.js", "BILLING_KEY = '<a32>'"), ("a.js", "MAILGUN_KEY = '<a32>'")),
    (Medium, ("a.sh", "BILLING_KEY=<a32>"), (".env", "BILLING_KEY=<a32>")),
    (Medium, ("a.js", "MAPS_API_KEY = '<a32>'"), ("a.js", "SENTRY_AUTH_TOKEN = '<a32>'")),
    (Medium, (".env", "VITE_API_KEY=<a32>"), (".env", "VITE_OPENAI_API_KEY=<a32>")),
    (Medium, ("a.js", "Bugsnag.start({\n  apiKey: '<h32>'"), ("a.js", "Mailer.start({\n  apiKey: '<h32>'")),
    (Medium, ("a.yml", "a: https://a.org/b#auth-token=<a32>"), ("a.yml", "a: https://a.org/b?auth-token=<a32>")),
    (Unlisted, ("data/sites.json", "{\"a\": \"https://a.org/?token=<a32>\"}"),
        ("sites.json", "{\"a\": \"https://a.org/?token=<a32>\"}")),
    (Unlisted, ("a.js", "a = 'img data-bkey=\"attachments/<a64>-aden.jpeg\" '"), ("a.js", "token = '<a8>/<a32>'")),
    (Unlisted, ("a.php", "['password' => 'required|string|max:50']"), ("a.php", "['password' => '<a9>|<a9>']")),
    (Unlisted, ("a.js", "tokenData = '!#%&()[^|~<a300>'"), ("a.js", "token = '<a300>'")),
    // Logins that belong to one person or one server.
    (Medium, ("setup.sh", "export MAIL_PASSWORD=admin123"), (".bashrc", "export MAIL_PASSWORD=admin123")),
    (Medium, ("client.json", "{\"password\": \"hunter22\"}"), (".remote-sync.json", "{\"password\": \"hunter22\"}")),
    (Medium, ("config.php", "$host = 'localhost';\n$dbpasswd = 'pass123';"),
        ("public_html/config.php", "$host = 'localhost';\n$dbpasswd = 'pass123';")),
    // Words in their other senses, and other syntax.
    (Unlisted, ("a.cs", "firstPass = \"Blur2031!\";"), ("a.cs", "firstUserPass = \"Blur2031!\";")),
    (Unlisted, ("a.cs", "shadowPass = \"radius=12\";"), ("a.cs", "pass = \"radius=12\";")),
    (Unlisted, ("a.c", "pulse_pw = \"Wide2031!\";"), ("a.c", "mail_pw = \"Wide2031!\";")),
    (Medium, ("a.py", "eos_token = '<a32>'"), ("a.py", "api_eos_token = '<a32>'")),
    (Unlisted, ("a.cs", "Add(\"mix=on_end=pass:again=0\");"), ("a.cs", "Add(\"tool -passin=pass:<a24>\");")),
    (Medium, ("a.cs", "Add(\"mode=password=Tulip2031\");"), ("a.cs", "Add(\"--env=password=Tulip2031\");")),
    (Unlisted, ("a.py", "pass_ = 'w=640:h=480'"), ("a.py", "pass_ = 'w=640:key=480'")),
    (Unlisted, ("a.py", "password = 'w=640,h=480'"), ("a.py", "password = 'w=640,h=<a24>'")),
    (Unlisted, ("a.py", "password = 'a=2,w=640,h=480'"), ("a.py", "password = 'Tulip2031,w=640,h=480'")),
    (Unlisted, ("a.py", "password = 'form[name=pw2]'"), ("a.py", "password = 'form=Tulip2031'")),
    (Unlisted, ("a.py", "\"Cloud::Gate::ApiKey\": \"<h32>\""), ("a.py", "\"cloud::gate::api_key\": \"<h32>\"")),
    (Unlisted, ("a.py", "a = \"arn:aws:a:*:*:secret:app/3p/*\""), ("a.py", "a = \"secret:<a32>\"")),
    (Unlisted, ("a.py", "a = r'(?i)(?:password:)|(?:pin for key)'"), ("a.py", "a = 'password:<a24>'")),
    (Medium, ("a.py", "update_token = '<a32>'"), ("a.py", "update_api_token = '<a32>'")),
    (Medium, ("a.c", "// Test vector 2.\nsecret = \"<h32>\";"), ("a.c", "// Vector 2.\nsecret = \"<h32>\";")),
    (Unlisted, ("a.rs", "#[cfg(all(test, unix))]\nmod checks {\nlet secret = \"<a32>\";"),
        ("a.rs", "#[cfg(all(test, unix))]\nmod checks;\nlet secret = \"<a32>\";")),
    // A provider's token is high unless it is called an example, or stands in prose with no checksum.
    (Medium, ("a.rst", "whsec_<a32>"), ("a.py", "'whsec_<a32>'")),
    (Medium, ("docs/a.txt", "whsec_<a32>"), ("docs/a.txt", "ghp_<a30><crc>")),
    (Medium, ("docs/a.html", "whsec_<a32>"), ("docs/conf.py", "'whsec_<a32>'")),
    (Unlisted, ("RECORD", "a.py,sha256=ab-whsec_<a32>,12"), ("RECORD", "a.py,whsec_<a32>,12")),
    (Unlisted, ("README.md", "API_KEY=<a32>"), ("README.md", "API_KEY=ghp_<a30><crc>")),
    (Unlisted, ("a.yml", "example:\n  token: <a32>"), ("a.yml", "live:\n  token: sk-ant-new07-<a60>")),
    (Medium, ("a.yml", "example:\n  token: ghp_<a30><crc>"), ("a.yml", "live:\n  token: ghp_<a30><crc>")),
    (Medium, ("a.md", "An example:\n\nghp_<a30><crc>"), ("a.md", "On example.com:\n\nghp_<a30><crc>")),
];

fn level(finding: &Finding) -> Level {
    match finding.properties.iter().any(|(name, _)| name == "at-most") {
        _ if finding.confidence == Confidence::Low => Unlisted,
        true => Medium,
        false => High,
    }
}

/// The highest level in a text.
fn check(context: &str, path: &str, text: &str) -> Option<Level> {
    scan_all(context, path, text).iter().map(level).max()
}

#[test]
fn what_is_not_live_is_lowered_and_masked_and_its_counterpart_is_high() {
    let mut wrong = Vec::new();
    for &(lowered, sample, counterpart) in TWINS {
        for (expected, (path, template)) in [(lowered, sample), (High, counterpart)] {
            let text = invent(template);
            let [reported, masked] = [SCANNING, MASKING].map(|it| learned(&scan_with_unlisted(it, path, &text), &text));
            let found = check(SCANNING, path, &text);
            if found != Some(expected) || !reported.is_subset(&masked) {
                wrong.push(format!("{path}: {template:?} is {found:?}, not {expected:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_format_or_a_path_into_data_is_not_listed() {
    for (is_listed, value) in
        [(false, "%02x:%04X"), (true, "%02x:Tulip"), (false, "$.users[0].pin"), (true, "Tulip.2031[0]")]
    {
        assert_eq!(check(SCANNING, "a.py", &format!("password = '{value}'")) > Some(Unlisted), is_listed, "{value}");
    }
}

#[test]
fn a_random_value_is_high_in_every_syntax() {
    for (_, path, template) in SAMPLES {
        assert_eq!(
            check(SCANNING, path, &template.replace('§', &super::context::password())),
            Some(High),
            "{template}"
        );
    }
}

#[test]
fn chance_seldom_lowers_a_random_value() {
    let mut random = fastrand::Rng::with_seed(1);
    let printable: Vec<_> = ('!'..='~').filter(|it| !"'\\".contains(*it)).collect();
    let letters: Vec<_> = ('a'..='z').chain('A'..='Z').chain('0'..='9').collect();
    let hex: Vec<_> = ('a'..='f').chain('0'..='9').collect();
    for (alphabet, length) in [(&printable, 16), (&printable, 64), (&letters, 16), (&letters, 32), (&hex, 32)] {
        let mut draw = || (0..length).map(|_| random.choice(alphabet).unwrap()).collect::<String>();
        let lines: String = (0..1000).map(|_| format!("password = '{}'\n", draw())).collect();
        let lowered = scan_all(SCANNING, "a.py", &lines).iter().filter(|it| level(it) != High).count();
        assert!(lowered <= 5, "{lowered} of 1000 with {length} of {} characters", alphabet.len());
    }
}

#[test]
fn an_untrusted_skill_fails_only_for_a_credential_that_could_be_live() {
    for (expected, path, template) in [
        (Unlisted, "skills/pdf/SKILL.md", "unlock --password=secret123"),
        (Medium, "skills/pdf/SKILL.md", "API_KEY=<a32>"),
        (Medium, "skills/pdf/compose.dev.yml", "JWT_SECRET: <a32>"),
        (High, "skills/pdf/SKILL.md", "API_KEY=ghp_<a30><crc>"),
        (High, "skills/pdf/SKILL.md", "whsec_<a32>"),
        (High, "skills/pdf/run.sh", "API_KEY=<a32>"),
    ] {
        assert_eq!(check(UNTRUSTED, path, &invent(template)), Some(expected), "{path}: {template}");
    }
}

#[test]
fn only_a_dummy_private_key_is_lowered() {
    for (expected, path, label) in [
        (Unlisted, "api-e2e/tls.key", ""),
        (Medium, "dev/certs/tls.key", ""),
        (Medium, "signing.key", "ENCRYPTED SIGSTORE "),
        (High, "dev/deploy.key", ""),
        (High, "certs/tls.key", "ENCRYPTED "),
        (Medium, "README.md", ""),
        (Medium, "etc/dev-shop.key", ""),
        (High, "etc/device.key", ""),
        (Medium, "ssl/self-signed.key", ""),
        (High, "ssl/signed.key", ""),
        (Medium, "docker/db/certs/server.key", ""),
        (High, "docker/prod/certs/server.key", ""),
    ] {
        let armour = |edge| format!("-----{edge} {label}PRIVATE KEY-----");
        let text = [armour("BEGIN"), invent("<b64>\n<b64>\n<b64>\n<b64>"), armour("END")].join("\n");
        assert_eq!(check(SCANNING, path, &text), Some(expected), "{path}");
    }
}

#[test]
fn the_lines_before_a_private_key_say_what_it_is_for() {
    let armour = |edge| format!("-----{edge} PRIVATE KEY-----");
    let key = [armour("BEGIN"), invent("<b64>\n<b64>\n<b64>\n<b64>"), armour("END")].join("\n");
    for (expected, context, path, lead) in [
        (Medium, SCANNING, "a.go", "const testKey = `"),
        (High, UNTRUSTED, "a.go", "const testKey = `"),
        (High, SCANNING, "a.yml", "dev: none\nproduction: |\n"),
        (High, SCANNING, "a.sh", "umask 077 2>/dev/null\nKEY='"),
        (High, SCANNING, "a.go", "const latestKey = `"),
        (High, SCANNING, "dev/account.yml", "private_key_id: 1\nprivate_key: |\n"),
    ] {
        assert_eq!(check(context, path, &format!("{lead}{key}")), Some(expected), "{lead}");
    }
}

#[test]
fn a_web_token_is_listed_only_if_it_could_be_live() {
    for (is_listed, path, user) in
        [(true, "a.conf", "ann@acme.io"), (false, "a.conf", "ann@example.com"), (false, "dev/a.conf", "ann@acme.io")]
    {
        let token = super::jwt(r#"{"alg":"HS256"}"#, &format!(r#"{{"sub":"{user}"}}"#));
        assert_eq!(check(SCANNING, path, &token) > Some(Unlisted), is_listed, "{path}: {user}");
    }
}

#[test]
fn an_encoded_block_is_as_severe_as_its_strongest_secret() {
    let block = super::encoded::base64(&invent("password='orchard'\npassword='Tulip2031!'\n"));
    assert_eq!(check(SCANNING, "a.txt", &block), Some(High));
}

#[test]
fn a_minified_expression_is_unlisted_and_a_key_beside_it_is_high() {
    let bundle = |code: &str| format!("a='\";{0}{code};{0}", "b=1;".repeat(300));
    assert_eq!(check(SCANNING, "a.js", &bundle("f({token:t}):c.newAuthErr({authId:b,a:1})")), Some(Unlisted));
    assert_eq!(check(SCANNING, "a.js", &bundle(&invent("f({token:\"<a32>\"})"))), Some(High));
}
