# The first two run the agentsec on PATH. `--model none` outweighs a model that the environment or a file names.
- id: agentsec
  name: agentsec
  description: Scan what the commit adds for security flaws
  entry: agentsec scan --staged --model none
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0

- id: agentsec-all
  name: agentsec (all files)
  description: Scan the whole working tree for security flaws
  entry: agentsec scan --model none
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

# Like the first, but it installs the wheel of the release at `rev`.
- id: agentsec-standalone
  name: agentsec
  description: Install agentsec, and scan what the commit adds for security flaws
  entry: agentsec scan --staged --model none
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0
