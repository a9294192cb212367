; RUN: opt -mtriple=arm -passes=typepromotion,verify -S < %s
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "arm"

define i1 @f(i8 %arg) {
entry:
  %add1 = add i8 %arg, -1
  %cmp1 = icmp samesign ugt i8 %add1, -128
  ret i1 %cmp1
}
