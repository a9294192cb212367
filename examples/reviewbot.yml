# Copy to .github/workflows/. Findings appear as annotations and in the step
# summary, so this works for pull requests from forks too.
name: reviewbot
on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review]
permissions:
  contents: read
  pull-requests: read
concurrency:
  group: reviewbot-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  review:
    if: ${{ !github.event.pull_request.draft }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      # Name the repository that holds your copy of reviewbot, and pin a commit.
      - uses: OWNER/reviewbot@main
