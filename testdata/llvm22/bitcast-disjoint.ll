; RUN: opt -passes=vector-combine -mtriple=arm64-apple-macosx -S < %s
target datalayout = "e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "arm64-apple-macosx"

define <8 x i8> @f(<2 x i32> %arg) {
entry:
  %vec.bc = bitcast <2 x i32> %arg to <8 x i8>
  %or = or disjoint <8 x i8> %vec.bc, splat (i8 1)
  ret <8 x i8> %or
}
