; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define i8 @f(i8 %x) {
  %a = call i8 @llvm.abs.i8(i8 %x, i1 false)
  %r = call i8 @llvm.cttz.i8(i8 range(i8 0, 8) %a, i1 false)
  ret i8 %r
}

declare i8 @llvm.abs.i8(i8, i1)

declare i8 @llvm.cttz.i8(i8, i1)
