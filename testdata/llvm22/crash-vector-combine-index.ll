; RUN: opt -passes=vector-combine -mtriple=x86_64-- -mattr=SSE2 -S < %s
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-unknown"

define i8 @f(<16 x i8> %x, <16 x i8> %y) {
  %e0 = extractelement <16 x i8> %x, i32 -1
  %e1 = extractelement <16 x i8> %y, i32 1
  %r = add i8 %e0, %e1
  ret i8 %r
}
