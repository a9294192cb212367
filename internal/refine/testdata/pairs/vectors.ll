; Masks, explicit vector lengths and the intrinsics that the vectorisers write.

; want: no-counterexample
define <4 x i8> @src_lanes_past_the_length_are_free(<4 x i8> %a, <4 x i8> %b, <4 x i1> %m, i32 %n) {
  %r = call <4 x i8> @llvm.vp.add(<4 x i8> %a, <4 x i8> %b, <4 x i1> %m, i32 %n)
  ret <4 x i8> %r
}
define <4 x i8> @tgt_lanes_past_the_length_are_free(<4 x i8> %a, <4 x i8> %b, <4 x i1> %m, i32 %n) {
  %r = add <4 x i8> %a, %b
  ret <4 x i8> %r
}

; want: refuted: divides by zero
define <4 x i8> @src_disabled_lane_divides(<4 x i8> %a, <4 x i8> noundef %b) {
  %r = call <4 x i8> @llvm.vp.udiv(<4 x i8> %a, <4 x i8> %b, <4 x i1> splat (i1 true), i32 3)
  ret <4 x i8> %r
}
define <4 x i8> @tgt_disabled_lane_divides(<4 x i8> %a, <4 x i8> noundef %b) {
  %r = udiv <4 x i8> %a, %b ; here
  ret <4 x i8> %r
}

; want: refuted: out of bounds
define <4 x i8> @src_load_past_the_length(ptr %p) {
  %r = call <4 x i8> @llvm.vp.load(ptr align 1 %p, <4 x i1> splat (i1 true), i32 3)
  ret <4 x i8> %r
}
define <4 x i8> @tgt_load_past_the_length(ptr %p) {
  %r = load <4 x i8>, ptr %p, align 1
  ret <4 x i8> %r
}

; want: no-counterexample
define void @src_store_by_length_or_mask(ptr %p, <4 x i8> %a) {
  call void @llvm.vp.store(<4 x i8> %a, ptr align 1 %p, <4 x i1> splat (i1 true), i32 2)
  ret void
}
define void @tgt_store_by_length_or_mask(ptr %p, <4 x i8> %a) {
  call void @llvm.masked.store(<4 x i8> %a, ptr align 1 %p, <4 x i1> <i1 true, i1 true, i1 false, i1 false>)
  ret void
}

