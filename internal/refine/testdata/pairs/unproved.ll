; Agreement on every input does not prove these targets right.

; want: confirmed
define signext i8 @src_same_attributes(i8 zeroext %x) nounwind {
  call void @g() nounwind
  ret i8 %x
}
define signext i8 @tgt_same_attributes(i8 zeroext %x) nounwind {
  call void @g() nounwind
  ret i8 %x
}

; want: confirmed
define void @src_promise_of_the_declaration() {
  call void @safe()
  ret void
}
define void @tgt_promise_of_the_declaration() {
  call void @safe() nounwind
  ret void
}

; want: no-counterexample
define void @src_promise_of_another_call() {
  call void @g() nounwind
  call void @g()
  ret void
}
define void @tgt_promise_of_another_call() {
  call void @g() nounwind
  call void @g() nounwind
  ret void
}

; want: no-counterexample
define signext i8 @src_extension_dropped(i8 %x) {
  ret i8 %x
}
define i8 @tgt_extension_dropped(i8 %x) {
  ret i8 %x
}

; want: no-counterexample
define void @src_extension_of_an_argument(i8 %x) {
  call void @use(i8 zeroext %x)
  ret void
}
define void @tgt_extension_of_an_argument(i8 %x) {
  call void @use(i8 signext %x)
  ret void
}

; want: no-counterexample
define i8 @src_convention_changed(i8 %x) {
  ret i8 %x
}
define fastcc i8 @tgt_convention_changed(i8 %x) {
  ret i8 %x
}

; want: no-counterexample
define void @src_state_for_deoptimising() {
  call void @g() [ "deopt"(i8 1) ]
  ret void
}
define void @tgt_state_for_deoptimising() {
  call void @g() [ "deopt"(i8 2) ]
  ret void
}

; want: no-counterexample
define float @src_may_be_rewritten() {
  ret float 3.0
}
define float @tgt_may_be_rewritten() {
  %r = fadd reassoc float 1.0, 2.0
  ret float %r
}

; want: no-counterexample
define float @src_may_be_inexact() {
  ret float 0.5
}
define float @tgt_may_be_inexact() {
  %r = fdiv float 1.0, 2.0, !fpmath !{float 2.5}
  ret float %r
}

; want: no-counterexample
define float @src_signalling_result() {
  %r = fdiv float 0.0, 0.0
  ret float %r
}
define float @tgt_signalling_result() {
  ret float 0x7FF4000000000000
}

; want: no-counterexample
define float @src_sign_of_a_result() {
  %r = fsub nsz float 1.0, 1.0
  ret float %r
}
define float @tgt_sign_of_a_result() {
  ret float -0.0
}

; want: no-counterexample
define ptr @src_inbounds_of_an_integer(i8 %x) {
  %p = inttoptr i8 %x to ptr
  %r = getelementptr i8, ptr %p, i64 1
  ret ptr %r
}
define ptr @tgt_inbounds_of_an_integer(i8 %x) {
  %p = inttoptr i8 %x to ptr
  %q = getelementptr i8, ptr %p, i64 2
  %r = getelementptr inbounds i8, ptr %q, i64 -1
  ret ptr %r
}

; want: no-counterexample
define i8 @src_alignment_raised() {
  %r = load i8, ptr @one
  ret i8 %r
}
define i8 @tgt_alignment_raised() {
  %r = load i8, ptr @one, align 64
  ret i8 %r
}

; want: no-counterexample
define double @src_errno_lost() {
  %r = call double @log(double 0.0)
  ret double %r
}
define double @tgt_errno_lost() {
  ret double 0xFFF0000000000000
}

; want: no-counterexample
define i4 @src_used_twice(i4 %x) {
  %r = mul i4 %x, 3
  ret i4 %r
}
define i4 @tgt_used_twice(i4 %x) {
  %d = shl i4 %x, 1
  %r = add i4 %d, %x
  ret i4 %r
}

; want: confirmed
define i4 @src_used_twice_but_never_undef(i4 noundef %x) {
  %r = mul i4 %x, 3
  ret i4 %r
}
define i4 @tgt_used_twice_but_never_undef(i4 noundef %x) {
  %d = shl i4 %x, 1
  %r = add i4 %d, %x
  ret i4 %r
}

; want: refuted: needs an undef argument
define i32 @src_lane_used_twice(<16 x i32> %v) {
  %x = extractelement <16 x i32> %v, i32 11
  %r = shl i32 %x, 1
  ret i32 %r
}
define i32 @tgt_lane_used_twice(<16 x i32> %v) {
  %x = extractelement <16 x i32> %v, i32 11
  %r = add i32 %x, %x
  ret i32 %r
}

; want: refuted: `%x = poison`, the source returns `false`
define i1 @src_freeze_duplicated(i32 %x) {
  %f = freeze i32 %x
  %r = icmp ult i32 %f, %f
  ret i1 %r
}
define i1 @tgt_freeze_duplicated(i32 %x) {
  %f = freeze i32 %x
  %g = freeze i32 %x
  %r = icmp ult i32 %f, %g
  ret i1 %r
}

