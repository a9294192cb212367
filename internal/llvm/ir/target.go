package ir

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	x86AddrSpaces = "-p270:32:32-p271:32:32-p272:64:64"
	gpuVectors    = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
	ppcVectors    = "-S128-v256:256:256-v512:512:512"
)

// targetLayouts holds LLVM 22's data layouts. The first pattern that matches the triple wins.
// M stands for the object format's mangling, and a leading B for the byte order of an ARM core.
var targetLayouts = []struct {
	matches func(triple string) bool
	layout  string
}{
	{triple(`(x86_64h?|amd64)-.*x32`), "e-M-p:32:32" + x86AddrSpaces + "-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
	{triple(`(x86_64h?|amd64)-`), "e-M" + x86AddrSpaces + "-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
	{triple(`i[3-9]86-.*(mingw|cygwin|windows-(gnu|cygnus))`), "e-m:x-p:32:32" + x86AddrSpaces + "-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"},
	{triple(`i[3-9]86-.*(windows|win32)`), "e-m:x-p:32:32" + x86AddrSpaces + "-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"},
	{triple(`i[3-9]86-.*` + darwin), "e-M-p:32:32" + x86AddrSpaces + "-i128:128-f64:32:64-f80:128-n8:16:32-S128"},
	{triple(`i[3-9]86-`), "e-M-p:32:32" + x86AddrSpaces + "-i128:128-f64:32:64-f80:32-n8:16:32-S128"},
	{triple(`(arm64|aarch64)_32-`), "e-M-p:32:32" + x86AddrSpaces + "-i64:64-i128:128-n32:64-S128-Fn32"},
	{triple(`(arm64|aarch64).*` + darwin), "e-M" + x86AddrSpaces + "-i64:64-i128:128-n32:64-S128-Fn32"},
	{triple(`(arm64|aarch64).*` + windows), "e-M" + x86AddrSpaces + "-p:64:64-i32:32-i64:64-i128:128-n32:64-S128-Fn32"},
	{triple(`(arm64|aarch64)`), "B-M" + x86AddrSpaces + "-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"},
	{triple(`(arm|thumb)v7k-.*` + darwin), "e-M-p:32:32-Fi8-i64:64-a:0:32-n32-S128"},
	{triple(`(arm|thumb)(v[0-9]+[ast2]*)?-.*` + darwin), "e-M-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"},
	{triple(`(arm|thumb)`), "B-M-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"},
	{triple(`(amdgcn|amdgpu)`), "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32" +
		"-p8:128:128:128:48-p9:192:256:256:32" + gpuVectors + "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"},
	{triple(`r600-`), "e-m:e-p:32:32" + gpuVectors + "-v2048:2048-n32:64-S32-A5-G1"},
	{triple(`nvptx-`), "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"},
	{triple(`nvptx64-`), "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"},
	{triple(`spirv64-amd-amdhsa`), "e" + gpuVectors + "-n32:64-S32-G1-P4-A0"},
	{triple(`spirv32`), "e-p:32:32" + gpuVectors + "-n8:16:32:64-G1"},
	{triple(`(spir-|spirv?64)`), "e" + gpuVectors + "-n8:16:32:64-G1"},
	{triple(`spirv`), "e" + gpuVectors + "-n8:16:32:64-G10"},
	{triple(`dxil`), "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"},
	{triple(`(riscv|loongarch)32-`), "e-m:e-p:32:32-i64:64-n32-S128"},
	{triple(`(riscv64|loongarch64|bpf|bpfel)-`), "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"},
	{triple(`bpfeb-`), "E-m:e-p:64:64-i64:64-i128:128-n32:64-S128"},
	{triple(`(powerpc|ppc)64-.*aix`), "E-m:a-Fi64-i64:64-i128:128-n32:64-f64:32:64" + ppcVectors},
	{triple(`(powerpc|ppc)64-.*linux`), "E-m:e-Fi64-i64:64-i128:128-n32:64" + ppcVectors},
	{triple(`(powerpc|ppc)64-`), "E-m:e-Fi64-i64:64-i128:128-n32:64"},
	{triple(`(powerpc|ppc)64le-.*linux`), "e-m:e-Fn32-i64:64-i128:128-n32:64" + ppcVectors},
	{triple(`(powerpc|ppc)64le-`), "e-m:e-Fn32-i64:64-i128:128-n32:64"},
	{triple(`(powerpc|ppc|ppc32)-.*aix`), "E-m:a-p:32:32-Fi32-i64:64-n32-f64:32:64"},
	{triple(`(powerpc|ppc|ppc32)-`), "E-m:e-p:32:32-Fn32-i64:64-n32"},
	{triple(`mips-`), "E-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"},
	{triple(`mipsel-`), "e-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"},
	{triple(`mips64-`), "E-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
	{triple(`mips64el-`), "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
	{triple(`(s390x|systemz)-`), "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"},
	{triple(`wasm32-`), "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"},
	{triple(`wasm64-`), "e-m:e-p:64:64-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"},
	{triple(`hexagon-`), "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64" +
		"-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"},
	{triple(`sparc-`), "E-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64"},
	{triple(`sparc(v9|64)-`), "E-m:e-i64:64-i128:128-n32:64-S128"},
	{triple(`avr-`), "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"},
	{triple(`msp430-`), "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"},
	{triple(`ve-`), "e-m:e-i64:64-n32:64-S128-v64:64:64-v128:64:64-v256:64:64-v512:64:64-v1024:64:64" +
		"-v2048:64:64-v4096:64:64-v8192:64:64-v16384:64:64"},
	{triple(`xcore-`), "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32"},
	{triple(`lanai-`), "E-m:e-p:32:32-i64:64-a:0:32-n32-S64"},
	{triple(`m68k-`), "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"},
	{triple(`xtensa-`), "e-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-n32"},
}

const (
	darwin  = `(darwin|macos|ios|tvos|watchos|xros|driverkit|macho)`
	windows = `(windows|win32|mingw|cygwin|uefi)`
)

var (
	isMachO        = triple(`.*-` + darwin)
	isCOFF         = triple(`.*-` + windows)
	isBigEndianARM = triple(`[^-]*(eb|_be)(v[^-]*)?-`)
	// isSystem and isEnvironment tell which part of a short triple was left out.
	isSystem      = triple(`(linux|` + darwin + `|` + windows + `|[a-z]*bsd|aix|solaris|fuchsia|wasi|amdhsa|amdpal|mesa3d|cuda|vulkan|shadermodel)`)
	isEnvironment = triple(`(gnu|eabi|musl|android|msvc|elf)`)
)

// triple returns a test for a pattern. It is compiled on first use, to keep start-up short.
func triple(prefix string) func(string) bool {
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^" + prefix) })
	return func(text string) bool { return pattern().MatchString(text) }
}

// DefaultDataLayout returns the layout that opt-22 gives a module with this triple and no layout of its own.
func DefaultDataLayout(triple string) (string, bool) {
	if triple == "" {
		return "", false
	}
	triple += "-"
	mangling, order := "m:e", "e"
	switch {
	case strings.HasSuffix(triple, "-elf-"):
	case isMachO(triple):
		mangling = "m:o"
	case isCOFF(triple):
		mangling = "m:w"
	}
	if isBigEndianARM(triple) {
		order = "E"
	}
	for _, target := range targetLayouts {
		if target.matches(triple) {
			return strings.NewReplacer("M", mangling, "B", order).Replace(target.layout), true
		}
	}
	return "", false
}

// normalizeTriple fills in the vendor and system, as opt does for -mtriple.
func normalizeTriple(triple string) string {
	parts := strings.Split(triple, "-")
	if len(parts) > 1 && (isSystem(parts[1]) || isEnvironment(parts[1])) {
		parts = slices.Insert(parts, 1, "")
	}
	if len(parts) > 2 && isEnvironment(parts[2]) {
		parts = slices.Insert(parts, 2, "")
	}
	if len(parts) == 4 && parts[1] == "none" && parts[2] == "" {
		parts[1], parts[2] = "", "none"
	}
	for i, part := range parts {
		if part == "" {
			parts[i] = "unknown"
		}
	}
	return strings.Join(parts, "-")
}
