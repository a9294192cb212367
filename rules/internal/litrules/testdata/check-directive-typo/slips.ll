; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,CHECK-SPIRV
; RUN opt -S -O2 %s | FileCheck %s ; want check-directive-typo suggestion "lit ignores"
; REQUIRE: asserts ; want check-directive-typo suggestion
; CHECK-LABEL: @f(
; CHECK ret void ; want check-directive-typo error suggestion "`CHECK:`"
; CHECK-NEXT %a = add i8 ; want check-directive-typo suggestion
; CHECK-NEXT : br ; want check-directive-typo suggestion
; CHECK-NOT; call ; want check-directive-typo suggestion
; CHECK NEXT: br ; want check-directive-typo suggestion
; CHECK- NEXT: br ; want check-directive-typo suggestion "`CHECK-NEXT:`"
; CHECK.SAME: br ; want check-directive-typo suggestion "`CHECK-SAME:`"
; CHECK–NOT: br ; want check-directive-typo suggestion "`CHECK-NOT:`"
; CHECK-NEXT： br ; want check-directive-typo suggestion "`CHECK-NEXT:`"
; CHECK-NETX: br ; want check-directive-typo suggestion
; CHECK-LABLE: @g( ; want check-directive-typo suggestion
; CHECK-Next: br ; want check-directive-typo suggestion
; CHECKNEXT: br ; want check-directive-typo suggestion
; CHEKC-DAG: br ; want check-directive-typo suggestion
; CHECk: br ; want check-directive-typo suggestion
; CHECK-SPRIV: Load ; want check-directive-typo suggestion
; CHECK_SPIRV: Load ; want check-directive-typo suggestion
; CHECK-COUNT: br ; want check-directive-typo "has no count"
; CHECK-COUNT2: br ; want check-directive-typo suggestion
; CHECK-EMPTY ; want check-directive-typo suggestion
