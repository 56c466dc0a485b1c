name: tdrefactor
description: Flags stale TableGen names in a pull request, and shows which records it changes.
inputs:
  base:
    description: The commit that the change is judged against. The checkout needs its history.
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
runs:
  using: composite
  steps:
    - name: Build tdrefactor
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/install-packages"
        "$GITHUB_ACTION_PATH/scripts/install" "$RUNNER_TEMP/tdrefactor"
        echo "$RUNNER_TEMP/tdrefactor/bin" >> "$GITHUB_PATH"
    # It only informs. The check reports a root that no longer evaluates.
    - name: Show the records that change
      shell: bash
      env:
        BASE: ${{ inputs.base }}
      run: tdrefactor diff "$BASE...HEAD" --format markdown >> "$GITHUB_STEP_SUMMARY" || true
    - name: Check for stale names
      shell: bash
      env:
        BASE: ${{ inputs.base }}
      run: tdrefactor check --since "$BASE" --format github
