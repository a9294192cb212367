; RUN: llc -mtriple=riscv32 < %s | FileCheck %s
; RUN: llc -mtriple=riscv32 < %s \ ; want run-line-repeated warning "line 1"
; RUN:   | FileCheck %s
; RUN: llc -mtriple=riscv32 < %s | FileCheck %s ; want run-line-repeated summary
; RUN: llc -mtriple=riscv32 < %s | FileCheck %s --check-prefix=A
; RUN: env A=1 llc -mtriple=riscv32 < %s | FileCheck %s
; RUN: llvm-lto %s -cache-dir=%t | FileCheck %s
; RUN: llvm-lto %s -cache-dir=%t | FileCheck %s
; RUN: llvm-nm a.out | FileCheck %s
; RUN: llvm-nm a.out | FileCheck %s
; RUN: cd %t
; RUN: llc -mtriple=riscv32 < %s | FileCheck %s
