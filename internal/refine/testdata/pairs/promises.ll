; What attributes, assumptions and exception edges allow a function and its callees.
declare void @take(ptr)
declare void @other()
declare ptr @pass(ptr)
declare void @fill(ptr initializes((0, 1)))
declare i8 @peek(ptr) memory(argmem: read) willreturn nounwind
declare i32 @personality(...)

; want: refuted: `@other` unwinding
define i8 @src_handler_is_dropped() personality ptr @personality {
  invoke void @other() to label %done unwind label %caught
done:
  ret i8 0
caught:
  %e = landingpad i32 catch ptr null
  ret i8 1
}
define i8 @tgt_handler_is_dropped() personality ptr @personality {
  call void @other()
  ret i8 0
}

; want: no-counterexample
define i8 @src_handler_only_resumes() personality ptr @personality {
  invoke void @other() to label %done unwind label %caught
done:
  ret i8 0
caught:
  %e = landingpad i32 cleanup
  resume i32 %e
}
define i8 @tgt_handler_only_resumes() personality ptr @personality {
  call void @other()
  ret i8 0
}

; want: refuted: behind a pointer that an earlier call kept
define void @src_local_was_kept() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @take(ptr %a)
  store i8 2, ptr %a
  call void @other()
  ret void
}
define void @tgt_local_was_kept() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @take(ptr %a)
  call void @other()
  ret void
}

; want: no-counterexample
define void @src_local_was_not_captured() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @take(ptr captures(none) %a)
  store i8 2, ptr %a
  call void @other()
  ret void
}
define void @tgt_local_was_not_captured() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @take(ptr captures(none) %a)
  call void @other()
  ret void
}

; want: refuted: `@pass` returning its argument 1
define i8 @src_result_is_the_argument() {
  %a = alloca i8
  %p = call ptr @pass(ptr %a)
  store i8 1, ptr %a
  store i8 2, ptr %p
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_result_is_the_argument() {
  %a = alloca i8
  %p = call ptr @pass(ptr %a)
  store i8 1, ptr %a
  store i8 2, ptr %p
  ret i8 1
}

; want: no-counterexample
define void @src_store_before_an_initializer(ptr %p) {
  store i8 7, ptr %p
  call void @fill(ptr %p)
  ret void
}
define void @tgt_store_before_an_initializer(ptr %p) {
  call void @fill(ptr %p)
  ret void
}

; want: refuted: `@peek` using the memory
define i8 @src_reader_moves_over_a_store(ptr %p) {
  store i8 7, ptr %p
  %r = call i8 @peek(ptr %p)
  ret i8 %r
}
define i8 @tgt_reader_moves_over_a_store(ptr %p) {
  %r = call i8 @peek(ptr %p)
  store i8 7, ptr %p
  ret i8 %r
}

; want: refuted: breaks the function's promise about memory
define void @src_readonly_is_added(ptr %p) {
  store i8 7, ptr %p
  ret void
}
define void @tgt_readonly_is_added(ptr readonly %p) {
  store i8 7, ptr %p ; here
  ret void
}

; want: refuted: makes 1 volatile access, but the target makes 0
define void @src_volatile_load_is_dropped(ptr %p) {
  %r = load volatile i8, ptr %p
  ret void
}
define void @tgt_volatile_load_is_dropped(ptr %p) {
  ret void
}

; want: no-counterexample
define void @src_dead_bytes(ptr dead_on_return(1) %p) {
  store i8 7, ptr %p
  ret void
}
define void @tgt_dead_bytes(ptr dead_on_return(1) %p) {
  ret void
}

; want: refuted
define void @src_byte_past_the_dead_ones(ptr dead_on_return(1) %p) {
  store i16 -1, ptr %p
  ret void
}
define void @tgt_byte_past_the_dead_ones(ptr dead_on_return(1) %p) {
  ret void
}

; want: not-modelled: is not modelled
define i8 @src_attribute_of_a_later_release() nosuchpromise {
  ret i8 0
}
define i8 @tgt_attribute_of_a_later_release() nosuchpromise {
  ret i8 1
}

; want: no-counterexample
define i8 @src_aligned_at_an_offset(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 8, i64 4)]
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_aligned_at_an_offset(ptr %p) {
  %r = load i8, ptr %p, align 4
  ret i8 %r
}

; want: refuted: misaligned
define i8 @src_offset_is_forgotten(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 8, i64 4)]
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_offset_is_forgotten(ptr %p) {
  %r = load i8, ptr %p, align 8
  ret i8 %r
}

; want: no-counterexample
define i8 @src_separate_storage(ptr %p, ptr %q) {
  call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, ptr %q)]
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_separate_storage(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; want: refuted: outside its lifetime
define void @src_stack_is_restored_early(i2 %n) {
  %s = call ptr @llvm.stacksave()
  %a = alloca i8, i2 %n
  store i8 1, ptr %a
  call void @llvm.stackrestore(ptr %s)
  ret void
}
define void @tgt_stack_is_restored_early(i2 %n) {
  %s = call ptr @llvm.stacksave()
  %a = alloca i8, i2 %n
  call void @llvm.stackrestore(ptr %s)
  store i8 1, ptr %a ; here
  ret void
}

; want: no-counterexample
define i1 @src_subnormals_compare_as_zero(float %x) "denormal-fp-math"="ieee,preserve-sign" {
  %r = call i1 @llvm.is.fpclass(float %x, i32 240)
  ret i1 %r
}
define i1 @tgt_subnormals_compare_as_zero(float %x) "denormal-fp-math"="ieee,preserve-sign" {
  %r = fcmp oeq float %x, 0.0
  ret i1 %r
}

; want: refuted: subnormal operands flushed to zero
define i1 @src_mode_may_flush(float %x) "denormal-fp-math"="ieee,dynamic" {
  %r = call i1 @llvm.is.fpclass(float %x, i32 96)
  ret i1 %r
}
define i1 @tgt_mode_may_flush(float %x) "denormal-fp-math"="ieee,dynamic" {
  %r = fcmp oeq float %x, 0.0
  ret i1 %r
}

; want: no-counterexample
define i8 @src_fixed_product_rounds_either_way(i8 %x) {
  %r = call i8 @llvm.umul.fix(i8 %x, i8 1, i32 1)
  ret i8 %r
}
define i8 @tgt_fixed_product_rounds_either_way(i8 %x) {
  %h = lshr i8 %x, 1
  %r = sub i8 %x, %h
  ret i8 %r
}

; want: refuted
define i8 @src_fixed_product_is_scaled(i8 %x) {
  %r = call i8 @llvm.umul.fix(i8 %x, i8 2, i32 1)
  ret i8 %r
}
define i8 @tgt_fixed_product_is_scaled(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}

; want: refuted
define i32 @src_halves_round_away(half %x) {
  %r = call i32 @llvm.lround(half %x)
  ret i32 %r
}
define i32 @tgt_halves_round_away(half %x) {
  %r = call i32 @llvm.lrint(half %x)
  ret i32 %r
}

; want: no-counterexample
define void @src_pattern_is_repeated(ptr %p) {
  store <2 x i16> splat (i16 258), ptr %p
  ret void
}
define void @tgt_pattern_is_repeated(ptr %p) {
  call void @llvm.experimental.memset.pattern(ptr %p, i16 258, i64 2, i1 false)
  ret void
}
