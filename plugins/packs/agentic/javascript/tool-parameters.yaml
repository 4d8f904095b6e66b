# Where the arguments of a model's tools must not go.
rules:
  - id: agentic.javascript.tool-parameter-to-shell
    languages: [javascript]
    severity: CRITICAL
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one reaches a shell.
      Run a fixed program with a list of arguments, and no shell.
    metadata:
      title: Tool parameter reaches a shell
      cwe: CWE-78
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "ASI05:2026", "MCP05:2025"]
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            child_process.execSync(`du ${value}`);
          });
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            child_process.spawn(value, []);
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            child_process.execFileSync('du', ['--', value]);
          });
        - |
          server.tool('act', { depth: z.number(), unit: z.enum(['k', 'm']) }, async ({ depth, unit }) => {
            child_process.execSync(`du -${unit} -d ${depth}`);
          });
        - |
          tool({
            inputSchema: z.object({ depth: z.number().int() }),
            execute: (input) => child_process.execSync(`du -d ${input.depth}`),
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.shell
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered
      - use: javascript.shell-quoting
      - use: javascript.stripping

  - id: agentic.javascript.tool-parameter-to-argument
    languages: [javascript]
    severity: MEDIUM
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one becomes a whole
      argument of a program, where it can be an option that runs a command or writes a file. Put `--` before it.
    metadata:
      title: Tool parameter becomes a program's option
      cwe: CWE-88
      yields-to: [agentic.javascript.tool-parameter-to-shell, agentic.javascript.tool-parameter-to-eval]
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "MCP05:2025"]
      confidence: medium
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            child_process.execFileSync('git', ['diff', value]);
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            child_process.execFileSync('git', ['diff', '--', value]);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.powerful-arguments
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered
      - use: javascript.no-option

  - id: agentic.javascript.tool-parameter-to-eval
    languages: [javascript]
    severity: CRITICAL
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one is run as code.
      Parse it as data, or run it in an isolated sandbox.
    metadata:
      title: Tool parameter reaches eval
      cwe: CWE-94
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "ASI05:2026", "MCP05:2025"]
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            eval(value);
          });
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            child_process.execFile('python3', ['-c', value]);
          });
        - |
          const run = util.promisify(child_process.execFile);
          server.tool('act', { value: z.string() }, async ({ value }) => {
            await run('python3', ['-c', `import ${value}`]);
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            JSON.parse(value);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.code
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered

  - id: agentic.javascript.tool-parameter-to-sql
    languages: [javascript]
    severity: HIGH
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one becomes part of an
      SQL statement. Keep the statement fixed, and pass the values as parameters.
    metadata:
      title: Tool parameter reaches SQL
      cwe: CWE-89
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "MCP05:2025"]
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            db.query(`select * from books where id = ${value}`);
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            db.query('select * from books where id = $1', [value]);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.sql
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered
      - use: javascript.sql-binding
      - use: javascript.stripping

  - id: agentic.javascript.tool-parameter-to-path
    languages: [javascript]
    severity: HIGH
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one names a file,
      which may be any that the process can reach. Resolve the path, and check that it lies in one folder.
    metadata:
      title: Tool parameter reaches a file path
      cwe: CWE-22
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "MCP02:2025"]
      confidence: medium
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            fs.readFileSync(path.join(ROOT, value));
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            fs.readFileSync(path.join(ROOT, path.basename(value)));
          });
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            fs.readFileSync(await validatePath(value));
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.path
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered
      - use: javascript.containment
      - use: javascript.stripping
      - use: javascript.path-check

  - id: agentic.javascript.tool-parameter-to-url
    languages: [javascript]
    severity: MEDIUM
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one chooses the host
      of a request, which may be internal, or may collect what the model knows. Check the host against a list.
    metadata:
      title: Tool parameter reaches a URL
      cwe: CWE-918
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "MCP02:2025"]
      confidence: medium
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            fetch(value);
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            fetch(`https://api.example/v1/${value}`);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.url
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered
      - use: javascript.fixed-host

  - id: agentic.javascript.tool-parameter-to-html
    languages: [javascript]
    severity: MEDIUM
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one is shown as HTML,
      where a script can run and an image can carry data away. Escape it, or pass it through a sanitizer.
    metadata:
      title: Tool parameter reaches HTML
      cwe: CWE-79
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "MCP05:2025"]
      confidence: medium
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            panel.innerHTML = marked.parse(value);
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            panel.innerHTML = DOMPurify.sanitize(marked.parse(value));
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.html
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered
      - use: javascript.html-escaping

  - id: agentic.javascript.tool-parameter-to-template
    languages: [javascript]
    severity: HIGH
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one is compiled as a
      template, which can run code. Keep the template fixed, and pass the text as a variable.
    metadata:
      title: Tool parameter reaches a template
      cwe: CWE-1336
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "ASI05:2026", "MCP05:2025"]
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            ejs.render(value);
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            ejs.render('<%= text %>', { text: value });
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.template
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered

  - id: agentic.javascript.tool-parameter-to-deserialization
    languages: [javascript]
    severity: HIGH
    message: >-
      A model chooses this tool's arguments, and any text that it has read can steer it. This one is read in a
      format that can run code. Use JSON.
    metadata:
      title: Tool parameter reaches a deserializer
      cwe: CWE-502
      owasp: ["LLM03:2026", "LLM06:2025", "ASI02:2026", "ASI05:2026", "MCP05:2025"]
      flawed:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            require('node-serialize').unserialize(value);
          });
      safe:
        - |
          server.tool('act', { value: z.string() }, async ({ value }) => {
            JSON.parse(value);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.tool-parameter
    pattern-sinks:
      - use: javascript.deserialization
    pattern-sanitizers:
      - use: javascript.not-chosen-freely
      - use: javascript.unsteered
