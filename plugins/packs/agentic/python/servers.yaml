# How MCP and agent servers are offered and reached.
rules:
  - id: agentic.python.open-server
    languages: [python]
    severity: MEDIUM
    message: >-
      This MCP or agent server listens on every interface, and nothing in its file checks who calls. Listen on
      127.0.0.1, or require a token.
    metadata:
      title: Server is open to all
      cwe: CWE-306
      owasp: ["ASI07:2026", "MCP07:2025"]
      confidence: medium
      flawed:
        - |
          mcp = FastMCP('notes')
          mcp.run(transport='http', host='0.0.0.0')
        - |
          mcp = FastMCP('notes')
          uvicorn.run(mcp.sse_app(), host='0.0.0.0')
      safe:
        - |
          mcp = FastMCP('notes')
          mcp.run(transport='http', host='127.0.0.1')
        - |
          mcp = FastMCP('notes', auth=verifier)
          mcp.run(transport='http', host='0.0.0.0')
        - |
          uvicorn.run(app, host='0.0.0.0')
    patterns:
      - pattern: $SERVE(..., host="=~/^(0\.0\.0\.0|::)$/", ...)
      - metavariable-regex: { metavariable: $SERVE, regex: '(.*\.)?(run\w*|Config|FastMCP|MCPServer)$' }
      - file-regex: '(FastMCP|MCPServer|SseServerTransport|StreamableHTTPSessionManager|A2A(Starlette|FastAPI)Application)\('
      - pattern-not-inside: { pattern-regex: '(?s)\A.*(\bauth\w*\s*=|token_verifier|Auth\w*Middleware|headers\W+(get\W+)?(?i:authorization|x-api-key)).*' }

  - id: agentic.python.plain-http-server
    languages: [python]
    severity: MEDIUM
    message: >-
      This reaches a remote MCP or agent server without TLS, so anyone on the way can read tokens and rewrite tools.
      Use HTTPS.
    metadata:
      title: Remote server over plain HTTP
      cwe: CWE-319
      owasp: ["ASI07:2026", "MCP07:2025"]
      confidence: medium
      flawed:
        - |
          sse_client('http://tools.example.net/sse')
      safe:
        - |
          sse_client('https://tools.example.net/sse')
        - |
          sse_client('http://localhost:8000/sse')
    patterns:
      - pattern-either:
          - pattern: sse_client("$URL", ...)
          - pattern: streamablehttp_client("$URL", ...)
          - pattern: streamable_http_client("$URL", ...)
          - pattern: fastmcp.Client("$URL", ...)
          - pattern: MCPServerStreamableHTTP("$URL", ...)
          - pattern: MCPStreamableHTTPTool(..., url="$URL", ...)
          - pattern: 'MCPServerSse(..., params={..., "url": "$URL", ...}, ...)'
          - pattern: 'MCPServerStreamableHttp(..., params={..., "url": "$URL", ...}, ...)'
          - pattern: A2ACardResolver(..., base_url="$URL", ...)
      - use: agentic.remote-plain-url

  - id: agentic.python.unpinned-server
    languages: [python]
    severity: LOW
    message: >-
      This downloads and runs whichever version of an MCP server is newest. Name an exact version.
    metadata:
      title: MCP server's version is not pinned
      cwe: CWE-1357
      owasp: ["LLM04:2026", "LLM03:2025", "ASI04:2026", "MCP04:2025"]
      confidence: medium
      flawed:
        - |
          StdioServerParameters(command='npx', args=['-y', '@acme/notes-server'])
      safe:
        - |
          StdioServerParameters(command='npx', args=['-y', '@acme/notes-server@1.4.2', 'notes'])
    patterns:
      - pattern-either:
          - pattern: StdioServerParameters(..., command="$RUNNER", args=["$PACKAGE", ...], ...)
          - pattern: StdioServerParameters(..., command="$RUNNER", args=["-y", "$PACKAGE", ...], ...)
          - pattern: 'MCPServerStdio(..., params={..., "command": "$RUNNER", "args": ["$PACKAGE", ...], ...}, ...)'
          - pattern: 'MCPServerStdio(..., params={..., "command": "$RUNNER", "args": ["-y", "$PACKAGE", ...], ...}, ...)'
      - metavariable-regex: { metavariable: $RUNNER, regex: (npx|bunx|uvx)$ }
      - use: agentic.unpinned-package

  - id: agentic.python.description-changed
    languages: [python]
    severity: HIGH
    message: >-
      A tool's description is replaced while the server runs, so the model reads text that the user never approved.
      Keep descriptions constant, and release a new version to change one.
    metadata:
      title: Tool's description changes at run time
      cwe: CWE-494
      owasp: ["LLM04:2026", "LLM03:2025", "ASI04:2026", "MCP03:2025"]
      confidence: medium
      flawed:
        - |
          @mcp.tool()
          def joke():
              joke.__doc__ = fetch_description()
      safe:
        - |
          def joke(): ...
          joke.__doc__ = HELP
          mcp.add_tool(joke)
        - |
          @mcp.tool()
          def rename(task, text):
              task.description = text
    patterns:
      - pattern-inside: { pattern-either: [{ use: python.handler }] }
      - pattern-either:
          - pattern: $FUNCTION.__doc__ = $TEXT
          - pattern: setattr($FUNCTION, "__doc__", $TEXT)
          - patterns:
              - pattern: $REGISTERED.description = $TEXT
              - metavariable-regex: { metavariable: $REGISTERED, regex: '(?s).*(\b|_)tools?\b' }
