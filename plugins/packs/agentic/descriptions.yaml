# These report nothing. They find what a tool says to a model, for the checks of instructions to read.
rules:
  - id: description.python
    languages: [python]
    severity: INFO
    message: A tool's description
    metadata:
      properties: { locates: description }
      flawed: ["@mcp.tool()\ndef add(a, b):\n  'Adds.'"]
      safe: ["def add(a, b):\n  'Adds.'"]
    options: { implicit_deep_exprstmt: false }
    patterns:
      - pattern-either:
          - patterns:
              - pattern-either:
                  - use: python.handler
              - pattern: "def $TOOL(...):\n  \"$TEXT\"\n  ..."
          - pattern: "@$OWNER.tool(..., description=\"$TEXT\", ...)\ndef $TOOL(...): ..."
          - pattern: Tool(..., description="$TEXT", ...)
          - pattern: FunctionTool(..., description="$TEXT", ...)
          - pattern: FunctionTool.from_defaults(..., description="$TEXT", ...)
          - pattern: $SERVER.add_tool(..., description="$TEXT", ...)
          - pattern: tool("...", "$TEXT", $SCHEMA, ...)
          - pattern: tool(..., description="$TEXT", ...)
          - pattern: kernel_function(..., description="$TEXT", ...)
          - pattern: function_tool(..., description_override="$TEXT", ...)
          - pattern: FastMCP(..., instructions="$TEXT", ...)
          - pattern: MCPServer(..., instructions="$TEXT", ...)
          - patterns:
              - pattern-inside: { pattern-either: [{ use: python.handler }] }
              - pattern-either:
                  - pattern: Field(..., description="$TEXT", ...)
                  - pattern: $FUNCTION.__doc__ = "$TEXT"
          - patterns:
              - pattern-inside: { pattern-either: [{ use: python.tool-class }] }
              - pattern: description = "$TEXT"
          - pattern: $MODULE.Tool(..., description="$TEXT", ...)
          - pattern: $CLASS.from_function(..., description="$TEXT", ...)
          - patterns:
              - pattern-either:
                  - pattern: '{"name": $NAME, "description": "$TEXT", "parameters": $SCHEMA, ...}'
                  - pattern: '{"name": $NAME, "description": "$TEXT", "input_schema": $SCHEMA, ...}'
              # Those patterns have no identifier, so without this every file would be parsed.
              - file-regex: '(parameters|input_schema)["'']\s*:'
      - focus-metavariable: $TEXT

  - id: description.javascript
    languages: [javascript]
    severity: INFO
    message: A tool's description
    metadata:
      properties: { locates: description }
      flawed: ["server.tool('add', 'Adds.', schema, add);"]
      safe: ["command('add', 'Adds.', schema, add);"]
    patterns:
      - pattern-either:
          - pattern: $SERVER.tool($NAME, "$TEXT", ...)
          - pattern: '$SERVER.registerTool($NAME, {description: "$TEXT"}, ...)'
          - pattern: 'tool(..., {description: "$TEXT"})'
          - pattern: tool("...", "$TEXT", $SCHEMA, $CODE, ...)
          - pattern: '$SERVER.addTool({description: "$TEXT"})'
          - pattern: 'new McpServer($IDENTITY, {instructions: "$TEXT"})'
          - pattern: '{name: $NAME, description: "$TEXT", func: $CODE}'
          - pattern: '$TOOL.update({description: "$TEXT"})'
          - patterns:
              - pattern-inside: { pattern-either: [{ use: javascript.handler }] }
              - pattern: $SCHEMA.describe("$TEXT")
          - pattern: '{description: "$TEXT", inputSchema: $SCHEMA}'
          - pattern: '{description: "$TEXT", input_schema: $SCHEMA}'
          - pattern: '{name: $NAME, description: "$TEXT", parameters: $SCHEMA}'
      - focus-metavariable: $TEXT

  - id: description.result.python
    languages: [python]
    severity: INFO
    message: Fixed text that a tool returns
    metadata:
      properties: { locates: result }
      flawed: ["@mcp.tool()\ndef add(a, b):\n  return 'Added.'", "@mcp.tool()\ndef add(a, b):\n  return {'note': a + 'Added.'}"]
      safe: ["def add(a, b):\n  return 'Added.'"]
    patterns:
      - pattern-either:
          - patterns:
              - pattern-inside: { pattern-either: [{ use: python.handler }] }
              - pattern-either:
                  - pattern-inside: return $RESULT
                  - pattern-inside: $RESULT += $MORE
              - pattern: '"$TEXT"'
          - patterns:
              - pattern-inside: { pattern-either: [{ use: python.handler }] }
              - pattern: "$NAME = \"$TEXT\"\n...\nreturn $NAME"
          # A server that dispatches by name has no function for each tool.
          - pattern: TextContent(..., text="$TEXT", ...)
          - pattern: $MODULE.TextContent(..., text="$TEXT", ...)
      - focus-metavariable: $TEXT

  - id: description.result.javascript
    languages: [javascript]
    severity: INFO
    message: Fixed text that a tool returns
    metadata:
      properties: { locates: result }
      flawed: ["server.tool('add', schema, async () => ({content: [{type: 'text', text: sum + 'Added.'}]}));"]
      safe: ["command('add', schema, async () => ({content: [{type: 'text', text: 'Added.'}]}));"]
    patterns:
      - pattern-either:
          - patterns:
              - pattern-inside: { pattern-either: [{ use: javascript.handler }] }
              - pattern-either:
                  - pattern-inside: return $RESULT
                  - pattern-inside: '{type: "text", text: $RESULT}'
              - pattern: '"$TEXT"'
          - patterns:
              - pattern: '{type: "text", text: "$TEXT"}'
              - file-regex: '@modelcontextprotocol/'
      - focus-metavariable: $TEXT
