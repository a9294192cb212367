; What the source says may allow what would else be wrong.

; want: not-modelled: `!callees`
define void @src_callees(ptr %f) {
  call void %f(), !callees !0
  ret void
}
define void @tgt_callees(ptr %f) {
  call void @g()
  ret void
}

; want: not-modelled: `!fpmath`
define float @src_fpmath(float %x) {
  %r = fdiv float %x, 3.0, !fpmath !1
  ret float %r
}
define float @tgt_fpmath(float %x) {
  %r = fmul float %x, 0x3FD5555560000000
  ret float %r
}

; want: not-modelled: `!captures`
define i8 @src_captures_of_a_store(ptr %slot) {
  %p = alloca i8
  store i8 1, ptr %p
  store ptr %p, ptr %slot, !captures !2
  %q = load ptr, ptr %slot
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_captures_of_a_store(ptr %slot) {
  %p = alloca i8
  store ptr %p, ptr %slot
  ret i8 1
}

; want: not-modelled: `!tbaa.struct`
define void @src_padding_of_a_copy(ptr noalias %p, ptr noalias %q) {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 2, i1 false), !tbaa.struct !3
  ret void
}
define void @tgt_padding_of_a_copy(ptr noalias %p, ptr noalias %q) {
  %v = load i8, ptr %q
  store i8 %v, ptr %p
  ret void
}

