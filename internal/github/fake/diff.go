package fake

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"reviewbot/internal/change"
)

// maxPatch is the size in bytes above which GitHub leaves a file's patch out.
const maxPatch = 500 << 10

// changedFile is one entry of a pull request's list of files.
type changedFile struct {
	path, oldPath, status string
	// content is the file's after the change, or before it for a removed file.
	content, patch string
}

func (f changedFile) view() object {
	added, deleted := strings.Count(f.patch, "\n+"), strings.Count(f.patch, "\n-")
	view := object{
		"filename": f.path, "status": f.status, "sha": objectID(f.content),
		"additions": added, "deletions": deleted, "changes": added + deleted,
	}
	if f.patch != "" {
		view["patch"] = f.patch
	}
	if f.status == "renamed" {
		view["previous_filename"] = f.oldPath
	}
	return view
}

// diff lists what differs between two trees, as GitHub does.
func (s *Server) diff(base, head Tree) []changedFile {
	before, after := without(base, head), without(head, base)
	var files []changedFile
	if s.options.SkipGit {
		files = diffInProcess(before, after)
	} else {
		files = s.diffWithGit(before, after)
	}
	for i := range files {
		f := &files[i]
		f.content, f.patch = after[f.path], strings.TrimSuffix(f.patch, "\n")
		if f.status == "removed" {
			f.content = before[f.path]
		}
		if len(f.patch) > maxPatch {
			f.patch = ""
		}
	}
	slices.SortFunc(files, func(a, b changedFile) int { return strings.Compare(a.path, b.path) })
	return files
}

// without returns the files of a tree that the other does not have exactly so.
func without(tree, other Tree) Tree {
	rest := maps.Clone(tree)
	maps.DeleteFunc(rest, func(path, content string) bool {
		twin, ok := other[path]
		return ok && twin == content
	})
	return rest
}

func diffInProcess(before, after Tree) []changedFile {
	var files []changedFile
	for path, content := range after {
		status := "added"
		if _, ok := before[path]; ok {
			status = "modified"
		}
		files = append(files, changedFile{path: path, status: status, patch: change.ComputePatch(before[path], content)})
	}
	for path, content := range before {
		if _, ok := after[path]; !ok {
			files = append(files, changedFile{path: path, status: "removed", patch: change.ComputePatch(content, "")})
		}
	}
	return files
}

var statuses = map[byte]string{'A': "added", 'D': "removed", 'M': "modified", 'R': "renamed", 'T': "changed"}

func (s *Server) diffWithGit(before, after Tree) []changedFile {
	commits := strings.Fields(s.git(importScript(before)+importScript(after), "-C", s.gitDir(), "fast-import", "--quiet", "--force"))
	output := s.git("", append([]string{"-C", s.gitDir(), "diff-tree", "-r", "-M", "-z", "--raw", "-p"}, commits...)...)
	listing, text, _ := strings.Cut(output, "\x00\x00")
	fields, patches := strings.Split(listing, "\x00"), strings.Split("\n"+text, "\ndiff --git ")[1:]

	var files []changedFile
	for len(patches) > 0 {
		letter := strings.Fields(fields[0])[4][0]
		f := changedFile{path: fields[1], status: statuses[letter]}
		if _, hunks, ok := strings.Cut(patches[0], "\n@@ "); ok {
			f.patch = "@@ " + hunks
		}
		fields, patches = fields[2:], patches[1:]
		switch letter {
		case 'R':
			f.oldPath, f.path, fields = f.path, fields[0], fields[1:]
		case 'T': // git prints a removal and an addition.
			f.patch, patches = "", patches[1:]
		}
		files = append(files, f)
	}
	return files
}

// importScript makes git fast-import commit a tree and print the commit's SHA.
func importScript(tree Tree) string {
	var script strings.Builder
	script.WriteString("reset refs/heads/x\ncommit refs/heads/x\nmark :1\ncommitter t <t@example.com> 0 +0000\ndata 0\n")
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for path, content := range tree {
		if mode, data := splitMode(content); mode == submoduleMode {
			fmt.Fprintf(&script, "M %s %s \"%s\"\n", mode, data, quote.Replace(path))
		} else {
			fmt.Fprintf(&script, "M %s inline \"%s\"\ndata %d\n%s\n", mode, quote.Replace(path), len(data), data)
		}
	}
	return script.String() + "\nget-mark :1\n"
}

func (s *Server) initGit() string {
	dir := s.tb.TempDir()
	s.git("", "init", "--quiet", "--bare", "--template=", dir)
	return dir
}

func (s *Server) git(stdin string, args ...string) string {
	var stderr strings.Builder
	cmd := exec.Command("git", args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	output, err := cmd.Output()
	if err != nil {
		s.tb.Errorf("git %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(output)
}
