package ir_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/testenv"
)

// samples returns the files that between them use the whole language.
func samples(tb testing.TB) map[string]string {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.ll")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no samples: %v", err)
	}
	texts := map[string]string{}
	for _, path := range paths {
		texts[filepath.Base(path)] = testenv.ReadFile(tb, path)
	}
	return texts
}

// stress returns a random function from llvm-stress.
func stress(tb testing.TB, seed, size int) string {
	tb.Helper()
	tool := testenv.Tool(tb, "llvm-stress-22")
	text, err := exec.CommandContext(tb.Context(), tool, "-seed", strconv.Itoa(seed), "-size", strconv.Itoa(size)).Output()
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// requirePrintsLikeOpt holds both the text and opt's spelling of it to opt's output.
func requirePrintsLikeOpt(t *testing.T, text string) {
	t.Helper()
	want, err := opt(t, text)
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{text, want} {
		if err := printsAs(input, want); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSamplesPrintAsOptPrintsThem(t *testing.T) {
	t.Parallel()
	for name, text := range samples(t) {
		t.Run(name, func(t *testing.T) { requirePrintsLikeOpt(t, text) })
	}
}

func TestRandomFunctionsPrintAsOptPrintsThem(t *testing.T) {
	t.Parallel()
	for seed := range 5 {
		requirePrintsLikeOpt(t, stress(t, seed, 300))
	}
}

func TestFloatsAreSpelledAsOptSpellsThem(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for i := range 1000 {
		short, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", random.IntN(1_000_000)>>random.IntN(20), random.IntN(80)-40), 64)
		single, _ := (&ir.ConstFloat{Typ: ir.Float, Bits: uint64(random.Uint32())}).Float64()
		half, _ := (&ir.ConstFloat{Typ: ir.Half, Bits: random.Uint64N(1 << 16)}).Float64()
		fmt.Fprintf(&text, "@g%d = global { double, double, float, half } { double 0x%X, double 0x%X, float 0x%X, half 0x%X }\n",
			i, math.Float64bits(short), random.Uint64(), math.Float64bits(single), math.Float64bits(half))
	}
	requirePrintsLikeOpt(t, text.String())
}

func TestNewFloatRoundsAsGoDoes(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for range 10_000 {
		v := math.Ldexp(random.NormFloat64(), random.IntN(320)-160)
		if got, want := ir.NewFloat(ir.Float, v).Bits, math.Float32bits(float32(v)); got != uint64(want) {
			t.Fatalf("%g rounds to %#x, want %#x", v, got, want)
		}
	}
}

// Entries with a derived type are left out, as the table does not say what that type is.
func TestIntrinsicTableAgreesWithOpt(t *testing.T) {
	t.Parallel()
	choices := map[string]string{"%int": "i32", "%float": "double", "%vector": "<4 x i16>", "%ptr": "ptr addrspace(1)", "%any": "ptr"}
	chosenType, repeatedType := regexp.MustCompile(`%[a-z]+`), regexp.MustCompile(`%\d`)
	var text strings.Builder
	for line := range strings.Lines(testenv.ReadFile(t, "intrinsics.ll")) {
		if !strings.HasPrefix(line, "declare") || strings.Contains(line, "%derived") {
			continue
		}
		chosen := chosenType.FindAllString(line, -1)
		line = repeatedType.ReplaceAllStringFunc(line, func(repeat string) string { return chosen[repeat[1]-'0'] })
		text.WriteString(chosenType.ReplaceAllStringFunc(line, func(class string) string { return choices[class] }))
	}
	requirePrintsLikeOpt(t, text.String())
}

func TestOlderReleasesKeepTheirSpelling(t *testing.T) {
	t.Parallel()
	const text = `
define <2 x i32*> @f([4 x i32]* %p, <2 x i32> %v) {
  %x = load [4 x i32], [4 x i32]* %p
  %y = shufflevector <2 x i32> %v, <2 x i32> undef, <2 x i32> <i32 0, i32 undef>
  %z = select i1 icmp ne (i8* bitcast (i32* @g to i8*), i8* null), i64 mul (i64 ptrtoint (i32* @g to i64), i64 3), i64 0
  %q = getelementptr [4 x i32], [4 x i32]* %p, i64 0, <2 x i64> <i64 2, i64 2>
  ret <2 x i32*> %q
}
`
	m, err := read("@g = external global i32"+text, ir.Options{TypedPointers: true})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(text[1:], ir.NewPrinter(m, 9).Function(m.Function("f"))); diff != "" {
		t.Error(diff)
	}
}

func TestPrintThenParseIsTheIdentity(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	for _, text := range mutationSubjects(t, 200) {
		for range 10 {
			m := mustRead(t, text)
			mutate(random, m)
			if ir.Verify(m) != nil {
				continue
			}
			printed := m.String()
			again := mustRead(t, printed)
			if diff := cmp.Diff(printed, again.String()); diff != "" {
				t.Fatal(diff)
			}
			if diff := cmp.Diff(shape(m), shape(again)); diff != "" {
				t.Fatal(diff)
			}
		}
	}
}

// shape describes the functions of a module without the printer: opcodes, flags and what uses what.
func shape(m *ir.Module) []string {
	var lines []string
	for _, f := range m.Functions {
		position := map[ir.Value]int{}
		for inst := range f.Instructions {
			position[inst], position[inst.Block] = len(position)+1, len(position)+1
		}
		for inst := range f.Instructions {
			line := fmt.Sprint(inst.Name, inst.Op, inst.Flags, inst.Pred, inst.Align, inst.Typ.Kind, inst.Indices, len(inst.Metadata))
			for use := range inst.Uses {
				line += " " + strconv.Itoa(position[*use])
			}
			lines = append(lines, line)
		}
	}
	return lines
}
