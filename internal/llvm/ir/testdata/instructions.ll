; Every instruction and flag, spelled loosely.
%pair = type { i32, { float, [2 x i8] } }

define i32 @integers(i32 %a, i32, <4 x i8> %v) {
  %b = add nsw nuw i32 %a, %0
  sub nuw i32 %b, 4294967295
  %5 = mul nsw i32 %2, u0xFF
  %d = udiv exact i32 %5, s0x0F
  %e = sdiv i32 %d, 3  %f = urem i32 %e, 5
  %g = srem i32 %f, -7
  %"a b" = shl nuw nsw i32 %g, 1
  %"1st" = lshr exact i32 %"a b", 1 /* a block
  comment */
  %$x = ashr exact i32 %"1st", 1
  %-k = and i32 %$x, 255
  %"\01\\é" = or disjoint i32 %-k, 256
  %m = xor <4 x i8> %v, <i8 255, i8 -1, i8 -1, i8 -1>
  %n = icmp samesign ult <4 x i8> %m, <i8 0, i8 0, i8 0, i8 0>
  %o = select <4 x i1> %n, <4 x i8> %v, <4 x i8> <i8 undef, i8 poison, i8 1, i8 2>
  %p = freeze i32 %"\01\\é"
  %wide = add i129 -340282366920938463463374607431768211456, 1
  ret i32 %p
}

define float @floats(float %x, <2 x double> %v, i1 %c) {
  %a = fadd nnan ninf nsz arcp contract afn reassoc float %x, 1.0
  %b = fsub nsz nnan float %a, -0.0
  %d = fmul fast float %b, 0x3FB99999A0000000
  %e = fdiv arcp float %d, 1.5e+3
  %f = frem float %e, 0x7FF4000000000000
  %g = fneg contract float %f
  %h = fcmp ninf true float %g, 0xFFF0000000000000
  %i = fcmp uno <2 x double> %v, <double 0.7, double 1.e-5>
  %j = select nnan i1 %c, float %g, float 0x36A0000000000000
  %k = call afn float @llvm.sqrt.f32(float %j)
  ret float %k
}

define void @casts(i64 %i, double %d, ptr %p, <vscale x 2 x ptr> %ps) {
  trunc nsw nuw i64 %i to i7
  zext nneg i64 %i to i128
  sext i64 %i to i65
  fptrunc nnan double %d to bfloat
  fpext fast double %d to ppc_fp128
  fptoui double %d to i1
  fptosi double %d to i32
  uitofp nneg i64 %i to x86_fp80
  sitofp i64 %i to half
  ptrtoint <vscale x 2 x ptr> %ps to <vscale x 2 x i32>
  ptrtoaddr ptr %p to i64
  inttoptr i64 %i to ptr addrspace(3)
  bitcast i64 %i to <2 x float>
  addrspacecast ptr %p to ptr addrspace(1)
  ret void
}

define void @memory(ptr %p, i64 %n, <2 x i64> %lanes) {
  %a = alloca i64
  %b = alloca %pair, i32 1
  %c = alloca i8, i64 %n, align 32, addrspace(5)
  %d = alloca inalloca <{ i8, i64 }>
  %e = alloca swifterror ptr, !note !{}
  %f = alloca <3 x i24>, i64 1
  %l = load i64, ptr %a
  %m = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  %s = load %pair, ptr %b
  store volatile i64 %l, ptr %a, !nontemporal !{i32 1}
  store atomic float 0.0, ptr %p unordered, align 4
  fence syncscope("singlethread") seq_cst
  fence acq_rel
  %x = cmpxchg weak volatile ptr %p, i16 0, i16 1 acq_rel monotonic
  %y = atomicrmw volatile uinc_wrap ptr %p, i64 1 release
  %z = atomicrmw fmaximum ptr %p, <2 x half> zeroinitializer monotonic, align 16
  %g = getelementptr nuw inbounds %pair, ptr %b, i64 0, i32 1, i32 1, i64 %n
  %h = getelementptr nusw i8, ptr %p, <2 x i64> %lanes
  %i = getelementptr i8, ptr %p
  %v = va_arg ptr %p, double
  ret void
}

define %pair @members(%pair %s, <4 x i32> %v, <vscale x 4 x i32> %w) {
  %a = extractvalue %pair %s, 1, 1, 0
  %b = insertvalue %pair poison, i8 %a, 1, 1, 1, !note !{}
  %c = extractelement <4 x i32> %v, i8 3
  %d = insertelement <4 x i32> %v, i32 %c, i64 0
  shufflevector <4 x i32> %v, <4 x i32> %d, <2 x i32> <i32 7, i32 undef>
  shufflevector <4 x i32> %v, <4 x i32> undef, <2 x i32> splat (i32 1)
  shufflevector <4 x i32> %v, <4 x i32> undef, <2 x i32> undef
  shufflevector <4 x i32> %v, <4 x i32> undef, <2 x i32> <i32 undef, i32 poison>
  shufflevector <vscale x 4 x i32> %w, <vscale x 4 x i32> poison, <vscale x 8 x i32> zeroinitializer
  ret %pair %b
}

define i32 @control(i32 %n, i1 %c) {
  br label %loop
loop:
  %i = phi i32 [0, %0], [%next, %loop], [%next, %"a block with a name that runs past the fiftieth column"], [%next, %loop]
  %next = add i32 %i, 1
  switch i32 %next, label %loop [ i32 1, label %loop  i32 2, label %"a block with a name that runs past the fiftieth column"
    i32 3, label %7 ]
"a block with a name that runs past the fiftieth column":
  br i1 %c, label %loop, label %7
7:
  indirectbr ptr blockaddress(@control, %8), [label %8, label %8]
  switch i32 %n, label %done []
done:
  ret i32 %i
dead:
  %self = add i32 %self, 1
  %none = fadd float 0.0, 0.0
  unreachable
}

declare i32 @printf(ptr, ...)
declare fastcc signext i8 @callee(i32 inreg, ptr)

define i32 @calls(ptr %f, ...) {
  %a = tail call fastcc signext i8 @callee(i32 inreg 1, ptr noundef nonnull align 8 %f) nounwind cold
  notail call cc 10 void %f() "key"="value" [ "deopt"(i32 1, ptr null), "empty"() ]
  call i32 (ptr, ...) @printf(ptr null, double 1.0)
  call cc1000 addrspace(1) void null()
  call void asm sideeffect alignstack inteldialect "nop\0A", "~{memory}"()
  %r = musttail call i32 (ptr, ...) @calls(ptr %f, ...)
  ret i32 %r
}

define void @goto(i32 %x) {
  %r = callbr i32 asm "", "=r,r,!i"(i32 %x) to label %on [label %off]
on:
  ret void
off:
  ret void
}

define i32 @landing() personality ptr @printf {
  %r = invoke fastcc i8 @callee(i32 0, ptr null) noinline to label %ok unwind label %pad
ok:
  %w = zext i8 %r to i32
  ret i32 %w
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
}

define void @funclets(ptr %f) personality ptr @printf {
  invoke void %f() to label %out unwind label %dispatch
dispatch:
  %cs = catchswitch within none [label %handler] unwind label %clean
handler:
  %cp = catchpad within %cs [ptr null, i32 64]
  call void %f() [ "funclet"(token %cp) ]
  catchret from %cp to label %out
clean:
  %cl = cleanuppad within none []
  cleanupret from %cl unwind label %last
last:
  %cl2 = cleanuppad within none [i32 1]
  cleanupret from %cl2 unwind to caller
out:
  ret void
}
