; IR of releases after LLVM 22, and less usual operations.

; want: no-counterexample
define ptr @src_bytes_copy_a_pointer(ptr noalias %p, ptr %x) {
  store ptr %x, ptr %p
  ret ptr %x
}
define ptr @tgt_bytes_copy_a_pointer(ptr noalias %p, ptr %x) {
  %b = bitcast ptr %x to b64
  store b64 %b, ptr %p
  %r = load ptr, ptr %p
  ret ptr %r
}

; want: no-counterexample
define i8 @src_bytes_keep_poison_apart(i8 %x) {
  ret i8 %x
}
define i8 @tgt_bytes_keep_poison_apart(i8 %x) {
  %v = insertelement <2 x i8> poison, i8 %x, i32 0
  %b = bitcast <2 x i8> %v to b16
  %w = bitcast b16 %b to <2 x i8>
  %r = extractelement <2 x i8> %w, i32 0
  ret i8 %r
}

; want: refuted: returns `poison`
define i8 @src_integers_do_not(i8 %x) {
  ret i8 %x
}
define i8 @tgt_integers_do_not(i8 %x) {
  %v = insertelement <2 x i8> poison, i8 %x, i32 0
  %b = bitcast <2 x i8> %v to b16
  %n = bitcast b16 %b to i16
  %r = trunc i16 %n to i8
  ret i8 %r
}

; want: no-counterexample
define i16 @src_byte_constant() {
  %r = bitcast b16 258 to i16
  ret i16 %r
}
define i16 @tgt_byte_constant() {
  ret i16 258
}

; want: refuted: gives an infinity
define half @src_conversion_overflows(i32 %x) {
  %r = uitofp i32 %x to half
  ret half %r
}
define half @tgt_conversion_overflows(i32 %x) {
  %r = uitofp ninf i32 %x to half
  ret half %r
}

; want: confirmed
define half @src_conversion_is_a_number(i8 %x) {
  %r = sitofp i8 %x to half
  ret half %r
}
define half @tgt_conversion_is_a_number(i8 %x) {
  %r = sitofp nnan ninf i8 %x to half
  ret half %r
}

; want: refuted: leaves the byte
define void @src_elementwise_update(ptr %p) {
  %r = atomicrmw elementwise add ptr %p, <2 x i8> splat (i8 1) monotonic
  ret void
}
define void @tgt_elementwise_update(ptr %p) {
  %r = atomicrmw add ptr %p, i16 257 monotonic
  ret void
}

; want: confirmed
define i4 @src_extracted_and_deposited(i4 %x, i4 noundef %m) {
  %e = call i4 @llvm.pext.i4(i4 %x, i4 %m)
  %r = call i4 @llvm.pdep.i4(i4 %e, i4 %m)
  ret i4 %r
}
define i4 @tgt_extracted_and_deposited(i4 %x, i4 noundef %m) {
  %r = and i4 %x, %m
  ret i4 %r
}

; want: no-counterexample
define i8 @src_fixed_division_by_zero(i8 %x, i8 %y) {
  %r = call i8 @llvm.udiv.fix.sat.i8(i8 %x, i8 %y, i32 4)
  ret i8 %r
}
define i8 @tgt_fixed_division_by_zero(i8 %x, i8 %y) {
  %a = zext i8 %x to i16
  %b = zext i8 %y to i16
  %scaled = shl i16 %a, 4
  %q = udiv i16 %scaled, %b
  %most = call i16 @llvm.umin.i16(i16 %q, i16 255)
  %r = trunc i16 %most to i8
  ret i8 %r
}

; want: no-counterexample
define <vscale x 2 x i1> @src_flags_on_inactive_lanes(<vscale x 2 x i1> %on, <vscale x 2 x double> %x) {
  %d = call nnan <vscale x 2 x double> @llvm.aarch64.sve.fsub.nxv2f64(<vscale x 2 x i1> %on, <vscale x 2 x double> %x, <vscale x 2 x double> %x)
  %r = fcmp uno <vscale x 2 x double> %d, zeroinitializer
  ret <vscale x 2 x i1> %r
}
define <vscale x 2 x i1> @tgt_flags_on_inactive_lanes(<vscale x 2 x i1> %on, <vscale x 2 x double> %x) {
  ret <vscale x 2 x i1> zeroinitializer
}

; want: refuted: only changes the sign or payload of a NaN
define void @src_sign_of_a_stored_nan(ptr %p, float %x) {
  store float %x, ptr %p
  ret void
}
define void @tgt_sign_of_a_stored_nan(ptr %p, float %x) {
  %y = fmul float %x, 1.0
  store float %y, ptr %p
  ret void
}

; want: no-counterexample
define i32 @src_null_of_each_argument(ptr addrspace(1) %p, ptr %q) {
  %r = call i32 @memcmp(ptr addrspace(1) %p, ptr %q, i64 1)
  ret i32 %r
}
define i32 @tgt_null_of_each_argument(ptr addrspace(1) %p, ptr %q) {
  %r = call i32 @memcmp(ptr addrspace(1) %p, ptr noundef nonnull %q, i64 1)
  ret i32 %r
}

; want: refuted: divides by zero
define <2 x i8> @src_masked_division(<2 x i8> %x, <2 x i8> %y) {
  %r = call <2 x i8> @llvm.masked.udiv.v2i8(<2 x i8> %x, <2 x i8> %y, <2 x i1> <i1 true, i1 false>)
  ret <2 x i8> %r
}
define <2 x i8> @tgt_masked_division(<2 x i8> %x, <2 x i8> %y) {
  %r = udiv <2 x i8> %x, %y
  ret <2 x i8> %r
}

; want: refuted: returns `-0.0`
define float @src_constrained(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float 0.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret float %r
}
define float @tgt_constrained(float %x) strictfp {
  ret float %x
}

; want: no-counterexample
define i8 @src_other_address_space(ptr addrspace(1) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr
  %r = load i8, ptr %q
  ret i8 %r
}
define i8 @tgt_other_address_space(ptr addrspace(1) %p) {
  %r = load i8, ptr addrspace(1) %p
  ret i8 %r
}

; want: refuted: out of bounds
define i8 @src_other_address_space_and_offset(ptr addrspace(1) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr
  %r = load i8, ptr %q
  ret i8 %r
}
define i8 @tgt_other_address_space_and_offset(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 1
  %r = load i8, ptr addrspace(1) %q
  ret i8 %r
}

declare i32 @memcmp(ptr addrspace(1), ptr, i64)
