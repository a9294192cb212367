; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define i63 @f(i63 %a) {
  %sub = sub i63 0, %a
  %and = and i63 %sub, %a
  %lz = tail call i63 @llvm.ctlz.i63(i63 %and, i1 true)
  %sub1 = xor i63 %lz, 62
  ret i63 %sub1
}

declare i63 @llvm.ctlz.i63(i63, i1)
