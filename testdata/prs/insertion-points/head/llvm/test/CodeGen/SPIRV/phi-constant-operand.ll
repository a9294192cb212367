; RUN: llc -O0 -mtriple=spirv64-unknown-unknown %s -o - | FileCheck %s

; CHECK: OpFunction
; CHECK: OpBranch
; CHECK: OpLabel
; CHECK: OpPhi
; CHECK: OpPhi
; CHECK: OpBranchConditional

define spir_kernel void @accumulate(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi <2 x i32> [ <i32 1, i32 2>, %entry ], [ %sum.next, %loop ]
  %sum.next = add <2 x i32> %sum, %sum
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done

done:
  store <2 x i32> %sum.next, ptr addrspace(1) %out, align 8
  ret void
}
