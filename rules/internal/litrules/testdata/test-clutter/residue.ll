; RUN: opt -S %s | FileCheck %s
; ModuleID = 'a.c' ; want test-clutter summary "`dso_local`"
source_filename = "a.c"
define dso_local void @f() {
  ret void
}
