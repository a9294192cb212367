; RUN: opt -passes=memcpyopt -verify-memoryssa -S < %s
target datalayout = "e-m:o-i64:64-f80:128-n8:16:32:64-S128"

define void @f(ptr %src, ptr noalias %dst, i64 %dst_size) {
  call void @llvm.memset.p0.i64(ptr %dst, i8 0, i64 %dst_size, i1 true)
  call void @llvm.memcpy.p0.p0.i64(ptr %dst, ptr %src, i64 1, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
