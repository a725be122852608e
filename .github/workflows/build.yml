name: Test, build and release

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
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xdotool
      - run: python -m pip install -e ".[test]"
      - run: fourfall --version --lang en | grep "core loaded"
      - run: python -m pytest -n auto

  # pyproject.toml says which wheels, and how each is tested.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install "cibuildwheel==4.4.*"
      - run: cibuildwheel --output-dir dist/wheels
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}
          path: dist/wheels/
          if-no-files-found: error

  # Freezing fails unless each executable loads the compiled core. Linux also gets a .deb.
  executables:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, way: linux }
          - { os: windows-latest, way: native }
          - { os: macos-latest, way: native }
          - { os: macos-15-intel, way: native }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xdotool appstream desktop-file-utils lintian
      - run: python -m pip install -e ".[dev]"
      - run: python build/release.py ${{ matrix.way }}
        env:
          # macOS calls an app with a broken signature damaged, and offers no way to open it.
          PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR: "1"
          PYINSTALLER_VERIFY_BUNDLE_SIGNATURE: "1"
      - run: python -m pytest -m slow -n 2 tests/frozen
      - uses: actions/upload-artifact@v6
        with:
          name: executables-${{ matrix.os }}
          path: dist/release/
          if-no-files-found: error

  # A draft, for a person to publish.
  release:
    if: github.ref_type == 'tag'
    needs: [test, wheels, executables]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: built
      - name: Gather the files, with the sources of the LGPL parts
        run: |
          mkdir release && cd release
          mv ../built/*/fourfall[-_]* .
          test -f "fourfall-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"  # the tag names this version
          sort -u ../built/*/SOURCES.txt >SOURCES.txt
          wget --no-verbose --input-file SOURCES.txt
          sha256sum -- * >../SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "Fourfall ${GITHUB_REF_NAME#v}" --notes "" release/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
