; RUN: opt -S %s | FileCheck %s
; ModuleID = 'a.c'
source_filename = "a.c"
; CHECK: define dso_local void @f
define dso_local void @f() {
  ret void
}
