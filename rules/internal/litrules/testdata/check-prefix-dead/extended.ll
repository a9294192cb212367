; RUN: llc < %s | FileCheck %s --check-prefix=SSE
; SSE-LABEL: f:
; SSE-LAST: retq ; want check-prefix-dead "no suffix `-LAST`"
; SSE-SLOW: nop ; want check-prefix-dead "No RUN line enables"
; SSE-only: this is what the older processors do
