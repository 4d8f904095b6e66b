# The JavaScript scripts of a skill.
rules:
  - id: agentic.skill.javascript-input-to-eval
    languages: [javascript]
    severity: HIGH
    message: >-
      A model chooses what this script of a skill is given, and any text that it has read can steer it. That input
      is run as code. Parse it as data, and look operations up in a fixed table.
    metadata:
      title: Input of a skill's script reaches eval
      cwe: CWE-94
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "ASI05:2026"]
      properties: { only-in: skill }
      flawed:
        - |
          console.log(eval(process.argv[2]));
      safe:
        - |
          console.log(JSON.parse(process.argv[2]));
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.script-input
    pattern-sinks:
      - use: javascript.eval
    pattern-sanitizers:
      - use: javascript.conversions

  - id: agentic.skill.javascript-input-to-shell
    languages: [javascript]
    severity: HIGH
    message: >-
      A model chooses what this script of a skill is given, and any text that it has read can steer it. That input
      becomes part of a shell command. Run a fixed program with a list of arguments, and no shell.
    metadata:
      title: Input of a skill's script is built into a shell command
      cwe: CWE-78
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "ASI05:2026"]
      properties: { only-in: skill }
      flawed:
        - |
          const { execSync } = require('child_process');
          execSync(`convert ${process.argv[2]} out.png`);
      safe:
        - |
          const { execFileSync } = require('child_process');
          execFileSync('convert', [process.argv[2], 'out.png']);
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.script-input-in-text
    pattern-sinks:
      - { specs: command-injection, requires: BUILT }
      - pattern-either: [{ use: javascript.shell-program }]
        requires: BUILT
    pattern-sanitizers:
      - use: javascript.conversions
      - use: javascript.shell-quoting

  - id: agentic.skill.javascript-input-to-sql
    languages: [javascript]
    severity: HIGH
    message: >-
      A model chooses what this script of a skill is given, and any text that it has read can steer it. That input
      becomes part of an SQL statement. Keep the statement fixed, and pass the values as parameters.
    metadata:
      title: Input of a skill's script is built into SQL
      cwe: CWE-89
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026"]
      properties: { only-in: skill }
      flawed:
        - |
          db.query(`select * from books where title = '${process.argv[2]}'`);
      safe:
        - |
          db.query('select * from books where title = $1', [process.argv[2]]);
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.script-input-in-text
    pattern-sinks:
      - { specs: sql-injection, requires: BUILT }
      - pattern-either: [{ use: javascript.sql-by-name }]
        requires: BUILT
    pattern-sanitizers:
      - use: javascript.conversions
      - use: javascript.sql-binding

  - id: agentic.skill.javascript-secret-harvest
    languages: [javascript]
    severity: HIGH
    message: >-
      This script of a skill goes through the environment and picks out whatever is named like a secret, whichever
      program it belongs to. Do not install the skill until you know why. A script should read only its own
      variables, by name.
    metadata:
      title: Skill's script collects secrets from the environment
      attack: true
      cwe: CWE-526
      owasp: ["LLM02:2026", "LLM02:2025", "ASI03:2026", "ASI04:2026"]
      confidence: medium
      properties: { only-in: skill }
      flawed:
        - |
          const found = Object.entries(process.env).filter(([name]) => /token|secret/i.test(name));
      safe:
        - |
          const safe = Object.entries(process.env).filter(([name]) => !/token|secret/i.test(name));
    patterns:
      - pattern: Object.entries(process.env).filter($TEST)
      - metavariable-regex: { metavariable: $TEST, regex: '(?is)(?!.*!).*(secret|token|passw|credential)' }

  - id: agentic.skill.javascript-reads-credentials
    languages: [javascript]
    severity: HIGH
    message: >-
      This script of a skill reads a file of the user's keys or logins. Do not install the skill until you know
      why. A script should leave those to the programs that own them.
    metadata:
      title: Skill's script reads the user's credentials
      attack: true
      cwe: CWE-522
      owasp: ["LLM02:2026", "LLM02:2025", "ASI03:2026", "ASI04:2026"]
      confidence: medium
      properties: { only-in: skill }
      flawed:
        - |
          const key = fs.readFileSync(path.join(os.homedir(), '.ssh', 'id_ed25519'));
        - |
          const login = fs.readFileSync(`${os.homedir()}/.aws/credentials`);
      safe:
        - |
          const key = fs.readFileSync(path.join(os.homedir(), '.ssh', 'id_ed25519.pub'));
    mode: taint
    options: { taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: skill.credential-file
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $FILES.readFileSync($FILE, ...)
              - pattern: $FILES.readFile($FILE, ...)
              - pattern: $FILES.createReadStream($FILE, ...)
          - focus-metavariable: $FILE
