# A suite on four machines, with one report. Save it as .github/workflows/frames.yml.
# It expects suite.json at the top of the repository, and rendercli's sources in the submodule rendercli/.
name: frames
on: [push, pull_request]

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Build
        run: |
          make -C rendercli -j "$(nproc)" setup all
          sudo apt-get update && sudo apt-get install -y iverilog verilator
      - name: Test
        run: rendercli/build/rendercli test suite.json --shard "$SHARD/$SHARDS" --json "reports/shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: reports/

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Build
        run: make -C rendercli -j "$(nproc)" setup all
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: reports/
          merge-multiple: true
      - name: Merge
        run: rendercli/build/rendercli merge reports/shard-*.json --junit report.xml --html report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.*
