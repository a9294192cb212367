package digest

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
)

// history holds, for each prefix after the change, those that its RUN lines had before.
type history map[string][][]string

// followRuns is needed since regenerating splits a shared prefix when outputs
// part, and joins prefixes when they meet.
func followRuns(base, head []lit.Check) history {
	byChain := map[string][]string{}
	for _, check := range base {
		byChain[fmt.Sprint(check.Chain)] = check.Options.ActivePrefixes()
	}
	h := history{}
	for _, check := range head {
		before, kept := byChain[fmt.Sprint(check.Chain)]
		if !kept {
			before = check.Options.ActivePrefixes()
		}
		for _, after := range check.Options.ActivePrefixes() {
			h[after] = append(h[after], before)
		}
	}
	return h
}

func (h history) succeeds(after, before string) bool {
	return slices.ContainsFunc(h[after], func(prefixes []string) bool { return slices.Contains(prefixes, before) })
}

// pairs yields each of a function's bodies with the ones that it replaces.
func pairs(base, head []testfile.Body, earlier history) iter.Seq2[testfile.Body, testfile.Body] {
	return func(yield func(old, body testfile.Body) bool) {
		for _, body := range head {
			kept := slices.ContainsFunc(base, func(old testfile.Body) bool { return old.Prefix == body.Prefix })
			for _, old := range base {
				replaces := old.Prefix == body.Prefix || !kept && earlier.succeeds(body.Prefix, old.Prefix)
				if replaces && !yield(old, body) {
					return
				}
			}
		}
	}
}

// removedRuns takes each new RUN line as an edit of the vanished one that it is most like.
func removedRuns(base, head *lit.Test) []string {
	gone, added := runsOnlyIn(base, head), runsOnlyIn(head, base)
	if len(added) >= len(gone) {
		return nil
	}
	for _, run := range added {
		words := strings.Fields(run)
		likest, most := 0, -1
		for i, candidate := range gone[:min(len(gone), maxCandidates)] {
			shared := slices.DeleteFunc(strings.Fields(candidate), func(word string) bool { return !slices.Contains(words, word) })
			if len(shared) > most {
				likest, most = i, len(shared)
			}
		}
		gone = slices.Delete(gone, likest, likest+1)
	}
	return gone
}

// maxCandidates keeps a file of very many RUN lines from costing their square.
const maxCandidates = 100

func runsOnlyIn(test, other *lit.Test) []string {
	tidy := func(run lit.Run) string { return strings.Join(strings.Fields(run.Text), " ") }
	known := map[string]bool{}
	for _, run := range other.Runs {
		known[tidy(run)] = true
	}
	var only []string
	for _, run := range test.Runs {
		if text := tidy(run); !known[text] {
			only = append(only, text)
		}
	}
	return only
}
