declare i64 @strlen(ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @memchr(ptr, i32, i64)
declare ptr @strchr(ptr, i32)
declare ptr @strcpy(ptr, ptr)
declare ptr @strncpy(ptr, ptr, i64)
declare i32 @abs(i32)
declare i32 @isdigit(i32)
declare i32 @ffs(i32)
declare double @floor(double)
declare void @free(ptr allocptr)
declare ptr @_Znwm(i64)
declare void @_ZdlPv(ptr)
@ab = constant [3 x i8] c"ab\00"

; want: no-counterexample
define i1 @src_empty_string(ptr %s) {
  %n = call i64 @strlen(ptr %s)
  %r = icmp eq i64 %n, 0
  ret i1 %r
}
define i1 @tgt_empty_string(ptr %s) {
  %c = load i8, ptr %s
  %r = icmp eq i8 %c, 0
  ret i1 %r
}

; want: refuted: returns `2`, but the target returns `3`
define i64 @src_length_counts_the_zero() {
  %n = call i64 @strlen(ptr @ab)
  ret i64 %n
}
define i64 @tgt_length_counts_the_zero() {
  ret i64 3
}

; want: not-modelled: this form of the library function
define i64 @src_not_the_builtin() {
  %n = call i64 @strlen(ptr @ab) nobuiltin
  ret i64 %n
}
define i64 @tgt_not_the_builtin() {
  ret i64 3
}

; want: no-counterexample
define i32 @src_order_has_any_magnitude(ptr %p, ptr %q) {
  %r = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  ret i32 %r
}
define i32 @tgt_order_has_any_magnitude(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %r = call i32 @llvm.ucmp(i8 %a, i8 %b)
  ret i32 %r
}

; want: refuted
define i1 @src_bytes_compared_as_signed(ptr %p, ptr %q) {
  %d = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  %r = icmp slt i32 %d, 0
  ret i1 %r
}
define i1 @tgt_bytes_compared_as_signed(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %r = icmp slt i8 %a, %b
  ret i1 %r
}

; want: refuted
define i1 @src_order_without_a_byte_swap(ptr %p, ptr %q) {
  %d = call i32 @memcmp(ptr %p, ptr %q, i64 2)
  %r = icmp slt i32 %d, 0
  ret i1 %r
}
define i1 @tgt_order_without_a_byte_swap(ptr %p, ptr %q) {
  %a = load i16, ptr %p, align 1
  %b = load i16, ptr %q, align 1
  %r = icmp ult i16 %a, %b
  ret i1 %r
}

; want: refuted: out of bounds
define i1 @src_reads_past_a_short_string(ptr %s) {
  %d = call i32 @strcmp(ptr %s, ptr @ab)
  %r = icmp eq i32 %d, 0
  ret i1 %r
}
define i1 @tgt_reads_past_a_short_string(ptr %s) {
  %d = call i32 @memcmp(ptr %s, ptr @ab, i64 3) ; here
  %r = icmp eq i32 %d, 0
  ret i1 %r
}

; want: refuted: `%c = 0`
define ptr @src_search_finds_the_zero(i32 %c) {
  %r = call ptr @strchr(ptr @ab, i32 %c)
  ret ptr %r
}
define ptr @tgt_search_finds_the_zero(i32 %c) {
  %r = call ptr @memchr(ptr @ab, i32 %c, i64 2)
  ret ptr %r
}

; want: no-counterexample
define ptr @src_unused_argument_is_not_poison(i32 %c) {
  %r = call ptr @memchr(ptr @ab, i32 %c, i64 0)
  ret ptr %r
}
define ptr @tgt_unused_argument_is_not_poison(i32 %c) {
  %z = icmp eq i32 %c, 0
  %r = select i1 %z, ptr null, ptr null
  ret ptr %r
}

; want: no-counterexample
define void @src_copy_of_a_constant(ptr %p) {
  %r = call ptr @strcpy(ptr %p, ptr @ab)
  ret void
}
define void @tgt_copy_of_a_constant(ptr %p) {
  call void @llvm.memcpy(ptr %p, ptr @ab, i64 3, i1 false)
  ret void
}

; want: refuted: leaves the byte `0` at `&obj1 + 3`
define void @src_copy_without_its_padding(ptr %p) {
  %r = call ptr @strncpy(ptr %p, ptr @ab, i64 4)
  ret void
}
define void @tgt_copy_without_its_padding(ptr %p) {
  call void @llvm.memcpy(ptr %p, ptr @ab, i64 3, i1 false)
  ret void
}

; want: no-counterexample
define i32 @src_least_integer_has_no_abs(i32 %x) {
  %r = call i32 @abs(i32 %x)
  ret i32 %r
}
define i32 @tgt_least_integer_has_no_abs(i32 %x) {
  %r = call i32 @llvm.abs(i32 %x, i1 true)
  ret i32 %r
}

; want: refuted: `%x = 57`
define i32 @src_digit_range_is_short(i32 %x) {
  %r = call i32 @isdigit(i32 %x)
  ret i32 %r
}
define i32 @tgt_digit_range_is_short(i32 %x) {
  %d = add i32 %x, -48
  %c = icmp ult i32 %d, 9
  %r = zext i1 %c to i32
  ret i32 %r
}

; want: refuted: for `%x = 0`, the source returns `0`
define i32 @src_first_bit_of_zero(i32 %x) {
  %r = call i32 @ffs(i32 %x)
  ret i32 %r
}
define i32 @tgt_first_bit_of_zero(i32 %x) {
  %n = call i32 @llvm.cttz(i32 %x, i1 false)
  %r = add i32 %n, 1
  ret i32 %r
}

; want: refuted
define double @src_floor_is_not_trunc(double %x) {
  %r = call double @floor(double %x)
  ret double %r
}
define double @tgt_floor_is_not_trunc(double %x) {
  %r = call double @llvm.trunc(double %x)
  ret double %r
}

; want: no-counterexample
define void @src_store_before_free(ptr %p) {
  store i8 1, ptr %p
  call void @free(ptr %p)
  ret void
}
define void @tgt_store_before_free(ptr %p) {
  call void @free(ptr %p)
  ret void
}

; want: refuted: outside its lifetime
define i8 @src_load_after_free(ptr %p) {
  %r = load i8, ptr %p
  call void @free(ptr %p)
  ret i8 %r
}
define i8 @tgt_load_after_free(ptr %p) {
  call void @free(ptr %p)
  %r = load i8, ptr %p ; here
  ret i8 %r
}

; want: refuted: returns `false`
define i1 @src_new_never_fails() {
  %p = call ptr @_Znwm(i64 4)
  %r = icmp eq ptr %p, null
  call void @_ZdlPv(ptr %p)
  ret i1 %r
}
define i1 @tgt_new_never_fails() {
  ret i1 true
}

; want: not-modelled: could not be exhausted
define i32 @src_zero_for_a_positive_order() {
  %b = getelementptr i8, ptr @ab, i64 1
  %r = call i32 @strcmp(ptr %b, ptr @ab)
  ret i32 %r
}
define i32 @tgt_zero_for_a_positive_order() {
  ret i32 0
}
