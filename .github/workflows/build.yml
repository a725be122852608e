name: Test and freeze

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xdotool
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -n 2

  freeze:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, way: linux }
          - { os: windows-latest, way: native }
          - { os: macos-latest, way: native }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xdotool
      - run: python -m pip install -e ".[dev]"
      - run: python build/release.py ${{ matrix.way }}
      - run: python -m pytest -m slow -n 2 tests/frozen
      - uses: actions/upload-artifact@v4
        with:
          name: fourfall-${{ runner.os }}
          path: dist/release/
          if-no-files-found: error
