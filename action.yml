name: reviewbot
description: Review an LLVM pull request for what green CI hides. Nothing from the pull request is checked out, and nothing is run but the `llvm-bin` that you name.
inputs:
  pull-request:
    description: The pull request's number.
    default: ${{ github.event.pull_request.number }}
  token:
    description: Reads the pull request. With `post`, it also needs write access to pull requests.
    default: ${{ github.token }}
  fail-on:
    description: Fail the step on a finding of this severity or above (error, warning, nit or never).
    default: never
  post:
    description: Also post inline comments. A fork's read-only token cannot.
    default: "false"
  llvm-bin:
    description: >-
      A directory with the `opt` or `llc` that was built from the pull request, to run its tests and their mutants.
      That is the contributor's code, so use it only in a job that has no secrets and no write access.
    default: ""
runs:
  using: composite
  steps:
    # The key comes from the sources, as the ref that names the action may be a branch.
    - name: Identify reviewbot
      id: sources
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find . -name .git -prune -o -type f -print | LC_ALL=C sort | git hash-object --no-filters --stdin-paths | git hash-object --stdin)
        echo "key=reviewbot-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$hash" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/reviewbot
        key: ${{ steps.sources.outputs.key }}
    - uses: actions/setup-go@v6
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        go-version: "1.26"
        cache: false
    - name: Build reviewbot
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -tags noapp -o "$RUNNER_TEMP/reviewbot" ./cmd/reviewbot
    # It is saved now, as a review that fails the job would keep it from being saved at the end.
    - uses: actions/cache/save@v4
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/reviewbot
        key: ${{ steps.sources.outputs.key }}
    - name: Review
      shell: bash
      # Inputs go through the environment, so that the shell never reads them as code.
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ inputs.pull-request }}
        FAIL_ON: ${{ inputs.fail-on }}
        POST: ${{ inputs.post }}
        LLVM_BIN: ${{ inputs.llvm-bin }}
      run: >-
        "$RUNNER_TEMP/reviewbot" review --repo "$GITHUB_REPOSITORY" --format github
        --fail-on "$FAIL_ON" --post="$POST" ${LLVM_BIN:+"--llvm-bin=$LLVM_BIN"} -- "$PULL_REQUEST"
