; want: refuted: for `%x = 1.0`, the source returns `-2.0`, but the target returns `2.0`
define float @src_wrong_sign(float %x) {
  %a = fmul fast float %x, 3.0
  %r = fsub fast float %x, %a
  ret float %r
}
define float @tgt_wrong_sign(float %x) {
  %r = fmul fast float %x, 2.0
  ret float %r
}

; want: refuted
define float @src_wrong_lane(<4 x float> %v) {
  %r = call reassoc float @llvm.vector.reduce.fadd(float -0.0, <4 x float> %v)
  ret float %r
}
define float @tgt_wrong_lane(<4 x float> %v) {
  %w = shufflevector <4 x float> %v, <4 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
  %r = call reassoc float @llvm.vector.reduce.fadd(float -0.0, <4 x float> %w)
  ret float %r
}

; want: no-counterexample
define float @src_other_zero(float %x, float %y) {
  %a = fsub reassoc float %x, %y
  %r = fneg float %a
  ret float %r
}
define float @tgt_other_zero(float %x, float %y) {
  %r = fsub reassoc float %y, %x
  ret float %r
}

; want: not-modelled: could not be exhausted
define float @src_reciprocal(float %x) {
  %r = fdiv arcp float %x, 41.0
  ret float %r
}
define float @tgt_reciprocal(float %x) {
  %r = fmul arcp float %x, 0x3F98F9C180000000
  ret float %r
}

; want: no-counterexample
define double @src_target_rounds(double %x, double %y) {
  %r = fdiv arcp double %x, %y
  ret double %r
}
define double @tgt_target_rounds(double %x, double %y) {
  %i = fdiv arcp double 1.0, %y
  %r = fmul arcp double %x, %i
  ret double %r
}

; want: no-counterexample
define float @src_operand_was_rounded(float %x) {
  %a = fadd float %x, 1.0
  %r = fsub reassoc nsz float %a, 1.0
  ret float %r
}
define float @tgt_operand_was_rounded(float %x) {
  ret float %x
}

; want: not-modelled: could not be exhausted
define float @src_folded_constant_was_rounded() {
  %r = fdiv arcp float 41.0, 41.0
  ret float %r
}
define float @tgt_folded_constant_was_rounded() {
  ret float 0x3FEFFFFFE0000000
}

; want: not-modelled: could not be exhausted
define half @src_half_has_few_digits(half %x) {
  %a = fadd fast half %x, 2048.0
  %r = fadd fast half %a, 1.0
  ret half %r
}
define half @tgt_half_has_few_digits(half %x) {
  %r = fadd fast half %x, 2048.0
  ret half %r
}

; want: not-modelled: could not be exhausted
define float @src_underflow_is_not_exact(float %x) {
  %a = call reassoc float @llvm.ldexp(float %x, i32 -900)
  %r = call reassoc float @llvm.ldexp(float %a, i32 900)
  ret float %r
}
define float @tgt_underflow_is_not_exact(float %x) {
  ret float %x
}
