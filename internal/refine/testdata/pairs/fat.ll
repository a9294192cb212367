; Pointers that are wider than their address.
target datalayout = "p7:160:256:256:32"

; want: no-counterexample
define i8 @src_fat_offsets_added(ptr addrspace(7) %p) {
  %a = getelementptr i8, ptr addrspace(7) %p, i32 1
  %b = getelementptr i8, ptr addrspace(7) %a, i32 2
  %v = load i8, ptr addrspace(7) %b
  ret i8 %v
}
define i8 @tgt_fat_offsets_added(ptr addrspace(7) %p) {
  %b = getelementptr i8, ptr addrspace(7) %p, i32 3
  %v = load i8, ptr addrspace(7) %b
  ret i8 %v
}

; want: refuted
define ptr addrspace(7) @src_fat_offset_lost(ptr addrspace(7) %p) {
  %a = getelementptr i8, ptr addrspace(7) %p, i32 1
  ret ptr addrspace(7) %a
}
define ptr addrspace(7) @tgt_fat_offset_lost(ptr addrspace(7) %p) {
  ret ptr addrspace(7) %p
}
