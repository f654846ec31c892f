name: publish
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
  # JSR and npm take this token as proof of who publishes.
  id-token: write
jobs:
  test:
    uses: ./.github/workflows/test.yml
  jsr:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: test "specproof ${GITHUB_REF_NAME#v}" = "$(deno run cli.ts --version)"
      - run: deno task build
      - run: deno publish
  npm:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: deno task npm
      - run: npm publish ./dist/npm --access public
