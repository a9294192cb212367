; REQUIRED: asserts ; want check-directive-typo suggestion
; REQUIRED: a loop with two exits
; RUN: opt -S %s | FileCheck %s
; CHECK: define
