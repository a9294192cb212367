declare void @use(i32)
declare void @take(ptr)
declare i32 @get()
declare i32 @pure(i32) memory(none) willreturn nounwind
declare i32 @puts(ptr)
@counter = global i32 0
@text = private unnamed_addr constant [2 x i8] c"a\00"

; want: refuted: the source calls `@use(1)`, but the target calls `@use(2)`
define void @src_reordered() {
  call void @use(i32 1)
  call void @use(i32 2)
  ret void
}
define void @tgt_reordered() {
  call void @use(i32 2) ; here
  call void @use(i32 1)
  ret void
}

; want: refuted: the source calls `@get()`, but the target returns `0` without that call
define i32 @src_merged() {
  %a = call i32 @get()
  %b = call i32 @get()
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_merged() {
  %a = call i32 @get()
  ret i32 0
}

; want: no-counterexample
define i32 @src_pure_merged(i32 %x) {
  %a = call i32 @pure(i32 %x)
  %b = call i32 @pure(i32 %x)
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_pure_merged(i32 %x) {
  ret i32 0
}

; want: refuted: `@use` writing to memory
define i32 @src_forwarded_across_a_call() {
  store i32 1, ptr @counter
  call void @use(i32 0)
  %r = load i32, ptr @counter
  ret i32 %r
}
define i32 @tgt_forwarded_across_a_call() {
  store i32 1, ptr @counter
  call void @use(i32 0)
  ret i32 1
}

; want: refuted: with the byte `5` at offset 0 behind argument 1
define void @src_local_is_read() {
  %a = alloca i8
  store i8 5, ptr %a
  call void @take(ptr %a)
  ret void
}
define void @tgt_local_is_read() {
  %a = alloca i8
  call void @take(ptr %a)
  ret void
}

; want: no-counterexample
define void @src_constant_for_its_copy() {
  %copy = alloca [2 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @text, i64 2, i1 false)
  call void @take(ptr readonly %copy)
  ret void
}
define void @tgt_constant_for_its_copy() {
  call void @take(ptr readonly @text)
  ret void
}

; want: refuted: (this needs a call that never returns)
define i32 @src_hoisted_above_a_call(i32 %d) {
  call void @use(i32 0)
  %r = udiv i32 1, %d
  ret i32 %r
}
define i32 @tgt_hoisted_above_a_call(i32 %d) {
  %r = udiv i32 1, %d ; here
  call void @use(i32 0)
  ret i32 %r
}

; want: not-modelled: the library function `puts` is not modelled
define void @src_library() {
  call i32 @puts(ptr @text)
  ret void
}
define void @tgt_library() {
  ret void
}

; want: not-modelled: the intrinsic `llvm.amdgcn.sin.f32` is not modelled
define float @src_unknown_intrinsic() {
  %r = call float @llvm.amdgcn.sin.f32(float 0.0)
  ret float %r
}
define float @tgt_unknown_intrinsic() {
  ret float 0.0
}

define i32 @seven() {
  ret i32 7
}

; want: not-modelled: `@seven` is defined here
define i32 @src_inlined() {
  %r = call i32 @seven()
  ret i32 %r
}
define i32 @tgt_inlined() {
  ret i32 7
}

; want: no-counterexample
define i32 @src_returned(i32 returned %x) {
  ret i32 0
}
define i32 @tgt_returned(i32 returned %x) {
  ret i32 %x
}

; want: no-counterexample
define i32 @src_attributes_lost() {
  %a = call i32 @get() memory(none)
  %b = call i32 @get() memory(none)
  %r = add i32 %a, %b
  ret i32 %r
}
define i32 @tgt_attributes_lost() {
  %a = call i32 @get()
  %r = shl i32 %a, 1
  ret i32 %r
}

; want: no-counterexample
define i32 @src_alignment_raised() {
  %r = load i32, ptr @counter, align 4
  ret i32 %r
}
define i32 @tgt_alignment_raised() {
  %r = load i32, ptr @counter, align 64
  ret i32 %r
}

; want: refuted: `@take` filling a local with the byte `1`, the source returns `1`, but the target returns `0`
define i8 @src_local_forwarded() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @take(ptr %a)
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_local_forwarded() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @take(ptr %a)
  ret i8 0
}

; want: no-counterexample
define i32 @src_local_initialised() {
  %a = alloca i32
  call void @take(ptr %a)
  %v = load i32, ptr %a
  %r = mul i32 %v, 2
  ret i32 %r
}
define i32 @tgt_local_initialised() {
  %a = alloca i32
  call void @take(ptr %a)
  %v = load i32, ptr %a
  %r = shl i32 %v, 1
  ret i32 %r
}

; want: refuted: is a tail call whose callee reads the caller's stack
define void @src_tail_added() {
  %a = alloca i32
  call void @take(ptr %a)
  ret void
}
define void @tgt_tail_added() {
  %a = alloca i32
  tail call void @take(ptr %a) ; here
  ret void
}

; want: refuted: is a tail call whose callee reads the caller's stack
define void @src_tail_after_escape() {
  %a = alloca i32
  call void @take(ptr %a)
  call void @use(i32 0)
  ret void
}
define void @tgt_tail_after_escape() {
  %a = alloca i32
  call void @take(ptr %a)
  tail call void @use(i32 0) ; here
  ret void
}

; want: refuted: with poison at offset 0 behind argument 1
define void @src_lifetime_ends_early() {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  store i8 1, ptr %a
  call void @take(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  ret void
}
define void @tgt_lifetime_ends_early() {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  store i8 1, ptr %a
  call void @llvm.lifetime.end(ptr %a)
  call void @take(ptr %a)
  ret void
}

; want: refuted: speculates a function that is not `speculatable` here
define i32 @src_speculated(i1 %c, i32 %x) {
  br i1 %c, label %then, label %else
then:
  %r = call i32 @pure(i32 %x)
  ret i32 %r
else:
  ret i32 0
}
define i32 @tgt_speculated(i1 %c, i32 %x) {
  %v = call i32 @pure(i32 %x) ; here
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}

declare i32 @harmless(i32) speculatable memory(none)

; want: no-counterexample
define i32 @src_speculatable(i1 %c, i32 %x) {
  br i1 %c, label %then, label %else
then:
  %r = call i32 @harmless(i32 %x)
  ret i32 %r
else:
  ret i32 0
}
define i32 @tgt_speculatable(i1 %c, i32 %x) {
  %v = call i32 @harmless(i32 %x)
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}

declare void @returns_or_not()

; want: not-modelled: could not be exhausted
define void @src_noreturn_of_another_call() {
  br i1 false, label %never, label %always
never:
  call void @returns_or_not() noreturn
  unreachable
always:
  call void @returns_or_not() nounwind willreturn
  unreachable
}
define void @tgt_noreturn_of_another_call() {
  unreachable
}
