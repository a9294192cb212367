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

; want: not-modelled: the intrinsic `llvm.sin.f32` is not modelled
define float @src_unknown_intrinsic() {
  %r = call float @llvm.sin.f32(float 0.0)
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
