; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define <2 x i8> @f(i8 %x, i8 %y) {
entry:
  %c1 = icmp eq i8 %x, %y
  %c2 = icmp slt i8 %x, %y
  %signed = select i1 %c2, <2 x i8> splat (i8 -1), <2 x i8> splat (i8 1)
  %comparator = select i1 %c1, <2 x i8> zeroinitializer, <2 x i8> %signed
  ret <2 x i8> %comparator
}
