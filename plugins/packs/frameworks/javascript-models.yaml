# How JavaScript calls a model: what goes in, and what comes out.
# A `file-regex` guards each pattern whose words are common, so that most files are not parsed.
definitions:
  javascript.model-call:
    # OpenAI and Azure OpenAI
    - patterns:
        - pattern-either:
            - pattern: $CLIENT.completions.$ASK(...)
            - pattern: $CLIENT.responses.$ASK(...)
            # Anthropic. Twilio's messages have no model.
            - pattern: '$CLIENT.messages.$ASK({model: $MODEL}, ...)'
        - metavariable-regex: { metavariable: $ASK, regex: (create|parse|stream|runTools|toolRunner)$ }
    - pattern: $CLIENT.createChatCompletion(...)
    # Azure AI Inference
    - pattern: $CLIENT.getChatCompletions(...)
    - pattern: $CLIENT.path("/chat/completions").post(...)
    # Gemini
    - pattern: $CLIENT.generateContent(...)
    - pattern: $CLIENT.generateContentStream(...)
    - patterns:
        - pattern: $CHAT.sendMessage(...)
        - pattern-either:
            - pattern-inside: "$CHAT = $MODEL.startChat(...);\n..."
            - pattern-inside: "$CHAT = $CLIENT.chats.create(...);\n..."
    # Bedrock
    - patterns:
        - pattern-either:
            - pattern: $CLIENT.send(new $COMMAND(...), ...)
            - patterns:
                - pattern-inside: "$ORDER = new $COMMAND(...);\n..."
                - pattern: $CLIENT.send($ORDER, ...)
        - metavariable-regex: { metavariable: $COMMAND, regex: '(Converse|InvokeModel|InvokeAgent)\w*Command$' }
    - pattern: '$CLIENT.converse({modelId: $MODEL}, ...)'
    # Vercel AI
    - pattern: generateText(...)
    - pattern: generateObject(...)
    - pattern: streamText(...)
    - pattern: streamObject(...)
    # OpenAI Agents, the Claude Agent SDK, Ollama, and an MCP server that asks its client's model
    - pattern: require("@openai/agents").run(...)
    - pattern: require("@anthropic-ai/claude-agent-sdk").query(...)
    - pattern: '$CLIENT.chat({model: $MODEL}, ...)'
    - pattern: '$SERVER.createMessage({maxTokens: $LIMIT}, ...)'
    # LangChain and LlamaIndex have common names for their methods, so the receiver must be named like a model.
    - patterns:
        - pattern-either:
            - pattern: $MODEL.invoke(...)
            - pattern: $MODEL.stream(...)
        - file-regex: '\.(?:[\s!?)]|//.*\n|/\*(?s:.*?)\*/)*(invoke|stream)\b'
        - metavariable-regex:
            metavariable: $MODEL
            regex: (?s)(.*\.)?((llm|model|chain|agent|graph)|\w+(Llm|LLM|Model|Chain|Agent|Graph)|agentExecutor)(With\w+)?$|.*\.(pipe|bindTools|withStructuredOutput)\(.*\)$
    - patterns:
        - pattern: $MODEL.invoke(...)
        - file-regex: '\.(?:[\s!?)]|//.*\n|/\*(?s:.*?)\*/)*invoke\b'
        - pattern-either:
            - pattern-inside: "$MODEL = new $MAKE(...);\n..."
            - pattern-inside: "$MODEL = $MAKE(...);\n..."
        - metavariable-regex: { metavariable: $MAKE, regex: '(?s)(Azure)?Chat[A-Z]\w+$|create\w*Agent$|.*(Graph|graph|workflow|builder).*\.compile$' }
    - patterns:
        - pattern-either:
            - pattern: $MODEL.run(...)
            - pattern: $MODEL.generate(...)
            - pattern: $MODEL.chat(...)
            - pattern: $MODEL.complete(...)
            - pattern: $MODEL.query(...)
        - file-regex: '(llm|[aA]gent|(query|chat)Engine)(?:[\s!?)]|//.*\n|/\*(?s:.*?)\*/)*\.(?:[\s!?)]|//.*\n|/\*(?s:.*?)\*/)*(run|generate|chat|complete|query)\b'
        - metavariable-regex: { metavariable: $MODEL, regex: '(.*\.)?(llm|agent|\w+Agent|(query|chat)Engine)$' }

  javascript.model-output:
    - { pattern-either: [{ use: javascript.model-call }], exact: true }
    - exact: true
      patterns:
        - pattern: $CALL.function.arguments
        - file-regex: '\bfunction(?:[\s!?)]|//.*\n|/\*(?s:.*?)\*/)*\.(?:[\s!?)]|//.*\n|/\*(?s:.*?)\*/)*arguments'
    # The hooks of Vercel AI hold the model's replies.
    - { pattern: useChat(...), exact: true }
    - { pattern: useCompletion(...), exact: true }

  # Each binds `$PROMPT`.
  javascript.system-text:
    - patterns:
        - pattern-either:
            - pattern: '{role: "system", content: $PROMPT}'
            - pattern: '{role: "developer", content: $PROMPT}'
        - file-regex: '["''`](system|developer)["''`]'
    - pattern: '{systemInstruction: $PROMPT}'
    - pattern: '{model: $MODEL, system: $PROMPT}'
    - pattern: '{modelId: $MODEL, system: $PROMPT}'
    - pattern: '{model: $MODEL, instructions: $PROMPT}'
    - pattern: 'new Agent({instructions: $PROMPT})'
    - pattern: '$MAKE({tools: $TOOLS, systemPrompt: $PROMPT})'
    - pattern: new SystemMessage($PROMPT)
    - pattern: $TEMPLATE.fromMessages([..., ["system", $PROMPT], ...])

  javascript.system-prompt:
    - patterns:
        - pattern-either: [{ use: javascript.system-text }]
        - focus-metavariable: $PROMPT

  javascript.prompt:
    - use: javascript.system-prompt
    - patterns:
        - pattern-either:
            - pattern: '{role: "user", content: $PROMPT}'
            - pattern: '{model: $MODEL, prompt: $PROMPT}'
            - pattern: '{model: $MODEL, input: $PROMPT}'
            - pattern: '{model: $MODEL, contents: $PROMPT}'
            - pattern: new HumanMessage($PROMPT)
            - pattern: require("@openai/agents").run($AGENT, $PROMPT, ...)
            - patterns:
                - pattern-either:
                    - pattern: $MODEL.invoke($PROMPT, ...)
                    - pattern: $MODEL.generateContent($PROMPT)
                - metavariable-regex: { metavariable: $MODEL, regex: '(?i).*(llm|model)$' }
                - pattern-not: $MODEL.$ASK({...}, ...)
        - focus-metavariable: $PROMPT
