; RUN: opt < %s -instcombine -S | FileCheck %s

declare i64 @next_row()
declare void @gather(<2 x i32*>)

define void @columns(i32* %table) {
; CHECK-LABEL: @columns(
; CHECK:         [[ROW:%.*]] = call i64 @next_row()
; CHECK-NEXT:    [[COLUMNS:%.*]] = getelementptr i32, i32* %table, <2 x i64> <i64 3, i64 5>
; CHECK-NEXT:    [[CELLS:%.*]] = getelementptr i32, <2 x i32*> [[COLUMNS]], i64 [[ROW]]
; CHECK-NEXT:    call void @gather(<2 x i32*> [[CELLS]])
entry:
  br label %loop

loop:
  %row = call i64 @next_row()
  %start = getelementptr i32, i32* %table, i64 %row
  %cells = getelementptr i32, i32* %start, <2 x i64> <i64 3, i64 5>
  call void @gather(<2 x i32*> %cells)
  br label %loop
}
