package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

// Git reads a change from a checkout, as a pull request would show it: against
// the merge base. revisions is A..B; or A, for the work tree against A; or
// empty, for the work tree against the main branch of project (OWNER/REPO).
// The change can be read until the context ends.
func Git(ctx context.Context, dir, revisions, project string) (*change.Change, error) {
	repo, err := openRepository(ctx, dir)
	if err != nil {
		return nil, err
	}
	span, err := repo.resolve(revisions, project)
	if err != nil {
		return nil, err
	}
	entries, err := repo.changedFiles(span)
	if err != nil {
		return nil, err
	}
	c := change.New(entries, func(path string) ([]byte, error) { return repo.blob(span.target, path) })
	c.Name = cmp.Or(revisions, "the work tree")
	c.Notes = append(c.Notes, finding.Textf("The base is %s, the merge base with %s.", span.base[:12], span.targetName))

	log, err := repo.run("log", "--reverse", "--no-merges", "--no-show-signature", "-z", "--format=%B", span.base+".."+cmp.Or(span.head, "HEAD"), "--")
	var commits []change.Commit
	for message := range strings.FieldsFuncSeq(log, func(r rune) bool { return r == 0 }) {
		title, body, _ := strings.Cut(message, "\n")
		commits = append(commits, change.Commit{Title: title, Body: strings.TrimSpace(body)})
	}
	c.Describe(commits)
	c.BeforeCode = repo.beforeCode(span)
	return c, err
}

// span is the commits that a review compares. An empty head is the work tree.
type span struct{ targetName, target, base, head string }

func (r *repository) resolve(revisions, project string) (s span, err error) {
	left, right, isRange := strings.Cut(revisions, "..")
	s.targetName = left
	if isRange {
		s.targetName = cmp.Or(left, "HEAD")
		if s.head, err = r.commit(cmp.Or(strings.TrimPrefix(right, "."), "HEAD")); err != nil {
			return s, err
		}
	} else if revisions == "" {
		if s.targetName, err = r.mainBranch(project); err != nil {
			return s, err
		}
	}
	if s.target, err = r.commit(s.targetName); err != nil {
		return s, err
	}
	if s.base, err = r.run("merge-base", s.target, cmp.Or(s.head, "HEAD")); err != nil {
		return s, fmt.Errorf("the change has no merge base with %s; in a shallow clone, run `git fetch --unshallow`", s.targetName)
	}
	return s, nil
}

// mainBranch prefers the project's own remote, since origin is often a fork whose main is stale.
func (r *repository) mainBranch(project string) (string, error) {
	var remotes []string
	listing, _ := r.run("remote", "-v")
	for line := range strings.Lines(listing) {
		if fields := strings.Fields(line); len(fields) > 1 && isURLOf(fields[1], project) {
			remotes = append(remotes, fields[0])
		}
	}
	current, _ := r.run("branch", "--show-current")
	var candidates []string
	for _, remote := range append(remotes, "upstream", "origin") {
		candidates = append(candidates, remote+"/main")
		// A clone of a work tree takes whatever branch was checked out there for the default.
		if name, err := r.run("symbolic-ref", "--short", "refs/remotes/"+remote+"/HEAD"); err == nil && name != remote+"/"+current {
			candidates = append(candidates, name)
		}
		candidates = append(candidates, remote+"/master")
	}
	for _, name := range append(candidates, "main", "master") {
		if _, err := r.commit(name); err == nil {
			return name, nil
		}
	}
	return "", errors.New("this checkout has no main or master branch to compare with; name the base, as in `--git BASE` or `--git BASE..HEAD`")
}

func isURLOf(url, project string) bool {
	url = strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(url, "/"), ".git"))
	project = strings.ToLower(project)
	return strings.HasSuffix(url, "/"+project) || strings.HasSuffix(url, ":"+project)
}

func (r *repository) changedFiles(s span) ([]change.Entry, error) {
	// Every option that a user's configuration could change is given.
	args := []string{
		"diff", "--find-renames", "--unified=3", "--inter-hunk-context=0", "--diff-algorithm=myers", "--no-color", "--no-ext-diff",
		"--no-textconv", "--no-relative", "--submodule=short", "--ignore-submodules=dirty", "--src-prefix=a/", "--dst-prefix=b/", s.base,
	}
	if s.head != "" {
		args = append(args, s.head)
	}
	patch, err := r.run(append(args, "--")...)
	if err != nil {
		return nil, err
	}
	files, _, err := gitdiff.Parse(strings.NewReader(patch + "\n"))
	if err != nil {
		return nil, fmt.Errorf("reading git's diff: %w", err)
	}
	var entries []change.Entry
	// A file that changes its type is removed and added again.
	for _, h := range histories(files) {
		entries = append(entries, r.entry(h, s))
	}
	if s.head != "" {
		return entries, nil
	}
	untracked, err := r.untrackedFiles()
	return append(entries, untracked...), err
}

func (r *repository) entry(h *history, s span) change.Entry {
	e := entryOf(h.last())
	if err := unreadable(h.last()); err != nil {
		e.ReadHead, e.ReadBase = failing(err), failing(err)
		return e
	}
	e.ReadBase = func() ([]byte, error) { return r.blob(s.base, cmp.Or(e.OldPath, e.Path)) }
	e.ReadHead = r.reader(e.Path)
	if s.head != "" {
		e.ReadHead = func() ([]byte, error) { return r.blob(s.head, e.Path) }
	}
	return e
}

func (r *repository) untrackedFiles() ([]change.Entry, error) {
	listing, err := r.run("ls-files", "-z", "--others", "--exclude-standard")
	var entries []change.Entry
	for path := range strings.SplitSeq(listing, "\x00") {
		// A final slash marks a nested repository.
		if path != "" && !strings.HasSuffix(path, "/") {
			entries = append(entries, change.Entry{Path: path, Status: change.Added, ReadHead: r.reader(path)})
		}
	}
	return entries, err
}
