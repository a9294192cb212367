; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define i1 @f(i7 %x, i7 %C0, i7 %C1) {
  %x_rorr0 = call i7 @llvm.fshr.i7(i7 %x, i7 %x, i7 %C0)
  %x_rorr1 = call i7 @llvm.fshr.i7(i7 %x, i7 %x, i7 %C1)
  %r = icmp ne i7 %x_rorr0, %x_rorr1
  ret i1 %r
}

declare i7 @llvm.fshr.i7(i7, i7, i7)
