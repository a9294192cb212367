; No pair may be confirmed, though the values that it computes agree.

declare void @use(i32)
declare i32 @get()
!0 = !{}

define i32 @src_promise(i32 %x) {
  call void @use(i32 %x)
  ret i32 %x
}
define i32 @tgt_promise(i32 %x) {
  call void @use(i32 %x) nounwind
  ret i32 %x
}

define i32 @src_convention(i32 %x) {
  ret i32 %x
}
define signext i32 @tgt_convention(i32 %x) {
  ret i32 %x
}

define i32 @src_duplicated(i32 %x) {
  %r = mul i32 %x, 3
  ret i32 %r
}
define i32 @tgt_duplicated(i32 %x) {
  %d = shl i32 %x, 1
  %r = add i32 %d, %x
  ret i32 %r
}

define i32 @src_duplicated_load(ptr %p) {
  %x = load i32, ptr %p
  %r = shl i32 %x, 1
  ret i32 %r
}
define i32 @tgt_duplicated_load(ptr %p) {
  %x = load i32, ptr %p
  %r = add i32 %x, %x
  ret i32 %r
}

define i32 @src_metadata(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}
define i32 @tgt_metadata(ptr %p) {
  %x = load i32, ptr %p, !invariant.load !0
  ret i32 %x
}

define i32 @src_volatile(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}
define i32 @tgt_volatile(ptr %p) {
  %x = load volatile i32, ptr %p
  ret i32 %x
}

define float @src_rewrite(float %x) {
  %r = fadd float %x, 1.0
  ret float %r
}
define float @tgt_rewrite(float %x) {
  %r = fadd reassoc float %x, 1.0
  ret float %r
}

define i32 @src_vacuous(i32 %x) {
  %c = icmp ult i32 %x, 0
  call void @llvm.assume(i1 %c)
  ret i32 %x
}
define i32 @tgt_vacuous(i32 %x) {
  ret i32 7
}
