package missing

import (
	"context"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/mutate"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/report"
)

// fold is a function that the change newly transforms, and how its input and output correspond.
type fold struct {
	refinement.CheckedFunction
	test          *judge.Test
	input, output *ir.Function
	options       refine.Options

	// survivors maps the instructions that the fold leaves in place to themselves in the output, and created lists the output's others.
	survivors map[*ir.Instruction]*ir.Instruction
	created   []*ir.Instruction
	// roots are the instructions that the fold replaces, and replacements has the value that it gives each.
	roots        []*ir.Instruction
	replacements map[*ir.Instruction]ir.Value
	// conditions are those of the assumptions and branches that stay, from which the fold may have learnt something.
	conditions []*ir.Instruction
}

// longestFold is in instructions. Beyond it a test is about more than one fold, and reviewers ask other things.
const longestFold = 40

// newFold returns nil unless the change makes a right and real difference to a function.
func (r *review) newFold(ctx context.Context, t *judge.Test, checked refinement.CheckedFunction) *fold {
	pair, reason := checked.Lift()
	if reason != "" || len(instructions(pair.Source)) > longestFold || len(pair.Source.Params) != len(pair.Target.Params) {
		return nil
	}
	if !isNewlyFolded(t, checked, pair) {
		return nil
	}
	// Fast-math flags can leave the input so free that nothing is compared. Without them it is not.
	result := r.check(ctx, pair.Source, pair.Target, pair.Options)
	if result.Verdict == report.Refuted || result.Verdict == report.NotModelled && result.Limit.Kind != limit.SourceChoices {
		return nil
	}
	return &fold{CheckedFunction: checked, test: t, input: pair.Source, output: pair.Target, options: pair.Options}
}

// isNewlyFolded goes by the former CHECK lines if there are any.
func isNewlyFolded(t *judge.Test, checked refinement.CheckedFunction, pair *refinement.Pair) bool {
	if checked.Before != nil {
		former, reason := checked.Before.Lift()
		if reason == "" && outline(former.Source, true) == outline(pair.Source, true) {
			now := outline(pair.Target, true)
			return outline(former.Target, true) != now && outline(pair.Source, true) != now
		}
	}
	return looksFolded(t, checked, pair)
}

// looksFolded leaves out negative tests, in which the pass at most commutes operands, adjusts a comparison or infers a flag.
func looksFolded(t *judge.Test, checked refinement.CheckedFunction, pair *refinement.Pair) bool {
	return outline(pair.Source, false) != outline(pair.Target, false) && !negativeMark.MatchString(labelOf(t, checked.Function))
}

// negativeMark matches how authors say that a test must not be folded. A bare "neg" is as often a negation.
var negativeMark = regexp.MustCompile(`(?i)negative.?(test|case)|^negative_|_negative(_?\d+)?(\s|$)|(^|_)(fail|wrong|invalid|mismatch)|` +
	`no_?fold|(do ?n.?t|not|n't|no) ?(be )?(fold|transform|optimi[sz]|simplif|combin)`)

// labelOf returns a function's name, and then the comments just above it.
func labelOf(t *judge.Test, f *refinement.Function) string {
	label, lines := f.Name, t.Head.Lines()
	for line := f.Input.First - 1; line > 0 && !t.Head.IsDirective(line); line-- {
		text := strings.TrimSpace(lines[line-1])
		if text != "" && text[0] != ';' || strings.Contains(text, "RUN:") {
			break
		}
		label += "\n" + testfile.CommentOf(text)
	}
	return label
}

// outline describes what a function computes, whatever its names and the order of independent
// instructions and of commuting operands. Without details, it leaves out constants, predicates and flags too.
func outline(f *ir.Function, withDetails bool) string {
	terms := map[ir.Value]string{}
	for n, p := range f.Params {
		terms[p] = fmt.Sprint("%", n)
	}
	var lines []string
	for inst := range f.Instructions {
		var operands []string
		for _, operand := range inst.Operands {
			if c, ok := operand.(ir.Constant); ok && withDetails {
				terms[c] = ir.NewPrinter(f.Module, 0).Operand(c)
			}
			operands = append(operands, terms[operand])
		}
		if commutes(inst) || !withDetails && (isCompare(inst) || inst.Op == ir.OpSelect) {
			slices.Sort(operands)
		}
		line := fmt.Sprint(operationOf(inst), inst.Typ, operands)
		if withDetails {
			line += fmt.Sprint(inst.Pred, inst.Align, held(inst))
		}
		lines, terms[inst] = append(lines, line), fmt.Sprintf("%x", fingerprint(line))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func fingerprint(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

func instructions(f *ir.Function) []*ir.Instruction { return slices.Collect(f.Instructions) }

func isCompare(inst *ir.Instruction) bool { return inst.Op == ir.OpICmp || inst.Op == ir.OpFCmp }

// operationOf tells calls apart by their callees.
func operationOf(inst *ir.Instruction) string {
	if callee := inst.Callee(); callee != nil && callee.Intrinsic() == "" {
		return "@" + callee.Name
	}
	return mutate.Operation(inst)
}

var commutingOperation = regexp.MustCompile(`^(f?add|f?mul|and|x?or|llvm\.([su]?(min|max)\w*|[su](add|mul)\.(sat|with\.overflow)))$`)

func commutes(inst *ir.Instruction) bool {
	return len(inst.Operands) == 2 && commutingOperation.MatchString(mutate.Operation(inst))
}

// draft is a copy of a function to edit, which is addressed by the values of the original.
type draft struct {
	*ir.Function
	copies map[ir.Value]ir.Value
}

func newDraft(f *ir.Function) draft {
	d := draft{f.Extract(), map[ir.Value]ir.Value{}}
	for n, p := range f.Params {
		d.copies[p] = d.Params[n]
	}
	copies := instructions(d.Function)
	for n, inst := range instructions(f) {
		d.copies[inst] = copies[n]
	}
	return d
}

func (d draft) inst(original *ir.Instruction) *ir.Instruction {
	return d.copies[original].(*ir.Instruction)
}
