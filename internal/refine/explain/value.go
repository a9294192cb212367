package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// maxLanesShown is the length past which a vector is abridged.
const maxLanesShown = 4

// Value writes a value as an IR constant, where IR has a way to.
func Value(v witness.Value) string {
	if v.Shape == witness.Single {
		return Scalar(v.Scalar)
	}
	if isAllPoison(v) {
		return Scalar(v.Lanes()[0])
	}
	members := values(v.Members)
	list := strings.Join(members, ", ")
	switch {
	case v.Shape == witness.Struct:
		return "{" + list + "}"
	case v.Shape == witness.Array:
		return "[" + list + "]"
	case len(members) > maxLanesShown:
		return cmp.Or(nearSplat(members), "<"+list+">")
	}
	return "<" + list + ">"
}

func values(list []witness.Value) []string {
	texts := make([]string, len(list))
	for i, v := range list {
		texts[i] = Value(v)
	}
	return texts
}

func isAllPoison(v witness.Value) bool {
	lanes := v.Lanes()
	return len(lanes) > 0 && !slices.ContainsFunc(lanes, func(s witness.Scalar) bool { return s.State != witness.Poison })
}

// nearSplat writes a vector whose lanes are nearly all alike; nothing if they are not.
func nearSplat(lanes []string) string {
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

// Scalar writes one lane. A bit that may be anything is a question mark.
func Scalar(s witness.Scalar) string {
	switch {
	case s.Unmodelled:
		return "some value"
	case s.State == witness.Poison:
		return "poison"
	case s.State != witness.Defined && s.IsFloat():
		return cmp.Or(floatSet(s), freeBits(s))
	case s.State != witness.Defined:
		return freeBits(s)
	case s.Pointer:
		return pointer(s)
	case s.IsFloat():
		return float(s.Bits, s.Format)
	}
	return s.Bits.String()
}

// floatSet writes the sets of floats that have a short name.
func floatSet(s witness.Scalar) string {
	switch {
	case s.State == witness.AnyNaN && s.Free.Negative():
		return "NaN"
	case s.State == witness.AnyNaN && s.Bits.Negative():
		return "-NaN"
	case s.State == witness.AnyNaN:
		return "+NaN"
	case s.State != witness.Unknown:
		return ""
	case s.Free.Eq(num.MinSigned(s.Width)):
		return "±" + strings.TrimPrefix(float(s.Bits, s.Format), "+")
	case !s.Free.Negative() && s.Free.Add(num.New(s.Width, 1)).OnesCount() == 1:
		last := s.Bits.Or(s.Free)
		if s.Format.Classify(last)&num.NaNs != 0 {
			last = s.Format.Inf().Or(last.And(num.MinSigned(s.Width)))
		}
		return float(s.Bits, s.Format) + " to " + float(last, s.Format)
	}
	return ""
}

func freeBits(s witness.Scalar) string {
	if s.Free.Not().IsZero() {
		if s.State == witness.Undef {
			return "undef"
		}
		return "freeze undef"
	}
	digits := []byte("0b")
	for i := max(s.Width-1-s.Bits.Or(s.Free).LeadingZeros(), 0); i >= 0; i-- {
		switch {
		case s.Free.Test(i):
			digits = append(digits, '?')
		case s.Bits.Test(i):
			digits = append(digits, '1')
		default:
			digits = append(digits, '0')
		}
	}
	return string(digits)
}

func float(bits num.Int, f num.Format) string {
	x, sign := f.Decode(bits), "+"
	if bits.Negative() {
		sign = "-"
	}
	switch {
	case f.Classify(bits)&num.Infinities != 0:
		return sign + "inf"
	case bits.And(num.MaxSigned(f.Width())).Eq(f.NaN()):
		return sign + "NaN"
	case math.IsNaN(x):
		return fmt.Sprintf("%sNaN(%#x)", sign, bits.Big(false))
	}
	text := strconv.FormatFloat(x, 'g', -1, min(max(f.Width(), 32), 64))
	if f.IsWide() && !f.Encode(x).Eq(bits) {
		text = f.Exact(bits).Text('g', -1)
	}
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func pointer(p witness.Scalar) string {
	switch {
	case p.Bits.IsZero():
		return "null"
	case p.Address == nil:
		return "inttoptr " + p.Bits.String()
	case p.BasedOn != nil:
		return fmt.Sprintf("%s (based on %s)", address(*p.Address), object(*p.BasedOn))
	}
	return address(*p.Address)
}

func address(a witness.Address) string {
	switch {
	case a.Object.Local || a.Offset == 0:
		return object(a.Object)
	case a.Offset > 0:
		return fmt.Sprintf("%s + %d", object(a.Object), a.Offset)
	}
	return fmt.Sprintf("%s - %d", object(a.Object), uint64(-a.Offset))
}

func object(o witness.Object) string {
	switch {
	case o.Local:
		return "&local"
	case o.Provided > 0:
		return "&obj" + strconv.Itoa(o.Provided)
	}
	return cmp.Or(o.Global, "null")
}

func typeName(t witness.Type) string {
	switch {
	case t.IsFloat():
		return t.Format.String()
	case t.Pointer:
		return "ptr"
	}
	return "i" + strconv.Itoa(t.Width)
}
