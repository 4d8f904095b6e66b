# The tools and servers of Go, and what a tool can reach. A rule's message names that.
rules:
  - id: declared.go
    languages: [go]
    severity: INFO
    message: tool
    pattern-either:
      - pattern: mcp.NewTool($NAME, ...)
      - pattern: mcp.NewToolWithRawSchema($NAME, ...)
      - pattern: 'mcp.Tool{..., Name: $NAME, ...}'
      # A project's own helper, which takes a name, a description and a handler.
      - patterns:
          - pattern: $HELPER($NAME, $DESCRIPTION, $HANDLER, ...)
          - metavariable-regex: { metavariable: $HELPER, regex: '(\w+\.)?(?i:must|new|make|define|register|add)\w*Tool$' }
          - metavariable-regex: { metavariable: $NAME, regex: '"' }
          - metavariable-regex: { metavariable: $HANDLER, regex: '(func\b|[\w.]+$)' }

  - id: server.go
    languages: [go]
    severity: INFO
    message: server
    pattern-either:
      - pattern: server.NewMCPServer($NAME, ...)
      - pattern: mcp.NewServer(...)

  - id: reach.go.shell
    languages: [go]
    severity: INFO
    message: shell
    pattern-either:
      - pattern: exec.Command(...)
      - pattern: exec.CommandContext(...)
      - pattern: os.StartProcess(...)
      - pattern: syscall.Exec(...)

  - id: reach.go.database
    languages: [go]
    severity: INFO
    message: database
    pattern-either:
      - pattern: sql.Open(...)
      - patterns:
          - pattern: $DATABASE.$RUN($FIRST, ...)
          - metavariable-regex: { metavariable: $RUN, regex: '(Query(Row)?x?|Exec|Prepare)(Context)?$|Raw$|Collection$' }
          - metavariable-regex: { metavariable: $DATABASE, regex: '(?i).*(db|database|conn|pool|tx)$' }

  - id: reach.go.read-files
    languages: [go]
    severity: INFO
    message: read-files
    pattern-either:
      - patterns:
          - pattern: os.$READ(...)
          - metavariable-regex: { metavariable: $READ, regex: '(Open|ReadFile|ReadDir)$' }
      - pattern: ioutil.ReadFile(...)
      - pattern: filepath.Walk(...)
      - pattern: filepath.WalkDir(...)
      - pattern: filepath.Glob(...)

  - id: reach.go.write-files
    languages: [go]
    severity: INFO
    message: write-files
    pattern-either:
      - patterns:
          - pattern: os.$WRITE(...)
          - metavariable-regex: { metavariable: $WRITE, regex: '(Create|OpenFile|WriteFile|Remove(All)?|Rename|Mkdir(All)?)$' }
      - pattern: ioutil.WriteFile(...)

  - id: reach.go.environment
    languages: [go]
    severity: INFO
    message: environment
    pattern-either:
      - patterns:
          - pattern: os.$READ(...)
          - metavariable-regex: { metavariable: $READ, regex: '(Getenv|LookupEnv|Environ)$' }

  - id: reach.go.network
    languages: [go]
    severity: INFO
    message: network
    pattern-either:
      - patterns:
          - pattern: http.$SEND(...)
          - metavariable-regex: { metavariable: $SEND, regex: '(Get|Head|Post(Form)?|NewRequest(WithContext)?)$' }
      - pattern: net.Dial(...)
      - patterns:
          - pattern-either:
              - pattern: $CLIENT.$SERVICE.$CALL(ctx, ...)
              - pattern: $CLIENT.$CALL(ctx, ...)
          - metavariable-regex: { metavariable: $CLIENT, regex: '(?i)(\w+\.)*\w*client$' }
          - file-regex: '/go-github/|/githubv4"'

  - id: reach.go.any-url
    languages: [go]
    severity: INFO
    message: any-url
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: http.Get($URL)
              - pattern: http.Post($URL, ...)
              - pattern: http.NewRequest($METHOD, $URL, ...)
              - pattern: http.NewRequestWithContext($CONTEXT, $METHOD, $URL, ...)
          - metavariable-regex: { metavariable: $URL, regex: '(?i)&?(\w+\.)*(ur[il]|link|href|address)$' }
          - pattern-not-inside: "$URL := fmt.Sprintf(...)\n..."
      - pattern: chromedp.Navigate(...)

  - id: reach.go.read-messages
    languages: [go]
    severity: INFO
    message: read-messages
    pattern-either:
      - patterns:
          - pattern: $GITHUB.Issues.$READ(...)
          - metavariable-regex: { metavariable: $READ, regex: '(Get|List(ByRepo|Comments)?)$' }
      - pattern: $GITHUB.Search.Issues(...)
      - pattern: $SLACK.GetConversationHistory(...)

  - id: reach.go.send-messages
    languages: [go]
    severity: INFO
    message: send-messages
    pattern-either:
      - patterns:
          - pattern: $GITHUB.Issues.$SEND(...)
          - metavariable-regex: { metavariable: $SEND, regex: 'Create(Comment)?$' }
      - pattern: smtp.SendMail(...)
      - pattern: $SLACK.PostMessage(...)
