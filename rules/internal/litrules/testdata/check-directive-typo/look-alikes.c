// RUN: %clang_cc1 %s -o - | FileCheck %s --check-prefixes=CHECK,CHECK-SI,AVX512F,X86,GFX900
// RUN the test twice with %s, as it is flaky.
// CHECK that the load is hoisted.
// CHECK: load
// Check: no store remains
// CHECK-NOT is too weak here.
// CHECK-NEXT{LITERAL}: [[a]]
// X86 lacks fused forms
// COM: CHECK-NETX: a
// CHECK-VI: a
// AVX512: a
// GFX906: a
// XCHECK: a
// CHECK-SDAG: a
// CHECK_NEXT: a
// CHECKS:

// CHECK results
