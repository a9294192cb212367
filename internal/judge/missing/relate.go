package missing

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
	"reviewbot/internal/report"
)

// relate works out how the input and the output correspond.
func (r *review) relate(ctx context.Context, f *fold) {
	f.survivors, f.replacements, f.created = map[*ir.Instruction]*ir.Instruction{}, map[*ir.Instruction]ir.Value{}, instructions(f.output)
	for inst := range f.input.Instructions {
		if n := slices.IndexFunc(f.created, func(other *ir.Instruction) bool { return f.isUnchanged(inst, other) }); n >= 0 {
			f.survivors[inst] = f.created[n]
			f.created = slices.Delete(f.created, n, n+1)
		}
	}
	unclaimed := slices.Clone(f.created)
	for inst := range f.input.Instructions {
		survivor := f.survivors[inst]
		switch {
		case survivor != nil && fmt.Sprint(held(survivor)) != fmt.Sprint(held(inst)):
			f.roots, f.replacements[inst] = append(f.roots, inst), survivor
		case survivor != nil || !inst.Typ.IsVoid():
		default:
			n := slices.IndexFunc(unclaimed, func(other *ir.Instruction) bool { return isLike(inst, other) })
			if n < 0 {
				f.roots = append(f.roots, inst)
				continue
			}
			r.findRoots(ctx, f, inst, unclaimed[n])
			unclaimed = slices.Delete(unclaimed, n, n+1)
		}
	}
	f.findConditions()
}

func (f *fold) findConditions() {
	for inst := range f.input.Instructions {
		if len(f.roots) == 0 || inst.Op != ir.OpBr && operationOf(inst) != "llvm.assume" {
			continue
		}
		condition, ok := inst.Operands[0].(*ir.Instruction)
		if ok && f.survivors[condition] != nil && !slices.Contains(f.roots, condition) && !slices.Contains(f.conditions, condition) {
			f.conditions = append(f.conditions, condition)
		}
	}
}

func isLike(a, b *ir.Instruction) bool {
	return a.Op == b.Op && a.Typ.Equal(b.Typ) && len(a.Operands) == len(b.Operands) && operationOf(a) == operationOf(b)
}

func (f *fold) isUnchanged(inst, other *ir.Instruction) bool {
	if !isLike(inst, other) || !slices.Equal(inst.Indices, other.Indices) {
		return false
	}
	if inst.Op == ir.OpPhi && haveOneName(inst, other) {
		return true
	}
	if inst.Pred == other.Pred && slices.EqualFunc(inst.Operands, other.Operands, f.corresponds) {
		return true
	}
	return (commutes(inst) || isCompare(inst) && mutate.Swapped(inst.Pred) == other.Pred) &&
		f.corresponds(inst.Operands[0], other.Operands[1]) && f.corresponds(inst.Operands[1], other.Operands[0])
}

// corresponds reports whether a value of the input is one of the output.
func (f *fold) corresponds(v, w ir.Value) bool {
	switch v.(type) {
	case *ir.Param, *ir.Instruction:
		return f.counterpart(v) == w
	case *ir.Block:
		_, ok := w.(*ir.Block)
		return ok
	case ir.GlobalValue:
		return ir.NameOf(v) == ir.NameOf(w)
	}
	return ir.SameValue(v, w)
}

// counterpart returns a parameter or a surviving instruction as the output has it, or nil.
func (f *fold) counterpart(v ir.Value) ir.Value {
	if p, ok := v.(*ir.Param); ok {
		return f.output.Params[slices.Index(f.input.Params, p)]
	}
	if inst, ok := v.(*ir.Instruction); ok && f.survivors[inst] != nil {
		return f.survivors[inst]
	}
	return nil
}

var punctuation = strings.NewReplacer(".", "_", "-", "_")

// haveOneName allows for the spelling of a name as a FileCheck variable.
func haveOneName(a, b *ir.Instruction) bool {
	return a.Name != "" && strings.EqualFold(punctuation.Replace(a.Name), punctuation.Replace(b.Name))
}

// findRoots descends from an instruction whose value the output still has, past those that only use what was folded.
func (r *review) findRoots(ctx context.Context, f *fold, inst *ir.Instruction, replacement ir.Value) {
	if _, seen := f.replacements[inst]; seen {
		return
	}
	f.replacements[inst] = replacement
	heir, ok := replacement.(*ir.Instruction)
	isUser := ok && isLike(inst, heir) && inst.Pred == heir.Pred && inst.Op != ir.OpPhi
	var folded []int
	for n := 0; isUser && n < len(inst.Operands); n++ {
		if v, w := inst.Operands[n], heir.Operands[n]; !f.corresponds(v, w) {
			_, isInstruction := v.(*ir.Instruction)
			isUser = isInstruction && v.Type().Equal(w.Type()) && (inst.Typ.IsVoid() || r.passesSameValue(ctx, f, inst, heir, n))
			folded = append(folded, n)
		}
	}
	if !isUser {
		f.roots = append(f.roots, inst)
		return
	}
	for _, n := range folded {
		r.findRoots(ctx, f, inst.Operands[n].(*ir.Instruction), heir.Operands[n])
	}
}

func (r *review) passesSameValue(ctx context.Context, f *fold, inst, heir *ir.Instruction, n int) bool {
	input, output := newDraft(f.input), newDraft(f.output)
	for _, user := range []*ir.Instruction{input.inst(inst), output.inst(heir)} {
		mutate.UseBefore(user, user.Operands[n])
	}
	verdict := r.check(ctx, input.Function, output.Function, f.options).Verdict
	return verdict == report.Confirmed || verdict == report.NoCounterexample
}

// heirs returns the new instructions that may be an old one changed in place, or copies of it.
func (f *fold) heirs(inst *ir.Instruction) []*ir.Instruction {
	alike := slices.DeleteFunc(slices.Clone(f.created), func(other *ir.Instruction) bool { return operationOf(other) != operationOf(inst) })
	if n := slices.IndexFunc(alike, func(other *ir.Instruction) bool { return haveOneName(inst, other) || f.replacements[inst] == other }); n >= 0 {
		return alike[n : n+1]
	}
	return slices.DeleteFunc(alike, func(other *ir.Instruction) bool {
		return slices.ContainsFunc(instructions(f.input), func(old *ir.Instruction) bool {
			return isLike(old, other) && (haveOneName(old, other) || f.replacements[old] == other)
		})
	})
}

// below lists a value, if it is a parameter or an instruction, and all such that it is computed from, nearest first.
func below(v ir.Value) []ir.Value {
	var found []ir.Value
	for todo := []ir.Value{v}; len(todo) > 0; todo = todo[1:] {
		_, isParam := todo[0].(*ir.Param)
		inst, isInstruction := todo[0].(*ir.Instruction)
		if !isParam && !isInstruction || slices.Contains(found, todo[0]) {
			continue
		}
		found = append(found, todo[0])
		if isInstruction {
			todo = append(todo, inst.Operands...)
		}
	}
	return found
}

func instructionsBelow(v ir.Value) []*ir.Instruction {
	var found []*ir.Instruction
	for _, v := range below(v) {
		if inst, ok := v.(*ir.Instruction); ok {
			found = append(found, inst)
		}
	}
	return found
}
