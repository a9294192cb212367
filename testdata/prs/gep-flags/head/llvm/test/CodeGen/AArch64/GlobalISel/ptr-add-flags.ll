; RUN: llc -O0 -mtriple=aarch64-linux-gnu -global-isel -stop-after=irtranslator %s -o - | FileCheck %s

; CHECK-LABEL: name: second_field
; CHECK:      [[ROW:%[0-9]+]]:_(s64) = nsw G_MUL
; CHECK-NEXT: = nusw inbounds G_PTR_ADD %0, [[ROW]](s64)
; CHECK-NEXT: = G_CONSTANT i64 8
; CHECK-NEXT: = nuw nusw inbounds G_PTR_ADD
define ptr @second_field(ptr %pairs, i64 %i) {
  %field = getelementptr inbounds { i64, i64 }, ptr %pairs, i64 %i, i32 1
  ret ptr %field
}
