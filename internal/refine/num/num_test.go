package num

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func someInt(r *rand.Rand, width int) Int {
	random := New(width, r.Uint64()).Shl(64).Or(New(width, r.Uint64()))
	return []Int{Zero(width), Ones(width), MinSigned(width), MaxSigned(width), random, random.LShr(r.IntN(width))}[r.IntN(6)]
}

func TestIntegersAgreeWithExactArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	ops := []struct {
		name      string
		wrapped   func(a, b Int) Int
		overflows func(a, b Int, signed bool) bool
		exact     func(z, x, y *big.Int) *big.Int
	}{
		{"add", Int.Add, Int.AddOverflows, (*big.Int).Add},
		{"sub", Int.Sub, Int.SubOverflows, (*big.Int).Sub},
		{"mul", Int.Mul, Int.MulOverflows, (*big.Int).Mul},
	}
	for range 3000 {
		width := []int{1, 2, 7, 32, 63, 64, 65, 128}[r.IntN(8)]
		a, b, signed := someInt(r, width), someInt(r, width), r.IntN(2) == 0
		x, y := a.Big(signed), b.Big(signed)
		for _, op := range ops {
			exact, got := op.exact(new(big.Int), x, y), op.wrapped(a, b)
			if !got.Eq(FromBig(width, exact)) || op.overflows(a, b, signed) != (got.Big(signed).Cmp(exact) != 0) {
				t.Fatalf("%s i%d %v, %v (signed: %v) = %v, exactly %v", op.name, width, x, y, signed, got, exact)
			}
		}
		if a.Less(b, signed) != (x.Cmp(y) < 0) {
			t.Fatalf("i%d %v < %v is wrong", width, x, y)
		}
		if !b.IsZero() && !a.Rem(b, signed).Eq(FromBig(width, new(big.Int).Rem(x, y))) {
			t.Fatalf("i%d %v %% %v = %v", width, x, y, a.Rem(b, signed))
		}
	}
}

func TestEveryHalfAndBFloatRoundsToItselfAndTiesToEven(t *testing.T) {
	for _, f := range []Format{Half, BFloat} {
		for bits := range f.Inf().Uint64() - 1 {
			low, high := f.Decode(New(16, bits)), f.Decode(New(16, bits+1))
			if got := f.Encode(low).Uint64(); got != bits {
				t.Fatalf("%v: %#x became %#x", f, bits, got)
			}
			if got := f.Encode((low + high) / 2).Uint64(); got != bits+bits&1 {
				t.Fatalf("%v: the tie above %#x went to %#x", f, bits, got)
			}
		}
	}
}

func TestFloatRoundsAsTheHardwareDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		x := math.Ldexp(r.NormFloat64(), r.IntN(300)-160)
		if got, want := Single.Encode(x).Uint64(), uint64(math.Float32bits(float32(x))); got != want {
			t.Fatalf("%g: got %#x, want %#x", x, got, want)
		}
	}
}

func TestResultsAreRoundedOnce(t *testing.T) {
	// Each is just above a tie between two floats, by less than a double can tell.
	if got := Single.Decode(Single.FromInt(New(64, 1<<60+1<<36+1), false)); got != 1<<60+1<<37 {
		t.Errorf("uitofp gave %f", got)
	}
	if got := Single.Decode(Single.Encode(Single.FMA(4097, 4097, 0x1p-60))); got != 4097*4097+1 {
		t.Errorf("fma gave %f", got)
	}
}
