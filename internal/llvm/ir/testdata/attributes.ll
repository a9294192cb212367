; Attributes are sorted, merged into groups and upgraded; intrinsics get their names and attributes.
%s = type { i32 }

declare noundef nonnull align 8 dereferenceable(16) ptr @values(ptr byref(%s) noalias writable dead_on_unwind,
  ptr byval([2 x i8]) align(4), ptr nocapture readonly dereferenceable_or_null(3), i8 range(i8 200, 5) zeroext,
  <2 x float> nofpclass(qnan snan pinf nzero sub), float nofpclass(519), ptr initializes((0,4),(8, 12)) "z" "a"="b",
  ptr captures(address,read_provenance), ptr captures(address_is_null, ret: address, provenance) alignstack(8))

declare void @old() readonly argmemonly nounwind
declare void @same() #7
declare void @none() readnone
declare void @located() memory(read, argmem: readwrite, errnomem: none) #3
declare void @undefined() #99
declare ptr @allocate(i64, i64 allocalign) allocsize(0, 1) allockind("zeroed,alloc") "alloc-family"="m" uwtable(async)
declare void @tables() uwtable(sync) vscale_range(4) alignstack(16) align 32

define i8 @intrinsics(ptr %p, <4 x i32> %v) #3 {
  call void @llvm.memcpy.p0i8.p0i8.i64(ptr %p, ptr %p, i64 1, i1 false) #7
  %a = call <4 x i32> @llvm.umax(<4 x i32> %v, <4 x i32> %v) minsize
  %b = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 1, i8 2)
  %c = call i8 @llvm.scmp.i8.i32(i32 1, i32 2)
  %d = tail call i8 @llvm.ctlz.i8(i8 %c)
  %e = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 16, <4 x i1> splat (i1 true), <4 x i32> %a)
  %f = call i32 @llvm.experimental.vector.reduce.add.v4i32(<4 x i32> %e)
  call void @llvm.no.such.thing()
  ret i8 %d
}

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare i8 @llvm.ctlz.i8(i8)
declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, i32, <4 x i1>, <4 x i32>)
declare i32 @llvm.experimental.vector.reduce.add.v4i32(<4 x i32>)
declare void @llvm.no.such.thing() nounwind

attributes #3 = { "b"="2" willreturn "a" alignstack=4 }
attributes #7 = { nounwind memory(argmem: read) }
attributes #8 = { cold }
