; RUN: llc -march=x86-64 < %s ; want run-line-flags nit suggestion "host"
; RUN: opt -march=hexagon %s ; want run-line-flags summary "ignores"
; RUN: llc -mcpu=a -O0 --mcpu=a < %s ; want run-line-flags summary suggestion "twice"
; RUN: opt -S %s -S | FileCheck %s ; want run-line-flags summary suggestion "twice"
; RUN: opt %s | FileCheck --check-prefixes=CHECK %s ; want run-line-flags summary suggestion "default"
; RUN: llc -global-isel -run-pass=none %s -o - ; want run-line-flags summary suggestion "no effect"
; RUN: llc -march=arm -mtriple=thumb-linux -mattr=+a -mattr=+b < %s
; RUN: opt -gvn -gvn %s | FileCheck %s --check-prefixes=CHECK,A
; RUN: not llc -march=none < %s
; RUN: clang -march=armv8 %s
