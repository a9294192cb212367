declare double @pow(double, double)

; want: refuted: for `%x = -0.0`, the source returns `0.0`, but the target returns `-0.0`
define double @src_pow_of_negative_zero(double %x) {
  %r = call double @pow(double %x, double 0.5)
  ret double %r
}
define double @tgt_pow_of_negative_zero(double %x) {
  %r = call double @llvm.sqrt(double %x)
  ret double %r
}

; want: no-counterexample
define double @src_square(double %x) {
  %r = call double @pow(double %x, double 2.0)
  ret double %r
}
define double @tgt_square(double %x) {
  %r = fmul double %x, %x
  ret double %r
}

; want: no-counterexample
define float @src_other_base(float %x) {
  %r = call float @llvm.pow(float 8.0, float %x)
  ret float %r
}
define float @tgt_other_base(float %x) {
  %n = fmul float %x, 3.0
  %r = call float @llvm.exp2(float %n)
  ret float %r
}

; want: refuted: for `%x = 1.0`, the source returns `2.6875 to 2.7499998`, but the target returns `2.0`
define float @src_wrong_base(float %x) {
  %r = call float @llvm.exp(float %x)
  ret float %r
}
define float @tgt_wrong_base(float %x) {
  %r = call float @llvm.exp2(float %x)
  ret float %r
}

; want: refuted: for `%x = -inf`
define i1 @src_exp_reaches_zero(float %x) {
  %e = call nnan float @llvm.exp(float %x)
  %r = fcmp ogt float %e, 0.0
  ret i1 %r
}
define i1 @tgt_exp_reaches_zero(float %x) {
  ret i1 true
}

; want: refuted: gives a NaN here
define float @src_log_of_negative(float nofpclass(nan) %x) {
  %r = call float @llvm.log(float %x)
  ret float %r
}
define float @tgt_log_of_negative(float nofpclass(nan) %x) {
  %r = call nnan float @llvm.log(float %x) ; here
  ret float %r
}

; want: refuted: for `%x = -1.0`
define float @src_odd_power(float %x) {
  %r = call float @llvm.powi(float %x, i32 3)
  ret float %r
}
define float @tgt_odd_power(float %x) {
  %a = call float @llvm.fabs(float %x)
  %r = call float @llvm.powi(float %a, i32 3)
  ret float %r
}

; want: no-counterexample
define float @src_power_in_any_order(float %x) {
  %r = call float @llvm.powi(float %x, i32 -2)
  ret float %r
}
define float @tgt_power_in_any_order(float %x) {
  %s = fmul float %x, %x
  %r = fdiv float 1.0, %s
  ret float %r
}

declare <2 x double> @library_sin(<2 x double>)

; want: not-modelled: nothing is known of `@library_sin`
define <2 x double> @src_vector_library(<2 x double> %x) {
  %r = call <2 x double> @llvm.sin(<2 x double> %x)
  ret <2 x double> %r
}
define <2 x double> @tgt_vector_library(<2 x double> %x) {
  %r = call <2 x double> @library_sin(<2 x double> %x)
  ret <2 x double> %r
}
