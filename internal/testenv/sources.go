package testenv

import (
	"slices"
	"strings"
	"testing"
)

// LLVM21Sources returns the [Measured] C++ sources and headers of LLVM 21's llvm, clang and mlir, as paths in llvm-project.
func LLVM21Sources(tb testing.TB) []string {
	tb.Helper()
	var paths []string
	for _, project := range []string{"llvm", "clang", "mlir"} {
		paths = append(paths, LLVM21Files(tb, project+"/include/"+project, ".h")...)
		paths = append(paths, LLVM21Files(tb, project+"/lib", ".cpp", ".h")...)
	}
	// These are the C library's headers that clang ships, not its own source.
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(path, "clang/lib/Headers/") })
}
