; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define float @f(float %x, float %z) {
  %t1 = fmul float %x, %z
  %fneg = fneg ninf float %t1
  ret float %fneg
}
