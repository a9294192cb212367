; What others can see of memory, beyond the arguments of a call and the state on return.
declare void @work()
declare void @take(ptr)
declare noalias ptr @malloc(i64)
declare i32 @peek() memory(read) willreturn nounwind
@slot = global ptr null

; want: refuted
define i32 @src_escaped_by_a_store() {
  %a = alloca i32
  store i32 1, ptr %a
  store ptr %a, ptr @slot
  call void @work()
  %v = load i32, ptr %a
  store ptr null, ptr @slot
  ret i32 %v
}
define i32 @tgt_escaped_by_a_store() {
  %a = alloca i32
  store i32 1, ptr %a
  store ptr %a, ptr @slot
  call void @work()
  store ptr null, ptr @slot
  ret i32 1
}

; want: refuted
define i32 @src_escaped_in_an_argument() {
  %a = alloca i32
  %h = alloca ptr
  store i32 1, ptr %a
  store ptr %a, ptr %h
  call void @take(ptr %h)
  %v = load i32, ptr %a
  ret i32 %v
}
define i32 @tgt_escaped_in_an_argument() {
  %a = alloca i32
  %h = alloca ptr
  store i32 1, ptr %a
  store ptr %a, ptr %h
  call void @take(ptr %h)
  ret i32 1
}

; want: no-counterexample
define i32 @src_never_escaped() {
  %a = alloca i32
  %h = alloca ptr
  store i32 1, ptr %a
  store ptr %a, ptr %h
  call void @work()
  %v = load i32, ptr %a
  ret i32 %v
}
define i32 @tgt_never_escaped() {
  call void @work()
  ret i32 1
}

; want: refuted: when it unwinds
define void @src_seen_on_unwinding(ptr noalias %p) {
  store i8 1, ptr %p
  call void @work()
  store i8 2, ptr %p
  ret void
}
define void @tgt_seen_on_unwinding(ptr noalias %p) {
  call void @work()
  store i8 2, ptr %p
  ret void
}

; want: no-counterexample
define void @src_dead_on_unwinding(ptr noalias dead_on_unwind %p) {
  store i8 1, ptr %p
  call void @work()
  store i8 2, ptr %p
  ret void
}
define void @tgt_dead_on_unwinding(ptr noalias dead_on_unwind %p) {
  call void @work()
  store i8 2, ptr %p
  ret void
}

; want: refuted: returns memory with
define ptr @src_returned_allocation() {
  %p = call ptr @malloc(i64 1)
  %ok = icmp ne ptr %p, null
  br i1 %ok, label %fill, label %end
fill:
  store i8 1, ptr %p
  br label %end
end:
  ret ptr %p
}
define ptr @tgt_returned_allocation() {
  %p = call ptr @malloc(i64 1)
  ret ptr %p
}

; want: refuted
define i32 @src_reader_after_a_writer() {
  %a = call i32 @peek()
  call void @work()
  %b = call i32 @peek()
  ret i32 %b
}
define i32 @tgt_reader_after_a_writer() {
  %a = call i32 @peek()
  call void @work()
  ret i32 %a
}

; want: refuted
define i32 @src_reader_after_a_store(ptr %p) {
  store i8 1, ptr %p
  %a = call i32 @peek()
  ret i32 %a
}
define i32 @tgt_reader_after_a_store(ptr %p) {
  %a = call i32 @peek()
  store i8 1, ptr %p
  ret i32 %a
}

; want: refuted
define void @src_captured_after_all(ptr %p) {
  store ptr %p, ptr @slot
  ret void
}
define void @tgt_captured_after_all(ptr captures(none) %p) {
  store ptr %p, ptr @slot
  ret void
}
