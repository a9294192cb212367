; Functions of the shapes that LLVM's tests have, in syntax that LLVM 14 to 22 read.
%pair = type { i32, [2 x i16] }
@table = global [4 x i32] [i32 1, i32 2, i32 3, i32 4]

declare void @use(i32)
declare i32 @get() readonly nounwind
declare void @keep(i8* nocapture)
declare double @sqrt(double)
declare i32 @personality(...)
declare i32 @llvm.ctlz.i32(i32, i1)
declare i32 @llvm.bswap.i32(i32)
declare i32 @llvm.fshl.i32(i32, i32, i32)
declare i8 @llvm.smax.i8(i8, i8)
declare { i8, i1 } @llvm.uadd.with.overflow.i8(i8, i8)
declare float @llvm.fabs.f32(float)
declare float @llvm.maxnum.f32(float, float)
declare i16 @llvm.vector.reduce.add.v4i16(<4 x i16>)
declare void @llvm.assume(i1)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)

define i1 @compare(i32 %x, i32 %y) {
  %a = add nsw i32 %x, 5
  %b = lshr i32 %y, 31
  call void @use(i32 %b)
  %c = icmp slt i32 %a, %b
  ret i1 %c
}

define i8 @clamp(i32 noundef %0) {
  %2 = icmp ugt i32 %0, 255
  %3 = trunc i32 %0 to i8
  %4 = select i1 %2, i8 -1, i8 %3
  ret i8 %4
}

define i1 @logic(i8 %x, i8 %y, i1 %c) {
  %sum = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 %y)
  %carry = extractvalue { i8, i1 } %sum, 1
  %max = call i8 @llvm.smax.i8(i8 %x, i8 0)
  %zero = icmp eq i8 %max, 0
  %both = and i1 %carry, %zero
  %either = select i1 %c, i1 true, i1 %both
  ret i1 %either
}

define i32 @bits(i32 %x, i16 %y) {
  %wide = zext i16 %y to i32
  %swap = call i32 @llvm.bswap.i32(i32 %x)
  %rot = call i32 @llvm.fshl.i32(i32 %swap, i32 %wide, i32 8)
  %n = call i32 @llvm.ctlz.i32(i32 %rot, i1 false)
  %q = udiv exact i32 %n, %x
  ret i32 %q
}

define double @floats(float %x, float %y) {
  %abs = call float @llvm.fabs.f32(float %x)
  %less = fcmp olt float %abs, 0x7FF0000000000000
  %max = call nnan float @llvm.maxnum.f32(float %y, float 1.0)
  %bits = bitcast float %max to i32
  %flip = xor i32 %bits, -2147483648
  %neg = bitcast i32 %flip to float
  %pick = select i1 %less, float %neg, float %x
  %wide = fpext float %pick to double
  %root = call double @sqrt(double %wide)
  ret double %root
}

define i16 @lanes(<4 x i16> %x, i16 %y, <vscale x 2 x i16> %z) {
  %in = insertelement <4 x i16> %x, i16 %y, i64 3
  %mix = shufflevector <4 x i16> %in, <4 x i16> %x, <4 x i32> <i32 3, i32 4, i32 1, i32 undef>
  %shl = shl <4 x i16> %mix, <i16 2, i16 2, i16 2, i16 2>
  %sum = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %shl)
  %first = extractelement <vscale x 2 x i16> %z, i64 0
  %r = mul i16 %sum, %first
  ret i16 %r
}

define i32 @memory(%pair* %p, i8* %q, i64 %i) {
  %local = alloca i8, i32 4
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %local, i8* %q, i64 4, i1 false)
  call void @keep(i8* nonnull %local)
  %field = getelementptr inbounds %pair, %pair* %p, i64 0, i32 0
  %entry = getelementptr [4 x i32], [4 x i32]* @table, i64 0, i64 %i
  %v = load i32, i32* %entry, align 4, !range !0
  store i32 %v, i32* %field, align 4
  %old = atomicrmw add i32* %field, i32 1 monotonic
  %w = load atomic i32, i32* %field acquire, align 4
  ret i32 %w
}

define i8* @pointers(i8* %p, i8* %q, i64 %i) {
  %same = icmp eq i8* %p, %q
  %at = getelementptr inbounds i8, i8* %p, i64 %i
  %r = select i1 %same, i8* %at, i8* %q
  ret i8* %r
}

define void @loop(i32* %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %body, label %exit
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %at = getelementptr inbounds i32, i32* %p, i32 %i
  %v = load i32, i32* %at
  %w = mul i32 %v, %i
  store i32 %w, i32* %at
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %body, label %exit, !llvm.loop !1
exit:
  ret void
}

define i32 @cases(i32 %x, i8 %y) {
entry:
  %small = icmp ult i32 %x, 9
  call void @llvm.assume(i1 %small)
  switch i32 %x, label %other [ i32 0, label %join
                                i32 1, label %join
                                i32 2, label %two ], !prof !2
two:
  %is = icmp eq i8 %y, 3
  br i1 %is, label %join, label %other
other:
  %got = call i32 @get()
  br label %join
join:
  %r = phi i32 [ 7, %entry ], [ 7, %entry ], [ %x, %two ], [ %got, %other ]
  ret i32 %r
}

define void @reduced() {
entry:
  %v = load i32, i32* null
  %zero = add i32 0, 0
  %dead = add i32 %v, %zero
  br i1 undef, label %then, label %end
then:
  br label %end
end:
  unreachable
}

define i32 @unwinds(i32 returned %x) personality i32 (...)* @personality {
entry:
  %got = invoke i32 @get() to label %done unwind label %pad
done:
  call void @use(i32 %got)
  ret i32 %x
pad:
  %caught = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %caught
}

!0 = !{i32 0, i32 5}
!1 = distinct !{!1}
!2 = !{!"branch_weights", i32 1, i32 2, i32 3, i32 4}
