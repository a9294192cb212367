// RUN: %clang_cc1 -triple %itanium_abi_triple -emit-llvm %s -verify // want test-stray-output suggestion "`-o /dev/null`"
// RUN: %clang_cc1 -S %s | FileCheck %s // want test-stray-output suggestion "`-o -`"
// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s
// RUN: %clang_cc1 -emit-llvm -o- %s | FileCheck %s
// RUN: %clang_cc1 -emit-llvm-only %s -verify
// RUN: %clang_cc1 -emit-llvm %s %common_flags
// RUN: not %clang_cc1 -emit-obj -bad-option %s
// RUN: %clang -c %s // want test-stray-output warning suggestion "current directory"
// RUN: %clang -c %s -###
// RUN: %clang -c %s -fsyntax-only
// RUN: cd %t && %clang -c %s
