; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define i1 @f(double %x) {
  %cmp1 = fcmp ord double %x, 0.000000e+00
  %sel = select i1 %cmp1, double %x, double 0.000000e+00
  %sqrt = call nofpclass(nan) double @llvm.sqrt.f64(double %sel)
  %cmp2 = fcmp oeq double %sqrt, 1.000000e+00
  ret i1 %cmp2
}

declare double @llvm.sqrt.f64(double)
