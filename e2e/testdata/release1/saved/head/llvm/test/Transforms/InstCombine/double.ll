; RUN: opt -passes=instcombine -S %s | FileCheck %s
define i8 @twice(i8 %x) {
; CHECK-LABEL: define i8 @twice(
; CHECK-SAME: i8 [[X:%.*]]) {
; CHECK-NEXT:    [[R:%.*]] = shl nuw i8 [[X]], 1
; CHECK-NEXT:    ret i8 [[R]]
;
  %r = add i8 %x, %x
  ret i8 %r
}
