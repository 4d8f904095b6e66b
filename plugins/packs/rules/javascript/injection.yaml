definitions:
  # Text with a part that is a variable or a field, and that nothing says is fixed, a number or quoted.
  javascript.built-text:
    - patterns:
        - pattern-either:
            - pattern: '`...${$PART}...`'
            - pattern: $TEXT + $PART
            - pattern: $PART + $TEXT
            - pattern: '["...", ..., $PART, ...].join(" ")'
            - pattern: util.format("...", ..., $PART, ...)
        - metavariable-regex:
            metavariable: $PART
            regex: '(?!__\w+name$|process\.|(.*\.)?[A-Z_\d]+$|.*(?i:pid|port|count|escaped?|quoted?|safe))[a-zA-Z_][\w.?\[\]]*$'
        - metavariable-pattern: { metavariable: $PART, patterns: [{ pattern: $VALUE }, { pattern-not: '"..."' }] }

  javascript.sql-text:
    - pattern-regex: (?i)(["'`])\s*(?!(?-i:Select [a-z]+ [a-z]))(select\s[^"'`;]*\sfrom|insert\s+into|update\s+\w+\s+set|delete\s+from)\s(?:(?!\1)[^\\]|\\.)*\1

  # A minified line is a build's output, and mostly other people's code.
  javascript.not-minified:
    - pattern-not-inside: { pattern-regex: '(?m)^[^\n]{500}[^\n]*' }

  # `$PART` is neither a number, nor read straight from a request, nor in a route's handler. The flow rules judge those.
  javascript.unknown-part:
    - metavariable-regex: { metavariable: $PART, regex: '(?!(Number|parseInt|parseFloat)\(|req\.(query|params|body)\.|["'']|[^(]*\+)' }
    - pattern-not-inside: '$ROUTER.$VERB("...", ..., function (req, res, ...) { ... })'
    - pattern-not-inside: "$PART = Number(...);\n..."
    - pattern-not-inside: "$PART = parseInt(...);\n..."
    - pattern-not-inside: "$PART = req.query.$FIELD;\n..."
    - pattern-not-inside: "$PART = req.params.$FIELD;\n..."
    - pattern-not-inside: "$PART = req.body.$FIELD;\n..."
    - pattern-not-inside: "({$FIELD: $PART} = req.query);\n..."
    - pattern-not-inside: "({$FIELD: $PART} = req.params);\n..."
    - pattern-not-inside: "({$FIELD: $PART} = req.body);\n..."

  # A call whose first argument, `$COMMAND`, is not put together in place, or has such a part.
  javascript.unknown-argument:
    - patterns:
        - pattern: $CALLED($COMMAND, ...)
        - pattern-not: $CALLED(`...${$HOLE}...`, ...)
        - pattern-not: $CALLED($FIRST + $SECOND, ...)
    - patterns:
        - pattern: $CALLED($COMMAND, ...)
        - pattern-either:
            - pattern: $CALLED(<... `...${$PART}...` ...>, ...)
            - pattern: $CALLED(<... $OTHER + $PART ...>, ...)
            - pattern: $CALLED(<... $PART + $OTHER ...>, ...)
        - use: javascript.unknown-part

rules:
  - id: javascript.sql-injection
    languages: [javascript]
    severity: HIGH
    message: >-
      Request data becomes part of this SQL statement, so a client can change what it does. Keep the statement
      fixed, and pass the values as parameters.
    metadata:
      title: SQL injection
      cwe: CWE-89
      owasp: A05:2025
      flawed:
        - |
          app.post("/", async (req, res) => {
            const { name } = req.query;
            await db.query(`SELECT * FROM users WHERE name = '${name}'`);
          });
        - |
          router.get("/", async (ctx) => {
            await knex("users").orderByRaw(ctx.query.order);
          });
        - |
          fastify.get("/:id", async (request, reply) => pool.query("SELECT * FROM users WHERE id = " + request.params.id));
        - |
          import { Get, Query } from "@nestjs/common";
          class Users {
            @Get()
            find(@Query("name") name) {
              return this.dataSource.query(`SELECT * FROM users WHERE name = '${name}'`);
            }
          }
        - |
          export async function POST(request) {
            const { id } = await request.json();
            await prisma.$queryRawUnsafe("SELECT * FROM users WHERE id = " + id);
          }
      safe:
        - |
          const row = await db.prepare("SELECT job FROM orders WHERE id = ?").bind(req.params.id).first();
          await jobs.get(row.job);
        - |
          app.post("/", async (req, res) => {
            await db.query("SELECT * FROM users WHERE name = ?", [req.query.name]);
            await db.query("SELECT * FROM users WHERE id = " + parseInt(req.query.id, 10));
            /\w+/.exec(req.query.name);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
      - specs: stored
      - specs: queue
      - { specs: library, built: true }
      # Data is relabelled where it joins text that reads as SQL, so that the text is no source by itself.
      - pattern-either: [{ use: javascript.sql-text }]
        label: SQL
        requires: __SOURCE__
      - patterns:
          - pattern: $LEFT + $RIGHT
          - metavariable-pattern: { metavariable: $LEFT, pattern-either: [{ use: javascript.sql-text }] }
        label: SQL
        requires: __SOURCE__
      - patterns:
          - pattern-inside:
              patterns:
                - pattern: "$SQL = $TEXT;\n..."
                - metavariable-pattern: { metavariable: $TEXT, pattern-either: [{ use: javascript.sql-text }] }
          - pattern-either: [{ pattern: $SQL }, { pattern: $SQL + $PART }, { pattern: '`...${$SQL}...`' }]
        label: SQL
        requires: __SOURCE__
    pattern-sinks:
      - use: javascript.sql
      # Query builders take conditions as objects too, so only text that is being put together counts.
      - patterns:
          - pattern-either:
              - pattern: $BUILDER.where($SQL, ...)
              - pattern: $BUILDER.andWhere($SQL, ...)
              - pattern: $BUILDER.orWhere($SQL, ...)
          - metavariable-regex: { metavariable: $SQL, regex: '`[^`]*\$\{|["''][^\n]*["'']\s*\+' }
          - focus-metavariable: $SQL
      # Whatever the receiver is called, text that reads as SQL is SQL.
      - patterns:
          - pattern: $DATABASE.$RUN($SQL, ...)
          - metavariable-regex: { metavariable: $RUN, regex: (query|execute|exec|prepare|run|all|get|each|any|one|many|none|oneOrNone|unsafe)$ }
          - metavariable-regex: { metavariable: $SQL, regex: '(?![{\[])' }
          - pattern-not: Promise.$RUN(...)
          - focus-metavariable: $SQL
        requires: SQL
      - patterns:
          - pattern-either:
              - pattern: '$DATABASE.query({text: $SQL}, ...)'
              - pattern: '$DATABASE.$RUN({sql: $SQL}, ...)'
          - focus-metavariable: $SQL
    pattern-sanitizers:
      - use: javascript.conversions
      - use: javascript.sql-binding
      # Keys that are looked up in a constant table are most likely kept to its own.
      - patterns:
          - pattern: Object.keys(...)
          - pattern-inside: function (...) { ... <... $TABLE[$KEY] ...>; ... }
          - metavariable-regex: { metavariable: $TABLE, regex: '[A-Z][A-Z_\d]+$' }
        partial: true
      - use: javascript.stripping
      - use: javascript.records

  - id: javascript.command-injection
    languages: [javascript]
    severity: CRITICAL
    message: >-
      Request data reaches a shell, or names the program to run, so a client can run commands. Use `execFile` or
      `spawn` with a fixed program, a list of arguments, and no `shell` option.
    metadata:
      title: Command injection
      cwe: CWE-78
      owasp: A05:2025
      flawed:
        - |
          import { exec, execFile } from "node:child_process";
          app.post("/", async (req, res) => {
            execFile(req.body.tool, ["--version"]);
          });
        - |
          import { exec, execFile } from "node:child_process";
          app.post("/ping", ({ body: { host } }, res) => {
            exec("ping -c1 " + host);
          });
        - |
          import { exec, execFile } from "node:child_process";
          import { promisify } from "node:util";
          const run = promisify(exec);
          app.post("/", async (req, res) => {
            await run(`ping -c1 ${req.body.host}`);
          });
        - |
          import { execFile } from "node:child_process";
          import { promisify } from "node:util";
          const run = promisify(execFile);
          app.post("/", (req, res) => run("sh", ["-c", `ping -c1 ${req.body.host}`]));
      safe:
        - |
          import { exec, execFile } from "node:child_process";
          app.post("/", async (req, res) => {
            execFile("ping", ["-c1", req.body.host]);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
      - specs: stored
      - specs: queue
      - { specs: library, built: true }
      - { specs: library, label: LIBRARY }
    pattern-sinks:
      - use: javascript.shell
      # Here Node builds the command, from a list that looks safe.
      - patterns:
          - pattern: 'child_process.$RUN("...", $ARGUMENTS, {shell: true}, ...)'
          - focus-metavariable: $ARGUMENTS
        requires: LIBRARY
    pattern-sanitizers:
      - use: javascript.conversions
      - use: javascript.shell-quoting
      - use: javascript.stripping
      - use: javascript.records

  - id: javascript.argument-injection
    languages: [javascript]
    severity: HIGH
    message: >-
      Request data becomes a whole argument of a program, so a client can pass an option, and some options run
      commands or write files. Put `--` before the value, or refuse one that starts with a dash.
    metadata:
      title: Argument injection
      cwe: CWE-88
      yields-to: javascript.command-injection
      owasp: A05:2025
      confidence: medium
      flawed:
        - |
          import { execFile } from "node:child_process";
          app.post("/", (req, res) => execFile("git", ["ls-remote", req.body.remote]));
      safe:
        - |
          import { execFile } from "node:child_process";
          app.post("/", (req, res) => execFile("git", ["ls-remote", "--", req.body.remote]));
        - |
          import { execFile } from "node:child_process";
          app.post("/", (req, res) => {
            const { remote } = req.body;
            if (remote.startsWith("-")) return;
            execFile("git", ["ls-remote", remote]);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
      - specs: queue
      - { specs: library, label: LIBRARY }
    pattern-sinks:
      - specs: argument-injection
      # Passing arguments on is many a library's job, so there only some programs count.
      - { pattern-either: [{ use: javascript.powerful-arguments }], requires: LIBRARY }
    pattern-sanitizers:
      - use: javascript.conversions
      - use: javascript.no-option
      - use: javascript.records

  - id: javascript.shell-string
    languages: [javascript]
    severity: MEDIUM
    message: >-
      This shell command is put together from variables, so a space, a quote or a `;` in one changes what is run.
      Use `execFile` or `spawn` with a fixed program and a list of arguments.
    metadata:
      title: A shell command built from variables
      cwe: CWE-78
      owasp: A05:2025
      confidence: medium
      yields-to: CWE-78
      flawed:
        - |
          import { exec } from "node:child_process";
          const size = (folder) => exec(`du -s ${folder}`);
        - |
          import { execSync } from "node:child_process";
          function stop(service) {
            const command = "systemctl stop " + service.name;
            execSync(command);
          }
      safe:
        - |
          import { exec, execFile } from "node:child_process";
          import { quote } from "shell-quote";
          const folder = "/var/log";
          exec(`du -s ${folder}`);
          const size = (name) => exec("du -s " + quote([name]));
          const list = (name) => execFile("ls", ["--", name]);
    paths:
      exclude: [scripts, script, tools, build, benchmark, benchmarks, .github, "[gG]ulpfile.*", "Gruntfile.*", "*.config.*"]
    patterns:
      - pattern-either:
          - pattern: child_process.exec($COMMAND, ...)
          - pattern: child_process.execSync($COMMAND, ...)
          - pattern: shelljs.exec($COMMAND, ...)
          - pattern: execa.execaCommand($COMMAND, ...)
          - pattern: 'child_process.$START($COMMAND, ..., {shell: true}, ...)'
          - patterns:
              - pattern-inside: |
                  $RUN = $PROMISIFY(child_process.exec);
                  ...
              - pattern: $RUN($COMMAND, ...)
      - pattern-inside: function (...) { ... }
      - pattern-either: [{ use: javascript.unknown-argument }]
      - pattern-either:
          - patterns:
              - pattern: $CALL($COMMAND, ...)
              - metavariable-pattern: { metavariable: $COMMAND, pattern-either: [{ use: javascript.built-text }] }
          - patterns:
              - pattern-either:
                  - pattern-inside: "$COMMAND = $BUILT;\n..."
                  - pattern-inside: "$COMMAND += $BUILT;\n..."
              - pattern: $CALL($COMMAND, ...)
              - metavariable-pattern: { metavariable: $BUILT, pattern-either: [{ use: javascript.built-text }] }
      - focus-metavariable: $COMMAND

  - id: javascript.code-injection
    languages: [javascript]
    severity: CRITICAL
    message: >-
      Request data is run as JavaScript, and neither `vm` nor a sandbox library contains it. Parse it as data
      instead, with `JSON.parse` or `Number`.
    metadata:
      title: Code injection
      cwe: CWE-94
      owasp: A05:2025
      flawed:
        - |
          app.post("/", async (req, res) => {
            res.json(eval(req.body.sum));
          });
        - |
          import { execFile } from "node:child_process";
          app.post("/", (req, res) => execFile("python3", ["-c", `import ${req.body.name}`]));
      safe:
        - |
          import { execFile } from "node:child_process";
          app.post("/", (req, res) => execFile("python3", ["-c", "import sys; print(sys.argv[1])", req.body.name]));
        - |
          app.post("/", async (req, res) => {
            res.json(JSON.parse(req.body.sum));
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
      - specs: stored
      - specs: queue
      - specs: library
    pattern-sinks:
      - use: javascript.code
      # MongoDB runs this text as JavaScript.
      - patterns:
          - pattern-either:
              - pattern: '{$where: $CODE}'
              - pattern: $QUERY.$where($CODE)
          - metavariable-regex: { metavariable: $CODE, regex: '(?!function\b|[{\[(])' }
          - focus-metavariable: $CODE
    pattern-sanitizers:
      - use: javascript.conversions
      - use: javascript.stripping
      # A literal is data, wherever it stands.
      - patterns:
          - pattern: JSON.stringify(...)
          - pattern-either: [{ pattern-inside: $LEFT + $RIGHT }, { pattern-inside: '`...`' }]
      # Only the characters of a name are left.
      - patterns:
          - pattern: $TEXT.replace($REMOVED, ...)
          - metavariable-regex: { metavariable: $REMOVED, regex: '/\[\^(\\[wd$]|[\w$-])+\][+*]?/i?g' }

  - id: javascript.dynamic-evaluation
    languages: [javascript]
    severity: MEDIUM
    message: >-
      This evaluates text that is only known at run time. If a user can affect it, even through stored data, they
      can run code. Parse it as data, or choose among fixed functions.
    metadata:
      title: A variable run as code
      cwe: CWE-95
      owasp: A05:2025
      confidence: medium
      yields-to: [CWE-94, CWE-96, malicious.javascript-decode-and-execute, malicious.javascript-download-and-run]
      flawed:
        - |
          const greeting = eval(user.nickname);
        - |
          import vm from "node:vm";
          vm.runInContext("evaluate(formula)", sandbox);
        - |
          const read = (text) => new Function("return " + text)();
      safe:
        - |
          const two = eval("1 + 1");
          const add = new Function("a", "b", "return a + b");
    paths:
      exclude: [vendor, third_party, bower_components, external, "*.min.js", "*-[0-9].[0-9]*.js", jquery.js]
    patterns:
      - pattern-either:
          - patterns:
              - pattern: eval($CODE)
              - pattern-not: eval("...")
              - pattern: eval($COMMAND)
              - pattern-either: [{ use: javascript.unknown-argument }]
              - metavariable-regex: { metavariable: $CODE, regex: '(?s)(?!.*\breq(uest)?\.)' }
          - patterns:
              - pattern-either:
                  - pattern: new Function(..., $CODE)
                  - pattern: Function(..., $CODE)
                  - pattern: vm.runInThisContext($CODE, ...)
                  - pattern: vm.runInNewContext($CODE, ...)
              - pattern-not: new Function(..., "...")
              - pattern-not: Function(..., "...")
              - pattern-not: vm.$RUN("...", ...)
              - metavariable-regex: { metavariable: $CODE, regex: '(?s)(?!.*\breq(uest)?\.)' }
          - patterns:
              - pattern: vm.$RUN($CODE, ...)
              - metavariable-regex: { metavariable: $RUN, regex: runIn }
              - metavariable-regex: { metavariable: $CODE, regex: '(?i)["''`].*\b\w*eval\w*\(' }
      - use: javascript.not-minified
      # Stand-ins for timers take text because the timers do.
      - pattern-not-inside: 'typeof $CODE == "function" ? $CODE : Function($CODE)'

  - id: javascript.module-injection
    languages: [javascript]
    severity: HIGH
    message: >-
      Request data chooses the module that is loaded, so a client can run any file on the server. Look the module up
      in a fixed table.
    metadata:
      title: Module chosen by the request
      cwe: CWE-829
      owasp: A08:2025
      flawed:
        - |
          app.post("/", async (req, res) => {
            require("./plugins/" + req.query.name);
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            require(PLUGINS[req.query.name]);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
    pattern-sinks:
      - patterns:
          - pattern-either: [{ pattern: require($NAME) }, { pattern: import($NAME) }]
          - focus-metavariable: $NAME
    pattern-sanitizers:
      - use: javascript.conversions
      - use: javascript.containment
      - use: javascript.stripping

  - id: javascript.nosql-code-injection
    languages: [javascript]
    severity: MEDIUM
    message: >-
      MongoDB runs a `$where` string as JavaScript, and this one is built from a variable. Use query operators such
      as `$eq` and `$gt` instead.
    metadata:
      title: Code built for a MongoDB $where
      cwe: CWE-943
      yields-to: CWE-94
      owasp: A05:2025
      confidence: medium
      flawed:
        - |
          users.find({ $where: `this.age > ${age}` });
        - |
          users.find({ $where: "this.age > " + age });
      safe:
        - |
          users.find({ $where: "this.age > " + "18" });
    patterns:
      - pattern-either:
          - pattern: '{$where: `...${$PART}...`}'
          - pattern: '{$where: <... $OTHER + $PART ...>}'
          - pattern: '{$where: <... $PART + $OTHER ...>}'
      - pattern-not: '{$where: "..."}'
      - pattern-either:
          - pattern: '{$where: `...${$HOLE}...`}'
          - pattern: '{$where: $LEFT + $RIGHT}'
      - use: javascript.unknown-part

  - id: javascript.nosql-injection
    languages: [javascript]
    severity: MEDIUM
    message: >-
      A parsed body or query string can hold an object such as `{"$ne": null}`, which this filter takes as an
      operator. Convert the value with `String`, or compare it with `$eq`.
    metadata:
      title: NoSQL operator injection
      cwe: CWE-943
      owasp: A05:2025
      confidence: medium
      flawed:
        - |
          app.post("/", async (req, res) => {
            await users.findOne({ name: req.body.name, token: req.body.token });
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            await users.findOne({ name: String(req.body.name) });
            await users.findOne({ name: { $eq: req.body.name } });
            await User.findOne({ where: { name: req.body.name } });
            items.find((item) => item.id === req.body.id);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true, taint_assume_safe_functions: true }
    pattern-sources:
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.body
              - pattern: $REQUEST.query
          - metavariable-regex: { metavariable: $REQUEST, regex: '(this\.)?(_?req|request|ctx|(ctx|context)\.(request|req))$' }
      - pattern: request.json()
      - pattern: req.json()
      - patterns:
          - pattern-either:
              - pattern: '{body: $PART} = req'
              - pattern: 'function ({body: $PART}, res, ...) { ... }'
          - focus-metavariable: $PART
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $STORE.find($FILTER, ...)
              - pattern: $STORE.findOne($FILTER, ...)
              - pattern: $STORE.findOneAndUpdate($FILTER, ...)
              - pattern: $STORE.findOneAndDelete($FILTER, ...)
              - pattern: $STORE.updateOne($FILTER, ...)
              - pattern: $STORE.updateMany($FILTER, ...)
              - pattern: $STORE.deleteOne($FILTER, ...)
              - pattern: $STORE.deleteMany($FILTER, ...)
              - patterns:
                  - pattern: $STORE.update($FILTER, $CHANGE, ...)
                  - metavariable-regex: { metavariable: $CHANGE, regex: '(?s).*\$[a-z]' }
          - metavariable-regex: { metavariable: $FILTER, regex: '(?s)(?!.*(\bwhere\b|=>|\bfunction\b))(\{|(req|request|ctx\.request)\.(body|query)$|\w*(?i:filter|query|criteria)$)' }
          - metavariable-regex: { metavariable: $STORE, regex: '(?!.*(?i:service|createHash|createHmac))' }
          - focus-metavariable: $FILTER
    pattern-sanitizers:
      - use: javascript.conversions
      - pattern: String(...)
      - pattern: '{$eq: $VALUE}'
      - pattern: '`...`'
      - pattern: $LEFT + $RIGHT
      - pattern: $VALUE.toString()
      - pattern: $VALUE.trim()
      - pattern: $VALUE.toLowerCase()
      - pattern: new $TYPE(...)
      - { pattern: typeof $VALUE === "string", validates: $VALUE, when: true }
      - { pattern: typeof $VALUE !== "string", validates: $VALUE, when: false }
