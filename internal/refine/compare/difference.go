package compare

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// nowhere is the place of no difference.
const nowhere witness.Part = ""

// atEnd stands for the end of a run where the number of an event is expected.
const atEnd = -1

// difference is something that the target does and one behaviour of the source does not allow.
type difference struct {
	place witness.Part
	event int
	// index is a lane of the result or of the arguments; or else an argument with a pointee, or a volatile access.
	index     int
	object    lane.ObjectID
	offset    int64
	want, got lane.Lane
	// gotWriter is that of the target's byte of memory.
	gotWriter int32
	// volatiles holds the source's and the target's access, if those differ.
	volatiles [2]*memory.Volatile
	// format is set if want and got are floats.
	format   num.Format
	weakness witness.Weakness
}

func (c *Comparer) note(d difference) {
	d.weakness = c.weaknessOf(&d)
	if c.found.place == nowhere || d.weakness < c.found.weakness {
		c.found = d
	}
}

func (c *Comparer) weaknessOf(d *difference) witness.Weakness {
	target, isFloat := c.env.TargetSide, d.format != num.Format{}
	both := func(classes num.Class) bool {
		return isFloat && d.format.Classify(d.got.Bits)&classes != 0 && d.format.Classify(d.want.Highest())&classes != 0
	}
	switch {
	case d.want.State == lane.Undef && d.got.State == lane.Poison:
		return witness.UndefToPoison
	case d.got.State != lane.Defined:
	case target.MadeNaN && (both(num.NaNs) || d.want.State == lane.Unknown || d.want.State == lane.AnyNaN && !isFloat):
		return witness.NaNBits
	case target.MadeNaN && d.place == witness.InMemory && (c.env.Ctx.Machine || c.storesNaN(d.gotWriter)):
		return witness.NaNBits
	case target.MetFreeZero && (both(num.Zeros) || isSignOfZero(d)):
		return witness.ZeroSign
	}
	return witness.NotWeak
}

// storesNaN reports whether the target's instruction that wrote a byte last stored a NaN.
func (c *Comparer) storesNaN(writer int32) bool {
	target := c.env.Target
	in := target.InstructionAt(int(writer - 1))
	if in == nil || in.Op != ir.OpStore || !in.Operands[0].Type().Scalar().IsFloat() {
		return false
	}
	t := target.LaneType(in.Operands[0].Type())
	return t.IsFloat() && slices.ContainsFunc(target.Registers[in.Operands[0]], func(l lane.Lane) bool { return t.Format.Classify(l.Bits)&num.NaNs != 0 })
}

// isSignOfZero is true of bytes that may be the top ones of two zeros.
func isSignOfZero(d *difference) bool {
	isZero := func(l lane.Lane) bool { return l.Width() == 8 && l.Highest().And(num.MaxSigned(8)).IsZero() }
	return d.place != witness.InResult && d.place != witness.InArgument && isZero(d.want) && isZero(d.got)
}

func (c *Comparer) behaviours(source, target *exec.Behaviour) {
	c.freed, c.frozen = source.Freed, c.frozen[:0]
	for i := range min(len(source.Events), len(target.Events)) {
		c.events(i, &source.Events[i], &target.Events[i])
	}
	switch {
	case len(target.Events) > len(source.Events):
		c.note(difference{place: witness.InCallee, event: len(source.Events)})
	case target.Ending >= ops.GaveUp:
	case target.Ending != ops.Undefined && len(target.Events) < len(source.Events):
		c.note(difference{place: witness.InCallee, event: len(target.Events)})
	case target.Ending != source.Ending:
		c.note(difference{place: witness.InEnding, event: atEnd})
	case target.Ending == ops.Returned:
		c.lanes(witness.InResult, atEnd, source.Result, target.Result, c.env.Result.Lanes)
		for i := range min(len(source.Allocation), len(target.Allocation)) {
			c.cells(difference{place: witness.InAllocation, event: atEnd, offset: int64(i)}, source.Allocation[i], target.Allocation[i])
		}
		c.volatiles(source.Volatiles, target.Volatiles)
		c.memory(atEnd, &source.Memory, &target.Memory, (*memory.Object).Outlives)
	case target.Ending == ops.Exited && !c.env.Ctx.Machine:
		c.volatiles(source.Volatiles, target.Volatiles)
		if source.MayUnwind && target.MayUnwind {
			c.memory(atEnd, &source.Memory, &target.Memory, (*memory.Object).OutlivesUnwinding)
		}
	}
}

