; RUN: opt -passes='instcombine<no-verify-fixpoint>' -disable-simplify-libcalls -S < %s
define double @f(float %f) {
entry:
  %conv = fpext float %f to double
  %fcmp = fcmp olt float %f, 0.000000e+00
  %select = select i1 %fcmp, double 0.000000e+00, double %conv
  ret double %select
}
