# Copy to .github/workflows/nightly.yml in a repository that holds your corpora, a config for each
# under configs/ (`lsratune init` writes one), and lsratune's source as the submodule lsratune/.
name: Nightly tuning

on:
  schedule:
    - cron: '17 1 * * *'
  workflow_dispatch:

# Two jobs at once would each save a database that lacks the other's night.
concurrency: nightly-tuning

permissions:
  contents: read

jobs:
  tune:
    runs-on: ubuntu-24.04
    timeout-minutes: 340
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Install
        run: |
          make -C lsratune install PREFIX="$HOME/.local"
          echo "$HOME/.local/bin" >> "$GITHUB_PATH"

      # A cache entry never changes, so each job saves a new one and restores the newest.
      - uses: actions/cache/restore@v4
        with:
          path: out
          key: lsratune-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: lsratune-
      - name: Tune
        run: lsratune nightly configs/*.yaml --minutes 300 -o site

      # One failed config should not cost the others their results.
      - name: Prune
        if: always()
        run: lsratune prune --keep 7
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: out
          key: lsratune-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Show the summary
        if: always()
        run: cat site/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: site
