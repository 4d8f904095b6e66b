name: agentsec
description: Scan for security flaws, with annotations and a summary
branding:
  icon: shield
  color: blue

inputs:
  path:
    description: The file or folder to scan
    default: .
  args:
    description: More flags for `agentsec scan`. Quotes group words, and nothing is expanded.
  config-from:
    description: The commit whose settings count, or `none` for the checked-out ones. The default is the branch that the change would be merged into.
  model:
    description: PROVIDER/NAME, for a review. It is left out of a pull request that gets no secrets.
  binary:
    description: An installed agentsec to use, in place of this version's release
  install-only:
    description: Put agentsec on PATH, and scan nothing
    default: "false"

outputs:
  json:
    description: The path of the JSON report
    value: ${{ steps.scan.outputs.json }}
  sarif:
    description: The path of a SARIF report that code scanning accepts, even of an incomplete scan
    value: ${{ steps.scan.outputs.sarif }}

# Values reach the scripts only through the environment, so that none can become code.
runs:
  using: composite
  steps:
    - id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install"
      env:
        INPUT_BINARY: ${{ inputs.binary }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - id: scan
      if: inputs.install-only != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/scan"
      env:
        BINARY: ${{ steps.install.outputs.binary }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_CONFIG_FROM: ${{ inputs.config-from }}
        INPUT_MODEL: ${{ inputs.model }}
        BASE_SHA: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        BASE_REF: ${{ github.event.pull_request.base.ref || github.event.merge_group.base_ref }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        PULL_REQUEST_STATE: ${{ github.event.pull_request.state }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        HEAD_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
