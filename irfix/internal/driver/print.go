package driver

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
)

// Output returns the module as opt -S prints it.
func (u *Unit) Output() *reference.Output {
	text := ir.NewPrinter(u.Module, u.release).Module()
	return &reference.Output{Text: text, Functions: u.locate(text), Violations: u.Violations, Excuse: u.excuseSpelling}
}

// locate finds the definitions in the printed module.
func (u *Unit) locate(text string) []reference.Function {
	defined := slices.DeleteFunc(slices.Clone(u.Module.Functions), (*ir.Function).IsDeclaration)
	var functions []reference.Function
	number, open := 0, false
	for line := range strings.Lines(text) {
		number++
		if strings.HasPrefix(line, "define ") && len(functions) < len(defined) {
			functions, open = append(functions, u.Describe(defined[len(functions)], number, number)), true
		}
		if open {
			functions[len(functions)-1].Last = number
			open = line != "}\n"
		}
	}
	return functions
}

var header = regexp.MustCompile(`ModuleID|source_filename|target (datalayout|triple)`)

// PrintsIR tells whether a directive is about the module's content, and not the header that opt fills in.
func PrintsIR(d *filecheck.Directive) bool { return !header.MatchString(d.Text) }

var (
	// respelled matches what LLVM prints, or upgrades on reading, differently from one release to the next.
	respelled = regexp.MustCompile(`splat \(|captures\(|nocapture|memory\(|\d\.\d|\b(f?0x[0-9A-Z]|inf\b|[qs]?nan\b)|!|#dbg_|` +
		`(call|declare) .*@llvm\.|addrspace\(\d+\) null|\[0 x .*\] (undef|poison)`)
	// byteOffset is the form to which LLVM is moving constant GEPs.
	byteOffset      = regexp.MustCompile(`getelementptr[a-z ]*\(i8,`)
	attributeGroups = regexp.MustCompile(`#|Function Attrs`)
)

func (u *Unit) excuseSpelling(d *filecheck.Directive, line reference.Line) finding.Text {
	both := d.Text + "\n" + line.Text
	if respelled.MatchString(both) || byteOffset.MatchString(d.Text) && !byteOffset.MatchString(line.Text) {
		return "the line holds syntax that LLVM's releases print differently"
	}
	isIntrinsic := func(f *ir.Function) bool { return strings.HasPrefix(f.Name, "llvm.") }
	if attributeGroups.MatchString(both) && slices.ContainsFunc(u.Module.Functions, isIntrinsic) {
		return "the attributes that LLVM gives to intrinsics are not modelled"
	}
	return ""
}

// Listing builds an output that is not IR, function by function.
type Listing struct {
	unit      *Unit
	lines     []string
	functions []reference.Function
}

// NewListing returns an empty listing.
func (u *Unit) NewListing() *Listing { return &Listing{unit: u} }

// Add appends a function's lines.
func (l *Listing) Add(f *ir.Function, lines ...string) {
	l.functions = append(l.functions, l.unit.Describe(f, len(l.lines)+1, len(l.lines)+len(lines)))
	l.lines = append(l.lines, lines...)
}

// Output returns the listing.
func (l *Listing) Output() *reference.Output {
	return &reference.Output{Text: strings.Join(l.lines, "\n") + "\n", Functions: l.functions, Violations: l.unit.Violations}
}

// Operand returns a constant as an operand.
func (u *Unit) Operand(c ir.Constant) string { return ir.NewPrinter(u.Module, u.release).Operand(c) }
