# Untrusted text that reaches what a model trusts: its orders, its memory and its index.
definitions:
  javascript.web-page:
    - exact: true
      patterns:
        - pattern-either:
            - pattern: fetch($URL, ...)
            - pattern: axios.get($URL, ...)
            - pattern: new CheerioWebBaseLoader($URL, ...)
        - pattern-inside: function (..., $URL, ...) { ... }

rules:
  - id: agentic.javascript.untrusted-system-prompt
    languages: [javascript]
    severity: MEDIUM
    message: >-
      Text from a request or from the web becomes part of the system prompt, where the model takes it for the
      application's own orders. Send it as a user's message or a tool's result.
    metadata:
      title: Untrusted text in a system prompt
      attack: false
      cwe: CWE-1427
      owasp: ["LLM01:2026", "LLM01:2025", "ASI01:2026", "MCP06:2025"]
      confidence: medium
      flawed:
        - |
          app.post('/chat', (req, res) => streamText({ model, system: `You are ${req.body.persona}`, prompt }));
      safe:
        - |
          app.post('/chat', (req, res) => streamText({ model, system: PERSONAS[req.body.persona], prompt: req.body.text }));
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
      - use: javascript.web-page
    pattern-sinks:
      - use: javascript.system-prompt
    pattern-sanitizers:
      - use: javascript.unsteered

  - id: agentic.javascript.untrusted-memory
    languages: [javascript]
    severity: MEDIUM
    message: >-
      Untrusted text is saved where agents will later read it as their own memory or instructions, in anyone's
      conversation. Keep each user's memory apart, and have a person approve changes to instructions.
    metadata:
      title: Untrusted text in an agent's memory
      attack: false
      cwe: CWE-1427
      owasp: ["LLM01:2026", "LLM01:2025", "ASI06:2026", "MCP10:2025"]
      confidence: medium
      flawed:
        - |
          async function learn(url) {
            const page = await fetch(url);
            fs.appendFileSync('AGENTS.md', await page.text());
          }
        - |
          import { Memory } from 'mem0ai/oss';
          app.post('/note', (req, res) => memory.add(req.body.text, { agentId: 'helper' }));
      safe:
        - |
          import { Memory } from 'mem0ai/oss';
          app.post('/note', (req, res) => memory.add(req.body.text, { userId: req.user.id }));
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
      - use: javascript.web-page
      - use: javascript.tool-parameter
    pattern-sinks:
      - patterns:
          - pattern-either:
              - patterns:
                  - pattern-either:
                      - pattern: $WRITE("$NAME", $TEXT, ...)
                      - pattern: $WRITE(path.join(..., "$NAME"), $TEXT, ...)
                  - metavariable-regex: { metavariable: $WRITE, regex: '(.*\.)?(write|append)File(Sync)?$' }
                  - use: agentic.instruction-file
                  - file-regex: '(AGENTS|CLAUDE|GEMINI|MEMORY|SKILL|-instructions)\.md|(cursor|windsurf|cline)rules'
              - patterns:
                  - pattern: $MEMORY.add($TEXT, {...})
                  - pattern-not: '$MEMORY.add($TEXT, {userId: $USER})'
                  - pattern-not: '$MEMORY.add($TEXT, {user_id: $USER})'
                  - file-regex: 'mem0ai'
          - focus-metavariable: $TEXT
    pattern-sanitizers:
      - use: javascript.unsteered

  - id: agentic.javascript.untrusted-index
    languages: [javascript]
    severity: LOW
    message: >-
      Text from a request enters a vector index with no record of who sent it, so it can poison anyone's answers.
      Store its owner with it, and filter each search.
    metadata:
      title: Untrusted text in a shared index
      cwe: CWE-349
      owasp: ["LLM05:2026", "LLM04:2025", "LLM09:2026", "LLM08:2025", "ASI06:2026"]
      confidence: medium
      flawed:
        - |
          app.post('/teach', (req, res) => index.addDocuments([{ pageContent: req.body.text, metadata: {} }]));
      safe:
        - |
          app.post('/teach', (req, res) => index.addDocuments([{ pageContent: req.body.text, metadata: { userId: req.user.id } }]));
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
    pattern-sinks:
      - patterns:
          - pattern: $INDEX.addDocuments($DOCUMENTS)
          - pattern-not-inside: { pattern-regex: '(?s)\A.*\b(user|tenant|owner|org|customer)(Id|_id)\b.*' }
          - focus-metavariable: $DOCUMENTS
    pattern-sanitizers:
      - use: javascript.unsteered

  - id: agentic.javascript.search-without-tenant
    languages: [javascript]
    severity: MEDIUM
    message: >-
      This file stores documents with their owner, but this search has no filter, so it returns other people's.
      Filter by the caller.
    metadata:
      title: Vector search across owners
      cwe: CWE-639
      owasp: ["LLM09:2026", "LLM08:2025", "LLM02:2026", "LLM02:2025", "MCP10:2025"]
      confidence: medium
      flawed:
        - |
          index.addDocuments([{ pageContent, metadata: { userId } }]);
          index.similaritySearch(question, 4);
      safe:
        - |
          index.addDocuments([{ pageContent, metadata: { userId } }]);
          index.similaritySearch(question, 4, { userId });
    patterns:
      - pattern-either:
          - pattern: $INDEX.similaritySearch($QUESTION)
          - pattern: $INDEX.similaritySearch($QUESTION, $COUNT)
          - pattern: $INDEX.asRetriever()
      - file-regex: '\bmetadata:\s*\{[^}]*\b(user|tenant|owner|org|customer)(Id|_id)\b'
