target triple = "amdgcn-amd-amdhsa"

; want: no-counterexample
define i32 @src_constant_space_is_no_memory(ptr addrspace(4) %p) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}
define i32 @tgt_constant_space_is_no_memory(ptr addrspace(4) %p) memory(none) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

; want: refuted: promise about memory
define i32 @src_global_space_is_memory(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p
  ret i32 %v
}
define i32 @tgt_global_space_is_memory(ptr addrspace(1) %p) memory(none) {
  %v = load i32, ptr addrspace(1) %p
  ret i32 %v
}
