package mutate_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

func seed(t *testing.T, name string) *ir.Function {
	t.Helper()
	all := seeds(t, 0)
	return mutate.Prepare(all[slices.IndexFunc(all, func(f *ir.Function) bool { return f.Name == name })])
}

func TestEditsDoWhatTheirWordsSay(t *testing.T) {
	t.Parallel()
	m := mutate.New(mutate.Options{Donors: []*ir.Function{seed(t, "clamp")}})
	for _, c := range []struct {
		seed  string
		kind  mutate.Kind
		words string
		// want are pieces of the mutant, in order.
		want []string
	}{
		{"floats", "add-flag", "with `ninf` on `%max`", []string{"call nnan ninf float @llvm.maxnum"}},
		{"compare", "drop-flag", "without `nsw` on `%a`", []string{"%a = add i32 %x, 5"}},
		{"bits", "add-attribute", "with `range(i32 1, 0)` on `%n`", []string{"%n = call range(i32 1, 0) i32 @llvm.ctlz"}},
		{"memory", "add-metadata", "with `!noundef` on `%v`", []string{"%v = load", "!noundef"}},
		{"logic", "operation", "with `sub` as the operation of `%max`", []string{"%max = sub i8 %x, 0"}},
		{"bits", "operation", "with `llvm.ctpop` as the operation of `%n`", []string{"@llvm.ctpop.i32(i32 %rot)"}},
		{"compare", "dual", "with signed and unsigned exchanged", []string{"add nuw", "ashr", "icmp ult"}},
		{"logic", "logic", "with `%both` as a `select` on `%zero`", []string{"%both = select i1 %zero, i1 %carry, i1 false"}},
		{"lanes", "poison", "with `poison` in lane 3 of `splat (i16 2)` in `%shl`", []string{"<i16 2, i16 2, i16 2, i16 poison>"}},
		{"compare", "width", "with `i128` for `i32`", []string{"lshr i128 %y, 127", "@use.isVoid.i128(i128 %b)"}},
		{"clamp", "width", "with `i4` for `i8`", []string{"icmp ugt i32 %0, 15", "trunc i32 %0 to i4"}},
		{"clamp", "width", "with `i8` for `i32`", []string{"select i1 %2, i8 -1, i8 %0"}},
		{"floats", "float-type", "with `half` for `float`", []string{"0xH7C00", "bitcast half %max to i16", "xor i16 %bits, -32768"}},
		{"logic", "vectorise", "on scalable vectors", []string{"@llvm.uadd.with.overflow.nxv2i8", "ret <vscale x 2 x i1>"}},
		{"clamp", "vectorise", "on vectors of 2 lanes, with scalar conditions", []string{"extractelement", "select i1 %2, <2 x i8>"}},
		{"lanes", "lane-count", "with `<2 x i16>` for `<4 x i16>`", []string{"i16 %y, i64 1", "<i32 1, i32 2>", "reduce.add.v2i16"}},
		{"compare", "insert", "with the `sub nsw` of `0` and `%x` in place of `%x`", []string{"%sub = sub nsw i32 0, %x", "add nsw i32 %sub, 5"}},
		{"compare", "assume", "with an `assume` of `%y slt 0`", []string{"icmp slt i32 %y, 0", "@llvm.assume(i1 %icmp)", "%b ="}},
		{"loop", "guard", "with an early return unless `%v ne 0`", []string{"[ %next, %rest ]", "br i1 %icmp, label %rest, label %out"}},
		{"bits", "conditional", "with `%q` executed only if `%x ne 0`", []string{"then:", "udiv", "phi i32 [ %q, %then ], [ 0,", "ret i32 %phi"}},
		{"cases", "cases", "without case `1` of the `switch` in `%entry`", []string{"phi i32 [ 7, %entry ], [ %x, %two ]"}},
		{"loop", "induction", "with `%i` counting the other way", []string{"[ %n, %entry ]", "add nsw i32 %i, -1", "icmp sgt i32 %next, 0"}},
		{"loop", "recurrence", "with the `add` of `%w` over the loop, from `1`, as the result", []string{"%add = add i32 %phi, %w", "ret i32"}},
		{"loop", "trip-count", "with the loop at `%body` ending after 3 iterations", []string{"icmp eq i32 %add, 3", "br i1 %icmp, label %exit, label %body"}},
		{"cases", "vectorise-part", "with `%r` and what uses it on vectors, of splats", []string{"switch i32 %x", "phi <2 x i32> [ splat (i32 7), %entry ]"}},
		{"pointers", "vectorise", "on vectors of 2 lanes, pointers too", []string{"icmp eq <2 x ptr> %p, %q", "select <2 x i1> %same, <2 x ptr>"}},
		{"pointers", "insert", "with a `select` between `%p` and `null` in place of `%p`", []string{"select i1 %arg, ptr %p, ptr null"}},
		{"compare", "promising-call", "with a `noundef` call of `llvm.ctpop` on `%b` in its place", []string{"call noundef i32 @llvm.ctpop.i32(i32 %b)"}},
		{"lanes", "all-lanes", "with the `llvm.vector.reduce.or` of `%z` for `%first`", []string{"@llvm.vector.reduce.or.nxv2i16"}},
		{"loop", "interfere", "with a call that is given `%at` after `%v`", []string{"%v = load", "@touch.p0(ptr %at)", "store"}},
		{"compare", "splice", "with the body of `@clamp` applied to the result", nil},
		{"bits", "splice", "with the body of `@clamp` applied to the result", []string{"icmp ugt i32 %q, 255", "ret i8"}},
		{"reduced", "revive", "with parameters for its placeholders and its results used", []string{
			"load i32, ptr %arg", "add i32 0, 0", "@observe.i32(i32 %dead)", "br i1 %arg1", "ret void",
		}},
		{"compare", "revive", "with parameters for its placeholders and its results used", nil},
		{"compare", "all-constants", "with `-5` added to every constant", []string{"add nsw i32 %x, 0", "lshr i32 %y, 31"}},
		{"floats", "all-constants", "with every constant negated", []string{"0xFFF0000000000000", "float -1.0"}},
		{"reduced", "insert-in-all", "with the `freeze` of `%zero` in its place, and likewise for every `add`", []string{"freeze i32 %zero", "add i32 %v, %freeze"}},
		{"memory", "slice", "with only 2 stores and calls, from the call to `@keep` on", []string{"alloca i8, i32 4, align 1\n  call void @keep", "store"}},
		{"clamp", "replicate", "computed for 2 neighbouring elements of arrays", []string{"load i32", "load i32", "store i8", "store i8", "ret void"}},
	} {
		edits := m.Edits(seed(t, c.seed), c.kind)
		n := slices.IndexFunc(edits, func(e mutate.Edit) bool { return e.Words() == c.words })
		if (n >= 0) != (c.want != nil) {
			t.Errorf("@%s has an edit %q: %t", c.seed, c.words, n >= 0)
		}
		if n < 0 {
			continue
		}
		text := edits[n].Apply().String()
		for rest := text; len(c.want) > 0; c.want = c.want[1:] {
			var found bool
			if _, rest, found = strings.Cut(rest, c.want[0]); !found {
				t.Errorf("@%s %s lacks %q:\n%s", c.seed, c.words, c.want[0], text)
				break
			}
		}
	}
}

