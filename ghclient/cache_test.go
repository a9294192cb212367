package ghclient

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/github/fake"
)

// contentCalls reads a file, its target version and an absent file, and counts the downloads.
func contentCalls(t *testing.T, gh *fake.Server, pull *fake.Pull, cacheDir string) (calls int) {
	t.Helper()
	before := len(gh.Requests())
	got := mustRead(t, connect(t, gh, Options{CacheDir: cacheDir}), pull).Change
	wantText(t, "head", got.File("a.cpp").Head, "b\n")
	wantText(t, "target", func() (string, error) { return got.Target("a.cpp") }, "a\n")
	if _, err := got.Target("none.h"); !errors.Is(err, change.ErrAbsent) {
		t.Errorf("none.h: %v", err)
	}
	for _, r := range gh.Requests()[before:] {
		if strings.Contains(r.Path, "/blobs/") || strings.Contains(r.Path, "/contents/") {
			calls++
		}
	}
	return calls
}

func TestASecondRunDownloadsNothing(t *testing.T) {
	t.Parallel()
	gh, pull := onePull(t)
	dir := t.TempDir()
	if first, second := contentCalls(t, gh, pull, dir), contentCalls(t, gh, pull, dir); first != 3 || second != 0 {
		t.Errorf("%d downloads, then %d", first, second)
	}
}

func TestADamagedCacheIsMended(t *testing.T) {
	t.Parallel()
	gh, pull := onePull(t)
	dir := t.TempDir()
	contentCalls(t, gh, pull, dir)
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); err == nil && !entry.IsDir() && len(data) == 2 {
			return os.WriteFile(path, []byte("x\n"), 0o666)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if first, second := contentCalls(t, gh, pull, dir), contentCalls(t, gh, pull, dir); first != 2 || second != 0 {
		t.Errorf("%d downloads, then %d", first, second)
	}
}

func TestAnUnusableCacheOnlyMisses(t *testing.T) {
	t.Parallel()
	gh, pull := onePull(t)
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if calls := contentCalls(t, gh, pull, file); calls != 3 {
		t.Errorf("%d downloads", calls)
	}
}

func TestABlobThatIsNotItsSHAIsReadByPathInstead(t *testing.T) {
	t.Parallel()
	gh, pull := onePull(t)
	gh.Fail(1, http.MethodGet, "/blobs/", fake.Content("a proxy's page\n"))
	if calls := contentCalls(t, gh, pull, t.TempDir()); calls != 4 {
		t.Errorf("%d downloads", calls)
	}
}
