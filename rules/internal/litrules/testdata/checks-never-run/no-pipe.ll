; RUN: opt -S -passes=gvn %s ; want checks-never-run error "from line 2"
; CHECK-LABEL: @f(
; CHECK: ret
