; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,X86

; CHECK ret void ; want check-directive-typo suggestion

; X86 movl %edi, %eax ; want check-directive-typo suggestion

; CHECK lines follow for each function.

; X86 lowers every such call differently.

; X86 Needs %eax
