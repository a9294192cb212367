; RUN: llc -O0 %s ; want test-stray-output error suggestion
; RUN: llc %s -O0 | FileCheck %s ; want test-stray-output suggestion
; RUN: not llc -O0 \ ; want test-stray-output summary suggestion
; RUN:   %s 2>&1 | FileCheck %s
; RUN: llc -filetype=obj %s ; want test-stray-output suggestion
; RUN: llc < %s | FileCheck %s
; RUN: llc %s -o - | FileCheck %s
; RUN: llc %s --filetype null
; RUN: llc %t/a.ll
; RUN: llc %s %flags
