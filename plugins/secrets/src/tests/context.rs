//! Secrets that are known by their context, and what only stands where one would.

use agentsec_sdk::Confidence::{Low, Medium};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{MASKING, SCANNING, UNTRUSTED, found, invent, scan_all};

/// A rule, a path, and a text in which `§` stands for the secret.
pub const SAMPLES: &[(&str, &str, &str)] = &[
    ("password", "a.py", "db_password = '§'"),
    ("password", "a.py", "password: str = \"§\""),
    ("password", "a.py", "connect(host=h, passwd=b'§')"),
    ("password", "a.py", "os.environ['DB_PASS'] = '§'"),
    ("password", "a.py", "x = os.getenv('DB_PASSWORD', '§')"),
    ("password", "a.py", "x = env('DB_PASSWORD', default='§')"),
    ("password", "a.py", "x = os.environ.get('DB_PASSWORD') or '§'"),
    ("password", "a.py", "if password == '§':\n    pass"),
    ("password", "a.py", "smtp.login(user, '§')"),
    ("password", "a.py", "# café\n\nPASSWORD = (\n    '§'\n)"),
    ("password", "a.js", "x = process.env.DB_PASSWORD || '§';"),
    ("password", "a.js", "const options = {user: 'é', password: `§`};"),
    ("password", "a.go", "dbPassword := \"§\""),
    ("password", "a.go", "var password string = \"§\""),
    ("password", "a.rs", "const PASSWORD: &'static str = \"§\";"),
    ("password", "a.c", "#define WIFI_PASSWORD \"§\""),
    ("password", "a.c", "char password[] = \"§\";"),
    ("password", "a.cs", "public string Password { get; set; } = \"§\";"),
    ("password", "a.cs", "var c = \"Server=db;User Id=sa;Password=§;Encrypt=true\";"),
    ("password", "A.java", "source.setPassword(\"§\");"),
    ("password", "A.java", "if (password.equals(\"§\")) {"),
    ("password", "A.java", "DriverManager.getConnection(url, \"app\", \"§\");"),
    ("password", "A.java", "url = \"jdbc:mysql://db/app?user=app&password=§&ssl=true\";"),
    ("password", "a.php", "define( 'DB_PASSWORD', '§' );"),
    ("password", "a.php", "$config = ['password' => '§'];"),
    ("password", "a.rb", "connect(:password => '§')"),
    ("password", "a.sql", "CREATE USER app IDENTIFIED BY '§';"),
    ("password", "a.sql", "alter role app with password '§';"),
    ("password", "a.tf", "variable \"db_password\" {\n  type = string\n  default = \"§\"\n}"),
    ("password", "build.gradle", "storePassword \"§\""),
    ("password", "a.json", r#"{"a": "{\"password\": \"§\"}"}"#),
    ("password", "a.json", "{\"name\": \"DB_PASSWORD\",\n \"value\": \"§\"}"),
    ("password", "a.xml", "<Password>§</Password>"),
    ("password", "a.xml", "<password><![CDATA[§]]></password>"),
    ("password", "a.xml", "<user name=\"app\" password=\"§\"/>"),
    ("password", "a.xml", "<property name=\"db.password\">§</property>"),
    ("password", "a.xml", "<name>db.password</name>\n<value>§</value>"),
    ("password", "web.config", "<add key=\"SmtpPassword\" value=\"§\" />"),
    ("password", "a.yaml", "db:\n  password: § # production\n"),
    ("password", "a.yaml", "password: >-\n  §\n"),
    ("password", "a.yaml", "env:\n  - name: DB_PASSWORD\n    value: §\n"),
    ("password", "compose.yml", "environment:\n  - MYSQL_ROOT_PASSWORD=§\n"),
    ("password", "compose.yml", "DB_PASSWORD: ${DB_PASSWORD:-§}\n"),
    ("password", "a.properties", "spring.datasource.password=${DB:§}\n"),
    ("password", ".env.production", "export Db_Password=§\n"),
    ("password", ".pypirc", "[pypi]\nusername = app\npassword = §\n"),
    ("password", "redis.conf", "requirepass §\n"),
    ("password", "Dockerfile", "ENV DB_PASSWORD §\n"),
    ("password", "a.sh", "PGPASSWORD=§ psql -h db\n"),
    ("generic-key", "settings.py", "SECRET_KEY = '§'"),
    ("generic-key", "a.py", "app.config['JWT_SECRET'] = '§'"),
    ("generic-key", "a.sh", "curl -H 'X-Api-Key: §' $URL"),
    ("generic-key", ".npmrc", "//registry.internal/:_authToken=§\n"),
    ("generic-key", "secrets.yml", "production:\n  secret_key_base: §\n"),
    ("url-credential", "a.py", "url = 'postgres://app:§@db.internal:5432/app'"),
    ("url-credential", ".env", "CACHE=redis://:§@cache:6379\n"),
    ("url-credential", ".git-credentials", "https://me:§@git.internal\n"),
    ("url-credential", "a.go", "sql.Open(\"mysql\", \"app:§@tcp(db:3306)/app\")"),
    ("url-credential", "a.properties", "url=jdbc:oracle:thin:app/§@db:1521:app\n"),
    ("authorization-header", "a.js", "headers = {Authorization: 'Bearer §'}"),
    ("command-password", "a.sh", "curl -s \\\n  -u app:§ $URL\n"),
    ("command-password", "a.sh", "curl --user 'app:§' $URL\n"),
    ("command-password", "a.sh", "mysql -h mysql -uroot -p§ app\n"),
    ("command-password", "a.sh", "mysqldump -p'§' app\n"),
    ("command-password", "a.sh", "sshpass -p § ssh host\n"),
    ("command-password", "a.sh", "docker login -u app -p § registry\n"),
    ("command-password", "a.sh", "deploy --password § --force\n"),
    ("command-password", "a.sh", "deploy --db-password=§\n"),
    ("command-password", "a.py", "run(['redis-cli', '-a', '§'])"),
    ("command-password", "a.py", "os.system('mysql -u root -p§')"),
    ("credential-file", ".pgpass", "# a:b:c:d:e123456\ndb:6432:*:app:§\n"),
    ("credential-file", "_netrc", "default\n  login app\n  password\n  §\n"),
    ("credential-file", "chap-secrets", "app * \"§\" *\n"),
    ("credential-file", "secrets/db_password.txt", "§\n"),
    ("kubernetes-secret", "a.yaml", "stringData:\n  username: app1234\n  smtp: §\nkind: Secret\n"),
    ("kubernetes-secret", "a.json", r#"{"kind":"Secret","stringData":{"username":"app1234","smtp":"§"}}"#),
    (
        "kubernetes-secret",
        "a.json",
        "{\"stringData\": {\n\"smtp\": \"§\"\n},\n\"metadata\": {\"x\": \"}\\\"\"}, \"kind\" : \"Secret\"}",
    ),
    (
        "kubernetes-secret",
        "a.json",
        r#"{"items": [{"kind": "ConfigMap", "data": {"a": "mailer2000"}}, {"stringData": {"b": "§"}, "kind": "Secret"}], "kind": "List"}"#,
    ),
    ("kubernetes-secret", "a.json", r#"{"items": [{"stringData": {"smtp": "§"}}], "kind": "SecretList"}"#),
    (
        "kubernetes-secret",
        "a.json",
        r#"{"data": {"uid": "mailer2000", "a": "mailer2000", "kind": "Secret", "stringData": {"b": "§"}}}"#,
    ),
    (
        "kubernetes-secret",
        "a.sh",
        "echo 5\" é\nkubectl apply -f - <<END\n{\"kind\": \"Secret\", \"stringData\": {\"smtp\": \"§\"}}\nEND",
    ),
    ("password", "a.py", "def send(host: str, password: bytes | str | None = '§', port=25): pass"),
    ("password", "a.py", "password: typing.Union[str, None] = '§'"),
    ("password", "a.py", "password: 'Optional[Hidden2 | str]' = '§'"),
    ("password", "a.py", "password: Annotated[\n    str, Field(min_length=8, title='é) = ')\n] = '§'"),
    ("password", "a.py", "password: Annotated[str, Field(default='§')]"),
    ("password", "a.py", "self.password: Passphrase = '§'"),
    ("password", "a.py", "password: pydantic.SecretStr | None = pydantic.SecretStr('§')"),
    ("password", "a.py", "password: str = Field('§', alias='MAIL_2')"),
    (
        "password",
        "a.py",
        "password: SecretStr = Field(\n    title='a, (b',\n    examples=[f(default='no1234')],\n    default=SecretStr('§'),\n)",
    ),
    ("password", "a.py", "password: str = dataclasses.field(default_factory=lambda: '§')"),
    ("password", "a.py", "password = models.CharField(max_length=64, default='§')"),
    ("password", "a.ts", "class A { private password?: string | undefined = '§'; }"),
    ("password", "a.ts", "const password: Secret<string> = new Secret<string>('§');"),
    ("password", "a.kt", "val password: String? = \"§\""),
    ("password", "a.swift", "var password: String! = \"§\""),
    ("password", "a.scala", "val password: Option[String] = Option(\"§\")"),
    ("password", "a.rs", "const PASSWORD: &[u8; 14] = b\"§\";"),
    ("password", "a.rs", "let password: Cow<'static, str> = Cow::Borrowed(\"§\");"),
    ("password", "a.rs", "let password: Option<secrecy::SecretString> = Some(SecretString::new(String::from(\"§\")));"),
    ("password", "a.zig", "const password: [:0]const u8 = \"§\";"),
    ("password", "a.go", "var password []byte = []byte(\"§\")"),
    ("password", "a.go", "var password *string = aws.String(\"§\")"),
    ("password", "a.go", "const password config.Hidden = \"§\""),
    ("password", "a.vb", "Dim password As String = \"§\""),
    ("password", "a.sql", "DECLARE @password NVARCHAR(50) = N'§';"),
    ("password", "a.sql", "v_password CONSTANT VARCHAR2(30) := '§';"),
    ("password", "a.cs", "byte[] password = Encoding.UTF8.GetBytes(\"§\");"),
    ("password", "A.java", "Optional<String> password = Optional.of(\"§\");"),
    ("generic-key", "a.ts", "const apiKey: ApiKey = '§';"),
];

/// Code and prose that is neither reported nor masked.
const HARMLESS: &[(&str, &str)] = &[
    ("a.py", "password = request.form[\"password\"]"),
    ("a.py", "token = get_token()"),
    ("bom.json", r#"{"cpe":"cpe:2.3:a:owl-passwd:owl-passwd:4.2.1:*:*:*:*:*:*:*"}"#),
    ("bom.json", r#"{"cpe": "cpe:/a:owl:change_password:4.2.1-Beta7"}"#),
    ("build.gradle", "implementation 'test.owl:one-time-password:2.4.0-RC1'"),
    ("report.txt", "PASS: A01:2025.\nPASS: LLM10:2026\nPASS: CWE-1427\nPASS: CVE-2024-3094"),
    ("a.py", "login(user=user, password=password1, api_key=settings.API_KEY_V2)"),
    ("a.py", "def login(password: str, token: Optional[str] = None): pass"),
    ("a.py", "password = getpass('Password2: ')"),
    ("a.py", "fields = ('password', 'last_login')"),
    ("a.py", "PASSWORD_FIELD = 'user_pw1'; ACCESS_TOKEN = 'access_token'"),
    ("a.py", "url = f'postgres://{user}:{password}@{host}/app'"),
    ("a.py", "query = \"password='\" + password + \"'\""),
    ("a.py", "query = \"password = '%s'\" % password"),
    ("a.js", "type = shown ? 'password' : 'textarea';"),
    ("a.js", "labels = {password: 'Contraseña', confirmPassword: 'Repeat it', newPassword: 'Wachtwoord'}"),
    ("a.js", "headers = {Authorization: `Bearer ${token}`, apiKey: '<your key>'}"),
    ("a.js", "fetch(url, {credentials: 'same-origin'}); secret = process.env.SECRET"),
    ("a.go", "type Login struct { Password string `json:\"password\"` }"),
    ("package.json", "{\"js-tokens\": \"^4.0.0\", \"generate-password\": \"1.7.1\"}"),
    ("a.yaml", "password: ${{ secrets.DB_PASSWORD }}\ntoken: !Ref Token\nsecret: tls-certificate"),
    ("a.yaml", "password: changeme\napi_key: YOUR_API_KEY\nprivate_key: /etc/ssl/app.key\nid-token: write"),
    ("a.yaml", "password:\n  description: what the user types\nPOSTGRES_PASSWORD: postgres"),
    ("a.json", r#"{"kind": "ConfigMap", "data": {"smtp": "mailer2000"}, "owner": {"kind": "Secret"}}"#),
    ("a.json", r#"{"kind": "Secret", "metadata": {"data": {"smtp": "mailer2000"}}, "data": {"a": ["mailer2000"]}}"#),
    ("a.json", r#"[{"kind": "Secret"}, {"data": {"smtp": "mailer2000", "kind": "Opaque"}}]"#),
    ("a.py", "def login(password: str, user = 'mailer2000'): pass"),
    ("a.py", "if not password: text = 'mailer2000'"),
    ("a.py", "password: Literal['plain', 'scram256'] = 'scram256'"),
    ("a.py", "password: str = Field(..., alias='mailer2000', description='default=\"mailer2000\"')"),
    ("a.py", "password: str = Field(default=None); password = Field('Mailer2000')"),
    ("a.py", "password: str = vault.read('mailer2000')\nuser = Field(default='mailer2000')"),
    ("a.py", "password[\"label\"] = \"mailer2000\""),
    ("a.go", "const password AuthKind = \"scram256\"\npassword := flag.String(\"mailer2000\", \"\", \"\")"),
    ("a.sql", "SELECT password FROM users WHERE text = 'mailer2000'"),
    ("a.yaml", "kind: SecretStore\ndata:\n  smtp: mailer2000"),
    (
        "a.sh",
        "PASSWORD=$(cat /run/password)\nmysql -p app2000\ndocker run -p 8080:80 app\ncurl -u \"$USER:$PASS\" $URL",
    ),
    ("a.sh", "docker login --password-stdin registry2000\nopenssl rsa -passin env:PHRASE1"),
    ("a.properties", "hint.password=Choose a long one"),
    ("a.html", "<input type=\"password\" name=\"password\" id=\"field12\">Remember2</input>"),
    ("a.txt", "See https://app.internal:8080?mail=a@b.c for basic authentication/authorization."),
    ("a.txt", "Send the password: it is checked. The row is identified by `number`."),
];

pub fn password() -> String {
    invent("Kq<a6>7x<a4>3")
}

#[test]
fn each_syntax_gives_exactly_its_secret() {
    let secret = password();
    let mut wrong = Vec::new();
    for (rule, path, template) in SAMPLES {
        for text in [template.to_string(), format!("\n{template}\n").replace('\n', "\r\n")] {
            let text = text.replace('§', &secret);
            let findings = found(SCANNING, path, &text);
            if findings != [(rule.to_string(), &*secret)] {
                wrong.push(format!("{path}: {text:?} gave {findings:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn code_and_prose_are_neither_reported_nor_masked() {
    for (path, text) in HARMLESS {
        for (context, path) in [(UNTRUSTED, *path), (MASKING, path), (MASKING, "message.txt")] {
            assert_eq!(found(context, path, text), [], "in {path}: {text}");
        }
    }
}

#[test]
fn a_person_s_password_is_found_but_a_vague_name_needs_a_random_value() {
    for value in
        ["fakir", "Tulip2031!", "Blümchen77", "@rtichoke9", "lime-otter-violin", "lime otter violin maple", "902817"]
    {
        assert_eq!(found(SCANNING, "a.py", &format!("password = '{value}'")), [("password".into(), value)]);
        assert_eq!(found(SCANNING, "a.py", &format!("token = '{value}'")), []);
    }
}

#[test]
fn nearly_every_random_key_is_found() {
    for shape in ["<a20>", "<a32>", "<h32>", "<b44>", "<u43>", "<U32>", "<h8>-<h4>-<h4>-<h4>-<h12>"] {
        // Each template is its own seed.
        let lines: String = (0..500).map(|seed| invent(&format!("billing_token = '{shape}' # {seed}\n"))).collect();
        let count = scan_all(SCANNING, "a.py", &lines).len();
        assert!(count >= 475, "{count} of 500 like {shape}");
    }
}

#[test]
fn nearly_every_generated_password_is_found() {
    let mut random = fastrand::Rng::with_seed(1);
    let printable: Vec<_> = ('!'..='~').filter(|it| !"'\\".contains(*it)).collect();
    let django: Vec<_> = ('a'..='z').chain('0'..='9').chain("!@#$%^&*(-_=+)".chars()).collect();
    for (alphabet, length) in [(&printable, 12), (&printable, 20), (&printable, 64), (&django, 50)] {
        let mut draw = || (0..length).map(|_| random.choice(alphabet).unwrap()).collect::<String>();
        let lines: String = (0..500).map(|_| format!("password = '{}'\n", draw())).collect();
        let count = scan_all(SCANNING, "a.py", &lines).len();
        assert!(count >= 475, "{count} of 500 with {length} characters");
    }
}

#[test]
fn a_key_of_any_symbols_is_not_taken_for_a_template() {
    let key = invent("$(<a2>)%s<a3>{<a2>} #<a4>^<a3>!<a3>&<a4>*<a3>~<a4>|");
    assert_eq!(found(SCANNING, "a.php", &format!("define('NONCE_SALT', '{key}');")), [("generic-key".into(), &*key)]);
}

#[test]
fn hashes_are_found_by_their_scheme_or_their_file() {
    for (path, template, hash) in [
        ("seed.js", "{password: '§'}", "$2b$12$<a53>"),
        ("etc/shadow", "daemon:*:19000:0:::\nroot:§:19000:0:::", "$6$<a16>$<a86>"),
        (".htpasswd", "app:§", "<a13>"),
        ("users.ldif", "userPassword: §", "{SSHA}<b32>"),
    ] {
        let hash = invent(hash);
        assert_eq!(found(SCANNING, path, &template.replace('§', &hash)), [("password-hash".into(), &*hash)]);
    }
}

#[test]
fn a_secret_in_json_is_judged_by_its_decoded_value() {
    let (secret, stand_in) = (BASE64_STANDARD.encode(password()), BASE64_STANDARD.encode("changeme"));
    let text = format!(r#"{{"data": {{"mail": "{secret}", "queue": "{stand_in}"}}, "kind": "Secret"}}"#);
    assert_eq!(found(SCANNING, "a.json", &text), [("kubernetes-secret".into(), &*secret)]);
}

#[test]
fn an_entry_named_for_a_database_is_a_secret_only_if_it_is_random() {
    for (value, count) in [(invent("<a24>"), 1), ("orders2031".to_owned(), 0), ("customer_orders_2031".to_owned(), 0)] {
        let encoded = BASE64_STANDARD.encode(&value);
        let json = format!(r#"{{"kind": "Secret", "data": {{"main-database": "{encoded}"}}}}"#);
        assert_eq!(found(SCANNING, "a.json", &json).len(), count, "{value}");
        assert_eq!(found(SCANNING, "a.yaml", &format!("kind: Secret\nstringData:\n  db: {value}")).len(), count);
    }
}

#[test]
fn a_text_may_end_anywhere_in_a_type_a_wrapper_or_a_secret() {
    for (_, path, template) in SAMPLES.iter().filter(|(.., text)| text.contains("password:") || text.contains("kind")) {
        let text = template.replace('§', "é");
        text.char_indices().for_each(|(end, _)| drop(scan_all(SCANNING, path, &text[..end])));
    }
}

#[test]
fn labels_and_lock_files_hold_no_passwords() {
    assert_eq!(found(SCANNING, "locales/fi.yml", "password: salasana"), []);
    assert_eq!(found(SCANNING, "i18n/Texts_fr.properties", r"form.password=Cl\u00E9secr\u00E8te"), []);
    assert_eq!(found(SCANNING, "yarn.lock", &invent("auth-token: <h40>")), []);
}

#[test]
fn tests_and_documents_are_downgraded_unless_the_target_is_untrusted() {
    let text = invent("API_KEY='<h32>'");
    for path in ["tests/a.py", "docs/a.txt", "README.md", ".env.example", "LoginTest.java"] {
        assert_eq!(scan_all(SCANNING, path, &text)[0].confidence, Low, "{path}");
        assert_eq!(scan_all(UNTRUSTED, path, &text)[0].confidence, Medium, "{path}");
    }
    let rust = "let password = \"Tulip2031\";\n#[cfg(test)]\nmod tests {\n    let password = \"Tulip2032\";\n}";
    assert_eq!(scan_all(SCANNING, "a.rs", rust).iter().map(|it| it.confidence).collect::<Vec<_>>(), [Medium, Low]);
}

#[test]
fn a_token_s_format_has_the_last_word() {
    let token = invent("ghp_<a30><crc>");
    for text in ["password = '§'", "https://me:§@git.internal", "Authorization: Bearer §"] {
        assert_eq!(found(SCANNING, "a.py", &text.replace('§', &token)), [("github-token".into(), &*token)]);
    }
    let public = super::jwt(r#"{"alg":"HS256"}"#, r#"{"role":"anon"}"#);
    assert_eq!(found(SCANNING, "a.py", &format!("api_key = '{public}'")), []);
}

#[test]
fn the_manual_names_every_rule() {
    let manual = include_str!("../../../../docs/reference/secrets.md");
    for kind in crate::context::Kind::ALL {
        assert!(manual.contains(&format!("`{}`", kind.rule_id())), "secrets.md lacks `{}`", kind.rule_id());
    }
}
