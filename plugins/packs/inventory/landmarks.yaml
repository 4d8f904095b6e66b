# What an inventory lists. A rule's message is the kind of thing, and `$CODE` is the tool, or the agent's tools.
# The engine looks for the code of what a `declared.` rule finds.
rules:
  - id: model.python
    languages: [python]
    severity: INFO
    message: model
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CALL(..., model="$NAME", ...)
              - pattern: $CALL(..., model_name="$NAME", ...)
              - pattern: $CALL(..., model_id="$NAME", ...)
              - pattern: $CALL(..., modelId="$NAME", ...)
              - pattern: $CALL(..., ai_model_id="$NAME", ...)
              - pattern: $CALL(..., deployment_name="$NAME", ...)
              - pattern: $CALL(..., azure_deployment="$NAME", ...)
              - pattern: $CALL(..., llm="$NAME", ...)
              - pattern: $MODULE.GenerativeModel("$NAME", ...)
              - pattern: GenerativeModel("$NAME", ...)
              - pattern: init_chat_model("$NAME", ...)
              - pattern: create_agent("$NAME", ...)
              - pattern: create_react_agent("$NAME", ...)
              - pattern: Agent("$NAME", ...)
          - use: inventory.model-name
      - pattern: $CLASS.from_pretrained("$NAME", ...)
      - pattern: transformers.pipeline(..., model="$NAME", ...)

  - id: model.javascript
    languages: [javascript]
    severity: INFO
    message: model
    patterns:
      - pattern-either:
          - pattern: '{model: "$NAME"}'
          - pattern: '{modelName: "$NAME"}'
          - pattern: '{modelId: "$NAME"}'
          - pattern: '{model: $PROVIDER("$NAME", ...)}'
          - pattern: initChatModel("$NAME", ...)
      - use: inventory.model-name

  - id: agent.python
    languages: [python]
    severity: INFO
    message: agent
    metadata:
      properties: { has-tools: true }
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $MAKE(..., tools=$CODE, ...)
              - pattern: $MAKE(..., plugins=$CODE, ...)
              - pattern: $MAKE(..., mcp_servers=$CODE, ...)
              - pattern: $MAKE(..., toolsets=$CODE, ...)
          - metavariable-regex:
              metavariable: $MAKE
              regex: (?s)(.*\.)?(\w*Agent(Executor|Options)?(\[.*\])?|\w*_agent|from_tools|from_agent_and_tools|from_tools_or_functions|tool_runner)$
      - pattern: initialize_agent($CODE, $MODEL, ...)
      - pattern: create_react_agent($MODEL, $CODE, ...)
      - pattern: create_agent($MODEL, $CODE, ...)
      - pattern: create_tool_calling_agent($MODEL, $CODE, ...)
      - pattern: $MODEL.bind_tools($CODE, ...)
      - pattern: $CLIENT.responses.create(..., tools=$CODE, ...)
      - pattern: $CLIENT.completions.create(..., tools=$CODE, ...)
      - pattern: $CLIENT.messages.create(..., tools=$CODE, ...)

  - id: bare-agent.python
    languages: [python]
    severity: INFO
    message: agent
    patterns:
      - pattern-either:
          - pattern: $MAKE(..., instructions=$ORDERS, ...)
          - pattern: $MAKE(..., system_prompt=$ORDERS, ...)
          - pattern: $MAKE(..., system_message=$ORDERS, ...)
          - pattern: $MAKE(..., backstory=$ORDERS, ...)
          - pattern: pydantic_ai.Agent(...)
      - pattern: $CLASS(...)
      - metavariable-regex: { metavariable: $CLASS, regex: '(?s)(.*\.)?(\w*Agent(\[.*\])?|(create|as)_agent)$' }

  - id: agent.javascript
    languages: [javascript]
    severity: INFO
    message: agent
    metadata:
      properties: { has-tools: true }
    patterns:
      - pattern-either:
          - pattern: 'new $MAKE({tools: $CODE}, ...)'
          - pattern: 'new $MAKE({mcpServers: $CODE}, ...)'
          - pattern: '$MAKE({tools: $CODE}, ...)'
          - patterns:
              - pattern: $MAKE($CODE, ...)
              - pattern: $MODEL.bindTools(...)
              - metavariable-regex: { metavariable: $MAKE, regex: '(?s).*\.bindTools$' }
      - file-regex: '\b(tools|mcpServers)["'']?\s*[:,}]|\.bindTools\b'
      - metavariable-regex:
          metavariable: $MAKE
          regex: (?s)(.*\.)?(\w*[aA]gent(Executor)?|(generate|stream)Text|bindTools|(responses|completions|messages)\.create|toolRunner|runTools)$

  - id: bare-agent.javascript
    languages: [javascript]
    severity: INFO
    message: agent
    patterns:
      - pattern: 'new $MAKE({instructions: $ORDERS}, ...)'
      - metavariable-regex: { metavariable: $MAKE, regex: '(.*\.)?\w*Agent$' }

  - id: tool.python
    languages: [python]
    severity: INFO
    message: tool
    pattern-either:
      - patterns:
          - pattern-either:
              - use: python.tool
          - pattern: 'def $CODE(...): ...'
          - metavariable-comparison: { comparison: str($CODE) == str($TOOL) }
      - pattern: 'class $CODE(BaseTool): ...'
      - pattern: Tool(..., func=$CODE, ...)
      - pattern: $CLASS.from_function(..., func=$CODE, ...)
      - pattern: $CLASS.from_function($CODE, ...)
      - pattern: FunctionTool.from_defaults(..., fn=$CODE, ...)
      - pattern: FunctionTool.from_defaults($CODE, ...)
      - pattern: FunctionTool($CODE, ...)
      - pattern: FunctionTool(..., on_invoke_tool=$CODE, ...)
      - pattern: $SERVER.add_tool($CODE, ...)

  - id: declared.python
    languages: [python]
    severity: INFO
    message: tool
    pattern-either:
      - pattern: $CLASS(..., name=$NAME, inputSchema=$SCHEMA, ...)
      - patterns:
          - pattern-either:
              - pattern: '{"name": $NAME, "description": $TEXT, "parameters": $SCHEMA, ...}'
              - pattern: '{"name": $NAME, "description": $TEXT, "input_schema": $SCHEMA, ...}'
          - file-regex: '(parameters|input_schema)["'']\s*:'

  - id: tool.javascript
    languages: [javascript]
    severity: INFO
    message: tool
    pattern-either:
      - pattern: $SERVER.tool($NAME, ..., $CODE)
      - pattern: $SERVER.registerTool($NAME, ..., $CODE)
      - pattern: $SERVER.setRequestHandler(CallToolRequestSchema, $CODE)
      - pattern: '$SERVER.addTool({execute: $CODE})'
      - pattern: 'tool({execute: $CODE})'
      - pattern: 'createTool({execute: $CODE})'
      - pattern: 'tool($CODE, {name: $NAME})'
      - pattern: 'new DynamicTool({func: $CODE})'
      - pattern: 'new DynamicStructuredTool({func: $CODE})'

  - id: declared.javascript
    languages: [javascript]
    severity: INFO
    message: tool
    patterns:
      - pattern-either:
          - pattern: '{name: $NAME, inputSchema: $SCHEMA}'
          - pattern: '{name: $NAME, input_schema: $SCHEMA}'
          - pattern: '{name: $NAME, description: $TEXT, parameters: $SCHEMA}'
      - pattern-not: '{execute: $RUN}'

  - id: server.python
    languages: [python]
    severity: INFO
    message: server
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: FastMCP("$NAME", ...)
              - pattern: MCPServer("$NAME", ...)
              - pattern: mcp.server.Server("$NAME", ...)
              - pattern: mcp.server.lowlevel.Server("$NAME", ...)
      - patterns:
          - pattern: FastMCP(...)
          - pattern-not: FastMCP("...", ...)
      - patterns:
          - pattern: $CODE
          - pattern-either:
              - pattern: StdioServerParameters(...)
              - pattern: MCPServerStdio(...)
              - pattern: MCPServerSse(...)
              - pattern: MCPServerStreamableHttp(...)
              - pattern: MCPServerStreamableHTTP(...)
              - pattern: MCPStdioTool(...)
              - pattern: MCPStreamableHTTPTool(...)
              - pattern: MultiServerMCPClient(...)
              - pattern: HostedMCPTool(...)
          - metavariable-regex: { metavariable: $CODE, regex: '(?s)[\w.]*(MCP\w+|StdioServerParameters)\(' }

  - id: server.javascript
    languages: [javascript]
    severity: INFO
    message: server
    pattern-either:
      - pattern: new McpServer(...)
      - pattern: new FastMCP(...)
      - pattern: 'new Server({name: $NAME, version: $VERSION}, ...)'
      - patterns:
          - pattern: $CODE
          - pattern-either:
              - pattern: new StdioClientTransport(...)
              - pattern: new SSEClientTransport(...)
              - pattern: new StreamableHTTPClientTransport(...)
              - pattern: new MCPServerStdio(...)
              - pattern: new MCPServerStreamableHttp(...)
              - pattern: new MultiServerMCPClient(...)
          - metavariable-regex: { metavariable: $CODE, regex: '(?s)new \w*(MCP\w+|ClientTransport)\(' }
