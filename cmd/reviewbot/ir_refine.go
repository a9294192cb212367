package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/smt"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/render"
	"reviewbot/internal/report"
)

var refineFormats = map[string]func(io.Writer, *report.Report) error{"text": writeVerdicts, "json": render.JSON}

func newIRRefineCommand() *cobra.Command {
	var options refine.Options
	var format, solver string
	cmd := &cobra.Command{
		Use:   "refine FILE [TARGET]",
		Short: "Look for an input on which one function does what another may not",
		Long: `Look for an input on which a target function does what its source may not.

With one file, @src is compared with @tgt, and each @srcNAME with @tgtNAME. With two,
each function of FILE is compared with its namesake in TARGET. Either may be "-".

The verdict is confirmed (every input was tried, or --solver proved it), no-counterexample (some were),
not-modelled (with the reason) or refuted. The exit status is 1 if any is refuted.`,
		Example: "  reviewbot ir refine pair.ll\n  opt -S -passes=instcombine test.ll | reviewbot ir refine test.ll -",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			write := refineFormats[format]
			switch {
			case write == nil:
				return fmt.Errorf("unknown format %q: use text or json", format)
			case options.Steps <= 0:
				return errors.New("--steps must be positive")
			}
			pairs, err := readPairs(cmd, args)
			if err != nil {
				return err
			}
			r := solvedReport(cmd, solver, args[len(args)-1], pairs, options)
			if err := write(cmd.OutOrStdout(), r); err != nil || len(r.Findings) == 0 {
				return err
			}
			return exitFound
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "output `format`: text or json")
	cmd.Flags().IntVar(&options.Steps, "steps", refine.DefaultSteps, "instructions to execute for each function, roughly")
	cmd.Flags().BoolVar(&options.Legacy, "legacy", false, "also accept the semantics of LLVM 15 and before")
	bindSolver(cmd, &solver)
	return cmd
}

func readPairs(cmd *cobra.Command, names []string) ([]refine.Transform, error) {
	if len(names) == 2 && names[0] == "-" && names[1] == "-" {
		return nil, errors.New("only one of the two files can be standard input")
	}
	var modules []*ir.Module
	for _, name := range names {
		text, err := readText(cmd, name)
		if err != nil {
			return nil, err
		}
		module, err := ir.Parse(text, ir.Options{})
		if err != nil {
			reportIRFault(cmd, name, "error", err)
			return nil, exitFailed
		}
		modules = append(modules, module)
	}
	pairs, missing := refine.TransformsWithin(modules[0]), "@src; give it @src and @tgt, or name a second file"
	if len(modules) == 2 {
		pairs, missing = refine.TransformsAcross(modules[0], modules[1]), "function"
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s defines no %s", names[0], missing)
	}
	return pairs, nil
}

// solvedReport is refinementReport with the help of any solver that is named. What goes wrong with that is a warning.
func solvedReport(cmd *cobra.Command, program, path string, pairs []refine.Transform, options refine.Options) *report.Report {
	if program == "" {
		return refinementReport(cmd.Context(), path, pairs, options)
	}
	solver := smt.Open(cmd.Context(), program)
	defer solver.Close()
	// Someone who asks about one pair will wait longer than a review can.
	options.Solver, options.Patience = solver, 10*refine.DefaultPatience
	r := refinementReport(cmd.Context(), path, pairs, options)
	r.Notes = solver.Notes()
	for _, note := range r.Notes {
		cmd.PrintErrln("warning:", finding.Printable(string(note)))
	}
	return r
}

// refinementReport checks each pair. path names the file that holds the targets.
func refinementReport(ctx context.Context, path string, pairs []refine.Transform, options refine.Options) *report.Report {
	r := &report.Report{Target: path}
	for _, pair := range pairs {
		result := refine.Check(ctx, pair.Source, pair.Target, options)
		detail := explain.Result(result)
		r.Checks = append(r.Checks, report.Check{
			Path: path, Function: pair.Source.Name, Method: report.Refinement, Verdict: result.Verdict, By: result.By, Detail: detail,
		})
		if result.Verdict != report.Refuted {
			continue
		}
		c, line := result.Counterexample, pair.Target.Pos.Line
		if c.At != nil {
			line = c.At.Pos.Line
		}
		f := finding.Finding{
			Rule: report.RuleMiscompile, Severity: finding.Error, Path: path, Line: line, EndLine: line,
			Message: detail, Inline: true, Scope: pair.Source.Name, Counterexample: explain.JSON(c),
		}
		if c.Weakness != witness.NotWeak {
			f.Severity, f.Inline = finding.Warning, false
		}
		r.Findings = append(r.Findings, f)
	}
	finding.Fingerprint(r.Findings)
	return r
}

// writeVerdicts prints a line for each function. A refutation leads with the place in the target.
func writeVerdicts(w io.Writer, r *report.Report) error {
	var out strings.Builder
	findings := r.Findings
	for _, check := range r.Checks {
		if check.Verdict == report.Refuted {
			fmt.Fprintf(&out, "%s:%d: ", findings[0].Path, findings[0].Line)
			findings = findings[1:]
		}
		fmt.Fprintf(&out, "@%s: %s: %s\n", check.Function, check.Verdict, check.Detail)
	}
	_, err := io.WriteString(w, finding.Printable(out.String()))
	return err
}
