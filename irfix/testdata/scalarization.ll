; PR is the prefix of the profile pr150082, and NEW that of llvm22.

; CHECK:      @table.scalarized = thread_local local_unnamed_addr constant [2 x [2 x i32]] {{\[}}[2 x i32] [i32 1, i32 1], [2 x i32] undef], align 8{{$}}
; CHECK-NEXT: @plain = global [4 x i32] zeroinitializer
; CHECK-NEXT: @grid.scalarized = external addrspace(3) global [4 x [4 x [2 x i32]]]
; CHECK-NEXT: @record = global { <2 x i32> } zeroinitializer
@table = hidden thread_local local_unnamed_addr constant [2 x <2 x i32>] [<2 x i32> splat (i32 1), <2 x i32> poison], section "data", align 8
@plain = global [4 x i32] zeroinitializer
@grid = external addrspace(3) global [4 x [4 x <2 x i32>]]
@record = global { <2 x i32> } zeroinitializer

; CHECK-LABEL: @single_constant_gep(
; CHECK-NEXT: %a1 = load i32, ptr getelementptr inbounds ([2 x [2 x i32]], ptr @table.scalarized, i32 0, i32 1), align 4
; CHECK-NEXT: %1 = getelementptr inbounds [4 x i32], ptr @plain, i32 0, i32 1
; CHECK-NEXT: %b2 = load i32, ptr %1, align 4
define void @single_constant_gep() {
  %a = load i32, ptr getelementptr inbounds ([2 x <2 x i32>], ptr @table, i32 0, i32 1), align 4
  %b = load i32, ptr getelementptr inbounds ([4 x i32], ptr @plain, i32 0, i32 1), align 4
  ret void
}

; CHECK-LABEL: @named_gep_on_a_constant(
; PR-NEXT:  %x = getelementptr [4 x <2 x i32>], ptr addrspace(3) getelementptr ([4 x [4 x [2 x i32]]], ptr addrspace(3) @grid.scalarized, i32 0, i32 2), i32 0, i32 %i
; NEW-NEXT: %1 = getelementptr [4 x [4 x [2 x i32]]], ptr addrspace(3) @grid.scalarized, i32 0, i32 2
; NEW-NEXT: %x123 = getelementptr [4 x [2 x i32]], ptr addrspace(3) %1, i32 0, i32 %i
define void @named_gep_on_a_constant(i32 %i) {
  %x = getelementptr [4 x <2 x i32>], ptr addrspace(3) getelementptr ([4 x [4 x <2 x i32>]], ptr addrspace(3) @grid, i32 0, i32 2), i32 0, i32 %i
  ret void
}

; Rebuilding a constant changes its later users, whose address then needs no folding.
; CHECK-LABEL: @same_constant_again(
; PR-NEXT:  %1 = getelementptr [4 x [4 x [2 x i32]]], ptr addrspace(3) @grid.scalarized, i32 0, i32 2
; PR-NEXT:  store i32 0, ptr addrspace(3) %1
; NEW-NEXT: store i32 0, ptr addrspace(3) getelementptr ([4 x [4 x [2 x i32]]], ptr addrspace(3) @grid.scalarized, i32 0, i32 2)
define void @same_constant_again() {
  store i32 0, ptr addrspace(3) getelementptr ([4 x [4 x <2 x i32>]], ptr addrspace(3) @grid, i32 0, i32 2)
  ret void
}

; CHECK-LABEL: @stack(
; PR-NEXT:  %v.scalarize = alloca [2 x i32], align 8
; PR-NEXT:  getelementptr <2 x i32>, ptr %v.scalarize, i32 0, i32 %i
; NEW-NEXT: %v.scalarized = alloca [2 x i32], align 8
; NEW-NEXT: getelementptr [2 x i32], ptr %v.scalarized, i32 0, i32 %i
define void @stack(i32 %i) {
  %v = alloca <2 x i32>, align 8
  %p = getelementptr <2 x i32>, ptr %v, i32 0, i32 %i
  ret void
}

; CHECK-LABEL: @variable_lanes(
; CHECK-NEXT: %e.alloca = alloca [2 x i32], align 4
; CHECK-NEXT: %e.extract = extractelement <2 x i32> %v, i64 0
; CHECK-NEXT: %e.index = getelementptr inbounds [2 x i32], ptr %e.alloca, i32 0, i32 0
; CHECK-NEXT: store i32 %e.extract, ptr %e.index, align 4
; CHECK-NEXT: %e.extract1 = extractelement <2 x i32> %v, i64 1
; CHECK-NEXT: %e.index2 = getelementptr inbounds [2 x i32], ptr %e.alloca, i32 0, i32 1
; CHECK-NEXT: store i32 %e.extract1, ptr %e.index2, align 4
; CHECK-NEXT: %e.index3 = getelementptr inbounds [2 x i32], ptr %e.alloca, i32 0, i32 %i
; CHECK-NEXT: %e.load = load i32, ptr %e.index3, align 4
; CHECK-NEXT: %w.index = getelementptr inbounds [2 x i32], ptr %e.alloca, i32 0, i32 %j
; CHECK-NEXT: %w.load = load i32, ptr %w.index, align 4
; CHECK-NEXT: store i32 %e.load, ptr %w.index, align 4
; CHECK-NEXT: %w.load4 = load i32, ptr %e.index, align 4
; CHECK-NEXT: %w.insert = insertelement <2 x i32> poison, i32 %w.load4, i32 0
; CHECK-NEXT: %w.load5 = load i32, ptr %e.index2, align 4
; CHECK-NEXT: %w.insert6 = insertelement <2 x i32> %w.insert, i32 %w.load5, i32 1
; CHECK-NEXT: store i32 %w.load, ptr %w.index, align 4
; CHECK-NEXT: ret <2 x i32> %w.insert6
define <2 x i32> @variable_lanes(<2 x i32> %v, i32 %i, i32 %j) {
  %e = extractelement <2 x i32> %v, i32 %i
  %w = insertelement <2 x i32> %v, i32 %e, i32 %j
  ret <2 x i32> %w
}
