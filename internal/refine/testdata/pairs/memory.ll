; want: refuted: for `%p = &obj1`, `%q = &obj1`, the source returns `2`, but the target returns `1`
define i32 @src_aliasing(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_aliasing(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret i32 1
}

; want: no-counterexample
define i32 @src_noalias(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_noalias(ptr noalias %p, ptr %q) {
  store i32 2, ptr %q
  store i32 1, ptr %p
  ret i32 1
}

; want: no-counterexample
define i32 @src_tbaa(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !3
  store float 2.0, ptr %q, !tbaa !4
  %r = load i32, ptr %p, !tbaa !3
  ret i32 %r
}
define i32 @tgt_tbaa(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !3
  store float 2.0, ptr %q, !tbaa !4
  ret i32 1
}

; want: refuted: `load` reaches out of bounds here
define i8 @src_widened_load(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_widened_load(ptr %p) {
  %wide = load i16, ptr %p, align 1 ; here
  %r = trunc i16 %wide to i8
  ret i8 %r
}

; want: no-counterexample
define i8 @src_dereferenceable(ptr dereferenceable(2) %p) {
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_dereferenceable(ptr dereferenceable(2) %p) {
  %wide = load i16, ptr %p, align 1
  %r = trunc i16 %wide to i8
  ret i8 %r
}

; want: refuted: `store` writes to memory that may be read-only here
define void @src_store_introduced(ptr %p) {
  %v = load i8, ptr %p
  ret void
}
define void @tgt_store_introduced(ptr %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p ; here
  ret void
}

; want: refuted: the source leaves the byte `7` at `&obj1 + 3`
define void @src_short_memset(ptr %p) {
  store i32 117901063, ptr %p
  ret void
}
define void @tgt_short_memset(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 3, i1 false)
  ret void
}

; want: refuted: `getelementptr inbounds` leaves its object here
define ptr @src_inbounds_added(ptr %p) {
  %r = getelementptr i8, ptr %p, i64 16
  ret ptr %r
}
define ptr @tgt_inbounds_added(ptr %p) {
  %r = getelementptr inbounds i8, ptr %p, i64 16 ; here
  ret ptr %r
}

; want: refuted: the pointer is based on another object
define ptr @src_provenance(ptr %p, ptr %q) {
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %q, ptr %p
  ret ptr %r
}
define ptr @tgt_provenance(ptr %p, ptr %q) {
  ret ptr %p
}

; want: no-counterexample
define ptr @src_pointer_through_an_integer(ptr %p) {
  %r = load ptr, ptr %p
  ret ptr %r
}
define ptr @tgt_pointer_through_an_integer(ptr %p) {
  %address = load i64, ptr %p, align 8
  %r = inttoptr i64 %address to ptr
  ret ptr %r
}

@squares = private constant [4 x i8] [i8 0, i8 1, i8 4, i8 8]

; want: refuted: for `%i = -1`, the source returns `9`, but the target returns `8`
define i8 @src_table(i2 %i) {
  %wide = zext i2 %i to i8
  %r = mul i8 %wide, %wide
  ret i8 %r
}
define i8 @tgt_table(i2 %i) {
  %wide = zext i2 %i to i64
  %entry = getelementptr inbounds [4 x i8], ptr @squares, i64 0, i64 %wide
  %r = load i8, ptr %entry
  ret i8 %r
}

; want: no-counterexample
define i4 @src_heap(i4 %x) {
  %p = call ptr @malloc(i64 1)
  store i4 %x, ptr %p
  %r = load i4, ptr %p
  call void @free(ptr %p)
  ret i4 %r
}
define i4 @tgt_heap(i4 %x) {
  ret i4 %x
}

declare ptr @malloc(i64)
declare void @free(ptr)

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}

; want: refuted: the source returns `1`, but the target returns `0`
define i8 @src_pointer_in_a_copy(ptr %p) {
  %copy = alloca ptr
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %p, i64 8, i1 false)
  %q = load ptr, ptr %copy
  %r = load i8, ptr %q
  ret i8 %r
}
define i8 @tgt_pointer_in_a_copy(ptr %p) {
  ret i8 0
}

; want: no-counterexample
define i8 @src_read_before_initialized(ptr initializes((0, 1)) %p) {
  %r = load i8, ptr %p
  store i8 1, ptr %p
  ret i8 %r
}
define i8 @tgt_read_before_initialized(ptr initializes((0, 1)) %p) {
  store i8 1, ptr %p
  ret i8 1
}

; want: not-modelled: could not be exhausted
define i8 @src_padding(i4 %x) {
  %a = alloca i8
  store i4 %x, ptr %a
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_padding(i4 %x) {
  ret i8 0
}

; want: not-modelled: weakens an atomic ordering
define i32 @src_ordering_weakened(ptr %p) {
  %r = load atomic i32, ptr %p acquire, align 4
  ret i32 %r
}
define i32 @tgt_ordering_weakened(ptr %p) {
  %r = load atomic i32, ptr %p monotonic, align 4
  ret i32 %r
}

; want: no-counterexample
define void @src_fences_merged() {
  fence acquire
  fence seq_cst
  ret void
}
define void @tgt_fences_merged() {
  fence seq_cst
  ret void
}

; want: no-counterexample
define i8 @src_atomic_local(i8 %x) {
  %a = alloca i8
  store atomic i8 %x, ptr %a seq_cst, align 1
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_atomic_local(i8 %x) {
  ret i8 %x
}

; want: refuted: `float -0.0` at `&obj1`
define void @src_atomic_add_of_zero(ptr %p) {
  %r = atomicrmw fadd ptr %p, float 0.0 monotonic
  ret void
}
define void @tgt_atomic_add_of_zero(ptr %p) {
  %r = atomicrmw fadd ptr %p, float -0.0 monotonic
  ret void
}

; want: not-modelled: llvm.ptrmask
define i1 @src_local_aligned_by_mask() {
  %a = alloca [32 x i8], align 1
  %p = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 0)
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_local_aligned_by_mask() {
  %a = alloca [32 x i8], align 1
  %p = call align 16 ptr @llvm.ptrmask.p0.i64(ptr %a, i64 0)
  %r = icmp eq ptr %p, null
  ret i1 %r
}
