# Makes a prerelease the latest release, if what users would download matches its checksums.
name: Promote

on:
  workflow_dispatch:
    inputs:
      tag:
        description: The prerelease's tag, such as v1.2.3
        required: true

permissions:
  contents: write

jobs:
  promote:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    env:
      TAG: ${{ inputs.tag }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: refs/tags/${{ inputs.tag }}
          persist-credentials: false
      - run: .ci/release check-tag "$TAG"
      - run: gh release download "$TAG" --dir "$RUNNER_TEMP/dist"
        env:
          GH_TOKEN: ${{ github.token }}
      - run: .ci/release verify "$RUNNER_TEMP/dist"
      - run: gh release edit "$TAG" --prerelease=false --latest
        env:
          GH_TOKEN: ${{ github.token }}
