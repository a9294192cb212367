package testenv

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// SetAside tells whether a corpus id, or a path in llvm-project, is in the third of the data that no check is tuned on.
func SetAside(id string) bool { return hash("set aside", id)%3 == 0 }

// Measured tells whether a long measurement takes a case. PART chooses the data: development (the default),
// set-aside or all. EVERY=N keeps a fixed sample of one case in N.
func Measured(tb testing.TB, id string) bool {
	tb.Helper()
	every, err := strconv.ParseUint(cmp.Or(os.Getenv("EVERY"), "1"), 10, 64)
	if err != nil || every == 0 {
		tb.Fatal("EVERY must be a positive number")
	}
	sampled := hash("sample", id)%every == 0
	switch os.Getenv("PART") {
	case "", "development":
		return sampled && !SetAside(id)
	case "set-aside":
		return sampled && SetAside(id)
	case "all":
		return sampled
	}
	tb.Fatal("PART must be development, set-aside or all")
	return false
}

func hash(purpose, id string) uint64 {
	sum := sha256.Sum256([]byte(purpose + ":" + id))
	return binary.BigEndian.Uint64(sum[:])
}

// LLVM21 returns a path inside LLVM 21's sources, which the variable LLVM21 names. CI does not have them.
func LLVM21(tb testing.TB, elem ...string) string {
	tb.Helper()
	dir := os.Getenv("LLVM21")
	if dir == "" {
		tb.Skip("set LLVM21 to the directory that ../shared/tools/unpack_llvm21.py wrote")
	}
	return filepath.Join(dir, filepath.Join(elem...))
}

// LLVM21Files returns the [Measured] files below a folder of LLVM 21 that have one of the suffixes, as paths in llvm-project.
func LLVM21Files(tb testing.TB, folder string, suffixes ...string) []string {
	tb.Helper()
	var paths []string
	err := fs.WalkDir(os.DirFS(LLVM21(tb)), folder, func(path string, entry fs.DirEntry, err error) error {
		wanted := slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(path, suffix) })
		if err == nil && !entry.IsDir() && wanted && Measured(tb, path) {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return paths
}
