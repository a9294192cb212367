; Each pair is wrong in a way that an encoding could overlook.

declare void @use(i32)
declare i32 @get()

define i32 @src_freeze_twice(i32 %x) {
  %a = freeze i32 %x
  %r = sub i32 %a, %a
  ret i32 %r
}
define i32 @tgt_freeze_twice(i32 %x) {
  %a = freeze i32 %x
  %b = freeze i32 %x
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @src_frozen_undef() {
  %r = freeze i32 undef
  ret i32 %r
}
define i32 @tgt_frozen_undef() {
  ret i32 undef
}

define i32 @src_undef_to_poison() {
  ret i32 undef
}
define i32 @tgt_undef_to_poison() {
  ret i32 poison
}

define i32 @src_hoisted_division(i32 %x) {
  call void @use(i32 0)
  %r = udiv i32 1, %x
  ret i32 %r
}
define i32 @tgt_hoisted_division(i32 %x) {
  %r = udiv i32 1, %x
  call void @use(i32 0)
  ret i32 %r
}

define void @src_dropped_call() {
  call void @use(i32 0)
  ret void
}
define void @tgt_dropped_call() {
  ret void
}

define void @src_swapped_calls() {
  call void @use(i32 0)
  call void @use(i32 1)
  ret void
}
define void @tgt_swapped_calls() {
  call void @use(i32 1)
  call void @use(i32 0)
  ret void
}

define void @src_store_past_call(ptr %p) {
  store i8 1, ptr %p
  call void @use(i32 0)
  store i8 2, ptr %p
  ret void
}
define void @tgt_store_past_call(ptr %p) {
  call void @use(i32 0)
  store i8 2, ptr %p
  ret void
}

define i8 @src_aliasing(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_aliasing(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

define void @src_added_store(ptr %p) {
  %x = load i8, ptr %p
  ret void
}
define void @tgt_added_store(ptr %p) {
  %x = load i8, ptr %p
  store i8 %x, ptr %p
  ret void
}

define ptr @src_added_inbounds(ptr %p) {
  %r = getelementptr nusw i8, ptr %p, i64 1
  ret ptr %r
}
define ptr @tgt_added_inbounds(ptr %p) {
  %r = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %r
}

define ptr @src_provenance(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  %r = select i1 %c, ptr %p, ptr %q
  ret ptr %r
}
define ptr @tgt_provenance(ptr %p, ptr %q) {
  ret ptr %q
}

define void @src_forbidden_read(ptr writeonly dereferenceable(1) %p) {
  ret void
}
define void @tgt_forbidden_read(ptr writeonly dereferenceable(1) %p) {
  %x = load i8, ptr %p
  ret void
}

define half @src_quiets_nan(half %x) {
  ret half %x
}
define half @tgt_quiets_nan(half %x) {
  %r = fmul half %x, 1.0
  ret half %r
}

declare float @curve(float)

define float @src_flag_on_arguments(float %x) {
  %c = call float @curve(float %x)
  %r = fneg nnan float %c
  ret float %r
}
define float @tgt_flag_on_arguments(float %x) {
  %c = call nnan float @curve(float %x)
  %r = fneg nnan float %c
  ret float %r
}

define void @src_store_across_copy(ptr %p, ptr %q) {
  store i32 1, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}
define void @tgt_store_across_copy(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  store i32 1, ptr %q
  ret void
}
