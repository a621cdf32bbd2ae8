# What takes too long for every push: the slow tests, other simulators, NEON under qemu, coverage, synthesis and fuzzing.
name: nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  nightly:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # The tests that kill simulators need a process that reaps them. Slurm's needs a name that resolves to 127.0.0.1.
      options: --init --hostname localhost
    timeout-minutes: 240
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      - run: make -j "$(nproc)" setup nightly
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: fuzzing
          path: |
            build/fuzz/*/found/
            build/fuzz/*/log