func TestEveryKindEditsACopyAndRepeats(t *testing.T) {
	t.Parallel()
	functions := append(seeds(t, 0), read(t, `define <2 x i8> @two(<2 x i8> %x) {
  %a = add <2 x i8> %x, <i8 1, i8 1>
  %b = and <2 x i8> %a, <i8 3, i8 3>
  ret <2 x i8> %b
}`, 0)...)
	m, rng := mutate.New(mutate.Options{Donors: functions}), rand.New(rand.NewPCG(2, 2))
	idle := mutate.Kinds()
	for _, f := range functions {
		f = mutate.Prepare(f)
		original := f.Module.String()
		for _, kind := range mutate.Kinds() {
			edited, ok := someEdit(m, f, rng, kind)
			if !ok {
				continue
			}
			edit, text := edited.Edits[0], edited.Function.Module.String()
			if diff := cmp.Diff(text, edit.Apply().Module.String()); diff != "" || edit.Kind != kind {
				t.Errorf("%s edit %q comes out as %s, or differently again:\n%s", kind, edit.Words(), edit.Kind, diff)
			}
			if strings.Contains(edit.Words(), "%!") {
				t.Errorf("the words of a %s edit are garbled: %s", kind, edit.Words())
			}
			if added := strings.Count(text, " undef") > strings.Count(original, " undef"); added != (kind == mutate.Undef) {
				t.Errorf("%s adds undef: %t", edit.Words(), added)
			}
			if text != original {
				idle = slices.DeleteFunc(idle, func(k mutate.Kind) bool { return k == kind })
			}
		}
		if diff := cmp.Diff(original, f.Module.String()); diff != "" {
			t.Errorf("the original changed:\n%s", diff)
		}
	}
	if len(idle) > 0 {
		t.Errorf("these kinds changed nothing: %v", idle)
	}
}

