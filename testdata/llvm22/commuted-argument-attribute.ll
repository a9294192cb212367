; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define i8 @f(i8 %x) {
  %r = call i8 @llvm.smax.i8(i8 noundef 1, i8 %x)
  ret i8 %r
}

declare i8 @llvm.smax.i8(i8, i8)
