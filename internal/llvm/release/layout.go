package release

import (
	"regexp"
	"slices"
	"strings"
)

// Main is the development version, as far as reviewbot knows it.
const Main = Newest + 1

// layoutChanges lists how the layout that opt infers from a triple has changed, but for
// mangling and native widths, on which no function's meaning depends.
var layoutChanges = []struct {
	triples       *regexp.Regexp
	since         Feature
	before, after string
}{
	{arch(`aarch64|arm64`), 19, "-S128", "-S128-Fn32"},
	{arch(`aarch64|arm64`), 20, "", "-p270:32:32-p271:32:32-p272:64:64"},
	{arch(`(powerpc|ppc)64|mips64|wasm|sparc`), 20, "", "-i128:128"},
	{arch(`amdgcn`), 21, "-p8:128:128", "-p8:128:128:128:48"},
	{arch(`nvptx`), 21, "", "-p6:32:32"},
	{arch(`nvptx(-|$)`), 21, "", "-p7:32:32"},
	{arch(`spirv(1|-|$)`), 21, "-G1", "-G10"},
	{arch(`nvptx`), 22, "", "-i256:256"},
	{arch(`(powerpc|ppc).*aix`), 22, "", "-f64:32:64"},
	{arch(`dxil`), Main, "-p:32:32", "-ve-p:32:32"},
	{arch(`dxil`), Main, "-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64", "-n8:16:32:64"},
}

func arch(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) }

// Layout returns the data layout that a release infers from a triple, given that of the [Newest].
func Layout(release int, triple, newest string) string {
	layout := newest
	for _, change := range layoutChanges {
		switch has := change.since.In(release); {
		case has == change.since.In(Newest) || !change.triples.MatchString(triple):
		case has:
			layout = strings.Replace(layout, change.before, change.after, 1)
		default:
			layout = strings.Replace(layout, change.after, change.before, 1)
		}
	}
	return layout
}

// OtherLayouts returns those that some release infers in place of the [Newest]'s, the latest first.
func OtherLayouts(triple, newest string) []string {
	var layouts []string
	for release := Main; InferredLayout.In(release); release-- {
		if layout := Layout(release, triple, newest); layout != newest && !slices.Contains(layouts, layout) {
			layouts = append(layouts, layout)
		}
	}
	return layouts
}
