name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '17 3 * * 1'

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    # The lint tools change their minds between releases, so this pins Debian 12's.
    # --init reaps the orphans that the containment tests make. The tests on a new Debian
    # mount /proc in a root of their own.
    container:
      image: debian:12
      options: --init --privileged
    timeout-minutes: ${{ github.event_name == 'schedule' && 240 || 60 }}
    env:
      FULL: ${{ github.event_name == 'schedule' && '1' || '' }}
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
