; RUN: opt -S < %s | FileCheck %s --check-prefix=seperate
; NOTE: The loads are seperate. ; want comment-typo suggestion
@text = constant [11 x i8] c"; recieve x"

define void @f() {
; CHECK: seperate
  ret void ; It definately returns. ; want comment-typo suggestion
}
