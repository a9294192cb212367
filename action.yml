name: reviewbot
description: Review an LLVM pull request for what green CI hides. Nothing from the pull request is checked out or run.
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
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - name: Build reviewbot
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/reviewbot" ./cmd/reviewbot
    - name: Review
      shell: bash
      # Inputs go through the environment, so that the shell never reads them as code.
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ inputs.pull-request }}
        FAIL_ON: ${{ inputs.fail-on }}
        POST: ${{ inputs.post }}
      run: >-
        "$RUNNER_TEMP/reviewbot" review --repo "$GITHUB_REPOSITORY" --format github
        --fail-on "$FAIL_ON" --post="$POST" -- "$PULL_REQUEST"
