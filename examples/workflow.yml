# Copy this to .github/workflows/kerning.yml in a font repository. It expects kernlint as a submodule in
# tools/kernlint; `uses: OWNER/kernlint@REF` takes it from a repository instead.
name: Kerning
on: pull_request
permissions:
  contents: read
jobs:
  kernlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: ./tools/kernlint
        with:
          paths: sources
