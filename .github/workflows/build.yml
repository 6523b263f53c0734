name: build

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && .ci/run

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages

  install:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - run: UV_TOOL_BIN_DIR="$RUNNER_TEMP/bin" uv tool install --no-index --find-links packages silica-core
      - run: uv run --no-project --python 3.12 scripts/smoke.py "$RUNNER_TEMP/bin/silica-core"

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, install]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes packages/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
