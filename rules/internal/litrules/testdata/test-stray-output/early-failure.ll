; RUN: not llc -mtriple=unknown %s 2>&1 | FileCheck %s
; RUN: llc -mcpu=help %s
; CHECK: unable to get target
