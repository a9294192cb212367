package irfix_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewbot/irfix"
)

func compareCtorDtor(t *testing.T, n int) {
	const pass = "amdgpu-lower-ctor-dtor"
	for seed := range n {
		w := newWriter(seed)
		text := w.moduleWithLists()
		options := irfix.Options{Triple: pick(w, "amdgcn--", "amdgcn-amd-amdhsa", "amdgcn-amd-amdpal"), CPU: pick(w, "", "gfx900")}
		for _, release := range []string{"22", "19"} {
			options.Profile = "llvm" + release
			want := tool(t, text, "opt-"+release, "-S", "-passes="+pass, "-mtriple="+options.Triple, "-mcpu="+options.CPU)
			once := transform(t, pass, text, options).Text
			requireSame(t, fmt.Sprintf("seed %d, opt-%s on\n%s", seed, release, text), moduleLines(want), moduleLines(once))
			twice := transform(t, pass, once, irfix.Options{Profile: options.Profile}).Text
			requireSame(t, "a second run", moduleLines(once), moduleLines(twice))
		}
	}
}

func (w *writer) moduleWithLists() string {
	const entry = "{ i32, ptr, ptr }"
	var globals []string
	for _, list := range []string{"@llvm.global_ctors", "@llvm.global_dtors"} {
		var entries []string
		for range w.IntN(4) {
			entries = append(entries, fmt.Sprintf("%s { i32 %d, ptr %s, ptr null }", entry, w.IntN(3)*100, pick(w, "@a", "@b", "@c", "null")))
		}
		members := "[" + strings.Join(entries, ", ") + "]"
		if len(entries) == 0 || w.oneIn(6) {
			members = "zeroinitializer"
		}
		if !w.oneIn(6) {
			globals = append(globals, fmt.Sprintf("%s = appending addrspace(1) global [%d x %s] %s", list, len(entries), entry, members))
		}
	}
	for _, optional := range []string{
		"@__init_array_end = external addrspace(1) global i8",
		"@__fini_array_start = external addrspace(1) constant [0 x ptr addrspace(1)]",
		"@counter = internal addrspace(1) global i32 7, align 4",
		`@llvm.used = appending global [3 x ptr] [ptr @b, ptr @a, ptr @b], section "llvm.metadata"`,
	} {
		if w.oneIn(3) {
			globals = append(globals, optional)
		}
	}
	for _, i := range w.Perm(len(globals)) {
		w.line("%s", globals[i])
	}
	w.line("define internal void @a() {\n  call void @c()\n  ret void\n}")
	w.line("define void @b() %s {\n  ret void\n}", pick(w, "", "nounwind", `"target-cpu"="gfx700"`))
	w.line("declare void @c()")
	if w.oneIn(5) {
		w.line("define amdgpu_kernel void @amdgcn.device.%s() {\n  ret void\n}", pick(w, "init", "fini"))
	}
	if w.oneIn(2) {
		w.line(`!llvm.module.flags = !{!0, !1}`+"\n"+`!0 = !{i32 7, !"uwtable", i32 %d}`+"\n"+`!1 = !{i32 7, !"frame-pointer", i32 %d}`, w.IntN(3), w.IntN(3))
	}
	return w.String()
}
