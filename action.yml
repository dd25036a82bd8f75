name: kernlint
description: Fails a pull request that brings new kerning or spacing warnings, and annotates their lines.
inputs:
  paths:
    description: Fonts or folders to check, one a line.
    default: .
  since:
    description: Report only what is new since this revision. Empty reports everything.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: The level that fails the job (error, warning or never).
    default: warning
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install kernlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv --without-pip "$RUNNER_TEMP/kernlint"
        "$PYTHON" -m pip --python "$RUNNER_TEMP/kernlint" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check the fonts
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        scripts="$RUNNER_TEMP/kernlint/bin"
        [ -d "$scripts" ] || scripts="$RUNNER_TEMP/kernlint/Scripts" # on Windows
        arguments=()
        if [ -n "$SINCE" ]; then
          # A default checkout holds one commit.
          git cat-file -e "$SINCE^{commit}" 2>/dev/null || git fetch --quiet --depth=1 origin "$SINCE" || true
          arguments+=(--since "$SINCE")
        fi
        arguments+=(--)
        while IFS= read -r path; do
          [ -z "$path" ] || arguments+=("$path")
        done <<<"$PATHS"
        status=0
        "$scripts/kernlint" --format github --summary "$GITHUB_STEP_SUMMARY" --fail-on "$FAIL_ON" "${arguments[@]}" || status=$?
        # The check alone decides the job; what could not be compared is said in the summary.
        [ -z "$SINCE" ] || "$scripts/kernlint" diff --format markdown "${arguments[@]}" >>"$GITHUB_STEP_SUMMARY" || true
        exit "$status"
