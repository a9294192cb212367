; RUN: opt -S %s | FileCheck %s
; CHECK: load {{.*}} i8* %p
@s = constant [3 x i8] c"a*b" /* int *s */
declare i8** @f(%"a b"*, <2 x i32*> %v, { i8*, [2 x i8] }* %s) ; want typed-pointer nit suggestion
declare void @g(i8 addrspace(1)*, i8 addrspace(1)* addrspace(3)*%p) ; want typed-pointer summary suggestion
@h = global void (i8*, ...)* null ; want typed-pointer summary suggestion
