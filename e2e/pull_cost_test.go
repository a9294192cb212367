package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/github/fake"
)

// foldFunction is about 1 KB of C++ in LLVM's manner, given a number and one more statement.
const foldFunction = `/// Narrows a binary operator whose operands are both extended.
static Value *narrowOperator%d(BinaryOperator &I, IRBuilder<> &B,
                               const DataLayout &DL, Constant *C, Type *Ty) {
  Value *X = nullptr, *Y = nullptr;
  if (!match(&I, m_BinOp(m_ZExt(m_Value(X)), m_OneUse(m_ZExt(m_Value(Y))))))
    return nullptr;
  SmallVector<Instruction *, 8> Worklist;
  for (User *U : I.users()) {
    auto *Trunc = dyn_cast<TruncInst>(U);
    if (!Trunc || Trunc->getType() != X->getType())
      return nullptr;
    Worklist.push_back(Trunc);
  }
  LLVM_DEBUG(dbgs() << "Narrowing " << I << " for " << Worklist.size() << '\n');
  B.SetInsertPoint(&I);
  %s
  Value *Narrow = B.CreateBinOp(I.getOpcode(), X, Y, I.getName() + ".narrow");
  for (Instruction *Dead : reverse(Worklist)) {
    assert(DL.getTypeSizeInBits(Dead->getType()) <= 64 && "Too wide to narrow");
    Dead->replaceAllUsesWith(Narrow);
    Dead->eraseFromParent();
  }
  return Narrow;
}

`

const costFiles = 10

// pullsOfSize returns pull requests of 10 files with so many bytes of C++. The edit touches every fifth function.
func pullsOfSize(bytes int) map[string]fake.Spec {
	base, head := tree{}, tree{}
	for file := range costFiles {
		var before, after strings.Builder
		for n := 100 * file; after.Len() < bytes/costFiles; n++ {
			statement := "++NumNarrowed;"
			fmt.Fprintf(&before, foldFunction, n, statement)
			if n%5 == 0 {
				statement = removedZExt
			}
			fmt.Fprintf(&after, foldFunction, n, statement)
		}
		path := fmt.Sprintf("llvm/lib/Transforms/Scalar/Narrow%d.cpp", file)
		base[path], head[path] = before.String(), after.String()
	}
	return map[string]fake.Spec{
		"edited":          {Base: base, Head: head},
		"new":             {Head: head},
		"without patches": {Base: base, Head: head, NoPatch: slices.Collect(maps.Keys(head))},
	}
}

func TestAReviewTakesAtMostTwoCallsAFilePlusFourteen(t *testing.T) {
	t.Parallel()
	for name, spec := range pullsOfSize(20 << 10) {
		gh, _, user := openPull(t, spec)
		if got := user.report(t, "review", "1", "--post"); len(got.Reviewed) != costFiles || len(got.Findings) == 0 {
			t.Errorf("%s: %d findings in %v", name, len(got.Findings), got.Reviewed)
		}
		if calls := gh.Requests(); len(calls) > 2*costFiles+14 {
			t.Errorf("%s: %d calls: %v", name, len(calls), calls)
		}
	}
}

// BenchmarkPullRequest measures the binary's own CPU time and its API calls, with an empty cache.
func BenchmarkPullRequest(b *testing.B) {
	pulls := pullsOfSize(500 << 10)
	for _, name := range slices.Sorted(maps.Keys(pulls)) {
		b.Run(name, func(b *testing.B) {
			gh, _, user := openPull(b, pulls[name])
			user.reviewbot(b, "version") // Builds the binary.
			var cpu time.Duration
			for b.Loop() {
				got := user.reviewbot(b, "review", "1")
				if got.status != 0 {
					b.Fatal(got.stderr)
				}
				cpu += got.process.UserTime() + got.process.SystemTime()
			}
			b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
			b.ReportMetric(float64(len(gh.Requests()))/float64(b.N), "calls/op")
		})
	}
}