func (c *Comparer) lanes(where witness.Part, event int, want, got []lane.Lane, types []witness.Type) {
	for i := range want {
		w, g := &want[i], &got[i]
		same := w.State == lane.Defined && g.State == lane.Defined && w.Object == g.Object && w.Bits.Eq(g.Bits)
		if same {
			continue
		}
		if bound := c.bind(*w, *g); !c.covers(bound, *g, types[i].Format) {
			c.note(difference{place: where, event: event, index: i, want: bound, got: *g, format: types[i].Format})
		}
	}
}

type binding struct {
	identity uint16
	value    lane.Lane
}

// bind returns a frozen value as the target first had it, as all its uses must agree.
func (c *Comparer) bind(want, got lane.Lane) lane.Lane {
	if want.State != lane.Unknown || want.Identity == 0 || got.State != lane.Defined {
		return want
	}
	for _, b := range c.frozen {
		if b.identity == want.Identity {
			return b.value
		}
	}
	c.frozen = append(c.frozen, binding{want.Identity, got})
	return want
}

// covers reports whether the source's lane allows the target's.
func (c *Comparer) covers(want, got lane.Lane, f num.Format) bool {
	switch {
	case want.State == lane.Poison:
		return true
	case got.IsUnknowable():
		c.result.Approximate, c.result.Vacuous = true, true
		return true
	case got.State == lane.Poison:
		return false
	case want.Object.IsLocal():
		c.env.Ctx.Inconclusive = true
		return true // it may be anywhere, and may have been replaced by another object
	case want.Object >= lane.FirstGlobal && got.Object >= lane.FirstGlobal && want.Object != got.Object:
		c.env.Ctx.Inconclusive = true // constants may be merged
		return c.env.Shared.Object(want.Object).IsData() && c.env.Shared.Object(got.Object).IsData()
	case want.State == lane.Defined:
		c.env.Ctx.Inconclusive = c.env.Ctx.Inconclusive || want.Object != got.Object
		return got.State == lane.Defined && want.Bits.Eq(got.Bits)
	case got.State == lane.Undef && (want.State != lane.Undef || want.Gapped && got.Free.Not().IsZero()):
		return false
	case want.State == lane.AnyNaN && f != num.Format{} && f.Classify(got.Bits)&num.NaNs == 0:
		return false
	case want.State == lane.AnyNaN && (f == num.Format{} || !got.Bits.And(num.MaxSigned(f.Width())).Eq(f.NaN())):
		c.env.Ctx.Inconclusive = true // the LangRef allows only some payloads
	}
	return want.Bits.Xor(got.Bits).Or(got.FreeBits()).AndNot(want.Free).IsZero()
}

func (c *Comparer) events(n int, source, target *exec.Event) {
	call := source.Call
	if call.Callee != target.Call.Callee || call.Signature != target.Call.Signature ||
		len(call.Args) != len(target.Call.Args) || !source.Target.Bits.Eq(target.Target.Bits) {
		c.note(difference{place: witness.InCallee, event: n})
		return
	}
	want := source.Args
	for i, first := 0, 0; i < len(call.Args); i, first = i+1, first+len(call.Args[i]) {
		if call.HidesAddress(i) {
			want = slices.Clone(want)
			want[first].State = lane.Poison
		}
	}
	c.lanes(witness.InArgument, n, want, target.Args, call.ArgLanes)
	for i := range min(len(source.Contents), len(target.Contents)) {
		for offset := range min(len(source.Contents[i]), len(target.Contents[i])) {
			// The target may pass an object that holds anything in place of a fresh one.
			if want := source.Contents[i][offset]; want.State != lane.Undef {
				c.cells(difference{place: witness.InPointee, event: n, index: i, offset: int64(offset)}, want, target.Contents[i][offset])
			}
		}
	}
	if !c.env.HidesFromCalls {
		c.memory(n, &source.Memory, &target.Memory, func(o *memory.Object) bool {
			return o.Exposed && call.Callee.ReadsExposed() || slices.Contains(source.Passed, o.ID)
		})
	}
}

func (c *Comparer) cells(d difference, want, got memory.Cell) {
	d.gotWriter, want.Writer, got.Writer = got.Writer, 0, 0
	if want == got {
		return
	}
	d.want, d.got = want.Lane(), got.Lane()
	if !c.covers(d.want, d.got, num.Format{}) {
		c.note(d)
	}
}

// memory compares each visible byte that either side has written.
func (c *Comparer) memory(event int, source, target *memory.Snapshot, visible func(*memory.Object) bool) {
	if source.IsEmpty() && target.IsEmpty() {
		return
	}
	compared := func(o *memory.Object) bool { return visible(o) && !slices.Contains(c.freed, o.ID) }
	c.env.Source.EachWritten(*source, *target, compared, func(id lane.ObjectID, offset int64, want, got memory.Cell) {
		c.cells(difference{place: witness.InMemory, event: event, object: id, offset: offset}, want, got)
	})
}
