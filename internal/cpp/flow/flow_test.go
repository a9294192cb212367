package flow

import (
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// analyse returns a function with the body, and the use that it passes to probe.
func analyse(t *testing.T, body string) (*File, Use) {
	t.Helper()
	source := "void f(Instruction *I, Instruction *J, BasicBlock *BB, Value *V, bool c, bool d) {" + body + "}"
	code, err := syntax.Parse(source, func(int, int) bool { return true })
	if err != nil || len(code.Gaps()) > 0 {
		t.Fatalf("%s does not parse: %v", body, err)
	}
	file := New("lib/A.cpp", code, api.NewLibrary(22))
	return file, file.Use(code.Root.Find(func(n *syntax.Node) bool { return n.IsCall("probe") }).Arg(0))
}

func TestVariablesGiveWhatWasStored(t *testing.T) {
	for body, want := range map[string]string{
		"int x = 1; x = 2; probe(x);":                                                       "2",
		"int x = 1; if (c) x = 2; probe(x);":                                                "1 2",
		"int x = 1; if (c) { x = 2; return; } probe(x);":                                    "1",
		"int x = 1; while (c) { probe(x); x = 2; }":                                         "1 2",
		"int x = 1; do { x = 2; if (c) break; x = 3; } while (d); probe(x);":                "2 3",
		"int x = 1; switch (k) { case 0: x = 2; case 1: break; default: x = 3; } probe(x);": "1 2 3",
		"int x = 1; if (c) goto out; x = 2; out: probe(x);":                                 "1 2",
		"int x = 1; again: probe(x); x = 2; goto again;":                                    "1 2",
		"int x = 1; if (c) x = 2; else llvm_unreachable(\"\"); probe(x);":                   "2",
		"int x = 1; c && (x = 2); probe(d ? x : 3);":                                        "1 2 3",
		"int x = 1; auto set = [&] { x = 2; }; probe(x);":                                   "x",
		"Value *x = V; match(V, m_Value(x)); probe(x);":                                     "x",
	} {
		_, use := analyse(t, body)
		var got []string
		for _, leaf := range use.Value.Leaves() {
			got = append(got, leaf.Value.Node.Text())
		}
		slices.Sort(got)
		if strings.Join(slices.Compact(got), " ") != want {
			t.Errorf("%s: values %q, want %q", body, got, want)
		}
	}
}

func TestTruthIsKnownOnlyIfEveryPathHasIt(t *testing.T) {
	for body, want := range map[string]bool{
		"if (V) probe(V);":                                     true,
		"if (V) g(); probe(V);":                                false,
		"if (c || V == nullptr) return; probe(V);":             true,
		"if (c && !V) return; probe(V);":                       false,
		"if (c) assert(V); else if (!V) return; probe(V);":     true,
		"bool ok = c && V; if (ok) probe(V);":                  true,
		"bool ok = c || V; if (ok) probe(V);":                  false,
		"bool ok = false; if (V) ok = true; if (ok) probe(V);": true,
		"if (V) { V = g(); probe(V); }":                        false,
		"while (!V) V = g(); probe(V);":                        true,
		"if (I->getNextNode()) probe(I->getNextNode());":       true,
		"if (I->getNextNode()) probe(J->getNextNode());":       false,
	} {
		if _, use := analyse(t, body); use.IsTrue() != want {
			t.Errorf("%s: known to be true is %t", body, !want)
		}
	}
}

func TestChanceOfAPHI(t *testing.T) {
	for body, want := range map[string]Chance{
		"probe(I);":                                                                    Open,
		"probe(cast<LoadInst>(V));":                                                    Never,
		"if (isa<PHINode>(I)) probe(I);":                                               Surely,
		"if (!dyn_cast<PHINode>(I)) probe(I);":                                         Never,
		"if (isa<PHINode>(I)) g(); probe(I);":                                          Possibly,
		"if (isa<LoadInst, StoreInst>(I)) probe(I);":                                   Never,
		"if (!isa<LoadInst>(I)) probe(I);":                                             Open,
		"switch (I->getOpcode()) { case Instruction::Add: probe(I); }":                 Never,
		"switch (I->getOpcode()) { case Instruction::PHI: break; default: probe(I); }": Never,
		"if (isCandidate(I)) probe(I);":                                                Restricted,
		"probe(cast<Instruction>(I->getOperand(0)));":                                  Possibly,
		"for (auto &Each : *BB) probe(&Each);":                                         Possibly,
		"probe(c ? BB->getTerminator() : new FreezeInst(V));":                          Never,
	} {
		if _, use := analyse(t, body); use.MayBe(api.PHI) != want {
			t.Errorf("%s: chance %d, want %d", body, use.MayBe(api.PHI), want)
		}
	}
}

func TestWalkLeavesOutWhatCannotFollow(t *testing.T) {
	for body, want := range map[string]string{
		"probe(1); a(); if (c) return; b();":                                        "a b",
		"if (c) probe(1); else a(); b();":                                           "b",
		"if (c) probe(1); if (!c) a(); if (d) b();":                                 "b",
		"bool done = false; if (c) { probe(1); done = true; } if (!done) a(); b();": "b",
		"for (auto &Each : *BB) { if (Each.x) a(); else probe(1); }":                "a",
		"probe(1); auto later = [] { a(); }; b();":                                  "b",
	} {
		_, use := analyse(t, body)
		var got []string
		use.At.Walk(func(n *syntax.Node) bool {
			if n.IsCall("a", "b") {
				got = append(got, n.Name())
			}
			return true
		})
		slices.Sort(got)
		if strings.Join(slices.Compact(got), " ") != want {
			t.Errorf("%s: calls %q, want %q", body, got, want)
		}
	}
}

func TestPositions(t *testing.T) {
	names := map[Relation]string{Before: "before", After: "after", BlockStart: "start of", FirstNonPHI: "past PHIs of"}
	for body, want := range map[string]string{
		"IRBuilder<> B(I);": "before I",
		"auto *P = c ? I->getNextNode() : J; B.SetInsertPoint(P);":       "after I; before J",
		"auto It = I->getIterator(); It++; N->insertBefore(It);":         "after I",
		"auto It = I->getIterator(); N->insertBefore(It++);":             "before I",
		"auto It = I->getIterator(); while (c) ++It; N->moveBefore(It);": "before It",
		"new LoadInst(T, P, \"\", &*BB->begin());":                       "start of BB",
		"CallInst::Create(F, Args, \"\", BB->getFirstNonPHIIt());":       "past PHIs of BB",
	} {
		file, _ := analyse(t, body)
		var got []string
		for _, at := range file.Positions() {
			got = append(got, names[at.Relation]+" "+at.Anchor.Node.Text())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: positions %q, want %q", body, got, want)
		}
	}
}
