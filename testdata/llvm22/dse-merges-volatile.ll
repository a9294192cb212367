; RUN: opt -passes=dse -enable-dse-partial-store-merging -S < %s
target datalayout = "E-m:e-i64:64-i128:128-n32:64-S128"

define void @f(ptr %u) {
entry:
  store i64 0, ptr %u, align 8
  store volatile i16 1, ptr %u, align 8
  ret void
}
