; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define double @f(half %f) {
  %i = fptosi half %f to i32
  %x = uitofp i32 %i to float
  %r = fpext float %x to double
  ret double %r
}
