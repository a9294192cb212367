package mutants

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/tool"
)

// optimiser puts many functions through one RUN line of one build, in few starts of opt.
type optimiser struct {
	build *tool.Build
	chain tool.Chain
}

// output is what opt made of one function. It is zero if that was not run, or came out unreadable.
type output struct {
	function *ir.Function
	failure  *failure
	// ran is false for a function that narrowing gave up on.
	ran bool
}

// failure is how opt failed on a function alone.
type failure struct {
	// ending is Succeeded if opt printed invalid IR.
	ending          tool.Ending
	complaint, pass string
}

// isFault is false where the build only does not read a function.
func (f *failure) isFault() bool { return f != nil && f.ending != tool.Refused }

// chunkSize makes the start of opt a fifth of its time.
const chunkSize = 1000

// optimiseAll returns each function's output, and the work done. Once a function has failed,
// those that are its kin are given up, unless they have run. areKin takes indices.
func (o *optimiser) optimiseAll(ctx context.Context, functions []*ir.Function, areKin func(i, j int) bool) ([]output, int, error) {
	outputs := make([]output, len(functions))
	chunks := make([]*narrowing, (len(functions)+chunkSize-1)/chunkSize)
	for i := range chunks {
		chunks[i] = &narrowing{optimiser: o, functions: functions, outputs: outputs, areKin: areKin}
	}
	for i := range functions {
		chunk := chunks[i*len(chunks)/len(functions)]
		chunk.all = append(chunk.all, i)
	}
	errs := iter.Map(chunks, func(chunk **narrowing) error { return (*chunk).run(ctx) })
	work := 0
	for _, chunk := range chunks {
		work += chunk.work
	}
	return outputs, work, errors.Join(errs...)
}

// narrowing runs one chunk of functions, and splits it wherever opt fails.
type narrowing struct {
	*optimiser
	functions []*ir.Function
	outputs   []output
	areKin    func(i, j int) bool
	all       []int

	failed              []int
	starts, hangs, work int
}

// isOver bounds the narrowing of one chunk. Halving it down to one function takes 11 runs that fail.
func (n *narrowing) isOver() bool {
	const maxStarts, maxHangs, maxHungFunctions = 64, 14, 2
	hung := slices.DeleteFunc(slices.Clone(n.failed), func(i int) bool { return !n.outputs[i].failure.isSlow() })
	return n.starts >= maxStarts || n.hangs >= maxHangs || len(hung) >= maxHungFunctions
}

func (n *narrowing) run(ctx context.Context) error {
	for pending := [][]int{n.all}; len(pending) > 0 && !n.isOver(); {
		part := slices.DeleteFunc(slices.Clone(pending[0]), n.isKinOfFailed)
		pending = pending[1:]
		if len(part) == 0 {
			continue
		}
		a, err := n.start(ctx, pick(n.functions, part))
		if err != nil {
			return err
		}
		n.count(a)
		switch {
		case a.failure == nil:
			for i, index := range part {
				n.outputs[index] = output{function: a.functions[i], ran: true}
			}
		case len(part) == 1:
			n.outputs[part[0]] = output{failure: a.failure, ran: true}
			n.failed = append(n.failed, part[0])
		case a.suspect >= 0:
			pending = append([][]int{part[a.suspect : a.suspect+1], part[:a.suspect], part[a.suspect+1:]}, pending...)
		default:
			pending = append([][]int{part[:len(part)/2], part[len(part)/2:]}, pending...)
		}
	}
	return nil
}

func (n *narrowing) isKinOfFailed(i int) bool {
	return slices.ContainsFunc(n.failed, func(failed int) bool { return n.areKin(i, failed) })
}

func (n *narrowing) count(a attempt) {
	n.starts++
	n.work += a.work
	if a.failure.isSlow() {
		n.hangs++
	}
}

// isSlow tells whether opt ran until it met a limit.
func (f *failure) isSlow() bool {
	return f != nil && (f.ending == tool.Hung || f.ending == tool.OutOfMemory)
}

func pick[T any](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = items[index]
	}
	return picked
}

// attempt is one run of the chain on one module.
type attempt struct {
	// functions holds nil for an output that is missing or unreadable.
	functions []*ir.Function
	failure   *failure
	// suspect is the function that the failure points to, or -1.
	suspect int
	work    int
}

const namePrefix = "mutant."

func (o *optimiser) start(ctx context.Context, functions []*ir.Function) (attempt, error) {
	batch := functions[0].Module.CloneEmpty()
	names := make([]string, len(functions))
	for i, f := range functions {
		names[i] = batch.Import(f, namePrefix+strconv.Itoa(i)).Name
	}
	a, err := o.optimise(ctx, o.print(batch), names)
	a.work += workOn(functions...) + workOn(a.functions...)
	return a, err
}

// print writes a module, which it changes, as the build reads it.
func (o *optimiser) print(m *ir.Module) string {
	m.Downgrade(o.build.Release)
	return ir.NewPrinter(m, o.build.Release).Module()
}

// optimise runs the chain on a module's text, and returns the named functions.
func (o *optimiser) optimise(ctx context.Context, text string, names []string) (attempt, error) {
	a := attempt{work: len(o.chain) * workPerStart, suspect: -1}
	result, err := o.chain.Run(ctx, text)
	if err != nil {
		return a, err
	}
	if result.Ending != tool.Succeeded {
		a.failure, a.suspect = &failure{result.Ending, result.Complaint(), result.Pass()}, suspectIn(result.Stderr, text, names)
		if a.failure.isSlow() {
			a.work += workPerHang
		}
		return a, nil
	}
	if a.functions = o.read(result.Stdout, names); !slices.Contains(a.functions, nil) {
		return a, nil
	}
	// What reviewbot cannot read may only be newer than it, so the build decides.
	a.work += workPerStart
	verified, err := o.build.Verifier().Run(ctx, result.Stdout)
	if err == nil && verified.Ending == tool.Refused {
		a.failure, a.suspect = &failure{complaint: verified.Complaint()}, suspectIn(verified.Stderr, result.Stdout, names)
	}
	return a, err
}

func (o *optimiser) read(text string, names []string) []*ir.Function {
	functions := make([]*ir.Function, len(names))
	module, err := o.parse(text)
	if err != nil {
		return functions
	}
	for i, name := range names {
		if f := module.Function(name); f != nil && !f.IsDeclaration() && ir.VerifyFunction(f) == nil {
			functions[i] = f
		}
	}
	return functions
}

func (o *optimiser) parse(text string) (*ir.Module, error) {
	return ir.Parse(text, o.build.ParseOptions(text))
}

var (
	mutantName = regexp.MustCompile(regexp.QuoteMeta(namePrefix) + `\d+`)
	errorLine  = regexp.MustCompile(`<stdin>:(\d+):\d+: error`)
)

// suspectIn finds the function that a stack dump or the verifier names, or in which the parser stopped.
func suspectIn(stderr, input string, names []string) int {
	if at := errorLine.FindStringSubmatch(stderr); at != nil {
		line, _ := strconv.Atoi(at[1])
		lines := strings.SplitAfterN(input, "\n", line+1)
		stderr = strings.Join(lines[:min(line, len(lines))], "")
	}
	last := max(strings.LastIndex(stderr, namePrefix), 0)
	return slices.Index(names, mutantName.FindString(stderr[last:]))
}
