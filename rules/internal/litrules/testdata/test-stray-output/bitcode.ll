; RUN: llvm-as %s ; want test-stray-output error suggestion "`-o /dev/null`"
; RUN: llvm-dis %S/Inputs/old.bc | FileCheck %s ; want test-stray-output suggestion "`-o -`"
; RUN: llvm-as %s -disable-output
; RUN: not llvm-as %s
; RUN: llvm-as < %s | llvm-dis
