// Replay reviews the recent commits of git checkouts, and counts what each rule says.
//
//	go run ./internal/replay -reviewbot ./reviewbot -out findings CHECKOUT...
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"reviewbot/internal/finding"
)

// branchDates holds the day on which each release branched, from firstRelease on.
var branchDates = []string{
	"2021-07-28", "2022-02-02", "2022-07-27", "2023-01-25", "2023-07-25",
	"2024-01-24", "2024-07-23", "2025-01-29", "2025-07-15", "2026-01-13",
}

const firstRelease = 13

// releaseOn returns the newest release that had branched by a day. The
// projects follow LLVM's main branch, which has all of that release's removals.
func releaseOn(day string) int {
	branched, _ := slices.BinarySearch(branchDates, day)
	return firstRelease + max(0, branched-1)
}

type options struct {
	reviewbot, out string
	commits        int
}

func main() {
	var o options
	flag.StringVar(&o.reviewbot, "reviewbot", "reviewbot", "the binary to run")
	flag.StringVar(&o.out, "out", "", "a directory for each commit's JSON report, if it has findings")
	flag.IntVar(&o.commits, "commits", 350, "commits of each checkout")
	flag.Parse()
	counts := tally{findings: map[string]int{}, inline: map[string]int{}, alarmsBy: map[string]int{}}
	var replays sync.WaitGroup
	for _, checkout := range flag.Args() {
		replays.Go(func() {
			if err := o.replay(checkout, &counts); err != nil {
				log.Fatalf("%s: %v", checkout, err)
			}
		})
	}
	replays.Wait()
	counts.print()
}

func (o options) replay(checkout string, counts *tally) error {
	history, err := output(checkout, "git", "log", "--first-parent", "--min-parents=1", "--format=%H %cs", "-n", strconv.Itoa(o.commits))
	if err != nil {
		return err
	}
	binary, err := exec.LookPath(o.reviewbot)
	if err == nil {
		binary, err = filepath.Abs(binary)
	}
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(history)) {
		commit, day, _ := strings.Cut(strings.TrimSpace(line), " ")
		raw, err := output(checkout, binary, "review", "--git", commit+"~.."+commit, "--format", "json", "--llvm-version", strconv.Itoa(releaseOn(day)))
		if err != nil {
			log.Printf("%s was not reviewed: %v", commit, err)
			continue
		}
		var report struct{ Findings []finding.Finding }
		if err := json.Unmarshal(raw, &report); err != nil {
			return err
		}
		counts.add(report.Findings)
		if o.out != "" && len(report.Findings) > 0 {
			name := filepath.Join(o.out, filepath.Base(checkout)+"-"+commit[:12]+".json")
			if err := errors.Join(os.MkdirAll(o.out, 0o755), os.WriteFile(name, raw, 0o644)); err != nil {
				return err
			}
		}
	}
	return nil
}

func output(dir, program string, args ...string) ([]byte, error) {
	command := exec.Command(program, args...)
	command.Dir = dir
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}

// tally counts by rule id. An alarm is an inline warning or error.
type tally struct {
	mu                         sync.Mutex
	commits, alarmed           int
	findings, inline, alarmsBy map[string]int
}

func (t *tally) add(findings []finding.Finding) {
	t.mu.Lock()
	defer t.mu.Unlock()
	alarms := map[string]bool{}
	for _, f := range findings {
		t.findings[f.Rule]++
		if f.Inline {
			t.inline[f.Rule]++
		}
		if f.Inline && f.Severity >= finding.Warning {
			alarms[f.Rule] = true
		}
	}
	for rule := range alarms {
		t.alarmsBy[rule]++
	}
	t.commits++
	t.alarmed += min(1, len(alarms))
}

func (t *tally) print() {
	fmt.Println("| Rule | Findings | Inline | Commits with an inline warning or error |\n|---|--:|--:|--:|")
	for _, rule := range slices.Sorted(maps.Keys(t.findings)) {
		fmt.Printf("| `%s` | %d | %d | %d |\n", rule, t.findings[rule], t.inline[rule], t.alarmsBy[rule])
	}
	fmt.Printf("\n%d of %d commits (%.1f%%) draw an inline warning or error.\n", t.alarmed, t.commits, 100*float64(t.alarmed)/float64(max(1, t.commits)))
}
