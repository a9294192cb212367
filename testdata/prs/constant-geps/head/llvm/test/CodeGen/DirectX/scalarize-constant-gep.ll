; RUN: opt -S -passes=dxil-data-scalarization -mtriple=dxil-pc-shadermodel6.3-library %s | FileCheck %s

; CHECK: @weights.scalarized = internal global [3 x [2 x float]] zeroinitializer, align 8
@weights = internal global [3 x <2 x float>] zeroinitializer, align 8

; CHECK-LABEL: define float @last_weight(
; CHECK-NEXT:    = load float, ptr getelementptr inbounds ([3 x [2 x float]], ptr @weights.scalarized, i32 0, i32 2, i32 1), align 4
define float @last_weight() {
  %w = load volatile float, ptr getelementptr inbounds ([3 x <2 x float>], ptr @weights, i32 0, i32 2, i32 1), align 4
  ret float %w
}