func TestAStackedEditIsMostlyNextToTheLast(t *testing.T) {
	t.Parallel()
	m, rng, f := mutate.New(mutate.Options{}), rand.New(rand.NewPCG(3, 3)), seed(t, "floats")
	edits := m.Edits(f, "insert")
	parent, _ := mutate.Mutant{Function: f}.With(edits[slices.IndexFunc(edits, func(e mutate.Edit) bool { return e.Words() == "with the `fneg` of `%y` in place of `%y`" })])
	const draws = 40
	near := 0
	for range draws {
		if child, _ := m.Stack(parent, rng, func() mutate.Kind { return mutate.AddFlag }); slices.Contains([]string{"fneg", "max"}, child.Edits[1].At.(*ir.Instruction).Name) {
			near++
		}
	}
	if near < draws*2/3 || near == draws {
		t.Errorf("%d of %d flags are on the new instruction or its user", near, draws)
	}
}

func TestSequelsAreKinds(t *testing.T) {
	t.Parallel()
	for _, kind := range mutate.Kinds() {
		for _, sequel := range kind.Sequels() {
			if !slices.Contains(mutate.Kinds(), sequel) {
				t.Errorf("%s is followed by %s, which is no mutation", kind, sequel)
			}
		}
	}
}

func TestTheDictionaryComesFirst(t *testing.T) {
	t.Parallel()
	m := mutate.New(mutate.Options{Dictionary: mutate.Dictionary{
		Opcodes: []ir.Opcode{ir.OpSRem}, Predicates: []ir.Predicate{ir.IntUGE}, Flags: ir.NUW,
	}})
	for kind, want := range map[mutate.Kind]string{"operation": "`srem`", "predicate": "`uge`", "add-flag": "`nuw`"} {
		if words := m.Edits(seed(t, "compare"), kind)[0].Words(); !strings.Contains(words, want) {
			t.Errorf("the first %s edit is %q, not one with %s", kind, words, want)
		}
	}
}

func TestAFunctionWithAGuaranteedTailCallHasNoEdits(t *testing.T) {
	t.Parallel()
	f := read(t, "define i8 @f(i8 %x) {\n %r = musttail call i8 @f(i8 %x)\n ret i8 %r\n}", 0)[0]
	if edits := mutate.New(mutate.Options{}).Edits(f); len(edits) > 0 {
		t.Errorf("got %q", edits[0].Words())
	}
}

func TestReduceKeepsOnlyWhatIsOfInterest(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ seed, keep, want string }{
		{"bits", "udiv exact", "define i8 @bits(i8 %x, i8 %arg) {\n  %q = udiv exact i8 %arg, %x\n  ret i8 %q\n}\n"},
		{"loop", " mul ", "define i8 @loop(i8 %arg, i8 %arg1) {\nentry:\n  %w = mul i8 %arg, %arg1\n  ret i8 %w\n}\n"},
		{"cases", "icmp eq i8 %y, 3", "define i1 @cases(i8 %y) {\nentry:\n  %is = icmp eq i8 %y, 3\n  ret i1 %is\n}\n"},
	} {
		reduced := seed(t, c.seed)
		for again := true; again; {
			again = false
			for _, cut := range mutate.Cuts(reduced) {
				smaller := cut.Apply()
				if again = smaller != nil && strings.Contains(smaller.String(), c.keep); again {
					reduced = smaller
					break
				}
			}
		}
		if diff := cmp.Diff(c.want, mutate.Tidy(reduced).String()); diff != "" {
			t.Errorf("@%s: %s", c.seed, diff)
		}
	}
}

func TestTidyNamesEveryValue(t *testing.T) {
	t.Parallel()
	const want = `define i8 @clamp(i32 noundef %arg) {
  %icmp = icmp ugt i32 %arg, 255
  %trunc = trunc i32 %arg to i8
  %select = select i1 %icmp, i8 -1, i8 %trunc
  ret i8 %select
}
`
	if diff := cmp.Diff(want, mutate.Tidy(seed(t, "clamp")).String()); diff != "" {
		t.Error(diff)
	}
}
