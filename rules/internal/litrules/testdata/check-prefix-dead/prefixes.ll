; RUN: llc < %s | FileCheck %s --check-prefix=SSE
; RUNX: llc -mattr=+neon < %s | FileCheck %s --check-prefixes=NEON,NEON2
; CHECK-LABEL: f: ; want check-prefix-dead error "turns the default off"
; CHECK: ret
; SSE: addps
; AVX: vaddps ; want check-prefix-dead "its 2 directives"
; AVX-NEXT: ret
; CHECK-LAST: ret ; want check-prefix-dead "its directive"
; NEON-NEXT: fadd
; SSE-NETX: a typo has its own rule
; FIXME-NEXT: ret
; TODO-SSE-NEXT: ret
; XSSE-NEXT: ret
; NOTE: a note
; ABI: an abbreviation
; SSE-NEXTx: switched off
; SSE-DAG-SAME: ret ; want check-prefix-dead "cannot combine `-DAG`"
; RUNx: llc < %s | FileCheck %s --check-prefix=CHECK-OFF
; CHECK-OFF-NEXTx: ret
; TODO
; HECK-NEXT: ret
