# A version's tag becomes a prerelease, which promote.yml can then make the latest release.
# Main becomes the prerelease `rolling`, which it cannot: that tag is no version.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
    branches: [main]

concurrency:
  group: release-${{ github.ref }}

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - if: github.ref_type == 'tag'
        run: .ci/release check-tag "$GITHUB_REF_NAME"

  # No cache is used, so that no other run can affect what is released.
  build:
    needs: check
    strategy:
      matrix:
        include:
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - name: Keep the line endings of embedded files
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - if: runner.os == 'Windows'
        run: echo 'RUSTFLAGS=-C target-feature=+crt-static' >>"$GITHUB_ENV"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update --profile minimal --target "$TARGET"
      - run: cargo build --locked --release --package agentsec --target "$TARGET"
      - name: Check that it is static
        if: runner.os == 'Linux'
        run: file "target/$TARGET/release/agentsec" | grep -E 'static(ally|-pie) linked'
      - name: Scan the demo
        run: |
          "target/$TARGET/release/agentsec" scan demo --offline --fail-on never --format json --output "$RUNNER_TEMP/demo.json"
          jq --exit-status '.complete and (.findings | length > 0)' "$RUNNER_TEMP/demo.json"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            target/${{ matrix.target }}/release/agentsec
            target/${{ matrix.target }}/release/agentsec.exe
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: binaries
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update --profile minimal
      - run: |
          python3 -m venv "$RUNNER_TEMP/python"
          "$RUNNER_TEMP/python/bin/pip" install "$(grep '^wheel==' .ci/requirements.txt)"
          PATH="$RUNNER_TEMP/python/bin:$PATH" .ci/release package binaries dist
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/* --prerelease --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - if: github.ref_type == 'branch'
        run: |
          if gh release view rolling >/dev/null; then gh release delete rolling --yes --cleanup-tag; fi
          gh release create rolling dist/* --prerelease --latest=false --target "$GITHUB_SHA" \
            --notes "Built from $GITHUB_SHA, and replaced by the next commit to main."
        env:
          GH_TOKEN: ${{ github.token }}
