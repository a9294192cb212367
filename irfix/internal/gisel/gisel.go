// Package gisel is the reference for GlobalISel's IRTranslator on AArch64: it
// translates getelementptr, and the straight-line code around it, to generic MIR.
package gisel

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/irfix/internal/driver"
)

var passNames = []string{"irtranslator", "ir-translator"}

// Reference describes the transform.
var Reference = &reference.Reference{
	Name:      passNames[0],
	Aliases:   []string{passNames[1], "gisel"},
	Summary:   "GlobalISel's translation of getelementptr to G_PTR_ADD, on AArch64",
	Profiles:  []string{"llvm19", "llvm22", "main"},
	Triple:    "aarch64-linux-gnu",
	Sources:   []string{"/IRTranslator.", "CallLowering.", "MachineIRBuilder.", "/CSEMIRBuilder.", "/LowLevelType", "/MIRPrinter.", "/MachineInstr."},
	Test:      "llvm/test/CodeGen/AArch64/GlobalISel/irtranslator-gep-flags.ll",
	Selected:  selected,
	Transform: transform,
	Prints:    prints,
	Excerpt:   true,
}

// profile is what differs between releases.
type profile struct {
	// allFlags carries a GEP's flags to each operation, and not only to its last constant offset.
	allFlags bool
	// integerTypes spells scalars i32, not s32.
	integerTypes bool
	// reusesBase makes a GEP's result the last G_PTR_ADD's register, and not a COPY of it.
	reusesBase bool
}

var profiles = map[string]profile{
	"llvm19": {},
	"llvm22": {allFlags: true},
	"main":   {allFlags: true, integerTypes: true, reusesBase: true},
}

var llc = driver.Tool{Triples: regexp.MustCompile(`^(aarch64|arm64)(-(unknown|none|linux|gnu|elf|eabi|gnueabi|musl|))*$`), IsLlc: true}

func selected(c lit.Command) (bool, error) {
	if last, _ := c.Option("stop-after"); c.Tool != "llc" || !slices.Contains(passNames, last) {
		return false, nil
	}
	// AArch64 uses GlobalISel at -O0 unless told otherwise.
	if value, _ := c.Option("global-isel"); value == "0" || value == "false" {
		return false, nil
	}
	return true, driver.LlcOptions(c, "stop-after", "global-isel", "global-isel-abort")
}

func transform(in reference.Input) (*reference.Output, error) {
	p := profiles[in.Profile]
	unit, err := driver.Read(in, llc)
	if err != nil {
		return nil, err
	}
	if unit.TypedSource {
		unit.DoubtAll(driver.TooOld)
	}
	if last, _ := in.Command.Option("stop-after"); last == passNames[1] && !p.integerTypes {
		unit.DoubtAll("the pass has this name only in releases later than the profile")
	}
	bodies := map[*ir.Function][]string{}
	for f := range unit.Definitions {
		if bodies[f], err = translate(unit, f, p); err != nil {
			unit.Exclude(f, err)
		}
	}
	listing := unit.NewListing()
	for _, f := range unit.Module.Functions {
		// llc emits no code for an available_externally function.
		if !f.IsDeclaration() && f.Linkage != "available_externally" {
			listing.Add(f, slices.Concat([]string{"name:            " + f.Name, "body:             |"}, bodies[f], []string{"..."})...)
		}
	}
	return listing.Output(), nil
}

var (
	frameLine  = regexp.MustCompile(`^(name:|body:|bb\.|liveins: \$|\{\{ *\$\}\}$)`)
	opcodeWord = regexp.MustCompile(`(?:^|[ =])([A-Z][A-Za-z0-9_]+)`)
)

// prints accepts the frame of a function's body, and lines that name only opcodes which are translated here.
func prints(d *filecheck.Directive) bool {
	if d.Kind == filecheck.Empty || frameLine.MatchString(d.Text) {
		return d.Kind != filecheck.Next || !strings.HasPrefix(d.Text, "body:")
	}
	named := false
	for _, part := range d.Parts {
		if part.Kind != filecheck.Literal {
			continue
		}
		for _, word := range opcodeWord.FindAllStringSubmatch(part.Text, -1) {
			if !isModelledOpcode(word[1]) {
				return false
			}
			named = true
		}
	}
	return named
}
