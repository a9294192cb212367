; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
@a12345 = constant [5 x i8] c"\01\02\03\04\05"

define void @f(ptr %arg) {
  %res = call i32 @strncmp(ptr @a12345, ptr %arg, i64 2)
  ret void
}

declare i32 @strncmp(ptr, ptr, i64)
