# Copy to .github/workflows/. This builds the pull request's opt, and reviews with it.
# That runs the contributor's code: keep the trigger `pull_request`, the token
# read-only, and secrets out of this workflow.
name: reviewbot with a build
on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review]
    paths: [llvm/lib/Analysis/**, llvm/lib/IR/**, llvm/lib/Transforms/**]
permissions:
  contents: read
  pull-requests: read
concurrency:
  group: reviewbot-with-build-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  review:
    if: ${{ !github.event.pull_request.draft }}
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      # reviewbot reads the tests at the head, so build that and not GitHub's merge commit.
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false
      # If another job builds LLVM already, add the last step to that job instead.
      - name: Build opt
        run: |
          cmake -S llvm -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_TARGETS_TO_BUILD='X86;AArch64;RISCV'
          ninja -C build opt
      # Name the repository that holds your copy of reviewbot, and pin a commit.
      - uses: OWNER/reviewbot@main
        with:
          llvm-bin: build/bin
