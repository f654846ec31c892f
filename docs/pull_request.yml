# Copy this to .github/workflows/specproof.yml. It expects "infer" in the project's defaults.
# In a Node project, install its packages first, and put `npx @specproof/core` for `specproof`.
name: specproof
on: pull_request
permissions:
  contents: read
jobs:
  inputs:
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          # --since needs the history of both branches.
          fetch-depth: 0
      - uses: denoland/setup-deno@v2
      - run: deno install -g -A --name specproof jsr:@specproof/core/cli
      - name: Run the tests, and fail on gaps in changed code
        run: specproof test --since "$BASE" -- -A
      - name: Annotate the changed code
        if: ${{ !cancelled() }}
        run: specproof report --since "$BASE" --format github
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: specproof report --since "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY"
