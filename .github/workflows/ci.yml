name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  portable:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq espeak-ng libegl1 libxkbcommon0 desktop-file-utils
      - uses: actions/cache@v5
        with:
          path: ~/.cache/huggingface
          key: models-${{ runner.os }}-${{ hashFiles('ml/claims/models/sources.py') }}
      - run: python -m pip install uv
      - run: python -m uv pip install --system --constraints requirements.lock --editable ".[train,desktop,voice,postgres,dev]"
      - run: python -m pytest --portable -n 2 --dist loadfile
      - run: python -m tests.installed --portable

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: portable
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: python -m uv build --wheel
      - run: python -m uv pip install --system --constraints requirements.lock dist/*.whl
      - run: factlight extension dist
      - uses: actions/upload-artifact@v6
        with:
          name: factlight-${{ github.ref_name }}
          path: |
            dist/*.whl
            dist/*.zip
