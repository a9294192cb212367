; The types and attributes that LLVM 22 gives its target-independent intrinsics.
; TestIntrinsicTableAgreesWithOpt holds this table to opt-22.
;
; Each of these stands for a type that the caller chooses, and that goes into the name.
; %int and %float may be vectors.
%int = type opaque
%float = type opaque
%vector = type opaque
%ptr = type opaque
%any = type opaque
; These repeat the first chosen type, the second, and so on.
%0 = type opaque
%1 = type opaque
; This follows from a chosen type in some other way, and is not checked.
%derived = type opaque

declare %int @llvm.abs(%0, i1 immarg) #0
declare %float @llvm.acos(%0) #0
declare %ptr @llvm.addressofreturnaddress() #1
declare ptr @llvm.adjust.trampoline(ptr) #2
declare noundef %int @llvm.alloc.token.id(metadata) #1
declare noundef i1 @llvm.allow.runtime.check(metadata) #3
declare noundef i1 @llvm.allow.sanitize.address() #3
declare noundef i1 @llvm.allow.sanitize.hwaddress() #3
declare noundef i1 @llvm.allow.sanitize.memory() #3
declare noundef i1 @llvm.allow.sanitize.thread() #3
declare noundef i1 @llvm.allow.ubsan.check(i8 immarg) #3
declare %int @llvm.annotation(%0, %ptr, %1, i32) #3
declare %float @llvm.arithmetic.fence(%0) #4
declare void @llvm.asan.check.memaccess(ptr, i32 immarg) #5
declare %float @llvm.asin(%0) #0
declare void @llvm.assume(i1 noundef) #6
declare %float @llvm.atan(%0) #0
declare %float @llvm.atan2(%0, %0) #0
declare %int @llvm.bitreverse(%0) #4
declare %int @llvm.bswap(%0) #4
declare ptr @llvm.call.preallocated.arg(token, i32 immarg) #7
declare token @llvm.call.preallocated.setup(i32 immarg) #7
declare void @llvm.call.preallocated.teardown(token) #7
declare %any @llvm.callbr.landingpad(%0) #8
declare %float @llvm.canonicalize(%0) #4
declare %float @llvm.ceil(%0) #4
declare void @llvm.clear_cache(ptr, ptr) #5
declare %int @llvm.clmul(%0, %0) #4
declare void @llvm.codeview.annotation(metadata) #9
declare %float @llvm.convert.from.fp16(i16) #1
declare i16 @llvm.convert.to.fp16(%float) #1
declare %float @llvm.copysign(%0, %0) #4
declare %int @llvm.coro.align() #10
declare i1 @llvm.coro.alloc(token) #5
declare token @llvm.coro.alloca.alloc(%int, i32) #5
declare void @llvm.coro.alloca.free(token) #5
declare ptr @llvm.coro.alloca.get(token) #5
declare ptr @llvm.coro.async.context.alloc(ptr, ptr) #5
declare void @llvm.coro.async.context.dealloc(ptr) #5
declare ptr @llvm.coro.async.resume() #8
declare void @llvm.coro.async.size.replace(ptr, ptr) #5
declare i1 @llvm.coro.await.suspend.bool(ptr, ptr, ptr)
declare void @llvm.coro.await.suspend.handle(ptr, ptr, ptr)
declare void @llvm.coro.await.suspend.void(ptr, ptr, ptr)
declare ptr @llvm.coro.begin(token, ptr writeonly) #5
declare ptr @llvm.coro.begin.custom.abi(token, ptr writeonly, i32) #5
declare void @llvm.coro.destroy(ptr)
declare i1 @llvm.coro.done(ptr readonly captures(none)) #11
declare void @llvm.coro.end(ptr, i1, token) #5
declare void @llvm.coro.end.async(ptr, i1, ...) #5
declare token @llvm.coro.end.results(...) #5
declare ptr @llvm.coro.frame() #10
declare ptr @llvm.coro.free(token, ptr readonly captures(none)) #12
declare token @llvm.coro.id(i32, ptr readnone, ptr readonly captures(none), ptr) #2
declare token @llvm.coro.id.async(i32, i32, i32, ptr) #5
declare token @llvm.coro.id.retcon(i32, i32, ptr, ptr, ptr, ptr) #5
declare token @llvm.coro.id.retcon.once(i32, i32, ptr, ptr, ptr, ptr) #5
declare i1 @llvm.coro.is_in_ramp() #10
declare ptr @llvm.coro.noop() #10
declare ptr @llvm.coro.prepare.async(ptr) #10
declare ptr @llvm.coro.prepare.retcon(ptr) #10
declare ptr @llvm.coro.promise(ptr captures(none), i32, i1) #10
declare void @llvm.coro.resume(ptr)
declare token @llvm.coro.save(ptr) #8
declare %int @llvm.coro.size() #10
declare ptr @llvm.coro.subfn.addr(ptr readonly captures(none), i8) #2
declare i8 @llvm.coro.suspend(token, i1) #5
declare %any @llvm.coro.suspend.async(i32, ptr, ptr, ...) #8
declare %any @llvm.coro.suspend.retcon(...) #5
declare %float @llvm.cos(%0) #4
declare %float @llvm.cosh(%0) #0
declare %int @llvm.ctlz(%0, i1 immarg) #0
declare %int @llvm.ctpop(%0) #4
declare %int @llvm.cttz(%0, i1 immarg) #0
declare void @llvm.dbg.assign(metadata, metadata, metadata, metadata, metadata, metadata) #0
declare void @llvm.dbg.declare(metadata, metadata, metadata) #0
declare void @llvm.dbg.label(metadata) #0
declare void @llvm.dbg.value(metadata, metadata, metadata) #0
declare void @llvm.debugtrap() #5
declare void @llvm.donothing() #1
declare ptr @llvm.eh.dwarf.cfa(i32) #5
declare i32 @llvm.eh.exceptioncode(token) #10
declare %ptr @llvm.eh.exceptionpointer(token) #10
declare ptr @llvm.eh.recoverfp(ptr, ptr) #1
declare void @llvm.eh.return.i32(i32, ptr) #5
declare void @llvm.eh.return.i64(i64, ptr) #5
declare void @llvm.eh.sjlj.callsite(i32 immarg) #10
declare void @llvm.eh.sjlj.functioncontext(ptr) #5
declare void @llvm.eh.sjlj.longjmp(ptr) #13
declare ptr @llvm.eh.sjlj.lsda() #10
declare i32 @llvm.eh.sjlj.setjmp(ptr) #5
declare void @llvm.eh.sjlj.setup.dispatch() #5
declare i32 @llvm.eh.typeid.for(%ptr) #10
declare void @llvm.eh.unwind.init() #5
declare %float @llvm.exp(%0) #4
declare %float @llvm.exp10(%0) #4
declare %float @llvm.exp2(%0) #4
declare %int @llvm.expect(%0, %0) #1
declare %int @llvm.expect.with.probability(%0, %0, double immarg) #1
declare %float @llvm.experimental.constrained.acos(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.asin(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.atan(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.atan2(%0, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.ceil(%0, metadata) #14
declare %float @llvm.experimental.constrained.cos(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.cosh(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.exp(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.exp2(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.fadd(%0, %0, metadata, metadata) #14
declare %derived @llvm.experimental.constrained.fcmp(%float, %0, metadata, metadata) #14
declare %derived @llvm.experimental.constrained.fcmps(%float, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.fdiv(%0, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.floor(%0, metadata) #14
declare %float @llvm.experimental.constrained.fma(%0, %0, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.fmul(%0, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.fmuladd(%0, %0, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.fpext(%float, metadata) #14
declare %int @llvm.experimental.constrained.fptosi(%float, metadata) #14
declare %int @llvm.experimental.constrained.fptoui(%float, metadata) #14
declare %float @llvm.experimental.constrained.fptrunc(%float, metadata, metadata) #14
declare %float @llvm.experimental.constrained.frem(%0, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.fsub(%0, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.ldexp(%0, %int, metadata, metadata) #14
declare %int @llvm.experimental.constrained.llrint(%float, metadata, metadata) #14
declare %int @llvm.experimental.constrained.llround(%float, metadata) #14
declare %float @llvm.experimental.constrained.log(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.log10(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.log2(%0, metadata, metadata) #14
declare %int @llvm.experimental.constrained.lrint(%float, metadata, metadata) #14
declare %int @llvm.experimental.constrained.lround(%float, metadata) #14
declare %float @llvm.experimental.constrained.maximum(%0, %0, metadata) #14
declare %float @llvm.experimental.constrained.maxnum(%0, %0, metadata) #14
declare %float @llvm.experimental.constrained.minimum(%0, %0, metadata) #14
declare %float @llvm.experimental.constrained.minnum(%0, %0, metadata) #14
declare %float @llvm.experimental.constrained.nearbyint(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.pow(%0, %0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.powi(%0, i32, metadata, metadata) #14
declare %float @llvm.experimental.constrained.rint(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.round(%0, metadata) #14
declare %float @llvm.experimental.constrained.roundeven(%0, metadata) #14
declare %float @llvm.experimental.constrained.sin(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.sinh(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.sitofp(%int, metadata, metadata) #14
declare %float @llvm.experimental.constrained.sqrt(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.tan(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.tanh(%0, metadata, metadata) #14
declare %float @llvm.experimental.constrained.trunc(%0, metadata) #14
declare %float @llvm.experimental.constrained.uitofp(%int, metadata, metadata) #14
declare token @llvm.experimental.convergence.anchor() #15
declare token @llvm.experimental.convergence.entry() #15
declare token @llvm.experimental.convergence.loop() #15
declare %int @llvm.experimental.cttz.elts(%vector, i1 immarg) #0
declare %any @llvm.experimental.deoptimize(...)
declare %ptr @llvm.experimental.gc.get.pointer.base(%ptr readnone captures(none)) #1
declare i64 @llvm.experimental.gc.get.pointer.offset(%ptr readnone captures(none)) #1
declare %any @llvm.experimental.gc.relocate(token, i32 immarg, i32 immarg) #1
declare %any @llvm.experimental.gc.result(token) #1
declare token @llvm.experimental.gc.statepoint(i64 immarg, i32 immarg, %ptr, i32 immarg, i32 immarg, ...)
declare i32 @llvm.experimental.get.vector.length(%int, i32 immarg, i1 immarg) #0
declare void @llvm.experimental.guard(i1, ...)
declare void @llvm.experimental.memset.pattern(%ptr writeonly captures(none), %any, %int, i1 immarg) #16
declare void @llvm.experimental.noalias.scope.decl(metadata) #3
declare %any @llvm.experimental.patchpoint(i64 immarg, i32 immarg, ptr, i32 immarg, ...)
declare void @llvm.experimental.patchpoint.void(i64 immarg, i32 immarg, ptr, i32 immarg, ...)
declare void @llvm.experimental.stackmap(i64 immarg, i32 immarg, ...) #17
declare %vector @llvm.experimental.vector.compress(%0, %derived, %0) #1
declare %derived @llvm.experimental.vector.extract.last.active(%vector, %derived, %derived) #0
declare void @llvm.experimental.vector.histogram.add(%vector, %int, %derived) #18
declare void @llvm.experimental.vector.histogram.uadd.sat(%vector, %int, %derived) #18
declare void @llvm.experimental.vector.histogram.umax(%vector, %int, %derived) #18
declare void @llvm.experimental.vector.histogram.umin(%vector, %int, %derived) #18
declare %derived @llvm.experimental.vector.match(%vector, %vector, %derived) #0
declare %vector @llvm.experimental.vp.reverse(%0, %derived, i32) #0
declare %vector @llvm.experimental.vp.splice(%0, %0, i32 immarg, %derived, i32, i32) #0
declare %vector @llvm.experimental.vp.strided.load(%ptr captures(none), %int, %derived, i32) #2
declare void @llvm.experimental.vp.strided.store(%vector, %ptr captures(none), %int, %derived, i32) #19
declare noundef i1 @llvm.experimental.widenable.condition() #20
declare %float @llvm.fabs(%0) #4
declare void @llvm.fake.use(...) #3
declare %float @llvm.floor(%0) #4
declare %float @llvm.fma(%0, %0, %0) #4
declare %float @llvm.fmuladd(%0, %0, %0) #4
declare %int @llvm.fptosi.sat(%float) #4
declare %int @llvm.fptoui.sat(%float) #4
declare %float @llvm.fptrunc.round(%float, metadata) #4
declare %ptr @llvm.frameaddress(i32 immarg) #1
declare { %float, %int } @llvm.frexp(%0) #4
declare %int @llvm.fshl(%0, %0, %0) #4
declare %int @llvm.fshr(%0, %0, %0) #4
declare ptr @llvm.gcread(ptr, ptr) #12
declare void @llvm.gcroot(ptr, ptr) #5
declare void @llvm.gcwrite(ptr, ptr captures(none), ptr captures(none)) #11
declare %vector @llvm.get.active.lane.mask(%int, %1) #0
declare %int @llvm.get.dynamic.area.offset() #7
declare %int @llvm.get.fpenv() #3
declare %int @llvm.get.fpmode() #3
declare i32 @llvm.get.rounding() #3
declare void @llvm.hwasan.check.memaccess(ptr, ptr, i32 immarg) #5
declare void @llvm.hwasan.check.memaccess.fixedshadow(ptr, i32 immarg, i64 immarg) #5
declare void @llvm.hwasan.check.memaccess.shortgranules(ptr, ptr, i32 immarg) #5
declare void @llvm.hwasan.check.memaccess.shortgranules.fixedshadow(ptr, i32 immarg, i64 immarg) #5
declare void @llvm.icall.branch.funnel(...) #7
declare void @llvm.init.trampoline(ptr writeonly captures(none), ptr readnone, ptr readnone) #18
declare void @llvm.instrprof.callsite(ptr, i64, i32, i32, ptr) #5
declare void @llvm.instrprof.cover(ptr, i64, i32, i32) #5
declare void @llvm.instrprof.increment(ptr, i64, i32, i32) #5
declare void @llvm.instrprof.increment.step(ptr, i64, i32, i32, i64) #5
declare void @llvm.instrprof.mcdc.parameters(ptr, i64, i32) #5
declare void @llvm.instrprof.mcdc.tvbitmap.update(ptr, i64, i32, ptr) #5
declare void @llvm.instrprof.timestamp(ptr, i64, i32, i32) #5
declare void @llvm.instrprof.value.profile(ptr, i64, i64, i32, i32) #5
declare void @llvm.invariant.end(ptr, i64 immarg, %ptr captures(none)) #18
declare ptr @llvm.invariant.start(i64 immarg, %ptr captures(none)) #18
declare i1 @llvm.is.constant(%any) #15
declare %derived @llvm.is.fpclass(%float, i32 immarg) #4
declare %ptr @llvm.launder.invariant.group(%0) #20
declare %float @llvm.ldexp(%0, %int) #4
declare void @llvm.lifetime.end(%ptr captures(none)) #18
declare void @llvm.lifetime.start(%ptr captures(none)) #18
declare %int @llvm.llrint(%float) #4
declare %int @llvm.llround(%float) #4
declare ptr @llvm.load.relative(ptr, %int) #2
declare ptr @llvm.localaddress() #1
declare void @llvm.localescape(...) #7
declare ptr @llvm.localrecover(ptr, ptr, i32 immarg) #1
declare %float @llvm.log(%0) #4
declare %float @llvm.log10(%0) #4
declare %float @llvm.log2(%0) #4
declare i1 @llvm.loop.decrement(%int) #21
declare %int @llvm.loop.decrement.reg(%0, %0) #21
declare %vector @llvm.loop.dependence.raw.mask(ptr, ptr, i64 immarg) #1
declare %vector @llvm.loop.dependence.war.mask(ptr, ptr, i64 immarg) #1
declare %int @llvm.lrint(%float) #4
declare %int @llvm.lround(%float) #4
declare void @llvm.masked.compressstore(%vector, ptr captures(none), %derived) #19
declare %vector @llvm.masked.expandload(ptr captures(none), %derived, %0) #22
declare %vector @llvm.masked.gather(%vector, %derived, %0) #22
declare %vector @llvm.masked.load(%ptr captures(none), %derived, %0) #2
declare void @llvm.masked.scatter(%vector, %vector, %derived) #23
declare void @llvm.masked.store(%vector, %ptr captures(none), %derived) #19
declare %vector @llvm.matrix.column.major.load(ptr captures(none), %int, i1 immarg, i32 immarg, i32 immarg) #2
declare void @llvm.matrix.column.major.store(%vector, ptr writeonly captures(none), %int, i1 immarg, i32 immarg, i32 immarg) #19
declare %vector @llvm.matrix.multiply(%vector, %vector, i32 immarg, i32 immarg, i32 immarg) #0
declare %vector @llvm.matrix.transpose(%0, i32 immarg, i32 immarg) #0
declare %float @llvm.maximum(%0, %0) #4
declare %float @llvm.maximumnum(%0, %0) #4
declare %float @llvm.maxnum(%0, %0) #4
declare void @llvm.memcpy(%ptr noalias writeonly captures(none), %ptr noalias readonly captures(none), %int, i1 immarg) #24
declare void @llvm.memcpy.element.unordered.atomic(%ptr writeonly captures(none), %ptr readonly captures(none), %int, i32 immarg) #25
declare void @llvm.memcpy.inline(%ptr noalias writeonly captures(none), %ptr noalias readonly captures(none), %int, i1 immarg) #24
declare void @llvm.memmove(%ptr writeonly captures(none), %ptr readonly captures(none), %int, i1 immarg) #24
declare void @llvm.memmove.element.unordered.atomic(%ptr writeonly captures(none), %ptr readonly captures(none), %int, i32 immarg) #25
declare void @llvm.memset(%ptr writeonly captures(none), i8, %int, i1 immarg) #16
declare void @llvm.memset.element.unordered.atomic(%ptr writeonly captures(none), i8, %int, i32 immarg) #26
declare void @llvm.memset.inline(%ptr writeonly captures(none), i8, %int, i1 immarg) #16
declare %float @llvm.minimum(%0, %0) #4
declare %float @llvm.minimumnum(%0, %0) #4
declare %float @llvm.minnum(%0, %0) #4
declare { %0, %0 } @llvm.modf(%float) #0
declare %float @llvm.nearbyint(%0) #4
declare void @llvm.objc.arc.annotation.bottomup.bbend(ptr, ptr) #5
declare void @llvm.objc.arc.annotation.bottomup.bbstart(ptr, ptr) #5
declare void @llvm.objc.arc.annotation.topdown.bbend(ptr, ptr) #5
declare void @llvm.objc.arc.annotation.topdown.bbstart(ptr, ptr) #5
declare ptr @llvm.objc.autorelease(ptr returned) #5
declare void @llvm.objc.autoreleasePoolPop(ptr) #5
declare ptr @llvm.objc.autoreleasePoolPush() #5
declare ptr @llvm.objc.autoreleaseReturnValue(ptr returned) #5
declare ptr @llvm.objc.claimAutoreleasedReturnValue(ptr) #5
declare void @llvm.objc.clang.arc.noop.use(...) #3
declare void @llvm.objc.clang.arc.use(...) #5
declare void @llvm.objc.copyWeak(ptr, ptr) #5
declare void @llvm.objc.destroyWeak(ptr) #5
declare ptr @llvm.objc.initWeak(ptr, ptr) #5
declare ptr @llvm.objc.loadWeak(ptr) #5
declare ptr @llvm.objc.loadWeakRetained(ptr) #5
declare void @llvm.objc.moveWeak(ptr, ptr) #5
declare void @llvm.objc.release(ptr) #5
declare ptr @llvm.objc.retain(ptr returned) #5
declare ptr @llvm.objc.retain.autorelease(ptr returned) #5
declare ptr @llvm.objc.retainAutorelease(ptr returned) #5
declare ptr @llvm.objc.retainAutoreleaseReturnValue(ptr returned) #5
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr) #5
declare ptr @llvm.objc.retainBlock(ptr) #5
declare ptr @llvm.objc.retainedObject(ptr) #5
declare void @llvm.objc.storeStrong(ptr, ptr) #5
declare ptr @llvm.objc.storeWeak(ptr, ptr) #5
declare i32 @llvm.objc.sync.enter(ptr) #5
declare i32 @llvm.objc.sync.exit(ptr) #5
declare ptr @llvm.objc.unretainedObject(ptr) #5
declare ptr @llvm.objc.unretainedPointer(ptr) #5
declare ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr) #5
declare %int @llvm.objectsize(%ptr, i1 immarg, i1 immarg, i1 immarg) #0
declare void @llvm.pcmarker(i32) #7
declare %float @llvm.pow(%0, %0) #4
declare %float @llvm.powi(%0, %int) #4
declare void @llvm.prefetch(%ptr readonly captures(none), i32 immarg, i32 immarg, i32 immarg) #27
declare %ptr @llvm.preserve.array.access.index(%ptr, i32 immarg, i32 immarg) #1
declare ptr @llvm.preserve.static.offset(ptr readnone) #0
declare %ptr @llvm.preserve.struct.access.index(%ptr, i32 immarg, i32 immarg) #1
declare %ptr @llvm.preserve.union.access.index(%ptr, i32 immarg) #1
declare %ptr @llvm.protected.field.ptr(%0, i64, i1 immarg) #1
declare void @llvm.pseudoprobe(i64, i64, i32, i64) #3
declare %ptr @llvm.ptr.annotation(%0, %ptr, %1, i32, %1) #3
declare i64 @llvm.ptrauth.auth(i64, i32 immarg, i64) #10
declare i64 @llvm.ptrauth.blend(i64, i64) #1
declare i64 @llvm.ptrauth.resign(i64, i32 immarg, i64, i32 immarg, i64) #10
declare i64 @llvm.ptrauth.sign(i64, i32 immarg, i64) #1
declare i64 @llvm.ptrauth.sign.generic(i64, i64) #1
declare i64 @llvm.ptrauth.strip(i64, i32 immarg) #1
declare %any @llvm.ptrmask(%0, %int) #4
declare i1 @llvm.public.type.test(ptr, metadata) #0
declare %int @llvm.read_register(metadata) #22
declare %int @llvm.read_volatile_register(metadata) #5
declare i64 @llvm.readcyclecounter() #7
declare i64 @llvm.readsteadycounter() #7
declare void @llvm.reloc.none(metadata) #7
declare void @llvm.reset.fpenv() #3
declare void @llvm.reset.fpmode() #3
declare ptr @llvm.returnaddress(i32 immarg) #1
declare %float @llvm.rint(%0) #4
declare %float @llvm.round(%0) #4
declare %float @llvm.roundeven(%0) #4
declare %int @llvm.sadd.sat(%0, %0) #4
declare { %int, %derived } @llvm.sadd.with.overflow(%0, %0) #4
declare range(i32 -1, 2) %int @llvm.scmp(%int, %1) #4
declare %int @llvm.sdiv.fix(%0, %0, i32 immarg) #1
declare %int @llvm.sdiv.fix.sat(%0, %0, i32 immarg) #1
declare void @llvm.seh.scope.begin() #10
declare void @llvm.seh.scope.end() #10
declare void @llvm.seh.try.begin() #28
declare void @llvm.seh.try.end() #28
declare void @llvm.set.fpenv(%int) #3
declare void @llvm.set.fpmode(%int) #3
declare void @llvm.set.loop.iterations(%int) #21
declare void @llvm.set.rounding(i32) #3
declare void @llvm.sideeffect() #3
declare %float @llvm.sin(%0) #4
declare { %0, %0 } @llvm.sincos(%float) #0
declare { %0, %0 } @llvm.sincospi(%float) #0
declare %float @llvm.sinh(%0) #0
declare %int @llvm.smax(%0, %0) #4
declare %int @llvm.smin(%0, %0) #4
declare %int @llvm.smul.fix(%0, %0, i32 immarg) #0
declare %int @llvm.smul.fix.sat(%0, %0, i32 immarg) #0
declare { %int, %derived } @llvm.smul.with.overflow(%0, %0) #4
declare %ptr @llvm.sponentry() #1
declare %float @llvm.sqrt(%0) #4
declare %any @llvm.ssa.copy(%0 returned) #1
declare %int @llvm.sshl.sat(%0, %0) #0
declare %int @llvm.ssub.sat(%0, %0) #4
declare { %int, %derived } @llvm.ssub.with.overflow(%0, %0) #4
declare %ptr @llvm.stackaddress() #7
declare ptr @llvm.stackguard() #7
declare void @llvm.stackprotector(ptr, ptr) #7
declare void @llvm.stackrestore(%ptr) #7
declare %ptr @llvm.stacksave() #7
declare %int @llvm.start.loop.iterations(%0) #21
declare %vector @llvm.stepvector() #1
declare %ptr @llvm.strip.invariant.group(%0) #0
declare ptr @llvm.swift.async.context.addr() #5
declare %float @llvm.tan(%0) #0
declare %float @llvm.tanh(%0) #0
declare i1 @llvm.test.set.loop.iterations(%int) #21
declare { %int, i1 } @llvm.test.start.loop.iterations(%0) #21
declare %ptr @llvm.thread.pointer() #1
declare nonnull %ptr @llvm.threadlocal.address(%0 nonnull) #0
declare void @llvm.trap() #29
declare %float @llvm.trunc(%0) #4
declare { ptr, i1 } @llvm.type.checked.load(ptr, i32, metadata) #1
declare { ptr, i1 } @llvm.type.checked.load.relative(ptr, i32, metadata) #1
declare i1 @llvm.type.test(ptr, metadata) #0
declare %int @llvm.uadd.sat(%0, %0) #4
declare { %int, %derived } @llvm.uadd.with.overflow(%0, %0) #4
declare void @llvm.ubsantrap(i8 immarg) #29
declare range(i32 -1, 2) %int @llvm.ucmp(%int, %1) #4
declare %int @llvm.udiv.fix(%0, %0, i32 immarg) #1
declare %int @llvm.udiv.fix.sat(%0, %0, i32 immarg) #1
declare %int @llvm.umax(%0, %0) #4
declare %int @llvm.umin(%0, %0) #4
declare %int @llvm.umul.fix(%0, %0, i32 immarg) #0
declare %int @llvm.umul.fix.sat(%0, %0, i32 immarg) #0
declare { %int, %derived } @llvm.umul.with.overflow(%0, %0) #4
declare %int @llvm.ushl.sat(%0, %0) #0
declare %int @llvm.usub.sat(%0, %0) #4
declare { %int, %derived } @llvm.usub.with.overflow(%0, %0) #4
declare void @llvm.va_copy(%ptr, %0) #7
declare void @llvm.va_end(%ptr) #7
declare void @llvm.va_start(%ptr) #7
declare void @llvm.var.annotation(%ptr, %ptr, %1, i32, %1) #3
declare { %derived, %derived } @llvm.vector.deinterleave2(%vector) #0
declare { %derived, %derived, %derived } @llvm.vector.deinterleave3(%vector) #0
declare { %derived, %derived, %derived, %derived } @llvm.vector.deinterleave4(%vector) #0
declare { %derived, %derived, %derived, %derived, %derived } @llvm.vector.deinterleave5(%vector) #0
declare { %derived, %derived, %derived, %derived, %derived, %derived } @llvm.vector.deinterleave6(%vector) #0
declare { %derived, %derived, %derived, %derived, %derived, %derived, %derived } @llvm.vector.deinterleave7(%vector) #0
declare { %derived, %derived, %derived, %derived, %derived, %derived, %derived, %derived } @llvm.vector.deinterleave8(%vector) #0
declare %vector @llvm.vector.extract(%vector, i64 immarg) #0
declare %vector @llvm.vector.insert(%0, %vector, i64 immarg) #0
declare %vector @llvm.vector.interleave2(%derived, %derived) #0
declare %vector @llvm.vector.interleave3(%derived, %derived, %derived) #0
declare %vector @llvm.vector.interleave4(%derived, %derived, %derived, %derived) #0
declare %vector @llvm.vector.interleave5(%derived, %derived, %derived, %derived, %derived) #0
declare %vector @llvm.vector.interleave6(%derived, %derived, %derived, %derived, %derived, %derived) #0
declare %vector @llvm.vector.interleave7(%derived, %derived, %derived, %derived, %derived, %derived, %derived) #0
declare %vector @llvm.vector.interleave8(%derived, %derived, %derived, %derived, %derived, %derived, %derived, %derived) #0
declare %0 @llvm.vector.partial.reduce.add(%vector, %vector) #0
declare %0 @llvm.vector.partial.reduce.fadd(%float, %float) #1
declare %derived @llvm.vector.reduce.add(%vector) #0
declare %derived @llvm.vector.reduce.and(%vector) #0
declare %derived @llvm.vector.reduce.fadd(%derived, %vector) #0
declare %derived @llvm.vector.reduce.fmax(%vector) #0
declare %derived @llvm.vector.reduce.fmaximum(%vector) #0
declare %derived @llvm.vector.reduce.fmin(%vector) #0
declare %derived @llvm.vector.reduce.fminimum(%vector) #0
declare %derived @llvm.vector.reduce.fmul(%derived, %vector) #0
declare %derived @llvm.vector.reduce.mul(%vector) #0
declare %derived @llvm.vector.reduce.or(%vector) #0
declare %derived @llvm.vector.reduce.smax(%vector) #0
declare %derived @llvm.vector.reduce.smin(%vector) #0
declare %derived @llvm.vector.reduce.umax(%vector) #0
declare %derived @llvm.vector.reduce.umin(%vector) #0
declare %derived @llvm.vector.reduce.xor(%vector) #0
declare %vector @llvm.vector.reverse(%0) #0
declare %vector @llvm.vector.splice.left(%0, %0, i32 immarg) #0
declare %vector @llvm.vector.splice.right(%0, %0, i32 immarg) #0
declare %vector @llvm.vp.abs(%0, i1, %derived, i32) #0
declare %vector @llvm.vp.add(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.and(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.ashr(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.bitreverse(%0, %derived, i32) #0
declare %vector @llvm.vp.bswap(%0, %derived, i32) #0
declare %vector @llvm.vp.ceil(%0, %derived, i32) #0
declare %vector @llvm.vp.copysign(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.ctlz(%0, i1 immarg, %derived, i32) #0
declare %vector @llvm.vp.ctpop(%0, %derived, i32) #0
declare %vector @llvm.vp.cttz(%0, i1 immarg, %derived, i32) #0
declare %int @llvm.vp.cttz.elts(%vector, i1 immarg, %derived, i32) #0
declare %vector @llvm.vp.fabs(%0, %derived, i32) #0
declare %vector @llvm.vp.fadd(%0, %0, %derived, i32) #0
declare %derived @llvm.vp.fcmp(%vector, %0, metadata, %derived, i32) #0
declare %vector @llvm.vp.fdiv(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.floor(%0, %derived, i32) #0
declare %vector @llvm.vp.fma(%0, %0, %0, %derived, i32) #0
declare %vector @llvm.vp.fmul(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.fmuladd(%0, %0, %0, %derived, i32) #0
declare %vector @llvm.vp.fneg(%0, %derived, i32) #0
declare %vector @llvm.vp.fpext(%vector, %derived, i32) #0
declare %vector @llvm.vp.fptosi(%vector, %derived, i32) #0
declare %vector @llvm.vp.fptoui(%vector, %derived, i32) #0
declare %vector @llvm.vp.fptrunc(%vector, %derived, i32) #0
declare %vector @llvm.vp.frem(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.fshl(%0, %0, %0, %derived, i32) #0
declare %vector @llvm.vp.fshr(%0, %0, %0, %derived, i32) #0
declare %vector @llvm.vp.fsub(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.gather(%vector, %derived, i32) #22
declare %derived @llvm.vp.icmp(%vector, %0, metadata, %derived, i32) #0
declare %vector @llvm.vp.inttoptr(%vector, %derived, i32) #0
declare %derived @llvm.vp.is.fpclass(%vector, i32 immarg, %derived, i32) #0
declare %vector @llvm.vp.llrint(%vector, %derived, i32) #0
declare %vector @llvm.vp.load(%ptr captures(none), %derived, i32) #2
declare { %vector, i32 } @llvm.vp.load.ff(%ptr captures(none), %derived, i32) #2
declare %vector @llvm.vp.lrint(%vector, %derived, i32) #0
declare %vector @llvm.vp.lshr(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.maximum(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.maxnum(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.merge(%derived, %0, %0, i32) #0
declare %vector @llvm.vp.minimum(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.minnum(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.mul(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.nearbyint(%0, %derived, i32) #0
declare %vector @llvm.vp.or(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.ptrtoint(%vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.add(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.and(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.fadd(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.fmax(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.fmaximum(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.fmin(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.fminimum(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.fmul(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.mul(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.or(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.smax(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.smin(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.umax(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.umin(%derived, %vector, %derived, i32) #0
declare %derived @llvm.vp.reduce.xor(%derived, %vector, %derived, i32) #0
declare %vector @llvm.vp.rint(%0, %derived, i32) #0
declare %vector @llvm.vp.round(%0, %derived, i32) #0
declare %vector @llvm.vp.roundeven(%0, %derived, i32) #0
declare %vector @llvm.vp.roundtozero(%0, %derived, i32) #0
declare %vector @llvm.vp.sadd.sat(%0, %0, %derived, i32) #0
declare void @llvm.vp.scatter(%vector, %vector, %derived, i32) #7
declare %vector @llvm.vp.sdiv(%0, %0, %derived, i32) #1
declare %vector @llvm.vp.select(%derived, %0, %0, i32) #0
declare %vector @llvm.vp.sext(%vector, %derived, i32) #0
declare %vector @llvm.vp.shl(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.sitofp(%vector, %derived, i32) #0
declare %vector @llvm.vp.smax(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.smin(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.sqrt(%0, %derived, i32) #0
declare %vector @llvm.vp.srem(%0, %0, %derived, i32) #1
declare %vector @llvm.vp.ssub.sat(%0, %0, %derived, i32) #0
declare void @llvm.vp.store(%vector, %ptr captures(none), %derived, i32) #19
declare %vector @llvm.vp.sub(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.trunc(%vector, %derived, i32) #0
declare %vector @llvm.vp.uadd.sat(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.udiv(%0, %0, %derived, i32) #1
declare %vector @llvm.vp.uitofp(%vector, %derived, i32) #0
declare %vector @llvm.vp.umax(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.umin(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.urem(%0, %0, %derived, i32) #1
declare %vector @llvm.vp.usub.sat(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.xor(%0, %0, %derived, i32) #0
declare %vector @llvm.vp.zext(%vector, %derived, i32) #0
declare %int @llvm.vscale() #0
declare void @llvm.write_register(metadata, %int) #30
declare void @llvm.xray.customevent(ptr readonly captures(none), i64) #31
declare void @llvm.xray.typedevent(i64, ptr readonly captures(none), i64) #31

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nounwind }
attributes #6 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #7 = { nocallback nofree nosync nounwind willreturn }
attributes #8 = { nomerge nounwind }
attributes #9 = { nocallback noduplicate nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #10 = { nounwind memory(none) }
attributes #11 = { nounwind memory(argmem: readwrite) }
attributes #12 = { nounwind memory(argmem: read) }
attributes #13 = { noreturn nounwind }
attributes #14 = { nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite) }
attributes #15 = { convergent nocallback nofree nosync nounwind willreturn memory(none) }
attributes #16 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #17 = { nocallback nofree nosync willreturn }
attributes #18 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #19 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #20 = { nocallback nofree nosync nounwind speculatable willreturn memory(inaccessiblemem: readwrite) }
attributes #21 = { nocallback noduplicate nofree nosync nounwind willreturn }
attributes #22 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #23 = { nocallback nofree nosync nounwind willreturn memory(write) }
attributes #24 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #25 = { nosync nounwind willreturn memory(argmem: readwrite) }
attributes #26 = { nosync nounwind willreturn memory(argmem: write) }
attributes #27 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #28 = { nounwind willreturn memory(write) }
attributes #29 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #30 = { nocallback nounwind }
attributes #31 = { nounwind memory(write) }
