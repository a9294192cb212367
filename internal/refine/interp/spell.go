package interp

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// spell writes a value as an IR constant, where IR has a way to.
func (m *machine) spell(t *ir.Type, lanes []lane) string {
	if len(lanes) > 0 && allPoison(lanes) {
		return "poison"
	}
	if !t.IsVector() && !t.IsAggregate() {
		return m.spellLane(lanes[0], m.scalar(t))
	}
	var members []string
	for i := 0; len(lanes) > 0; i++ {
		member := t.Element(i)
		n := len(m.shapeOf(member).lanes)
		members, lanes = append(members, m.spell(member, lanes[:n])), lanes[n:]
	}
	list := strings.Join(members, ", ")
	switch {
	case t.Kind == ir.StructKind:
		return "{" + list + "}"
	case t.Kind == ir.ArrayKind:
		return "[" + list + "]"
	case len(members) > maxLanesShown:
		return cmp.Or(spellSparse(members), "<"+list+">")
	}
	return "<" + list + ">"
}

// spellSparse writes a vector whose lanes are nearly all alike; nothing if they are not.
func spellSparse(lanes []string) string {
	usual := slices.Sorted(slices.Values(lanes))[len(lanes)/2]
	parts := []string{"splat (" + usual + ")"}
	for i, l := range lanes {
		if l != usual {
			parts = append(parts, fmt.Sprintf("lane %d = %s", i, l))
		}
	}
	if 4*(len(parts)-1) > len(lanes) {
		return ""
	}
	return strings.Replace(strings.Join(parts, ", "), ", ", " except ", 1)
}

func (m *machine) spellLane(l lane, t Scalar) string {
	switch {
	case l.kind == Poison:
		return "poison"
	case l.kind == anyNaN && t.IsFloat() && l.free.Negative():
		return "NaN"
	case l.kind == anyNaN && t.IsFloat() && l.bits.Negative():
		return "-NaN"
	case l.kind == anyNaN && t.IsFloat():
		return "+NaN"
	case l.kind == unknown && t.IsFloat() && l.free.Eq(num.MinSigned(t.Width)):
		return "±" + strings.TrimPrefix(spellFloat(l.bits, t.Format), "+")
	case l.kind == unknown && t.IsFloat() && !l.free.Negative() && l.free.Add(num.New(t.Width, 1)).OnesCount() == 1:
		return spellInterval(l, t.Format)
	case l.kind != Defined:
		return spellFree(l)
	case t.Pointer:
		return m.spellPointer(l, t)
	case t.IsFloat():
		return spellFloat(l.bits, t.Format)
	}
	return l.bits.String()
}

// spellFree writes a value with free bits, each as a question mark.
func spellFree(l lane) string {
	if l.free.Not().IsZero() {
		if l.kind == Undef {
			return "undef"
		}
		return "freeze undef"
	}
	digits := []byte("0b")
	for i := max(l.width()-1-l.highest().LeadingZeros(), 0); i >= 0; i-- {
		switch {
		case l.free.Test(i):
			digits = append(digits, '?')
		case l.bits.Test(i):
			digits = append(digits, '1')
		default:
			digits = append(digits, '0')
		}
	}
	return string(digits)
}

// spellInterval writes a float whose lowest bits are free.
func spellInterval(l lane, f num.Format) string {
	last := l.highest()
	if f.Classify(last)&num.NaNs != 0 {
		last = f.Inf().Or(last.And(num.MinSigned(f.Width())))
	}
	return spellFloat(l.bits, f) + " to " + spellFloat(last, f)
}

func spellFloat(bits num.Int, f num.Format) string {
	x, sign := f.Decode(bits), "+"
	if bits.Negative() {
		sign = "-"
	}
	switch {
	case math.IsInf(x, 0):
		return sign + "inf"
	case bits.And(num.MaxSigned(f.Width())).Eq(f.NaN()):
		return sign + "NaN"
	case math.IsNaN(x):
		return fmt.Sprintf("%sNaN(%#x)", sign, bits.Uint64())
	}
	text := strconv.FormatFloat(x, 'g', -1, max(f.Width(), 32))
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func (m *machine) spellPointer(p lane, t Scalar) string {
	switch {
	case p.bits.IsZero():
		return "null"
	case p.object.isLocal():
		return "&local"
	case p.object < firstGlobal:
		return "inttoptr " + p.bits.String()
	}
	own := m.world.object(p.object)
	if other := m.pair.target.objectAt(p.bits, t); own.elastic && other != nil && other.elastic && other != own {
		return fmt.Sprintf("%s (based on %s)", spellPlace(other, other.offset(p.bits)), own.label())
	}
	return spellPlace(own, own.offset(p.bits))
}

func spellPlace(o *object, offset int64) string {
	switch {
	case offset > 0:
		return fmt.Sprintf("%s + %d", o.label(), offset)
	case offset < 0:
		return fmt.Sprintf("%s - %d", o.label(), uint64(-offset))
	}
	return o.label()
}

func spellScalar(t Scalar) string {
	switch {
	case t.IsFloat():
		return t.Format.String()
	case t.Pointer:
		return "ptr"
	}
	return "i" + strconv.Itoa(t.Width)
}

// paramName returns a parameter's name or number, with its sigil.
func paramName(p *ir.Param) string {
	if p.Name != "" {
		return "%" + p.Name
	}
	earlier := p.Func.Params[:slices.Index(p.Func.Params, p)]
	return "%" + strconv.Itoa(len(slices.DeleteFunc(slices.Clone(earlier), func(q *ir.Param) bool { return q.Name != "" })))
}

// head names an instruction by its opcode and flags, or a call by its callee.
func head(in *ir.Instruction) string {
	words := []string{in.Op.String(), in.Flags.String()}
	if in.Call != nil {
		words = append(words, calleeName(in))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func (m *machine) spellCall(e *event) string {
	name := e.site.callee.name
	if name == "" {
		name = "(" + m.spellPointer(e.target, m.scalar(e.site.Call.Callee.Type())) + ")"
	}
	var args []string
	lanes := e.args
	for i, arg := range e.site.args {
		args, lanes = append(args, m.spell(e.site.argType(i), lanes[:len(arg)])), lanes[len(arg):]
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}
