package cpp

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDeclaredType(t *testing.T) {
	for source, want := range map[string]string{
		"void f(const llvm::PHINode *P) { probe(P); }":                            "PHINode*",
		"void f(Value *V) { auto *V2 = dyn_cast<LoadInst>(V); probe(V2); }":       "LoadInst*",
		"void f(Value *V) { { PHINode *V; } probe(V); }":                          "Value*",
		"void f(Value *V) { auto *V = V; probe(V); }":                             "Value*",
		"void f() { auto S = new StoreInst(A, B); probe(S); }":                    "StoreInst*",
		"void f(IRBuilder<> &B) { probe(B.CreatePHI(T, 2)); }":                    "PHINode*",
		"void f(BasicBlock *BB) { for (auto &I : *BB) probe(I); }":                "Instruction",
		"void f(ArrayRef<CallInst *> L) { for (auto *C : L) probe(C); }":          "CallInst*",
		"using A = DenseMap<int, int>; typedef A B; void f(B &M) { probe(M); }":   "DenseMap",
		"struct S { void f(); StringRef N; }; void S::f() { probe(this->N); }":    "StringRef",
		"struct S { void f() { probe(N); } StringRef N; };":                       "StringRef",
		"struct S { StringRef N; }; void T::f() { probe(N); }":                    "",
		"void f(Instruction *I) { IRBuilder<> B(cast<Value>(I)); probe(B); }":     "IRBuilder",
		"void f(Type *T) { auto L = [T = 1] { probe(T); }; }":                     "",
		"void f() { if (auto *L = cast<LoadInst>(V)) g(); else probe(L); }":       "LoadInst*",
		"void f() { if (auto *L = cast<LoadInst>(V)) g(); probe(L); }":            "",
		"using A = B; using B = A; void f(A X) { for (auto Y : X) probe(Y); }":    "",
		"void f(Function &F) { for (auto &BB : F) probe(BB.getTerminator()); }":   "Instruction*",
		"void f(std::vector<Value *> L) { auto [A, B] = L; probe(A); }":           "",
		"template <typename T> void f(SmallVectorImpl<T> *List) { probe(List); }": "SmallVectorImpl*",
	} {
		got := probe(t, source).Type()
		if got.Pointer {
			got.Name += "*"
		}
		if got.Name != want {
			t.Errorf("%s: type %q, want %q", source, got.Name, want)
		}
	}
}

func TestFacts(t *testing.T) {
	for body, want := range map[string]string{
		"if (a && !b) probe(x);":                                "a !b",
		"if (a && b) g(); else probe(x);":                       "!a && b",
		"if (a || p == nullptr) return; probe(x);":              "!a p",
		"if (a) g(); probe(x);":                                 "",
		"if (a) return; else if (b) { continue; } probe(x);":    "!a !b",
		"if (a) g(); else llvm_unreachable(\"\"); probe(x);":    "a",
		"assert(a); while (b) c ? g() : probe(x);":              "!c b a",
		"bool t = isa<A>(v); return t && probe(x);":             "t isa<A>(v)",
		"bool t = a; t = b; if (t) probe(x);":                   "t",
		"if (auto *p = dyn_cast<A>(v)) probe(x);":               "p dyn_cast<A>(v)",
		"switch (k) { case 1: g(); case 2: case 3: probe(x); }": "k=3 k=2",
	} {
		var got []string
		for _, fact := range probe(t, "void f() {"+body+"}").Facts() {
			switch {
			case fact.label != nil:
				got = append(got, fact.Cond.Text()+"="+fact.label.Text())
			case fact.Holds:
				got = append(got, fact.Cond.Text())
			default:
				got = append(got, "!"+fact.Cond.Text())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: facts %q, want %q", body, got, want)
		}
	}
}

func TestBuilderInScope(t *testing.T) {
	for source, want := range map[string]string{
		"void f(IRBuilderBase *B) { probe(x); }":                     "B->",
		"void f() { IRBuilder<> IRB(I); g(); IRB.g(); probe(x); }":   "IRB.",
		"void f() { probe(x); IRBuilder<> Late(I); }":                "",
		"void f() { { IRBuilder<> Inner(I); } probe(x); }":           "",
		"void C::f() { probe(x); Builder.getInt32(0); }":             "Builder.",
		"void f(MachineIRBuilder &B) { B.buildAdd(); probe(x); }":    "",
		"void f(DIBuilder &Builder) { Builder.finish(); probe(x); }": "",
	} {
		if got := probe(t, source).BuilderInScope(); got != want {
			t.Errorf("%s: builder %q, want %q", source, got, want)
		}
	}
}

func TestPositions(t *testing.T) {
	names := map[Relation]string{Before: "before", After: "after", BlockStart: "start of", FirstNonPHI: "past PHIs of"}
	for body, want := range map[string]string{
		"IRBuilder<> B(I);":                                              "before I",
		"IRBuilder<> B(BB, std::next(It));":                              "after It",
		"auto *P = c ? I->getNextNode() : J; B.SetInsertPoint(P);":       "after I; before J",
		"auto It = I->getIterator(); It++; N->insertBefore(It);":         "after I",
		"auto It = I->getIterator(); while (c) ++It; N->moveBefore(It);": "before It",
		"new LoadInst(T, P, \"\", &*BB->begin());":                       "start of BB",
		"CallInst::Create(F, Args, \"\", BB->getFirstNonPHIIt());":       "past PHIs of BB",
		"BinaryOperator::CreateAdd(A, I);":                               "",
	} {
		var got []string
		for _, at := range parse(t, "void f() {"+body+"}").Positions() {
			got = append(got, fmt.Sprint(names[at.Relation], " ", at.Anchor.Text()))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: positions %q, want %q", body, got, want)
		}
	}
}

func TestHeaderIndex(t *testing.T) {
	header, err := ParseHeader(`namespace llvm::Intrinsic {
LLVM_DEPRECATED("Use the " "other", "other") inline Function *find(ID Id, List Types = {}) { return 0; }
class LLVM_ABI Table {
  // [[deprecated]]
  Entry *at(int Index);
  [[nodiscard]] [[deprecated]] const Entry &at(StringRef);
};
}`)
	if err != nil {
		t.Fatal(err)
	}
	want := []Method{
		{Owner: "Intrinsic", Name: "find", Result: "Function", Parameters: []string{"ID Id", "List Types = {}"}, Required: 1, Marker: Marker{true, "Use the other"}},
		{Owner: "Table", Name: "at", Result: "Entry", Parameters: []string{"int Index"}, Required: 1},
		{Owner: "Table", Name: "at", Result: "Entry", Parameters: []string{"StringRef"}, Required: 1, Marker: Marker{Deprecated: true}},
	}
	if diff := cmp.Diff(want, append(header.Overloads("Intrinsic", "find"), header.Overloads("Table", "at")...)); diff != "" {
		t.Errorf("methods (-want +got):\n%s", diff)
	}
}
