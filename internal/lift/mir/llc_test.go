package mir_test

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/aarch64"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/lift/machine/oracle"
	"reviewbot/internal/lift/mir"
	"reviewbot/internal/lift/riscv"
	"reviewbot/internal/lift/x86"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// pipeline is GlobalISel for one target, up to where the Machine IR stops being generic.
type pipeline struct {
	config machine.Config
	// backend is nil if the calling convention is not modelled.
	backend machine.Backend
	passes  []string
}

var pipelines = []pipeline{
	{machine.Config{Triple: "aarch64"}, aarch64.Targets,
		[]string{"aarch64-prelegalizer-combiner", "legalizer", "aarch64-postlegalizer-combiner", "aarch64-postlegalizer-lowering"}},
	{machine.Config{Triple: "riscv64", Features: []string{"+m", "+d", "+zbb"}}, riscv.Targets,
		[]string{"riscv-prelegalizer-combiner", "legalizer", "riscv-postlegalizer-combiner"}},
	{machine.Config{Triple: "riscv32"}, riscv.Targets, []string{"legalizer"}},
	{machine.Config{Triple: "x86_64"}, x86.Targets, []string{"legalizer"}},
	{machine.Config{Triple: "amdgcn", CPU: "gfx900"}, nil, []string{"amdgpu-prelegalizer-combiner", "legalizer", "amdgpu-postlegalizer-combiner"}},
}

func (p pipeline) llc(t *testing.T, input string, options ...string) string {
	t.Helper()
	var stderr strings.Builder
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // a legalizer can loop
	defer cancel()
	llc := exec.CommandContext(ctx, testenv.Tool(t, "llc-22"), append(options, "-global-isel", "-global-isel-abort=0",
		"-mtriple="+p.config.Triple, "-mcpu="+p.config.CPU, "-mattr="+strings.Join(p.config.Features, ","))...)
	llc.Stdin, llc.Stderr = strings.NewReader(input), &stderr
	output, err := llc.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.3000s", llc, err, stderr.String())
	}
	return string(output)
}

// translated leaves out the functions that GlobalISel gave up on.
func translated(output string) map[string]mir.Function {
	functions := map[string]mir.Function{}
	for document := range strings.SplitSeq(output, "\n---\n") {
		if file := mir.Split(document); len(file.Functions) == 1 && !strings.Contains(document, "failedISel:      true") {
			functions[file.Functions[0].Name] = file.Functions[0]
		}
	}
	return functions
}

// llc-22 is really wrong where it leaves a flag on what it has widened or expanded, and in the output that knownBugs matches.
var (
	poisonFlag = regexp.MustCompile(`\b(nuw|nsw|disjoint) `)
	knownBugs  = regexp.MustCompile(strings.Join([]string{
		`G_CONSTANT i\d+ (63|127)\n.*G_BUILD_VECTOR.*\n.*G_ASHR`,      // a vector's G_SMULO shifts by the width of all its lanes
		`G_CONSTANT i64 64\n.*G_SHL`,                                  // a product with 0 becomes a shift by the width
		`\(s32\) = G_LOAD .*\(s16\) from %fixed-stack.*\n.*G_ASSERT_`, // x86 loads only the bits of an argument that it asserts to be extended
	}, "|"))
)

// tally counts the pairs that were judged, and the reasons for the others.
type tally map[finding.Text]int

// add judges an output, and fails the test if it is refuted for any other cause than a known bug.
func (n tally) add(t *testing.T, input string, output mir.Function, lift func(mir.Function) (*mir.Lifted, finding.Text)) {
	t.Helper()
	pair, reason := lift(output)
	if reason != "" {
		n[reason]++
		return
	}
	result := check(t, pair)
	if result.Verdict == report.Refuted {
		pair, _ = lift(function(poisonFlag.ReplaceAllString(listing(output), "")))
		result, reason = check(t, pair), "a flag is wrongly kept"
	}
	switch refuted := result.Verdict == report.Refuted; {
	case refuted && knownBugs.MatchString(listing(output)):
		reason = "a known bug"
	case refuted || result.Failure != nil:
		t.Errorf("%s\n%s\n%s", explain.Result(result), input, listing(output))
	case result.Verdict == report.NotModelled:
		reason = explain.Result(result)
	}
	n[reason]++
}

func listing(f mir.Function) string {
	var text strings.Builder
	for _, line := range f.Body {
		text.WriteString("\n" + line.Text)
	}
	return text.String()
}

// check holds each step of the pipeline to refining the one before.
func (p pipeline) check(t *testing.T, text string) {
	module, err := ir.Parse(text, ir.Options{Triple: p.config.Triple, LikeOpt: true})
	if err != nil {
		t.Fatal(err)
	}
	n, output := tally{}, p.llc(t, text, "-stop-after=irtranslator")
	before := translated(output)
	if p.backend != nil {
		targets, _ := p.backend(p.config)
		for name, f := range before {
			n.add(t, module.Function(name).String(), f, func(f mir.Function) (*mir.Lifted, finding.Text) {
				lifted, reason := mir.LiftTranslation(module.Function(name), f, targets[0])
				if reason != "" {
					return nil, reason
				}
				return &mir.Lifted{Source: lifted.Source, Target: lifted.Target, Options: refine.Options{Machine: true}}, ""
			})
		}
	}
	for _, pass := range p.passes {
		output = p.llc(t, output, "-x=mir", "-run-pass="+pass)
		after := translated(output)
		for name, f := range after {
			if listing(f) != listing(before[name]) {
				n.add(t, pass+listing(before[name]), f, func(f mir.Function) (*mir.Lifted, finding.Text) { return mir.Lift(module, before[name], f) })
			}
		}
		before = after
	}
	t.Logf("%d pairs are judged; not: %v", n[""], n)
	if n[""] < len(before)/2 {
		t.Errorf("only %d pairs are judged", n[""])
	}
}

