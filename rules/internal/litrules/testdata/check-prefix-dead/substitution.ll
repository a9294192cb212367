; RUN: llc < %s | FileCheck %s --check-prefix=%arch
; CHECK-NEXT: ret
