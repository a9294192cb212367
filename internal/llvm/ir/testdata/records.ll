; Debug records, address spaces from the data layout, and relocation comments.
target datalayout = "E-P1-A5-p:32:32-i64:64-v96:32"

define void @f(i32 %x) !dbg !3 {
  %a = alloca <3 x i32>, addrspace("A")
  #dbg_value(i64 %late, !4, !DIExpression(), !5)
  #dbg_declare(ptr addrspace(5) %a, !4, !DIExpression(), !5)
  #dbg_value(!{}, !4, !DIExpression(), !5)
  %late = load i64, ptr addrspace(5) %a
  call addrspace(0) void null()
  call void @f(i32 0), !dbg !5
  ret void
}

define ptr addrspace(1) @moved(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  ret ptr addrspace(1) %q
}

declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
