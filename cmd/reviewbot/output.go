package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"golang.org/x/term"

	"reviewbot/internal/render"
	"reviewbot/internal/report"
)

var formats = []string{"text", "json", "markdown", "sarif", "github"}

// writeReports prints reports in a format. Those meant for people come worst first, after a line for each.
func writeReports(w io.Writer, format string, reports []*report.Report) error {
	if len(reports) == 0 {
		return nil
	}
	if format == "sarif" {
		return render.SARIF(w, reports, version())
	}
	forPeople := len(reports) > 1 && (format == "text" || format == "markdown")
	if forPeople {
		render.WorstFirst(reports)
		fmt.Fprint(w, render.Overview(reports))
	}
	for _, r := range reports {
		if forPeople {
			fmt.Fprintln(w)
		}
		if err := writeReport(w, format, r, len(reports)); err != nil {
			return err
		}
	}
	return nil
}

func writeReport(w io.Writer, format string, r *report.Report, total int) error {
	switch format {
	case "json":
		return render.JSON(w, r)
	case "markdown":
		_, err := io.WriteString(w, render.Markdown(r, math.MaxInt32))
		return err
	case "github":
		const maxStepSummary = 1_000_000
		return errors.Join(render.WorkflowCommands(w, r), appendStepSummary(render.Markdown(r, maxStepSummary/total)))
	default:
		return render.Text(w, r, isTerminal(w) && os.Getenv("NO_COLOR") == "")
	}
}

func appendStepSummary(markdown string) error {
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return fmt.Errorf("GITHUB_STEP_SUMMARY: %w", err)
	}
	_, err = file.WriteString(markdown + "\n")
	return errors.Join(err, file.Close())
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
