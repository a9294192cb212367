; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define i1 @f(bfloat %arg) {
  %cast = bitcast bfloat %arg to half
  %fcmp = fcmp oeq half %cast, 0xH0000
  ret i1 %fcmp
}
