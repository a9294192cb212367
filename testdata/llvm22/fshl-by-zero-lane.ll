; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define <2 x i8> @f(<2 x i8> %x) {
  %r = call <2 x i8> @llvm.fshl.v2i8(<2 x i8> zeroinitializer, <2 x i8> %x, <2 x i8> <i8 0, i8 7>)
  ret <2 x i8> %r
}

declare <2 x i8> @llvm.fshl.v2i8(<2 x i8>, <2 x i8>, <2 x i8>)
