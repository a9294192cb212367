; Types, constants and every property of a symbol.
source_filename = "globals.c"
target triple = "x86_64-unknown-linux-gnu"
module asm "first\0A\09second"
module asm ""

%unused = type { i1 }
%7 = type { %3, %"quoted name" }
%3 = type <{ i8, i32 }>
%"quoted name" = type {}
%hidden = type opaque
%alias = type [2 x i16]

$own = comdat any
$"other one" = comdat largest
$dropped = comdat nodeduplicate

@4 = private unnamed_addr constant [4 x i8] [i8 97, i8 34, i8 92, i8 0]
@own = linkonce_odr dso_local hidden global %7 zeroinitializer, comdat, align 16
@tls = weak thread_local(initialexec) local_unnamed_addr addrspace(1) externally_initialized global %alias [i16 0, i16 0], section "s", partition "p", comdat($"other one")
@outside = external dllimport global %hidden
@maybe = extern_weak protected global i32, code_model "large"
@common = common dso_local global i32 0, no_sanitize_address, sanitize_address_dyninit, !type !0, !type !1 #0
@9 = internal global ptr @4 "key"="value"
@zeros = global [3 x i8] c"\00\00\00"
@empty = global [0 x i32] []
@structs = global { %3, {}, <{}> } { %3 <{ i8 1, i32 undef }>, {} {}, <{}> <{}> }
@blank = global { i8, i8 } { i8 undef, i8 undef }
@lanes = global <2 x ptr> <ptr @own, ptr @own>
@floats = global { half, bfloat, x86_fp80, fp128, ppc_fp128, double, double, half } { half 1.5, bfloat 0xR7FC1,
  x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000,
  ppc_fp128 0xM3FF00000000000000000000000000001, double 1.0e300, double 0x1, half 0x7FF8000000000000 }
@offset = global ptr getelementptr inbounds nuw inrange(-4, 8) (i8, ptr @common, i64 4)
@nowhere = global ptr getelementptr (%3, ptr @own, i32 0, i32 0)
@distance = global i32 trunc (i64 sub (i64 ptrtoint (ptr @own to i64), i64 ptrtoint (ptr @common to i64)) to i32)
@sum = global i64 add nuw (i64 ptrtoint (ptr @own to i64), i64 1)
@folded = global { i8, float, i64, ptr, i32, <2 x i8> } { i8 trunc (i32 257 to i8), float bitcast (i32 1065353216 to float),
  i64 ptrtoint (ptr null to i64), ptr bitcast (ptr @own to ptr), i32 xor (i32 5, i32 3),
  <2 x i8> shufflevector (<2 x i8> <i8 1, i8 2>, <2 x i8> insertelement (<2 x i8> zeroinitializer, i8 9, i32 1), <2 x i32> <i32 3, i32 0>) }
@far = global ptr addrspacecast (ptr addrspace(1) @tls to ptr)
@special = global [3 x ptr] [ptr dso_local_equivalent @f, ptr no_cfi @f, ptr ptrauth (ptr @f, i32 2, i64 7, ptr null)]
@label = global ptr blockaddress(@f, %1)

@other = internal alias i32, ptr @common
@inner = weak_odr alias i8, getelementptr (i8, ptr addrspace(1) @tls, i64 1)
@cast = alias i8, addrspacecast (ptr addrspace(1) @tls to ptr)
@chosen = ifunc void (), ptr @resolver

define linkonce ptr @resolver() {
  ret ptr @f
}

define weak_odr dllexport coldcc void @f() unnamed_addr section "text" comdat($own) align 16 gc "shadow-stack" prefix i32 1 prologue i8 -112 !note !0 {
  br label %1
  ret void
}

declare !note !1 extern_weak void @10(target("spirv.Image", void, 1, 0), <vscale x 1 x i1>) addrspace(2)

attributes #0 = { "bss-section"="b" }
!0 = !{i64 0, !"a"}
!1 = !{i64 4, !"b"}
