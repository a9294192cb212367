; want: refuted: for `%x = -0.0`, the source returns `0.0`, but the target returns `-0.0`
define float @src_signed_zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}
define float @tgt_signed_zero(float %x) {
  ret float %x
}

; want: no-counterexample
define float @src_nsz(float %x) {
  %r = fadd nsz float %x, 0.0
  ret float %r
}
define float @tgt_nsz(float %x) {
  ret float %x
}

; want: no-counterexample
define double @src_any_nan_payload(double %x) {
  %r = fmul double %x, -1.0
  ret double %r
}
define double @tgt_any_nan_payload(double %x) {
  %r = fneg double %x
  ret double %r
}

; want: refuted: (this only changes the sign or payload of a NaN)
define double @src_fneg_keeps_the_payload(double %x) {
  %r = fneg double %x
  ret double %r
}
define double @tgt_fneg_keeps_the_payload(double %x) {
  %r = fmul double %x, -1.0
  ret double %r
}

; want: no-counterexample
define float @src_reassoc(float %x) {
  %a = fadd reassoc nsz float %x, 1.0
  %r = fadd reassoc nsz float %a, 2.0
  ret float %r
}
define float @tgt_reassoc(float %x) {
  %r = fadd reassoc nsz float %x, 3.0
  ret float %r
}

; want: refuted: `fcmp ninf` has an infinite operand here
define i1 @src_ninf(half %x) {
  %r = fcmp olt half %x, 1.0
  ret i1 %r
}
define i1 @tgt_ninf(half %x) {
  %r = fcmp ninf olt half %x, 1.0 ; here
  ret i1 %r
}

; want: no-counterexample
define float @src_fused_or_not(float %x, float %y, float %z) {
  %r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)
  ret float %r
}
define float @tgt_fused_or_not(float %x, float %y, float %z) {
  %r = call float @llvm.fma.f32(float %x, float %y, float %z)
  ret float %r
}

; want: refuted: the source returns `2.0`, but the target returns `1.0`
define fp128 @src_quad(fp128 %x) {
  %r = fadd fp128 %x, %x
  ret fp128 %r
}
define fp128 @tgt_quad(fp128 %x) {
  ret fp128 %x
}

; want: refuted: (this needs a zero whose sign `nsz` leaves free)
define float @src_nsz_added(float %x) {
  %r = fmul float %x, 2.0
  ret float %r
}
define float @tgt_nsz_added(float %x) {
  %r = fmul nsz float %x, 2.0
  ret float %r
}

; want: refuted: (this needs a zero whose sign `nsz` leaves free)
define float @src_fabs_after_nsz(float %x) {
  %root = call nnan nsz float @llvm.sqrt.f32(float %x)
  %r = call float @llvm.fabs.f32(float %root)
  ret float %r
}
define float @tgt_fabs_after_nsz(float %x) {
  %root = call nnan nsz float @llvm.sqrt.f32(float %x)
  ret float %root
}
