; want: no-counterexample
define i32 @src_undef_may_be_anything(i32 %x) {
  %r = mul i32 %x, undef
  %odd = or i32 %r, undef
  ret i32 %odd
}
define i32 @tgt_undef_may_be_anything(i32 %x) {
  ret i32 -1
}

; want: refuted: the source returns `0b????0000` (a `?` is any bit), but the target returns `1`
define i8 @src_undef_with_known_bits() {
  %r = shl i8 undef, 4
  ret i8 %r
}
define i8 @tgt_undef_with_known_bits() {
  ret i8 1
}

; want: refuted: (this only turns undef into poison)
define <2 x i8> @src_undef_to_poison(i8 %x) {
  %r = insertelement <2 x i8> undef, i8 %x, i32 0
  ret <2 x i8> %r
}
define <2 x i8> @tgt_undef_to_poison(i8 %x) {
  %r = insertelement <2 x i8> poison, i8 %x, i32 0
  ret <2 x i8> %r
}

; want: refuted: (this needs an undef argument)
define i8 @src_use_doubled(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}
define i8 @tgt_use_doubled(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

; want: refuted: for `%x = poison`
define i8 @src_freeze_dropped(i8 %x) {
  %r = freeze i8 %x
  ret i8 %r
}
define i8 @tgt_freeze_dropped(i8 %x) {
  ret i8 %x
}

; want: confirmed
define i8 @src_either_branch() {
  %c = freeze i1 poison
  br i1 %c, label %one, label %two
one:
  ret i8 1
two:
  ret i8 2
}
define i8 @tgt_either_branch() {
  ret i8 1
}

; want: refuted: none of which matches
define i8 @src_neither_branch() {
  %c = freeze i1 poison
  br i1 %c, label %one, label %two
one:
  ret i8 1
two:
  ret i8 2
}
define i8 @tgt_neither_branch() {
  ret i8 3
}

; want: not-modelled: could not be exhausted
define i1 @src_address_of_a_local() {
  %a = alloca i8
  %b = alloca i8
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
define i1 @tgt_address_of_a_local() {
  ret i1 false
}
