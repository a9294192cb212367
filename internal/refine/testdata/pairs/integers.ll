; want: confirmed
define i4 @src_every_input(i4 %x, i4 %y) {
  %not = xor i4 %y, -1
  %sum = add i4 %x, %not
  %r = add i4 %sum, 1
  ret i4 %r
}
define i4 @tgt_every_input(i4 %x, i4 %y) {
  %r = sub i4 %x, %y
  ret i4 %r
}

; want: no-counterexample
define i200 @src_wide(i200 %x) {
  %r = mul nuw i200 %x, 8
  ret i200 %r
}
define i200 @tgt_wide(i200 %x) {
  %r = shl nuw i200 %x, 3
  ret i200 %r
}

; want: refuted: for `%a = -128`, `%b = 0`, the source returns `-128`, but the target returns `poison`: `sub nsw` overflows here
define i8 @src_flag_kept(i8 %a, i8 %b) {
  %d = sub nsw i8 %a, %b
  %r = sub i8 0, %d
  ret i8 %r
}
define i8 @tgt_flag_kept(i8 %a, i8 %b) {
  %r = sub nsw i8 %b, %a ; here
  ret i8 %r
}

; want: refuted: `shl` shifts by the bit width or more, and `and` passes the poison on here
define i1 @src_select_blocks_poison(i32 %n) {
  %fits = icmp ult i32 %n, 32
  %bit = shl i32 1, %n
  %high = icmp ugt i32 %bit, 255
  %r = select i1 %fits, i1 %high, i1 false
  ret i1 %r
}
define i1 @tgt_select_blocks_poison(i32 %n) {
  %fits = icmp ult i32 %n, 32
  %bit = shl i32 1, %n
  %high = icmp ugt i32 %bit, 255
  %r = and i1 %fits, %high ; here
  ret i1 %r
}

; want: refuted: has undefined behaviour: `udiv` divides by zero here
define i32 @src_hoisted_division(i1 %c, i32 %d) {
  br i1 %c, label %divide, label %skip
divide:
  %q = udiv i32 100, %d
  ret i32 %q
skip:
  ret i32 0
}
define i32 @tgt_hoisted_division(i1 %c, i32 %d) {
  %q = udiv i32 100, %d ; here
  %r = select i1 %c, i32 %q, i32 0
  ret i32 %r
}

; Only one input in 2^64 passes both comparisons, and no constant is part of it.
; want: refuted: the source returns `true`, but the target returns `false`
define i1 @src_needle(i32 %x, i32 %y) {
  %a = xor i32 %x, 1234567
  %b = add i32 %a, 987654321
  %first = icmp eq i32 %b, 55555555
  br i1 %first, label %second, label %no
second:
  %c = sub i32 %y, %x
  %r = icmp eq i32 %c, 77777777
  ret i1 %r
no:
  ret i1 false
}
define i1 @tgt_needle(i32 %x, i32 %y) {
  ret i1 false
}

; want: refuted: breaks `range` here
define i8 @src_range(i8 %x) {
  %r = call i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %r
}
define i8 @tgt_range(i8 %x) {
  %r = call range(i8 0, 8) i8 @llvm.ctpop.i8(i8 %x) ; here
  ret i8 %r
}

; want: refuted: `vscale = 2`
define i32 @src_scalable(<vscale x 2 x i32> %v) {
  %reversed = call <vscale x 2 x i32> @llvm.vector.reverse(<vscale x 2 x i32> %v)
  %r = extractelement <vscale x 2 x i32> %reversed, i32 0
  ret i32 %r
}
define i32 @tgt_scalable(<vscale x 2 x i32> %v) {
  %r = extractelement <vscale x 2 x i32> %v, i32 1
  ret i32 %r
}

; want: no-counterexample
define i32 @src_fixed_vscale() vscale_range(2,2) {
  %r = call i32 @llvm.vscale.i32()
  ret i32 %r
}
define i32 @tgt_fixed_vscale() vscale_range(2,2) {
  ret i32 2
}

; want: not-modelled: the source has undefined behaviour on every input tried
define i32 @src_always_undefined(i32 %x) {
  %r = udiv i32 %x, 0
  ret i32 %r
}
define i32 @tgt_always_undefined(i32 %x) {
  ret i32 7
}

; want: refuted: the source returns normally, but the target loops forever
define void @src_endless(i8 noundef %n) {
  ret void
}
define void @tgt_endless(i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %done = icmp eq i8 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; want: not-modelled: within the budget
define i64 @src_long_loop() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 1000000000000
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %next
}
define i64 @tgt_long_loop() {
  ret i64 0
}

; want: refuted: for `%v = splat (0) except lane 5 = 1`, the source returns `0` in lane 5, but the target returns `1` in lane 5
define <16 x i8> @src_long_vector(<16 x i8> noundef %v) {
  %r = insertelement <16 x i8> %v, i8 0, i32 5
  ret <16 x i8> %r
}
define <16 x i8> @tgt_long_vector(<16 x i8> noundef %v) {
  ret <16 x i8> %v
}

; want: no-counterexample
define i8 @src_carryless(i8 %x) {
  %r = call i8 @llvm.clmul(i8 %x, i8 5)
  ret i8 %r
}
define i8 @tgt_carryless(i8 %x) {
  %s = shl i8 %x, 2
  %r = xor i8 %x, %s
  ret i8 %r
}
