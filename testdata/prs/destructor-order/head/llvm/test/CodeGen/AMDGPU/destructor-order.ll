; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-lower-ctor-dtor %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=ASM

@llvm.global_dtors = appending addrspace(1) global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @close_log, ptr null }, { i32, ptr, ptr } { i32 102, ptr @flush_log, ptr null }]

declare void @close_log()
declare void @flush_log()

; The loop must walk down to the start of the array.
; CHECK-LABEL: define weak_odr amdgpu_kernel void @amdgcn.device.fini()
; CHECK:       while.entry:
; CHECK-NEXT:    %ptr = phi ptr addrspace(1)
; CHECK:         call void %callback()
; CHECK-NEXT:    %next = getelementptr ptr addrspace(1), ptr addrspace(1) %ptr, i64 1{{$}}
; CHECK-NEXT:    %end = icmp ult ptr addrspace(1) %next, @__fini_array_start

; ASM: .amdhsa_kernel amdgcn.device.fini
