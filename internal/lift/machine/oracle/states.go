package oracle

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/refine/num"
)

// states makes up states whose lanes are boundary values, random ones, and echoes of one another.
func (m *Machine) states(laneBits, count int) []byte {
	random := rand.New(rand.NewPCG(1, uint64(laneBits)))
	var states []byte
	for i := range count {
		bits := laneBits
		if bits == 0 {
			bits = []int{64, 32, 8, 64, 32, 16}[i%6]
		}
		echo := number(random, bits)
		state := make([]byte, 0, m.offset(len(m.Registers))+8)
		for len(state) < m.offset(len(m.Registers)) {
			lane := echo + uint64(random.IntN(8)/7)
			if random.IntN(5) > 0 {
				lane = number(random, bits)
			}
			state = binary.LittleEndian.AppendUint64(state, lane)[:len(state)+bits/8]
		}
		for n, r := range m.Registers {
			value := state[m.offset(n):][:(r.Bits+7)/8]
			if r.Bits == 1 {
				copy(state[m.offset(n):], []byte{byte(random.IntN(2)), 7: 0})
			} else if m.Adjust != nil {
				m.Adjust(random, r, bits, value)
			}
		}
		states = append(states, state...)
	}
	return states
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func number(random *rand.Rand, bits int) uint64 {
	top := uint64(1) << (bits - 1)
	switch kind := random.IntN(8); {
	case kind < 2:
		return pick(random, 0, 0, 1, math.MaxUint64, math.MaxUint64, top, top, top-1, top+1)
	case kind == 2:
		return uint64(random.IntN(2*bits+5) - bits - 2)
	case kind == 3:
		return uint64(int64(random.Uint64()) >> (64 - bits + random.IntN(bits)))
	case kind < 7 && bits > 8:
		return float(random, num.FormatOf(build.FloatType(bits).String())).Uint64() ^ pick(random, 0, top)
	}
	return random.Uint64()
}

func float(random *rand.Rand, f num.Format) num.Int {
	small := num.New(f.Width(), 1+random.Uint64N(200))
	power := math.Ldexp(1, pick(random, 7, 8, 15, 16, 31, 32, 63, 64))
	return pick(random,
		f.Inf(), f.NaN(), f.NaN().Or(small), f.Inf().Or(small), f.Inf().Sub(small), small, f.MinNormal(),
		f.Encode(float64(random.IntN(12))/2), f.Encode(float64(random.IntN(12))/4), f.Encode(power), f.Encode(power).Sub(small),
		f.Encode(random.NormFloat64()), f.Encode(random.NormFloat64()*100))
}
