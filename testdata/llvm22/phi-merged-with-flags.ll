; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
define double @f(i1 %B, double %arg) {
entry:
  br i1 %B, label %if, label %end

if:                                               ; preds = %entry
  br label %end

end:                                              ; preds = %if, %entry
  %twin = phi double [ undef, %entry ], [ %arg, %if ]
  %ph = phi ninf double [ undef, %entry ], [ %arg, %if ]
  call void @observe.v4f64.isVoid.f64(double %twin)
  ret double %ph
}

declare void @observe.v4f64.isVoid.f64(double)
