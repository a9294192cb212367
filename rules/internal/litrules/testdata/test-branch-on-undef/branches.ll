; RUN: opt -S %s | FileCheck %s
define void @branch() {
; CHECK: br i1 undef, label %a, label %a
  br i1 undef, label %a, label %a ; want test-branch-on-undef warning "`branch`"
a:
  br i1 undef, label %a, label %a
}
define void @switch() {
  switch i8 undef, label %a [] ; want test-branch-on-undef summary
}
define void @on_poison() {
  br i1 poison, label %a, label %a
}
define void @folds_undef() {
  br i1 undef, label %a, label %a
}
; An undef condition takes the first edge.
define void @explained() {
  br i1 undef, label %a, label %a
}
