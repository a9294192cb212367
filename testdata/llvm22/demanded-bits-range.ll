; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define i8 @f(i8 %y, i8 %arg1) {
  %maskedsh = and i8 %arg1, 33
  %r = call i8 @llvm.fshl.i8(i8 -1, i8 %y, i8 range(i8 1, 0) %maskedsh)
  ret i8 %r
}

declare i8 @llvm.fshl.i8(i8, i8, i8)
