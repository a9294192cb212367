package machine

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// Listing is the assembly of one function.
type Listing struct {
	// Lines are those after its label.
	Lines []Line
	// Pools holds the bytes at each label of constant data. CHECK lines show none.
	Pools map[string][]byte
}

// Lifted is a function and its assembly, as two functions of one type. The assembly is right if Target refines Source.
type Lifted struct {
	// Source is the function with more parameters, which it ignores, and with any extension of its result.
	// Target is the assembly between a caller and callees that keep to the convention and no more.
	Source, Target *ir.Function
	// Garbage says which bits of the machine each added parameter of Target stands for.
	Garbage map[*ir.Param]finding.Text
	// Faults says what is wrong if one of these instructions has undefined behaviour.
	Faults map[*ir.Instruction]finding.Text
	// End is reached by running past the last line.
	End *ir.Instruction
	// ResultIn names the registers that hold the result.
	ResultIn []string
	// Caveat says what comparing the two leaves out, if anything.
	Caveat finding.Text
}

// String prints both functions.
func (l *Lifted) String() string { return l.Source.String() + l.Target.String() }

// maxLines bounds the work on one function.
const maxLines = 20_000

// Lift pairs a function with its assembly, or says why that is not modelled. It does not change the function.
func Lift(t *Target, f *ir.Function, listing Listing) (lifted *Lifted, why finding.Text) {
	why = Refused(func() {
		switch {
		case len(listing.Lines) == 0:
			Refuse("the function has no instructions")
		case len(listing.Lines) > maxLines:
			Refuse("the function has over %d lines", maxLines)
		}
		b, own := begin(t, f, listing)
		b.Line, b.lifted.Target.Pos.Line = listing.Lines[0].Number, listing.Lines[0].Number
		b.enterFunction(own)
		b.liftCode(t.parse(listing.Lines))
		b.checkPreserved()
		b.connect()
		b.finish()
		b.nameResult()
		lifted = b.lifted
	})
	return lifted, why
}

// begin prepares the source, and returns the builder of an empty target, and where its arguments and its result travel.
func begin(t *Target, f *ir.Function, listing Listing) (*Builder, assignment) {
	if f.Err != nil {
		Refuse("%s could not be read: %s", "@"+f.Name, f.Err)
	}
	if err := ir.VerifyFunction(f); err != nil {
		Refuse("%s is not valid: %s", "@"+f.Name, err)
	}
	requireModelled(f)
	b, own := newBuilder(t, isolate(f), listing), t.assign(signatureOf(f))
	b.surveySource(own)
	b.lifted.Target.Sig = b.lifted.Source.Sig
	return b, own
}

func newBuilder(t *Target, source *ir.Function, listing Listing) *Builder {
	target := ir.NewFunction(".assembly", source.Sig)
	source.Module.Add(target)
	b := &Builder{
		target:  t,
		lifted:  &Lifted{Source: source, Target: target, Garbage: map[*ir.Param]finding.Text{}, Faults: map[*ir.Instruction]finding.Text{}},
		flow:    flow{labelled: map[string]*segment{}, labels: map[string]*Instruction{}, written: map[Register]bool{}},
		symbols: symbols{pools: listing.Pools, constants: map[string]*ir.Global{}},
		calls:   callSites{sites: map[string]*callSite{}},
	}
	b.current = b.newSegment()
	b.Builder = build.New(b.current.block)
	return b
}

// finish removes what is dead, and gives the source the garbage that is left.
func (b *Builder) finish() {
	source, target := b.lifted.Source, b.lifted.Target
	live := build.RemoveDead(target)
	target.Params = slices.DeleteFunc(target.Params, func(p *ir.Param) bool { return b.lifted.Garbage[p] != "" && !live[p] })
	sig := ir.FunctionType(source.Sig.Result, slices.Clone(source.Sig.Params)...)
	for _, p := range target.Params[len(source.Params):] {
		ignored := &ir.Param{Typ: p.Typ, Func: source}
		source.Rename(ignored, "garbage")
		sig.Params, source.Params = append(sig.Params, p.Typ), append(source.Params, ignored)
	}
	source.Sig, target.Sig = sig, sig
}

func (b *Builder) nameResult() {
	t, slots := b.lifted.Source.Sig.Result, b.result.slots()
	for _, slot := range slots {
		bits := slot.Bits
		if len(slots) == 1 && !t.IsAggregate() && !t.IsVector() {
			bits = b.SizeOf(t)
		}
		b.lifted.ResultIn = append(b.lifted.ResultIn, b.partName(slot.Register, bits))
	}
}
