package refinement

import (
	"context"
	"path"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/report"
)

// Method raises check-miscompile for the output of any of the languages.
func Method(languages ...Language) judge.Method { return Proving{}.Method(languages...) }

// Method is [Method] with a solver.
func (p Proving) Method(languages ...Language) judge.Method {
	method := judge.Method{
		Rules: []string{report.RuleMiscompile},
		Start: func(t *judge.Test) judge.Judge {
			r := &refiner{Test: t, languages: languages, work: newWork(), proving: p, unproved: map[string]bool{}}
			r.work.proving = p
			return r
		},
	}
	for _, language := range languages {
		method.Extensions = append(method.Extensions, language.Extensions...)
	}
	return method
}

// refiner judges one test.
type refiner struct {
	*judge.Test
	languages   []Language
	work        *work
	miscompiles []judged
	proving     Proving
	// proved holds the confirmed verdicts, and unproved names the functions that have any other.
	proved   []judged
	unproved map[string]bool
	// bodies caches formerBodies.
	bodies map[string]string
}

// Run gives a verdict on each function that the change touches.
func (r *refiner) Run(ctx context.Context, check lit.Check) finding.Text {
	run := &Run{Check: check, Test: r.Head, Settings: r.Settings, Output: r.Outputs[check.Run], work: r.work}
	language := r.languageOf(run)
	if !r.Rules.IsOn(report.RuleMiscompile) || language == nil {
		return ""
	}
	if r.work.isSpent() {
		r.Skip(budgetSpent, report.RuleMiscompile)
		return budgetSpent
	}
	functions, reason := language.Read(ctx, run)
	if reason != "" {
		return reason
	}
	if len(functions) == 0 {
		return "no `CHECK-LABEL` names a function of the input"
	}
	isTouched, redefined := Touched(r.Test, check), editedDefinitions(r.Test, check)
	touched := slices.DeleteFunc(functions, func(f *Function) bool { return !isTouched(f) && redefined.lineUsedBy(r.Head, f) == 0 })
	if len(touched) == 0 {
		return "the change touches no function that the RUN line checks"
	}
	outcomes := map[*Function]*Outcome{}
	for batch := range slices.Chunk(r.plan(ctx, run, language, touched), batchSize) {
		if ctx.Err() != nil {
			break
		}
		for i, o := range r.work.judgeAll(ctx, r.Head, batch) {
			outcomes[batch[i].function] = o
		}
	}
	settled := r.Settled(check.Run, report.Reference)
	for _, f := range touched {
		if o := outcomes[f]; o != nil && (o.Verdict != report.NotModelled || o.Unfinished || !settled[f.Name]) {
			r.record(check.Run, judged{o, f, language, run})
		}
	}
	return "the change only renames values in the functions that the RUN line checks"
}

func (r *refiner) languageOf(run *Run) *Language {
	for i, language := range r.languages {
		if slices.Contains(language.Extensions, path.Ext(run.Test.Path)) && language.Applies(run) {
			return &r.languages[i]
		}
	}
	return nil
}

func (r *refiner) record(run *lit.Run, j judged) {
	r.Record(run, report.Check{Function: j.function.Name, Method: report.Refinement, Verdict: j.Verdict, By: j.By, Detail: j.Detail})
	if j.Crashed {
		r.Fail(j.Detail, report.RuleMiscompile)
	} else if j.Unfinished {
		r.Skip(j.Detail, report.RuleMiscompile)
	}
	if j.Verdict == report.Confirmed {
		r.proved = append(r.proved, j)
	} else {
		r.unproved[j.function.Name] = true
	}
	if j.Verdict == report.Refuted {
		r.miscompiles = append(r.miscompiles, j)
	}
}

// Finish turns the refutations into findings.
func (r *refiner) Finish(ctx context.Context) {
	r.Charge(r.work.steps)
	if r.proving.Solver != nil {
		r.clearProved()
	}
	if len(r.miscompiles) > 0 {
		past := newHistory(r)
		r.reportMiscompiles(ctx, past)
		r.Charge(past.work.steps)
	}
}
