# Untrusted text that reaches what a model trusts: its orders, its memory and its index.
definitions:
  python.web-page:
    - exact: true
      patterns:
        - pattern-either:
            - pattern: requests.get($URL, ...)
            - pattern: httpx.get($URL, ...)
            - pattern: urllib.request.urlopen($URL, ...)
            - pattern: WebBaseLoader($URL, ...)
        - pattern-inside: 'def $FUNCTION(..., $URL, ...): ...'

  # The client only picks one of the application's own texts.
  python.selected:
    - patterns:
        - pattern: $TABLE.get(...)
        - metavariable-regex: { metavariable: $TABLE, regex: '[A-Z_]+$' }
      exact: true

rules:
  - id: agentic.python.untrusted-system-prompt
    languages: [python]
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
          @app.post('/chat')
          def chat(persona: str):
              messages = [{'role': 'system', 'content': f'You are {persona}'}]
        - |
          def brief(url):
              return Agent(name='Reader', instructions='Summarize ' + requests.get(url).text)
      safe:
        - |
          @app.post('/chat')
          def chat(question: str):
              messages = [{'role': 'system', 'content': ORDERS}, {'role': 'user', 'content': question}]
        - |
          @app.post('/chat')
          def chat(persona: str):
              messages = [{'role': 'system', 'content': PERSONAS[persona]}]
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request-input
      - use: python.web-page
    pattern-sinks:
      - use: python.system-prompt
    pattern-sanitizers:
      - use: python.harmless
      - use: python.selected

  - id: agentic.python.untrusted-memory
    languages: [python]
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
          def learn(url):
              with open('CLAUDE.md', 'a') as notes:
                  notes.write(requests.get(url).text)
        - |
          from mem0 import Memory
          @app.post('/note')
          def note(text: str):
              memory.add(text, agent_id='helper')
        - |
          @tool
          def remember(fact):
              Path('AGENTS.md').write_text(fact)
      safe:
        - |
          from mem0 import Memory
          @app.post('/note')
          def note(text: str):
              memory.add(text, user_id=current_user().id)
        - |
          def learn(url):
              with open('page.html', 'w') as page:
                  page.write(requests.get(url).text)
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request-input
      - use: python.web-page
      - use: python.tool-parameter
    pattern-sinks:
      - patterns:
          - pattern-either:
              - patterns:
                  - pattern-either:
                      - pattern: Path("$NAME").write_text($TEXT, ...)
                      - pattern: ($FOLDER / "$NAME").write_text($TEXT, ...)
                      - pattern: open("$NAME", ...).write($TEXT)
                      - patterns:
                          - pattern-inside: "with open(\"$NAME\", ...) as $FILE:\n  ..."
                          - pattern: $FILE.write($TEXT)
                  - use: agentic.instruction-file
                  - file-regex: '(AGENTS|CLAUDE|GEMINI|MEMORY|SKILL|-instructions)\.md|(cursor|windsurf|cline)rules'
              - patterns:
                  - pattern-inside: "import mem0\n..."
                  - pattern: $MEMORY.add($TEXT, ...)
                  - pattern-not: $MEMORY.add(..., user_id=$USER, ...)
                  - metavariable-regex: { metavariable: $MEMORY, regex: '(?i).*mem' }
              # A namespace of LangGraph that is the same for everyone.
              - patterns:
                  - pattern-inside: "import langgraph\n..."
                  - pattern-either:
                      - pattern: $STORE.put(("...",), $KEY, $TEXT, ...)
                      - pattern: $STORE.put(("...", "..."), $KEY, $TEXT, ...)
              - pattern: $MEMORY.save_information(..., text=$TEXT, ...)
          - focus-metavariable: $TEXT
    pattern-sanitizers:
      - use: python.harmless

  - id: agentic.python.untrusted-index
    languages: [python]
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
          @app.post('/teach')
          def teach(text: str):
              index.add_texts([text])
      safe:
        - |
          @app.post('/teach')
          def teach(text: str):
              index.add_texts([text], metadatas=[{'user_id': current_user().id}])
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request-input
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $INDEX.add_texts($TEXT)
              - pattern: $INDEX.aadd_texts($TEXT)
              - pattern: $INDEX.add(documents=$TEXT, ids=$IDS)
          - focus-metavariable: $TEXT
    pattern-sanitizers:
      - use: python.harmless

  - id: agentic.python.search-without-tenant
    languages: [python]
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
          def save(text, user):
              index.add_texts([text], metadatas=[{'user_id': user}])
          def find(question):
              return index.similarity_search(question)
      safe:
        - |
          def save(text, user):
              index.add_texts([text], metadatas=[{'user_id': user}])
          def find(question, user):
              return index.similarity_search(question, filter={'user_id': user})
        - |
          index.similarity_search(question)
    patterns:
      - pattern-either:
          - pattern: $INDEX.similarity_search(...)
          - pattern: $INDEX.similarity_search_with_score(...)
          - pattern: $INDEX.as_retriever()
          - pattern: $INDEX.query(..., query_texts=$QUESTIONS, ...)
      - pattern-not-regex: \b(\w*filters?|where|namespace|expr)\s*=|\*\*
      - file-regex: '\bmetadatas?\s*=\s*\[?\s*\{[^}]*\b(user|tenant|owner|org|customer)_id\b'
