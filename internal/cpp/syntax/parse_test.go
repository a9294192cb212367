package syntax

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func everything(int, int) bool { return true }

func mustParse(tb testing.TB, source string) *File {
	tb.Helper()
	file, err := Parse(source, everything)
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

// probe returns the argument of the source's call of probe.
func probe(tb testing.TB, source string) *Node {
	tb.Helper()
	for call := range mustParse(tb, source).Root.Calls("probe") {
		return call.Arg(0)
	}
	tb.Fatalf("no call of probe was found in %s", source)
	return nil
}

func TestMacrosAndRareSyntaxLeaveNoGap(t *testing.T) {
	for name, source := range map[string]string{
		"export macro":       "class LLVM_ABI X : public Y { LLVM_ABI void f() LLVM_READONLY { probe(1); } };",
		"constant like one":  "void f() { probe(Flags & EF_MIPS_ABI); }",
		"pass registration":  "INITIALIZE_PASS_BEGIN(P, \"p\", \"a pass\", false, false)\nINITIALIZE_PASS_END(P, \"p\", \"a pass\", false, false)\nvoid f() { probe(1); }",
		"debug statements":   "void f() { if (x) LLVM_DEBUG(dbgs() << 1; for (int i : v) probe(i)); else DEBUG_WITH_TYPE(\"t\", { g(); }); }",
		"statement macro":    "void f() {\n  HANDLE(Add)\n  probe(1);\n}",
		"directive anywhere": "void f() { probe(1\n#ifdef X\n + 2\n#endif\n); }",
		"dead code":          "#if 0\n it isn't C++ {\n#else\nvoid f() { probe(1); }\n#endif",
		"raw string":         "void f() { probe(R\"x(\" // )\" \n#if 0\n)x\"); }",
		"digit separator":    "void f() { probe(1'000); char c = '\"'; }",
		"stray bytes":        "// caf\xe9 \xff\nvoid f() { probe(\"\xe9\"); }",
		"default arguments":  "void f(List l = {}, Tag * = nullptr) { probe(1); }",
		"braced defaults":    "Cost f(Info a = {Any, None}, Info b = {g(1), {}}, int c = h()) { probe(1); }",
		"empty base":         "class LLVM_ALLOCATORHOLDER_EMPTYBASE M : B { M &f() { operator++(); operator=(probe(1)); } };",
		"extern template":    "extern template class LLVM_TEMPLATE_ABI Tree<Block>;\nvoid f() { probe(1); }",
		"pointer to member":  "using M = void (X::*)();\nvoid f() { (x->*m)(); (y.*m)(); (x->**p)(); probe(1. * 2); }",
		"operator by name":   "struct I { T *operator->() { probe(this->operator++()); return &operator*(); } bool operator<(I) = delete; };",
		"functional cast":    "void f() { switch (unsigned(k->kind())) { default: probe(1); } }",
		"offsetof":           "void f() { probe(offsetof(Outer, a.b[1]) + offsetof(ns::S<int>, c)); }",
		"unnamed bit-field":  "struct S { unsigned x : 5; unsigned : 3; uint8_t : 0; LLVM_PREFERRED_TYPE(bool) unsigned : N + 1; void f() { probe(1); } };",
		"instantiation":      "template class llvm::Tree<Block, false>;\ntemplate void Tree<A>::f<B>(int);\ntemplate struct LLVM_EXPORT_TEMPLATE X<Y>;\nvoid f() { probe(1); }",
		"split condition":    "void f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\nprobe(1); } }",
		"string pieces":      "void f() { probe(\"[\" DEBUG_TYPE \"]\" VERSION); }",
		"included items":     "S::S() : a(1),\n#include \"inits.inc\"\n{ add<A,\n#include \"ops.inc\"\n>(probe(1)); }",
		"pointer arrays":     "template <class... T> void f(T *...all) { probe(new (C) Decl *[n]); g(new Inst *); }",
		"typename":           "struct S { using typename B<T>::Adaptor; friend typename T::x; void f() { probe(typename T::Key(1)); } };",
		"macro arguments":    "REGISTER(M, const Region *, unsigned)\nvoid f() { SWITCH(t, return 1); CASE(a, );\n  ALL_CASES\n  probe(1); }",
		"const member":       "enum : unsigned char { A };\nusing M = void (X::*)(int) const;\nbool f() { return !operator bool() && probe(1); }",
		"specifier macros":   "INLINE unsigned g();\nint JITAPI h();\nbool IS_NEW_ABI(int);\nvoid f() { probe(ELF::SHF_NODISCARD); }",
		"using an operator":  "struct S : T { using T::operator bool; void f() { const Loc &l(n.at); probe(p->*(g())); } };",
		"own debug macros":   "void f() { CHR_DEBUG({ g(); }); DEBUG_KNUTH(for (;;) g()); switch (k) { CASE_ND(A) { probe(1); } } }",
		"loop declaration":   "void f() { for (; auto *C = next(E); E = C) for (p = a; unsigned R = *p; ++p) probe(1); }",
		"range-for":          "void f() { { for (auto x : g()) h(x); } Value *v = probe(1); }",
		"captures":           "void f() { auto l = [a(b.c()), d{move(d)}, e = g(1)]() { probe(1); delete[] (char *)p; }; }",
		"type macro":         "#define PTR(T) T *\ntemplate <class T, class P = T *, class Q = typename T::R *> void f(PTR(Decl) D) { probe(1); }",
		"format macro":       "enum : unsigned { A, LLVM_MARK_AS_BITMASK_ENUM(A), };\nvoid f() { probe(\"%\" PRIx64, n); }",
	} {
		t.Run(name, func(t *testing.T) {
			argument := probe(t, source)
			if gaps := argument.file.Gaps(); len(gaps) > 0 || argument.NearGap() || !argument.Body().Is(Function) {
				t.Errorf("gaps %v, in a %s", gaps, argument.Body().Kind)
			}
		})
	}
}

func TestGapCostsOnlyItsSurroundings(t *testing.T) {
	file := mustParse(t, "void f() {\n  far(1);\n  g();\n  near(1 @ 2);\n}\nvoid h() { far(2); }\n")
	if gaps := file.Gaps(); len(gaps) != 1 || gaps[0].Function.Name() != "f" || file.Line(gaps[0].Start) != 4 {
		t.Errorf("gaps = %v, want one on line 4, in f", gaps)
	}
	for call := range file.Root.Calls("near", "far") {
		if call.NearGap() != call.IsCall("near") {
			t.Errorf("%s: NearGap = %t", call.Text(), call.NearGap())
		}
	}
}

func TestOnlyWantedFunctionsGetABody(t *testing.T) {
	file, err := Parse("void f() { old(); }\nvoid g() {\n  edited();\n}\n", func(first, last int) bool { return first <= 3 && 3 <= last })
	if err != nil || file.Root.HasCall("old") || !file.Root.HasCall("edited") {
		t.Errorf("error %v, or the wrong bodies were read", err)
	}
}

func TestNestingIsLimited(t *testing.T) {
	const depth = 5 * maxDepth
	file := mustParse(t, "void f() { g("+strings.Repeat("!", depth)+"x); }\nvoid h() { kept(); }")
	if gaps := file.Gaps(); len(gaps) != 1 || !gaps[0].TooDeep || !file.Root.HasCall("kept") {
		t.Errorf("gaps = %v, want one that is too deep, and the next function", gaps)
	}
}

func TestSizeIsLimited(t *testing.T) {
	for _, source := range []string{strings.Repeat(" ", maxSize+1), strings.Repeat(";", maxTokens+1)} {
		if _, err := Parse(source, everything); err == nil {
			t.Errorf("%d times %q was parsed", len(source), source[0])
		}
	}
}

func TestQuadraticQuestionsAreStopped(t *testing.T) {
	var source strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&source, "f(%d);\n", i)
	}
	file := mustParse(t, "void g() {\n"+source.String()+"}")
	err := file.Limit(func() {
		for call := range file.Root.All(Call) {
			call.Body().HasCall("absent")
		}
	})
	if !errors.Is(err, ErrTooComplex) {
		t.Errorf("error = %v, want %v", err, ErrTooComplex)
	}
	if err := file.Limit(func() { file.Root.HasCall("h") }); err != nil {
		t.Errorf("the next question failed: %v", err)
	}
}

