; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define half @f(bfloat %a) {
  %y = fpext bfloat %a to float
  %fadd = fadd float %y, 0.000000e+00
  %z = fptrunc float %fadd to half
  ret half %z
}
