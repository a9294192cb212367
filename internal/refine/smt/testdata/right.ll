; Each pair is right, and has too many inputs or choices to try.

declare void @use(i32)
declare i32 @get()
@g = global i32 0

define i32 @src_integer(i32 %x, i32 %y) {
  %a = and i32 %x, %y
  %o = or i32 %x, %y
  %r = add nsw i32 %a, %o
  ret i32 %r
}
define i32 @tgt_integer(i32 %x, i32 %y) {
  %r = add nsw i32 %x, %y
  ret i32 %r
}

define i32 @src_precondition(i32 %x, i32 %y) {
  %h = mul i32 %y, -1640531535
  %c = icmp eq i32 %h, 305419896
  call void @llvm.assume(i1 %c)
  %r = add i32 %x, %h
  ret i32 %r
}
define i32 @tgt_precondition(i32 %x, i32 %y) {
  %r = add i32 %x, 305419896
  ret i32 %r
}

define i32 @src_branch(i1 %c, i32 %x) {
e:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %r = phi i32 [ %x, %e ], [ 1, %a ]
  ret i32 %r
}
define i32 @tgt_branch(i1 %c, i32 %x) {
  %r = select i1 %c, i32 1, i32 %x
  ret i32 %r
}

define i32 @src_freeze(i32 %x) {
  %a = add i32 %x, 1
  %r = freeze i32 %a
  ret i32 %r
}
define i32 @tgt_freeze(i32 %x) {
  %f = freeze i32 %x
  %r = add i32 %f, 1
  ret i32 %r
}

define i3 @src_quantified(i3 %x, i3 %y) {
  %f = freeze i3 %x
  %r = xor i3 %f, 1
  ret i3 %r
}
define i3 @tgt_quantified(i3 %x, i3 %y) {
  %a = xor i3 %x, 1
  %r = freeze i3 %a
  ret i3 %r
}

define <2 x i32> @src_undef(i32 %x) {
  %r = insertelement <2 x i32> undef, i32 %x, i32 0
  ret <2 x i32> %r
}
define <2 x i32> @tgt_undef(i32 %x) {
  %r = insertelement <2 x i32> undef, i32 %x, i64 0
  ret <2 x i32> %r
}

define i1 @src_pointer(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
define i1 @tgt_pointer(ptr %p, i64 %i, i64 %j) {
  %r = icmp eq i64 %i, %j
  ret i1 %r
}

define double @src_float(double %x, double %y) {
  %r = fmul nnan double %x, %y
  ret double %r
}
define double @tgt_float(double %x, double %y) {
  %r = fmul double %y, %x
  ret double %r
}

define half @src_nan(half %x, i32 %i) {
  %r = fmul half %x, 1.0
  call void @use(i32 %i)
  ret half %r
}
define half @tgt_nan(half %x, i32 %i) {
  call void @use(i32 %i)
  ret half %x
}

define i32 @src_call() {
  %x = call i32 @get()
  %d = mul i32 %x, 2
  call void @use(i32 %d)
  ret i32 %x
}
define i32 @tgt_call() {
  %x = call i32 @get()
  %d = shl i32 %x, 1
  call void @use(i32 %d)
  ret i32 %x
}

define i32 @src_memory(ptr %p, i32 %x) {
  store i32 0, ptr %p
  store i32 %x, ptr %p
  %r = load i32, ptr %p
  store i32 1, ptr @g
  ret i32 1
}
define i32 @tgt_memory(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  store i32 1, ptr @g
  ret i32 1
}

define i8 @src_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

define void @src_builtin_alike(ptr %p, i32 %n) {
  %twice = mul i32 %n, 2
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %twice, i1 false)
  ret void
}
define void @tgt_builtin_alike(ptr %p, i32 %n) {
  %twice = shl i32 %n, 1
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %twice, i1 false)
  ret void
}

define i32 @src_unchanged_loop(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %next = lshr i32 %i, 1
  %more = icmp ugt i32 %next, 9
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
define i32 @tgt_unchanged_loop(i32 %0) {
  br label %2
2:
  %3 = phi i32 [ %0, %1 ], [ %4, %2 ]
  %4 = lshr i32 %3, 1
  %5 = icmp ugt i32 %4, 9
  br i1 %5, label %2, label %6
6:
  ret i32 %4
}

define i64 @src_global_has_its_types_alignment(i64 %x) {
  %low = and i64 ptrtoint (ptr @g to i64), 3
  %r = add i64 %x, %low
  ret i64 %r
}
define i64 @tgt_global_has_its_types_alignment(i64 %x) {
  ret i64 %x
}
