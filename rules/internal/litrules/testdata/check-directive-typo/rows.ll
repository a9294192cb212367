; RUN: opt -S %s | FileCheck %s
; CHECK: define
; CHECK-NEXT : add ; want check-directive-typo suggestion "these 2 lines"
; CHECK-NEXT : ret

; CHECK [[A]] = load ; want check-directive-typo suggestion

; TODO
; HECK: call
; HECK-NEXT: ret

; CHECK-NEXTx: switched off
