package mutants

import (
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

func hitOn(t *testing.T, body string, blame blame, fault witness.Fault) *hit {
	t.Helper()
	module, err := ir.Parse("declare void @use(i8)\n"+function("f", body), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := &witness.Counterexample{Blame: witness.Blame{Does: witness.MakesPoison, Poison: &witness.Cause{Fault: fault}}}
	return &hit{outcome: &outcome{mutant: new(mutant).with(module.Function("f")), judgement: judgement{counterexample: c}, blame: blame}}
}

func TestHitsAreGroupedByCause(t *testing.T) {
	const shift = "%r = lshr i8 %x, %y"
	first := hitOn(t, shift+"\n call void @use(i8 %r)", introduced, witness.InexactShift)
	for name, c := range map[string]struct {
		other  *hit
		groups int
	}{
		"a twin operation":     {hitOn(t, "%r = ashr i8 %x, %y", introduced, witness.InexactShift), 1},
		"one more operation":   {hitOn(t, "%a = add i8 %x, 1\n %r = lshr i8 %a, %y", introduced, witness.InexactShift), 1},
		"of unknown age":       {hitOn(t, shift, undated, witness.InexactShift), 1},
		"another operation":    {hitOn(t, "%r = shl i8 %x, %y", introduced, witness.InexactShift), 2},
		"another fault":        {hitOn(t, shift, introduced, witness.OversizedShift), 2},
		"shared with the base": {hitOn(t, shift, shared, witness.InexactShift), 2},
	} {
		if got := len(groupByCause([]*hit{c.other, first})); got != c.groups {
			t.Errorf("%s: got %d groups, want %d", name, got, c.groups)
		}
	}
}

func TestACommonBugDoesNotCrowdOutARareOne(t *testing.T) {
	var h hits
	for i := range 100 {
		common := hitOn(t, "%r = lshr i8 %x, %y", introduced, witness.InexactShift)
		common.shape.operations = []hash{hash(i)}
		h.add(common.outcome, i)
	}
	rare := hitOn(t, "%a = add i8 %x, 1\n %r = shl i8 %a, %y", introduced, witness.Overflow)
	h.add(rare.outcome, 100)
	if chosen := h.choose(); len(chosen) >= 100 || chosen[1].outcome != rare.outcome {
		t.Errorf("of %d hits chosen, the rare one is not the second", len(chosen))
	}
}
