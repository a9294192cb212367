; Pairs that agree on every plain input, and are still wrong or unproved.
declare i8 @get()
declare void @work()
declare i8 @lanes(i8) convergent memory(none) willreturn nounwind

; want: refuted
define i2 @src_freeze_doubled() {
  %f = freeze i2 poison
  %r = mul i2 %f, %f
  ret i2 %r
}
define i2 @tgt_freeze_doubled() {
  %f = freeze i2 poison
  %g = freeze i2 poison
  %r = mul i2 %f, %g
  ret i2 %r
}

; want: refuted
define i32 @src_frozen_sum_is_even() {
  %f = freeze i32 poison
  %r = add i32 %f, %f
  ret i32 %r
}
define i32 @tgt_frozen_sum_is_even() {
  ret i32 1
}

; want: refuted
define i32 @src_frozen_sign_is_copied() {
  %f = freeze i8 poison
  %r = sext i8 %f to i32
  ret i32 %r
}
define i32 @tgt_frozen_sign_is_copied() {
  ret i32 256
}

; want: no-counterexample
define i8 @src_result_used_twice() {
  %x = call i8 @get()
  %r = shl i8 %x, 1
  ret i8 %r
}
define i8 @tgt_result_used_twice() {
  %x = call i8 @get()
  %r = add i8 %x, %x
  ret i8 %r
}

; want: no-counterexample
define void @src_convergent_dropped(i1 %c) {
  %x = call i8 @lanes(i8 0)
  ret void
}
define void @tgt_convergent_dropped(i1 %c) {
  ret void
}

; want: refuted
define void @src_nounwind_added() {
  call void @work()
  ret void
}
define void @tgt_nounwind_added() nounwind {
  call void @work()
  ret void
}

; want: refuted
define i8 @src_returned_added(i8 %x) {
  ret i8 0
}
define i8 @tgt_returned_added(i8 returned %x) {
  ret i8 0
}

; want: refuted
define i1 @src_address_wraps(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 8
  %c = icmp ugt ptr %q, %p
  ret i1 %c
}
define i1 @tgt_address_wraps(ptr %p) {
  ret i1 true
}

; want: refuted
define b16 @src_byte_lane(<2 x b16> %v) {
  %r = extractelement <2 x b16> %v, i32 0
  ret b16 %r
}
define b16 @tgt_byte_lane(<2 x b16> %v) {
  %r = extractelement <2 x b16> %v, i32 1
  ret b16 %r
}

; want: refuted: the source returns `some value`
define i32 @src_result_that_is_not_modelled(<4 x float> %v) {
  %r = call i32 @llvm.x86.sse.comineq.ss(<4 x float> noundef zeroinitializer, <4 x float> %v)
  ret i32 %r
}
define i32 @tgt_result_that_is_not_modelled(<4 x float> %v) {
  %r = call i32 @llvm.x86.sse.comineq.ss(<4 x float> noundef <float 0.0, float poison, float 0.0, float 0.0>, <4 x float> %v)
  ret i32 %r
}
