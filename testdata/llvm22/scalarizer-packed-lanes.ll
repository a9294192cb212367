; RUN: opt -passes='function(scalarizer<load-store>)' -S < %s
define void @f(ptr %ptr, <2 x i24> %val) {
  store <2 x i24> %val, ptr %ptr, align 8
  ret void
}