; want: no-counterexample
define i8 @src_strided_load(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 3
  %r = load i8, ptr %q
  %first = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_strided_load(ptr %p) {
  %v = call <4 x i8> @llvm.experimental.vp.strided.load(ptr align 1 %p, i64 3, <4 x i1> splat (i1 true), i32 2)
  %r = extractelement <4 x i8> %v, i32 1
  ret i8 %r
}

; want: refuted: turns a lane off
define <4 x i8> @src_merge_keeps_its_tail(<4 x i1> %m, <4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.vp.merge(<4 x i1> %m, <4 x i8> %a, <4 x i8> %b, i32 2)
  ret <4 x i8> %r
}
define <4 x i8> @tgt_merge_keeps_its_tail(<4 x i1> %m, <4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.vp.select(<4 x i1> %m, <4 x i8> %a, <4 x i8> %b, i32 2)
  ret <4 x i8> %r
}

; want: no-counterexample
define <4 x i8> @src_reversal_within_the_length(<4 x i8> %a) {
  %r = shufflevector <4 x i8> %a, <4 x i8> poison, <4 x i32> <i32 2, i32 1, i32 0, i32 poison>
  ret <4 x i8> %r
}
define <4 x i8> @tgt_reversal_within_the_length(<4 x i8> %a) {
  %r = call <4 x i8> @llvm.experimental.vp.reverse(<4 x i8> %a, <4 x i1> splat (i1 true), i32 3)
  ret <4 x i8> %r
}

; want: no-counterexample
define <4 x i8> @src_splice_within_the_length(<4 x i8> %a, <4 x i8> %b) {
  %r = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 2, i32 4, i32 poison, i32 poison>
  ret <4 x i8> %r
}
define <4 x i8> @tgt_splice_within_the_length(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.experimental.vp.splice(<4 x i8> %a, <4 x i8> %b, i32 -1, <4 x i1> splat (i1 true), i32 3, i32 2)
  ret <4 x i8> %r
}

; want: refuted
define i8 @src_reduction_loses_its_start(i8 %s, <4 x i8> %a) {
  %r = call i8 @llvm.vp.reduce.add(i8 %s, <4 x i8> %a, <4 x i1> splat (i1 true), i32 4)
  ret i8 %r
}
define i8 @tgt_reduction_loses_its_start(i8 %s, <4 x i8> %a) {
  %r = call i8 @llvm.vector.reduce.add(<4 x i8> %a)
  ret i8 %r
}

; want: confirmed
define i32 @src_length_may_be_evened_out() {
  %r = call i32 @llvm.experimental.get.vector.length(i32 6, i32 4, i1 false)
  ret i32 %r
}
define i32 @tgt_length_may_be_evened_out() {
  ret i32 3
}

; want: refuted
define i32 @src_length_is_the_count_if_that_fits() {
  %r = call i32 @llvm.experimental.get.vector.length(i32 3, i32 4, i1 false)
  ret i32 %r
}
define i32 @tgt_length_is_the_count_if_that_fits() {
  ret i32 4
}

; want: refuted
define void @src_compressed_lanes_are_adjacent(ptr %p, <4 x i8> %a) {
  call void @llvm.masked.compressstore(<4 x i8> %a, ptr %p, <4 x i1> <i1 true, i1 false, i1 true, i1 false>)
  ret void
}
define void @tgt_compressed_lanes_are_adjacent(ptr %p, <4 x i8> %a) {
  call void @llvm.masked.store(<4 x i8> %a, ptr align 1 %p, <4 x i1> <i1 true, i1 false, i1 true, i1 false>)
  ret void
}

; want: no-counterexample
define i8 @src_expanded_lane(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_expanded_lane(ptr %p) {
  %v = call <4 x i8> @llvm.masked.expandload(ptr %p, <4 x i1> <i1 false, i1 false, i1 true, i1 false>, <4 x i8> poison)
  %r = extractelement <4 x i8> %v, i32 2
  ret i8 %r
}

; want: no-counterexample
define void @src_histogram_counts_each_lane(ptr %p) {
  %old = load i8, ptr %p
  %new = add i8 %old, 4
  store i8 %new, ptr %p
  ret void
}
define void @tgt_histogram_counts_each_lane(ptr %p) {
  %all = getelementptr i8, ptr %p, <4 x i64> zeroinitializer
  call void @llvm.experimental.vector.histogram.add(<4 x ptr> %all, i8 1, <4 x i1> splat (i1 true))
  ret void
}

; want: no-counterexample
define i8 @src_last_active_lane(<4 x i8> %a) {
  %r = extractelement <4 x i8> %a, i32 2
  ret i8 %r
}
define i8 @tgt_last_active_lane(<4 x i8> %a) {
  %r = call i8 @llvm.experimental.vector.extract.last.active(<4 x i8> %a, <4 x i1> <i1 true, i1 false, i1 true, i1 false>, i8 0)
  ret i8 %r
}

; want: confirmed
define i4 @src_first_active_lane(<4 x i1> noundef %m) {
  %bits = bitcast <4 x i1> %m to i4
  %r = call i4 @llvm.cttz(i4 %bits, i1 false)
  ret i4 %r
}
define i4 @tgt_first_active_lane(<4 x i1> noundef %m) {
  %r = call i4 @llvm.experimental.cttz.elts(<4 x i1> %m, i1 false)
  ret i4 %r
}

; want: no-counterexample
define i8 @src_three_interleaved(<2 x i8> %a, <2 x i8> %b, <2 x i8> %c) {
  %r = extractelement <2 x i8> %b, i32 1
  ret i8 %r
}
define i8 @tgt_three_interleaved(<2 x i8> %a, <2 x i8> %b, <2 x i8> %c) {
  %v = call <6 x i8> @llvm.vector.interleave3(<2 x i8> %a, <2 x i8> %b, <2 x i8> %c)
  %r = extractelement <6 x i8> %v, i32 4
  ret i8 %r
}

; want: no-counterexample
define i8 @src_partial_sums_add_up(<4 x i8> %a) {
  %r = call i8 @llvm.vector.reduce.add(<4 x i8> %a)
  ret i8 %r
}
define i8 @tgt_partial_sums_add_up(<4 x i8> %a) {
  %v = call <2 x i8> @llvm.vector.partial.reduce.add(<2 x i8> zeroinitializer, <4 x i8> %a)
  %r = call i8 @llvm.vector.reduce.add(<2 x i8> %v)
  ret i8 %r
}

; want: refuted: (this needs poison in memory)
define i1 @src_poison_that_a_later_element_hides(ptr %p) {
  %v = load <2 x i8>, ptr %p
  %c = icmp eq <2 x i8> %v, zeroinitializer
  %a = extractelement <2 x i1> %c, i32 0
  %b = extractelement <2 x i1> %c, i32 1
  %r = select i1 %b, i1 true, i1 %a
  ret i1 %r
}
define i1 @tgt_poison_that_a_later_element_hides(ptr %p) {
  %v = load <2 x i8>, ptr %p
  %c = icmp eq <2 x i8> %v, zeroinitializer
  %r = call i1 @llvm.vector.reduce.or(<2 x i1> %c)
  ret i1 %r
}
