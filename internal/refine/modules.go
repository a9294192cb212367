package refine

import (
	"slices"
	"strings"

	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/report"
)

// Pair is a source function and its target, which is nil if there is none.
type Pair struct{ Source, Target *ir.Function }

func definitions(m *ir.Module) []*ir.Function {
	return slices.DeleteFunc(slices.Clone(m.Functions), (*ir.Function).IsDeclaration)
}

// PairsWithin pairs @src with @tgt, and each @srcNAME with @tgtNAME.
func PairsWithin(m *ir.Module) []Pair {
	var pairs []Pair
	for _, f := range definitions(m) {
		if suffix, ok := strings.CutPrefix(f.Name, "src"); ok {
			pairs = append(pairs, Pair{f, m.Function("tgt" + suffix)})
		}
	}
	return pairs
}

// PairsAcross pairs each function that source defines with its namesake in target.
// Functions without a name are paired in their order.
func PairsAcross(source, target *ir.Module) []Pair {
	var pairs []Pair
	unnamed := slices.DeleteFunc(definitions(target), func(f *ir.Function) bool { return f.Name != "" })
	for _, f := range definitions(source) {
		pair := Pair{f, target.Function(f.Name)}
		if f.Name == "" && len(unnamed) > 0 {
			pair.Target, unnamed = unnamed[0], unnamed[1:]
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// Report checks each pair. path names the file that holds the targets.
func Report(path string, pairs []Pair, options Options) *report.Report {
	r := &report.Report{Target: path}
	for _, pair := range pairs {
		result := Result{Verdict: report.NotModelled, Reason: "it has no target to compare with"}
		if pair.Target != nil {
			if failure := panics.Try(func() { result = Check(pair.Source, pair.Target, options) }); failure != nil {
				result.Reason = finding.Textf("reviewbot failed on it: %s", failure.Value)
			}
		}
		r.Checks = append(r.Checks, report.Check{
			Path: path, Function: pair.Source.Name, Method: report.Refinement, Verdict: result.Verdict, Detail: result.Reason,
		})
		c := result.Counterexample
		if c == nil {
			continue
		}
		f := finding.Finding{
			Rule: report.RuleMiscompile, Severity: finding.Error, Path: path, Line: pair.Target.Pos.Line,
			Message: result.Reason, Inline: true, Scope: pair.Source.Name,
		}
		if c.At != nil {
			f.Line = c.At.Pos.Line
		}
		if f.EndLine = f.Line; c.Weakness != NotWeak {
			f.Severity, f.Inline = finding.Warning, false
		}
		r.Findings = append(r.Findings, f)
	}
	finding.Fingerprint(r.Findings)
	return r
}