// Each operation computes %r, of type T, from %a, %b and %c. B stands for T's shape with lanes of one bit.
var (
	integerOperations = slices.Concat(
		each("%r = NAME T %a, %b", "add,add nsw,sub nuw,mul,and,or disjoint,xor,sdiv,udiv exact,srem,urem,shl,lshr,ashr exact"),
		each("%r = NAME T %a, CONSTANT", "mul,udiv,sdiv,urem,shl nuw,ashr"),
		each("%r = call T @llvm.NAME(T %a, T %b)", "smin,smax,umin,umax,sadd.sat,uadd.sat,ssub.sat,usub.sat,sshl.sat,ushl.sat,scmp,ucmp"),
		each("%r = call T @llvm.NAME(T %a)", "ctpop,bitreverse"),
		each("%r = call T @llvm.NAME", "abs(T %a; i1 false),ctlz(T %a; i1 false),ctlz(T %a; i1 true),cttz(T %a; i1 false),cttz(T %a; i1 true)"),
		each("%r = call T @llvm.NAME", "fshl(T %a; T %b; T %c),fshr(T %a; T %b; T %c),fshl(T %a; T %a; T %c),fshr(T %a; T %a; T %c)"),
		each("%p = call {T, B} @llvm.NAME.with.overflow(T %a, T %b)\n%v = extractvalue {T, B} %p, 0\n%o = extractvalue {T, B} %p, 1\n"+
			"%r = select B %o, T %c, T %v", "sadd,uadd,ssub,usub,smul,umul"),
		each("%o = icmp NAME T %a, %b\n%r = sext B %o to T", "eq,slt,uge,samesign ult"),
		each("%s = NAME T %a, CONSTANT\n%r = and T %s, CONSTANT", "lshr,ashr"),
		each("%s = shl T %a, CONSTANT\n%r = NAME T %s, CONSTANT", "lshr,ashr"),
		each("%s = NAME T %a, %b\n%r = freeze T %s", "add nuw"),
	)
	floatOperations = slices.Concat(
		each("%r = NAME T %a, %b", "fadd,fsub nnan,fmul,fdiv,frem"),
		each("%r = call T @llvm.NAME(T %a)", "fabs,sqrt,ceil,floor,rint,nearbyint,trunc,round,roundeven,canonicalize,sin,exp2,log"),
		each("%r = call T @llvm.NAME(T %a, T %b)", "minnum,maxnum,minimum,maximum,minimumnum,maximumnum,copysign,pow"),
		each("%r = call T @llvm.NAME(T %a, T %b, T %c)", "fma,fmuladd"),
		each("%o = fcmp NAME T %a, %b\n%r = select B %o, T %c, T %a", "oeq,one,ult,uno"),
		each("%o = call B @llvm.is.fpclass(T %a, i32 NAME)\n%n = fneg T %b\n%r = select B %o, T %n, T %c", "3,96,264,516"),
	)
)

// each puts names in a template. They are parted by commas, and have semicolons for their own.
func each(template, names string) []string {
	var texts []string
	for name := range strings.SplitSeq(names, ",") {
		texts = append(texts, strings.ReplaceAll(template, "NAME", strings.ReplaceAll(name, ";", ",")))
	}
	return texts
}

// operationsOn returns a module with one in every so many of the pairs of an operation and a type.
func operationsOn(every int, operations []string, types ...string) string {
	var text strings.Builder
	for i, typ := range types {
		truth, constant := "i1", "5"
		if lanes, element, isVector := strings.Cut(typ, " x "); isVector {
			truth, constant = lanes+" x i1>", "splat ("+strings.TrimSuffix(element, ">")+" 5)"
		}
		instantiate := strings.NewReplacer("CONSTANT", constant, "T", typ, "B", truth)
		for j := i % every; j < len(operations); j += every {
			name := fmt.Sprintf("%s.%d", strings.NewReplacer("<", "v", " x ", "", ">", "").Replace(typ), j)
			text.WriteString(instantiate.Replace("define T @" + name + "(T %a, T %b, T %c) {\n" + operations[j] + "\nret T %r\n}\n"))
		}
	}
	return text.String()
}

func checkPipelines(t *testing.T, every int, seed uint64, functions int) {
	for _, p := range pipelines {
		t.Run(p.config.Triple, func(t *testing.T) {
			integers, floats := []string{"i16", "i32", "i64"}, []string{"float", "double"}
			if p.config.Triple != "x86_64" {
				integers = append(integers, "i7", "i128")
			}
			if p.config.Triple == "aarch64" || p.config.Triple == "amdgcn" {
				integers, floats = append(integers, "<8 x i8>", "<4 x i32>"), append(floats, "half", "<2 x double>")
			}
			p.check(t, operationsOn(every, integerOperations, integers...)+operationsOn(every, floatOperations, floats...)+
				oracle.RandomFunctions(seed, functions, slices.Concat(integers, floats)))
		})
	}
}

func TestWhatGlobalISelMakesOfFunctionsIsNotRefuted(t *testing.T) { checkPipelines(t, 24, 1, 8) }
