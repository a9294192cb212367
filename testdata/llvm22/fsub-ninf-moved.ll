; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define float @f(float %x, float %y, float %z) {
  %t1 = fsub float %x, %y
  %t2 = fsub ninf nsz float %z, %t1
  ret float %t2
}
