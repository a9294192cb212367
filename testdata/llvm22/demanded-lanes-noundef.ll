; RUN: opt -passes='instcombine<no-verify-fixpoint>' -mtriple=x86_64-unknown-unknown -S < %s
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-unknown"

define <2 x double> @f(<2 x double> %a) {
  %x86.sse2.min.sd = tail call <2 x double> @llvm.x86.sse2.min.sd(<2 x double> %a, <2 x double> noundef zeroinitializer)
  ret <2 x double> %x86.sse2.min.sd
}

declare <2 x double> @llvm.x86.sse2.min.sd(<2 x double>, <2 x double>)
