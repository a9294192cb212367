; RUN: opt -passes=vector-combine -S < %s
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64"

define <2 x i8> @f(<2 x i8> %x) {
  %shuf = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %add = add <2 x i8> %shuf, %shuf
  %usub.sat = mul nuw <2 x i8> splat (i8 1), %add
  %revshuf = shufflevector <2 x i8> %usub.sat, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %revshuf
}