func TestEachBranchIsReadInAConfigurationOfItsOwn(t *testing.T) {
	const source = `void f() {
#ifdef A
  a();
#elif B > 1
  b();
#else
  c();
#endif
#if !defined(A)
  notA();
#endif
#if 0
  dead();
#endif
}
void g() { always(); }
`
	files, unread, err := ParseAll(source, everything)
	var got []string
	for _, file := range files {
		var calls []string
		for call := range file.Root.All(Call) {
			calls = append(calls, call.Name())
		}
		got = append(got, strings.Join(calls, " "))
	}
	if want := []string{"a always", "b notA", "c notA"}; err != nil || len(unread) > 0 || !slices.Equal(got, want) {
		t.Errorf("calls %q, unread %v, error %v; want %q", got, unread, err, want)
	}
}

func TestBranchesPastTheLimitAreNamed(t *testing.T) {
	source := "void f() {\n#if N == 0\ng();\n"
	for i := range maxConfigurations {
		source += fmt.Sprintf("#elif N == %d\ng();\n", i+1)
	}
	if files, unread, _ := ParseAll(source+"#endif\n}\n", everything); len(files) != maxConfigurations || len(unread) != 1 {
		t.Errorf("%d configurations and %d unread branches", len(files), len(unread))
	}
}
