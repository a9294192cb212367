; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define i1 @f(float %f32) #0 {
  %f32.fabs = call float @llvm.fabs.f32(float %f32)
  %cmpf32 = fcmp oge float %f32.fabs, 0xB810000000000000
  ret i1 %cmpf32
}

declare float @llvm.fabs.f32(float)

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
