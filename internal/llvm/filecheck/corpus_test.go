package filecheck_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/testenv"
)

// realOutput runs LLVM 22's opt or llc as the RUN line does. It returns nothing
// for any other chain, and for a command that names a file.
func realOutput(t *testing.T, text string, check lit.Check) string {
	t.Helper()
	if len(check.Chain) != 1 || check.Source != "%s" {
		return ""
	}
	c := check.Chain[0]
	args := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return arg == "%s" })
	if c.Tool != "opt" && c.Tool != "llc" || strings.ContainsAny(strings.Join(args, " "), "%/") {
		return ""
	}
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, c.Tool+"-22"), args...)
	var output strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stdout = t.TempDir(), strings.NewReader(text), &output
	if c.Stderr == lit.ToStdout {
		cmd.Stderr = &output
	}
	if cmd.Run() != nil {
		return ""
	}
	return output.String()
}

// mutate deletes, repeats, swaps or alters one line.
func mutate(output string, how int, random *rand.Rand) string {
	lines := strings.Split(output, "\n")
	i, j := random.IntN(len(lines)), random.IntN(len(lines))
	switch how % 4 {
	case 0:
		lines = slices.Delete(lines, i, i+1)
	case 1:
		lines = slices.Insert(lines, j, lines[i])
	case 2:
		lines[i], lines[j] = lines[j], lines[i]
	default:
		at := random.IntN(len(lines[i]) + 1)
		lines[i] = lines[i][:at] + "7" + lines[i][min(at+1, len(lines[i])):]
	}
	return strings.Join(lines, "\n")
}

// portableArgs drops the check file and the input file, which the comparison supplies.
func portableArgs(check lit.Check) []string {
	return slices.DeleteFunc(slices.Clone(check.Command.Args), func(arg string) bool {
		return arg == "%s" || arg == check.Options.InputFile || strings.Contains(arg, "-input-file")
	})
}

func agreeOnCorpus(t *testing.T, cases []testenv.Case, mutants int) (summary string) {
	t.Helper()
	peer := newOracle(t)
	random := rand.New(rand.NewPCG(1, 1))
	sources, statuses := map[string]int{}, map[int]int{}
	for _, c := range cases {
		text := testenv.ReadFile(t, c.Files[0])
		for _, check := range lit.Parse(text).Checks() {
			if check.Err != nil || check.Options.CheckFile != "%s" {
				continue
			}
			output, source := realOutput(t, text, check), "opt or llc"
			if output == "" {
				output, source = exampleOutput(text, check.Options), "written from the patterns"
			}
			sources[source]++
			for i := range 1 + mutants {
				input := output
				if i > 0 {
					input = mutate(output, i+len(text), random)
				}
				want := peer.run(t, text, input, portableArgs(check))
				if got := ours(text, input, portableArgs(check)); !got.equal(want) {
					t.Errorf("%s:%d, mutant %d: got %v, FileCheck %v", c.ID, check.Run.Line, i, got, want)
				}
				statuses[want.Status]++
			}
		}
	}
	return fmt.Sprintf("FileCheck commands by output: %v; comparisons by exit status: %v", sources, statuses)
}

func exampleOutput(text string, options filecheck.Options) string {
	file, err := filecheck.Parse(text, options)
	if err != nil {
		return text
	}
	return file.Example()
}

func TestAgreesOnCorpusSample(t *testing.T) {
	agreeOnCorpus(t, testenv.Every(120, testenv.Corpus(t, "lit")), 2)
}
