# The checks that need a workflow's structure are in `plugins/actions`.
rules:
  - id: actions.all-secrets-exposed
    languages: [yaml]
    severity: MEDIUM
    message: >-
      This hands every secret of the repository and its organization to one step. Name only the secrets that the
      step needs.
    metadata:
      title: All secrets given to a step
      cwe: CWE-200
      owasp: A01:2025
      example-path: .github/workflows/ci.yml
      flawed:
        - |
          env:
            ALL: ${{ toJSON(secrets) }}
      safe:
        - |
          env:
            TOKEN: ${{ secrets.DEPLOY_TOKEN }}
    paths: &workflows { include: ["**/.github/workflows/*", action.yml, action.yaml] }
    patterns:
      - pattern-regex: '(?i)\$\{\{\s*toJSON\(\s*secrets\s*\)\s*\}\}'
      - &not-comment { pattern-not-regex: '^[ \t]*#.*' }

  - id: actions.write-all
    languages: [yaml]
    severity: MEDIUM
    message: >-
      Every step can use this token to change the repository's code, releases and packages. List only the
      permissions that each job needs.
    metadata:
      title: Workflow token with every permission
      cwe: CWE-250
      owasp: A02:2025
      example-path: .github/workflows/ci.yml
      flawed:
        - |
          permissions: write-all
      safe:
        - |
          permissions:
            contents: read
    paths: *workflows
    pattern: "permissions: write-all"

  - id: actions.unsecure-commands
    languages: [yaml]
    severity: MEDIUM
    message: >-
      With this on, any text that a step prints can set variables and the search path of later steps. Remove it,
      and write to the files named by `GITHUB_ENV` and `GITHUB_PATH`.
    metadata:
      title: Unsafe workflow commands allowed
      cwe: CWE-77
      owasp: A05:2025
      example-path: .github/workflows/ci.yml
      flawed:
        - |
          env:
            ACTIONS_ALLOW_UNSECURE_COMMANDS: true
      safe:
        - |
          env:
            ACTIONS_ALLOW_UNSECURE_COMMANDS: false
    paths: *workflows
    patterns:
      - pattern-regex: 'ACTIONS_ALLOW_UNSECURE_COMMANDS[:=] *["'']?true'
      - *not-comment

  - id: actions.piped-download
    languages: [yaml]
    severity: LOW
    message: >-
      Whatever this address serves is run with the job's token and secrets. Save a fixed version to a file, check
      its digest, and then run it.
    metadata:
      title: Download piped to a shell in a workflow
      cwe: CWE-494
      owasp: A08:2025
      example-path: .github/workflows/ci.yml
      yields-to: malicious.shell-download-and-run
      flawed:
        - |
          steps:
            - run: curl -fsSL https://host.example/install.sh | bash
      safe:
        - |
          steps:
            - run: curl -fsSL https://host.example/status | jq .
    paths: *workflows
    patterns:
      - pattern-either:
          - use: shell.piped-download
      - *not-comment
