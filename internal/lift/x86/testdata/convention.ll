; Cases of the calling convention that random functions seldom reach, and the instructions that leave a function.

declare signext i8 @narrow(i1 zeroext, i16 signext)
declare i256 @wide(i256)
declare i32 @many(i64, i64, i64, i64, i64, i64, i8 zeroext, double)
declare i32 @dots(i32, ...)
declare void @effect()
@g = external global [4 x i32]

define { i8, i64, i16 } @three_results(i8 %a, i64 %b) {
  %1 = insertvalue { i8, i64, i16 } { i8 0, i64 0, i16 7 }, i8 %a, 0
  %2 = insertvalue { i8, i64, i16 } %1, i64 %b, 1
  ret { i8, i64, i16 } %2
}

define { float, i32, <4 x i32> } @mixed_results(<4 x i32> %a, float %b) {
  %1 = insertvalue { float, i32, <4 x i32> } zeroinitializer, <4 x i32> %a, 2
  %2 = insertvalue { float, i32, <4 x i32> } %1, float %b, 0
  ret { float, i32, <4 x i32> } %2
}

define i256 @hidden_pointer(i256 %a) {
  %r = call i256 @wide(i256 %a)
  ret i256 %r
}

define void @explicit_pointer(ptr sret(i64) %p, i64 %a) {
  store i64 %a, ptr %p
  ret void
}

define signext i16 @extensions(i1 %a, i16 %b) {
  %c = call i8 @narrow(i1 %a, i16 %b)
  %r = sext i8 %c to i16
  ret i16 %r
}

define zeroext i96 @wide_extension(i96 zeroext %a, i96 %b) {
  %half = lshr i96 %a, 1
  %r = add i96 %half, %b
  ret i96 %r
}

define i32 @on_the_stack(i64 %a, i64 %b, i64, i64, i64, i64, i8 %c, i8 %d) {
  %r = call i32 @many(i64 %b, i64 %a, i64 0, i64 1, i64 2, i64 3, i8 %d, double 1.0)
  ret i32 %r
}

define i32 @variadic(double %a) {
  %r = call i32 (i32, ...) @dots(i32 1, double %a)
  ret i32 %r
}

define <16 x float> @split_vector(<16 x float> %a, <16 x float> %b) {
  ret <16 x float> %b
}

define <16 x i32> @narrow_by_request(<16 x i32> %a, <16 x i32> %b) "min-legal-vector-width"="256" {
  ret <16 x i32> %b
}

define float @runtime_half(ptr %p) {
  %h = load half, ptr %p
  %r = fpext half %h to float
  ret float %r
}

define <8 x i1> @truths(<8 x i1> %a, <8 x i1> %b) {
  %r = xor <8 x i1> %a, %b
  ret <8 x i1> %r
}

define i32 @saved_register(i32 %a) {
  call void @effect()
  ret i32 %a
}

define i32 @indirect_tail_call(ptr %f, i32 %a) {
  %r = tail call i32 %f(i32 %a)
  ret i32 %r
}

define void @conditional_tail_call(i1 zeroext %c) optsize {
  br i1 %c, label %yes, label %no
yes:
  tail call void @effect()
  ret void
no:
  ret void
}

define i32 @global_or_trap(i64 %i) {
  %inside = icmp ult i64 %i, 4
  br i1 %inside, label %yes, label %no
yes:
  %p = getelementptr i32, ptr @g, i64 %i
  %r = load i32, ptr %p
  ret i32 %r
no:
  call void @llvm.trap()
  unreachable
}
