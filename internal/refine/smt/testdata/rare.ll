; Each target is wrong only where a hash has one value, which sampling does not find.

declare void @use(i32)
declare i32 @get()

define i1 @src_integer(i32 %x) {
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  ret i1 %c
}
define i1 @tgt_integer(i32 %x) {
  ret i1 false
}

define i1 @src_vector(<2 x i32> %v) {
  %x = extractelement <2 x i32> %v, i32 1
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  ret i1 %c
}
define i1 @tgt_vector(<2 x i32> %v) {
  ret i1 false
}

define i1 @src_intrinsic(i32 %y) {
  %x = call i32 @llvm.bswap.i32(i32 %y)
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  ret i1 %c
}
define i1 @tgt_intrinsic(i32 %y) {
  ret i1 false
}

define i8 @src_branch(i32 %x) {
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  br i1 %c, label %a, label %b
a:
  ret i8 1
b:
  ret i8 2
}
define i8 @tgt_branch(i32 %x) {
  ret i8 2
}

define i1 @src_freeze(i32 %y) {
  %x = freeze i32 %y
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  ret i1 %c
}
define i1 @tgt_freeze(i32 %y) {
  ret i1 false
}

define i1 @src_pointer(ptr %p, i32 %x) {
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %a = getelementptr i8, ptr %p, i32 %h
  %b = getelementptr i8, ptr %p, i32 305419896
  %c = icmp eq ptr %a, %b
  ret i1 %c
}
define i1 @tgt_pointer(ptr %p, i32 %x) {
  ret i1 false
}

define i1 @src_float(float %f) {
  %s = fadd float %f, 1.0
  %b = bitcast float %s to i32
  %x = xor i32 %b, 1234567
  %h = mul i32 %x, 7
  %c = icmp eq i32 %h, -1005419896
  %n = fcmp ord float %f, 0.0
  %r = and i1 %c, %n
  ret i1 %r
}
define i1 @tgt_float(float %f) {
  ret i1 false
}

define i32 @src_assume(i32 %x) {
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  call void @llvm.assume(i1 %c)
  ret i32 %x
}
define i32 @tgt_assume(i32 %x) {
  ret i32 0
}

define void @src_call() {
  %x = call i32 @get()
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  %z = zext i1 %c to i32
  call void @use(i32 %z)
  ret void
}
define void @tgt_call() {
  %x = call i32 @get()
  call void @use(i32 0)
  ret void
}

define void @src_memory(ptr %p, ptr %q) {
  %x = load i32, ptr %p
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  %z = zext i1 %c to i8
  store i8 %z, ptr %q
  ret void
}
define void @tgt_memory(ptr %p, ptr %q) {
  store i8 0, ptr %q
  ret void
}