; want: refuted: `%x = poison`, the source calls `@use(
define void @src_freeze_duplicated_for_calls(i8 %x) {
  %f = freeze i8 %x
  call void @use(i8 %f)
  call void @use(i8 %f)
  ret void
}
define void @tgt_freeze_duplicated_for_calls(i8 %x) {
  %f = freeze i8 %x
  call void @use(i8 %f)
  %g = freeze i8 %x
  call void @use(i8 %g)
  ret void
}

; want: no-counterexample
define void @src_freezes_merged(i8 %x) {
  %f = freeze i8 %x
  call void @use(i8 %f)
  %g = freeze i8 %x
  call void @use(i8 %g)
  ret void
}
define void @tgt_freezes_merged(i8 %x) {
  %f = freeze i8 %x
  call void @use(i8 %f)
  call void @use(i8 %f)
  ret void
}

; want: refuted: narrowed to only some values
define i8 @src_undef_with_a_floor() {
  %r = call i8 @llvm.smax(i8 undef, i8 3)
  ret i8 %r
}
define i8 @tgt_undef_with_a_floor() {
  ret i8 undef
}

; want: no-counterexample
define i8 @src_undef_with_no_floor() {
  %r = call i8 @llvm.umax(i8 undef, i8 0)
  ret i8 %r
}
define i8 @tgt_undef_with_no_floor() {
  ret i8 undef
}

; want: refuted: writes the byte `1` at `&obj1` in volatile access 1, but the target writes the byte `9`
define void @src_volatile_value(ptr %p) {
  store volatile i8 1, ptr %p
  store volatile i8 2, ptr %p
  ret void
}
define void @tgt_volatile_value(ptr %p) {
  store volatile i8 9, ptr %p ; here
  store volatile i8 2, ptr %p
  ret void
}

; want: refuted: reads 1 byte at `&obj1` in volatile access 1, but the target reads 1 byte at `&obj2`
define void @src_volatile_order(ptr %p, ptr %q) {
  %a = load volatile i8, ptr %p
  %b = load volatile i8, ptr %q
  ret void
}
define void @tgt_volatile_order(ptr %p, ptr %q) {
  %b = load volatile i8, ptr %q
  %a = load volatile i8, ptr %p
  ret void
}

; want: refuted: reads 2 bytes
define void @src_volatile_narrowed(ptr %p) {
  %a = load volatile i16, ptr %p
  ret void
}
define void @tgt_volatile_narrowed(ptr %p) {
  %a = load volatile i8, ptr %p
  ret void
}

; want: refuted: makes 0 volatile accesses
define void @src_volatile_added(ptr %p) {
  %a = load i8, ptr %p
  ret void
}
define void @tgt_volatile_added(ptr %p) {
  %a = load volatile i8, ptr %p
  ret void
}

; want: no-counterexample
define void @src_volatile_retyped(ptr %p, float %x) {
  %n = bitcast float %x to i32
  store volatile i32 %n, ptr %p
  ret void
}
define void @tgt_volatile_retyped(ptr %p, float %x) {
  store volatile float %x, ptr %p
  ret void
}

; want: no-counterexample
define void @src_volatile_block_split(ptr %p) {
  call void @llvm.memset(ptr %p, i8 0, i64 2, i1 true)
  ret void
}
define void @tgt_volatile_block_split(ptr %p) {
  store volatile i8 0, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  store volatile i8 0, ptr %q
  ret void
}

; want: refuted: makes 1 volatile access
define void @src_volatile_block_dropped(ptr %p) {
  call void @llvm.memset(ptr %p, i8 0, i64 2, i1 true)
  ret void
}
define void @tgt_volatile_block_dropped(ptr %p) {
  store i16 0, ptr %p, align 1
  ret void
}

; want: refuted: loops forever
define void @src_counter_that_nobody_tests(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br label %loop
}
define void @tgt_counter_that_nobody_tests(i32 %x) {
  %q = udiv i32 1, %x
  br label %loop
loop:
  br label %loop
}

; want: not-modelled: within the budget
define void @src_counter_that_ends_the_loop() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
define void @tgt_counter_that_ends_the_loop() {
  ret void
}

; want: no-counterexample
define i8 @src_rest_unchecked(i1 noundef %c) {
  ret i8 0
}
define i8 @tgt_rest_unchecked(i1 noundef %c) {
  br i1 %c, label %shown, label %cut
shown:
  ret i8 0
cut:
  call void @reviewbot.unchecked()
  unreachable
}

; want: not-modelled: leaves the part
define i8 @src_all_unchecked() {
  ret i8 0
}
define i8 @tgt_all_unchecked() {
  call void @reviewbot.unchecked()
  unreachable
}

@one = constant i8 1

declare void @g()
declare void @safe() nounwind
declare void @use(i8)
declare double @log(double)
declare void @reviewbot.unchecked()