; want: not-modelled: `!dereferenceable`
define i1 @src_dereferenceable_integer(i64 %x) {
  %p = inttoptr i64 %x to ptr, !dereferenceable !4
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_dereferenceable_integer(i64 %x) {
  ret i1 false
}

; want: not-modelled: `!odd`
define i1 @src_later_metadata(ptr %p) {
  %v = load i8, ptr %p, !odd !{}
  %r = trunc i8 %v to i1
  ret i1 %r
}
define i1 @tgt_later_metadata(ptr %p) {
  ret i1 true
}

; want: not-modelled: `odd`
define i1 @src_later_attribute(i8 %x) "odd" {
  %r = trunc i8 %x to i1
  ret i1 %r
}
define i1 @tgt_later_attribute(i8 %x) "odd" {
  ret i1 true
}

; want: not-modelled: `ptrauth`
define void @src_signed_callee(ptr %f) {
  call void %f() [ "ptrauth"(i32 0, i64 1) ]
  ret void
}
define void @tgt_signed_callee(ptr %f) {
  call void @g()
  ret void
}

; want: not-modelled: `weak`
define i1 @src_weak_exchange(ptr %p) {
  %pair = cmpxchg weak ptr %p, i8 0, i8 0 monotonic monotonic
  %r = extractvalue { i8, i1 } %pair, 1
  ret i1 %r
}
define i1 @tgt_weak_exchange(ptr %p) {
  %v = load atomic i8, ptr %p monotonic, align 1
  ret i1 false
}

; want: no-counterexample
define void @src_result_pointer_is_aligned(ptr sret(i32) %p) {
  store i32 0, ptr %p, align 1
  ret void
}
define void @tgt_result_pointer_is_aligned(ptr sret(i32) %p) {
  store i32 0, ptr %p, align 4
  ret void
}

; want: refuted: misaligned
define void @src_result_pointer_is_not_overaligned(ptr sret(i32) %p) {
  store i32 0, ptr %p, align 1
  ret void
}
define void @tgt_result_pointer_is_not_overaligned(ptr sret(i32) %p) {
  store i32 0, ptr %p, align 8
  ret void
}

; want: no-counterexample
define i8 @src_makes_no_poison(i8 noundef %x) nocreateundeforpoison {
  %r = add nsw i8 %x, 1
  ret i8 %r
}
define noundef i8 @tgt_makes_no_poison(i8 noundef %x) {
  %r = add nsw i8 %x, 1
  ret i8 %r
}

; want: no-counterexample
define noalias ptr @src_fresh_result(ptr dereferenceable(1) %p, i1 %c) {
  %r = select i1 %c, ptr %p, ptr null
  ret ptr %r
}
define noalias ptr @tgt_fresh_result(ptr dereferenceable(1) %p, i1 %c) {
  ret ptr null
}

; want: no-counterexample
define i1 @src_frees_nothing(ptr %p) nofree {
  call void @free(ptr %p)
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_frees_nothing(ptr %p) nofree {
  ret i1 true
}

; want: no-counterexample
define i1 @src_argument_is_not_freed(ptr nofree %p) {
  call void @free(ptr %p)
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_argument_is_not_freed(ptr nofree %p) {
  ret i1 true
}

; want: no-counterexample
define i8 @src_has_no_effect() speculatable {
  call void @g()
  ret i8 0
}
define i8 @tgt_has_no_effect() speculatable {
  ret i8 0
}

; want: confirmed
define i8 @src_cannot_unwind(i8 %x) nounwind {
  call void @g() willreturn
  %r = udiv i8 1, %x
  ret i8 %r
}
define i8 @tgt_cannot_unwind(i8 %x) nounwind {
  %r = udiv i8 1, %x
  call void @g() willreturn
  ret i8 %r
}

; want: no-counterexample
define i1 @src_address_is_not_captured(ptr captures(none) %p, ptr %q) {
  %r = icmp eq ptr %p, %q
  ret i1 %r
}
define i1 @tgt_address_is_not_captured(ptr captures(none) %p, ptr %q) {
  %a = icmp eq ptr %p, null
  %b = icmp eq ptr %q, null
  %c = icmp eq ptr %p, %q
  %r = freeze i1 %c
  ret i1 %r
}

; want: not-modelled: `dead_on_return`
define i8 @src_dead_after_a_call(ptr %p) {
  call void @take(ptr dead_on_return %p)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_dead_after_a_call(ptr %p) {
  call void @take(ptr dead_on_return %p)
  ret i8 poison
}

; want: not-modelled: `allockind`
define void @src_allocator() {
  %p = call ptr @allocate() allockind("alloc")
  ret void
}
define void @tgt_allocator() {
  ret void
}

; want: no-counterexample
define i8 @src_invariant_memory(ptr %p) {
  %a = load i8, ptr %p
  %t = call ptr @llvm.invariant.start(i64 1, ptr %p)
  call void @g()
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_invariant_memory(ptr %p) {
  %a = load i8, ptr %p
  %t = call ptr @llvm.invariant.start(i64 1, ptr %p)
  call void @g()
  ret i8 %a
}

; want: not-modelled: hints
define float @src_forced_vector_width(float %x, float %y) {
entry:
  br label %loop
loop:
  %sum = phi float [ %x, %entry ], [ %next, %loop ]
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %next = fadd float %sum, %y
  br i1 %first, label %loop, label %exit, !llvm.loop !5
exit:
  ret float %next
}
define float @tgt_forced_vector_width(float %x, float %y) {
  %twice = fadd float %y, %y
  %r = fadd float %x, %twice
  ret float %r
}

; want: refuted: overflows
define i8 @src_opaque_on_another_path(i1 %c, ptr %f, i8 %x) {
  br i1 %c, label %call, label %add
call:
  call void %f(), !callees !0
  ret i8 0
add:
  %r = add i8 %x, 1
  ret i8 %r
}
define i8 @tgt_opaque_on_another_path(i1 %c, ptr %f, i8 %x) {
  br i1 %c, label %call, label %add
call:
  call void @g()
  ret i8 0
add:
  %r = add nsw i8 %x, 1
  ret i8 %r
}

; want: no-counterexample
define i32 @src_unknown_intrinsic_kept(i32 %x) {
  %v = call i32 @llvm.amdgcn.wqm.i32(i32 %x)
  %r = mul i32 %v, 2
  ret i32 %r
}
define i32 @tgt_unknown_intrinsic_kept(i32 %x) {
  %v = call i32 @llvm.amdgcn.wqm.i32(i32 %x)
  %r = shl i32 %v, 1
  ret i32 %r
}

; want: not-modelled: `llvm.amdgcn.workitem.id.x`
define i32 @src_unknown_intrinsic_has_a_range() {
  %v = call i32 @llvm.amdgcn.workitem.id.x()
  %r = add i32 %v, 1
  ret i32 %r
}
define i32 @tgt_unknown_intrinsic_has_a_range() {
  %v = call i32 @llvm.amdgcn.workitem.id.x()
  %r = add nuw nsw i32 %v, 1
  ret i32 %r
}

; want: refuted: overflows
define { i32, i8 } @src_unknown_intrinsic_beside_a_fault(i8 %x) {
  %v = call i32 @llvm.amdgcn.workitem.id.x()
  %n = add i8 %x, 1
  %a = insertvalue { i32, i8 } poison, i32 %v, 0
  %r = insertvalue { i32, i8 } %a, i8 %n, 1
  ret { i32, i8 } %r
}
define { i32, i8 } @tgt_unknown_intrinsic_beside_a_fault(i8 %x) {
  %v = call i32 @llvm.amdgcn.workitem.id.x()
  %n = add nsw i8 %x, 1
  %a = insertvalue { i32, i8 } poison, i32 %v, 0
  %r = insertvalue { i32, i8 } %a, i8 %n, 1
  ret { i32, i8 } %r
}

; want: not-modelled: `llvm.amdgcn.workitem.id.x`
define i32 @src_unknown_intrinsic_only_in_the_target() {
  ret i32 0
}
define i32 @tgt_unknown_intrinsic_only_in_the_target() {
  %v = call i32 @llvm.amdgcn.workitem.id.x()
  %f = freeze i32 %v
  %r = lshr i32 %f, 20
  ret i32 %r
}

; want: not-modelled: does not match
define void @src_mismatched_call() {
  call void @g(i8 0)
  ret void
}
define void @tgt_mismatched_call() {
  unreachable
}

; want: confirmed
define float @src_least_of_equal_zeros() {
  ret float 0.0
}
define float @tgt_least_of_equal_zeros() {
  %r = call nsz float @llvm.minimum(float 0.0, float 0.0)
  ret float %r
}

; want: no-counterexample
define void @src_fresh_object_is_lost() {
  %p = call noalias ptr @make()
  store i8 0, ptr %p
  ret void
}
define void @tgt_fresh_object_is_lost() {
  %p = call noalias ptr @make()
  ret void
}

; want: refuted: leaves the byte
define ptr @src_fresh_object_is_returned() {
  %p = call noalias ptr @make()
  store i8 0, ptr %p
  ret ptr %p
}
define ptr @tgt_fresh_object_is_returned() {
  %p = call noalias ptr @make()
  ret ptr %p
}

; want: no-counterexample
define void @src_valid_null_is_not_aliased(ptr addrspace(1) noalias %p, ptr addrspace(1) %q) {
  store i8 1, ptr addrspace(1) %p
  store i8 2, ptr addrspace(1) %q
  ret void
}
define void @tgt_valid_null_is_not_aliased(ptr addrspace(1) noalias %p, ptr addrspace(1) %q) {
  store i8 2, ptr addrspace(1) %q
  store i8 1, ptr addrspace(1) %p
  ret void
}

declare void @g()
declare void @take(ptr)
declare void @free(ptr)
declare ptr @make()
declare ptr @allocate()

!0 = !{ptr @g}
!1 = !{float 2.5}
!2 = !{!"address"}
!3 = !{i64 0, i64 1, null}
!4 = !{i64 1}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.vectorize.width", i32 2}

; want: not-modelled
define double @src_logarithm_of_a_subnormal() {
  %r = call double @llvm.log.f64(double 0x8000000000000)
  ret double %r
}
define double @tgt_logarithm_of_a_subnormal() {
  ret double 0xC08628B76E3A7B61
}

; want: not-modelled: undefined
define void @src_copy_that_promises_no_read(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i32(ptr %p, ptr writeonly %q, i32 1, i1 false)
  ret void
}
define void @tgt_copy_that_promises_no_read(ptr %p, ptr %q) {
  ret void
}

; want: not-modelled
define i16 @src_access_that_wraps() {
  %v = load i16, ptr addrspace(1) inttoptr (i64 -1 to ptr addrspace(1)), align 1
  ret i16 %v
}
define i16 @tgt_access_that_wraps() {
  ret i16 7
}
