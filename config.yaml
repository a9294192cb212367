# reviewbot's defaults. A repository overrides them in .github/reviewbot.yaml on
# its target branch, and a user overrides both with --config. The entries of
# `rules` and `paths` add to these; any other key replaces its default.

# The LLVM release that the code is built against. It decides which APIs exist
# where the target branch's headers are not at hand.
llvm-version: 22

# What one review posts inline. The rest is folded into the review's body.
caps:
  inline: 10
  nits: 3

# A rule id or a group (correctness, api, style, comments, tests, checks), and one of:
#   on, summary, off      post inline, list in the summary, do not run
#   error, warning, nit   change its severity
#   [summary, nit]        both
# `reviewbot rules` lists the ids, their groups and their defaults.
rules: {}

# The same for the files that match. These apply after `rules`, in order, so a
# later entry wins. In a pattern, ** stands for any number of directories.
paths:
  # C++ that is a test's input.
  - match: ["**/{test,tests}/**"]
    rules: {correctness: off, api: off, style: off}
  # Generated and foreign code, and the runtimes, which do not use LLVM's APIs.
  - match:
      - "**/{third-party,third_party,external}/**"
      - "**/*.{gen,generated,pb}.{h,cc,cpp}"
      - "{compiler-rt,flang-rt,libc,libclc,libcxx,libcxxabi,libsycl,libunwind}/**"
      - "{llvm-libgcc,offload,openmp,orc-rt,pstl,runtimes,cross-project-tests}/**"
      - "clang/lib/Headers/**"
    rules: {correctness: off, api: off, style: off, comments: off}
  - match: ["**/unittests/**"]
    rules: {correctness: off, style: off}
  # Subprojects with conventions of their own.
  - match: ["{bolt,clang-tools-extra,flang,lld,lldb,mlir,polly}/**"]
    rules: {style: off}
  # Not tests, or tests of the test tools, which are wrong on purpose.
  - match:
      - "**/Inputs/**"
      - "**/test/FileCheck/**"
      - "**/utils/lit/tests/**"
      - "**/test/tools/UpdateTestChecks/**"
      - "**/test/utils/update_cc_test_checks/**"
    rules: {tests: off, checks: off, comments: off}

# Functions and types that `banned-call` reports, such as:
#   - name: applyUpdatesPermissive
#     match: ["llvm/lib/Transforms/Utils/SimplifyCFG.cpp"]
#     message: Use applyUpdates, with exact updates.
#     replacement: applyUpdates
#     severity: warning
banned-calls: []

# Directories of llvm/lib/Target whose IR has no exception handling. There,
# every value has an insertion point after its definition.
targets-without-exceptions: [AMDGPU, BPF, DirectX, NVPTX, SPIRV]

# `check-miscompile` judges a RUN line only if all its passes are listed here.
# Each must keep a function's meaning, and reason about no other function. A
# name stands for the pass in -passes=, with any parameters, and for its legacy flag.
refinement-passes: [
  # Peepholes and values.
  aggressive-instcombine, bdce, constraint-elimination, correlated-propagation, div-rem-pairs,
  float2int, instcombine, instsimplify, nary-reassociate, reassociate, sccp,
  separate-const-offset-from-gep, slsr, consthoist, instnamer, normalize, redundant-dbg-inst-elim,
  # Redundancy and dead code.
  adce, dce, early-cse, gvn, gvn-hoist, gvn-sink, newgvn, sink, speculative-execution,
  assume-builder, assume-simplify, drop-unnecessary-assumes,
  # Memory.
  alignment-from-assumptions, dse, infer-alignment, mem2reg, memcpyopt, mergeicmps,
  mldst-motion, move-auto-init, reg2mem, sroa,
  # Control flow.
  break-crit-edges, callsite-splitting, chr, dfa-jump-threading, fix-irreducible, flatten-cfg,
  jump-threading, lower-expect, lower-switch, mergereturn, select-optimize, simplifycfg,
  tailcallelim, unify-loop-exits, unreachableblockelim,
  # Loops.
  canon-freeze, indvars, irce, lcssa, licm, lnicm, loop-bound-split, loop-deletion,
  loop-distribute, loop-flatten, loop-fusion, loop-idiom, loop-instsimplify, loop-interchange,
  loop-load-elim, loop-reduce, loop-rotate, loop-simplify, loop-simplifycfg, loop-sink,
  loop-term-fold, loop-unroll, loop-unroll-and-jam, loop-unroll-full, loop-versioning,
  loop-versioning-licm, simple-loop-unswitch,
  # Vectors, and expansions.
  load-store-vectorizer, loop-vectorize, scalarize-masked-mem-intrin, scalarizer,
  slp-vectorizer, vector-combine, expand-ir-insts, expand-memcmp, expand-reductions,
  sandbox-vectorizer, evl-iv-simplify,
  # The code generator's passes on IR.
  codegenprepare, amdgpu-codegenprepare, amdgpu-late-codegenprepare, riscv-codegenprepare,
  typepromotion, complex-deinterleaving, interleaved-access, interleaved-load-combine,
  x86-partial-reduction, structurizecfg, infer-address-spaces, partially-inline-libcalls,
  # Names of earlier releases.
  constprop, die, early-cse-memssa, expand-fp, expand-large-div-rem, expand-large-fp-convert,
  flattencfg, loop-reroll, loop-unswitch, lowerswitch, simplify-cfg, type-promotion, unroll, unswitch,
]

# More such passes, which leave the list above as it is.
extra-refinement-passes: []

# Passes that reason across functions. Under them, only a function that stands
# alone is judged: one with external linkage, which refers to no function that
# the test defines and to no internal global. `default` is also -O1 to -O3.
refinement-module-passes: [ipsccp, function-attrs, attributor, attributor-cgscc, attributor-light, attributor-light-cgscc, default]

# A RUN line with an option that reviewbot does not know is not judged either.
# List here those that only steer a pass, and let it assume nothing that the IR
# does not say. In a name, * stands for any text: [my-pass-*, aggressive-folds].
extra-refinement-options: []

# Programs that take opt's options and print IR as it does, such as clspv-opt.
opt-drivers: []

# The App reviews `always`, or `on-request`: when the author or someone with
# write access comments /reviewbot, or the label below is added.
trigger: always
trigger-label: reviewbot

# The App's check run fails on a finding of this severity or above: error,
# warning, nit or never.
fail-on: never
