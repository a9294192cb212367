package api

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/cpp/syntax"
)

// probe returns the argument of a source's call of probe.
func probe(t *testing.T, source string, library *Library) (*Info, *syntax.Node) {
	t.Helper()
	file, err := syntax.Parse(source, func(int, int) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	info := Bind("lib/A.cpp", file, library)
	return info, file.Root.Find(func(n *syntax.Node) bool { return n.IsCall("probe") }).Arg(0)
}

func TestTypes(t *testing.T) {
	for source, want := range map[string]string{
		"void f(const llvm::PHINode *P) { probe(P); }":                                                  "PHINode*",
		"void f(Value *V) { auto *V2 = dyn_cast<LoadInst>(V); probe(V2); }":                             "LoadInst*",
		"void f(Value *V) { { PHINode *V; } probe(V); }":                                                "Value*",
		"void f(Value *V) { auto *V = V; probe(V); }":                                                   "Value*",
		"void f() { auto S = new StoreInst(A, B); probe(S); }":                                          "StoreInst*",
		"void f(IRBuilder<> &B) { probe(B.CreatePHI(T, 2)); }":                                          "PHINode*",
		"void f(BasicBlock *BB) { for (auto &I : *BB) probe(I); }":                                      "Instruction",
		"void f(ArrayRef<CallInst *> L) { for (auto *C : L) probe(C); }":                                "CallInst*",
		"using A = DenseMap<int, int>; typedef A B; void f(B &M) { probe(M); }":                         "DenseMap",
		"struct S { void f(); StringRef N; }; void S::f() { probe(this->N); }":                          "StringRef",
		"struct S { StringRef N; }; void T::f() { probe(N); }":                                          "",
		"void f(Type *T) { auto L = [T = 1] { probe(T); }; }":                                           "",
		"using A = B; using B = A; void f(A X) { for (auto Y : X) probe(Y); }":                          "",
		"struct A : B {}; struct B : A {}; void f(A X) { probe(X.g()); }":                               "",
		"void f(Function &F) { for (auto &BB : F) probe(BB.getTerminator()); }":                         "Instruction*",
		"void f(LoadInst *L) { probe(L->getParent()->begin()->getType()); }":                            "Type*",
		"void f(SDValue V) { probe(V->getOperand(0).getValueType()); }":                                 "EVT",
		"void f(MachineBasicBlock &B) { probe(*B.succ_begin()); }":                                      "",
		"void InstCombinerImpl::f() { probe(Builder); }":                                                "IRBuilder",
		"void f(DenseMap<int, VPValue *> M) { probe(M[1]->getDefiningRecipe()); }":                      "VPRecipeBase*",
		"#include \"mlir/IR/Value.h\"\nvoid f(Value V) { probe(V.getType()); }":                         "mlir::Type",
		"#include \"mlir/IR/Value.h\"\nvoid f(llvm::Value *V) { probe(V); }":                            "Value*",
		"#include \"clang/AST/Expr.h\"\nvoid f(Expr *E) { probe(E->getType()->getAs<PointerType>()); }": "clang::PointerType*",
	} {
		_, n := probe(t, source, NewLibrary(22))
		got := n.Type().Class()
		if n.Type().Pointer {
			got += "*"
		}
		if got != want {
			t.Errorf("%s: type %q, want %q", source, got, want)
		}
	}
}

func TestTheOverloadDecidesWhatIsAPosition(t *testing.T) {
	for call, want := range map[string]string{
		`new FCmpInst(P, X, X, "", I)`:                "",
		`new FCmpInst(I->getIterator(), P, X, X)`:     "I->getIterator()",
		`new StoreInst(X, X, I)`:                      "I",
		`new StoreInst(X, X, true, Align(1), It)`:     "It",
		`SelectInst::Create(X, X, X, "", nullptr, I)`: "nullptr",
		`BinaryOperator::CreateAdd(X, I)`:             "",
		`BinaryOperator::CreateAdd(X, X, "", I)`:      "I",
		`BinaryOperator::CreateAdd(X, X, "", It)`:     "It",
	} {
		info, n := probe(t, "void f(Instruction *I, Value *X, BasicBlock::iterator It) { probe("+call+"); }", NewLibrary(22))
		if got := info.Call(n).Insertion().Arg.Text(); got != want {
			t.Errorf("%s: position %q, want %q", call, got, want)
		}
	}
}

func TestDeprecationsGoByRelease(t *testing.T) {
	const source = "void f(Instruction *I) { probe(I->moveBefore(I)); }"
	for release, want := range map[int]bool{13: false, 19: false, 20: true, 22: true, 23: true} {
		info, n := probe(t, source, NewLibrary(release))
		if d, got := info.Call(n).Deprecation(); got != want || got && d.Release != 20 {
			t.Errorf("LLVM %d: deprecated is %t, since %d", release, got, d.Release)
		}
	}
}

func TestHeaderDeclarations(t *testing.T) {
	header, err := ParseHeader("llvm/include/llvm/A.h", `namespace llvm::Intrinsic {
LLVM_DEPRECATED("Use the " "other", "other") inline Function *find(ID Id, List<int> Types = {}) { return 0; }
class LLVM_ABI Table : public Base<Table> {
  // [[deprecated]]
  Entry *at(unsigned int Index, ...);
  template <typename T> [[nodiscard]] [[deprecated]] const T &as(StringRef);
};
}`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, m := range header.Members {
		got = append(got, m.Scope+" "+m.String())
	}
	want := []string{
		" nIntrinsic\t?",
		"Intrinsic ffind\tFunction*\tID Id;List<int#> Types=\t\t!other",
		"Intrinsic cTable\t?\tBase<Table>",
		"Intrinsic::Table fat\tEntry*\tunsigned.int# Index;...",
		"Intrinsic::Table fas\t$&^\tStringRef\t\t!",
	}
	if diff := cmp.Diff(want, got); diff != "" || header.Path != "llvm/A.h" {
		t.Errorf("members of %s (-want +got):\n%s", header.Path, diff)
	}
}

func TestEveryLineOfTheTableReadsBack(t *testing.T) {
	_, members, _ := strings.Cut(strings.TrimSpace(declarations), "\n")
	for line := range strings.SplitSeq(members, "\n") {
		if !strings.HasPrefix(line, "[") && parseMember(line).String() != line {
			t.Errorf("%q reads as %q", line, parseMember(line))
		}
	}
}

// A row under a misspelt or renamed class would never match.
func TestFactsNameClassesThatExist(t *testing.T) {
	info, _ := probe(t, "", NewLibrary(22))
	classes := slices.Concat(classesOf(absences), classesOf(erasers), classesOf(rangeElements), classesOf(templateResults), classesOf(constantMakers),
		classesOf(positionArguments), classesOf(anyValue.facts), classesOf(linkedRanges.facts), classesOf(simplifiers.facts), PHI.Classes, PHI.Bases)
	for _, class := range classes {
		if class != "" && class != "?" && info.Named(class).Class() != class {
			t.Errorf("there is no class %s", class)
		}
	}
}

func classesOf[T any](table facts[T]) (classes []string) {
	for _, rows := range table {
		for _, row := range rows {
			classes = append(classes, row.class)
		}
	}
	return classes
}
