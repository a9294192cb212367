package fake

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// maxListedFiles is where GitHub's list of a pull request's files stops.
const maxListedFiles = 3000

// Spec describes a pull request. Only Head is needed.
type Spec struct {
	// Repo is llvm/llvm-project by default, and Number the next that is free.
	Repo   string
	Number int
	// Branch is the target branch, main by default.
	Branch string
	// Base is the whole tree at the merge base, and Head the whole tree after the change.
	Base, Head Tree
	// Target holds what the target branch has gained since the merge base.
	Target Tree
	// NoPatch names files whose patch is left out, as a large one's is.
	NoPatch []string
	Details
}

// Details is what can change in a pull request without a push.
type Details struct {
	// Author is contributor by default.
	Title, Body, Author string
	Labels              []string
	Draft, Closed       bool
	// Commits is the number of commits, 1 by default.
	Commits int
	// The head is in a fork, which may have been deleted.
	ForkDeleted bool
}

// Pull is a pull request on a Server.
type Pull struct {
	// Repo is OWNER/NAME.
	Repo   string
	Number int

	server  *Server
	repo    *repo
	branch  string
	noPatch []string
	details Details
	// base is what GitHub calls base.sha: the target branch as it was at the last push.
	base, head *commit
	// files holds the diff of each commit that is part of the pull request, by SHA.
	files    map[string][]changedFile
	reviews  []*Review
	comments []*Comment
}

func init() {
	route("GET /repos/{owner}/{repo}/pulls/{pull_number}", inPull(func(p *Pull, _ *request) reply { return success(p.view()) }))
	route("GET /repos/{owner}/{repo}/pulls/{pull_number}/files", inPull(func(p *Pull, r *request) reply {
		files := p.files[p.head.sha]
		return paged(r, files[:min(len(files), maxListedFiles)], changedFile.view)
	}))
}

// inPull finds the pull request that a request's path names.
func inPull(h func(*Pull, *request) reply) handler {
	return inRepo(func(repo *repo, r *request) reply {
		number, _ := strconv.Atoi(cmp.Or(r.PathValue("pull_number"), r.PathValue("issue_number")))
		if p := repo.pulls[number]; p != nil {
			return h(p, r)
		}
		return notFound()
	})
}

// Open adds a pull request. Those with the same repository and branch share the target branch.
func (s *Server) Open(spec Spec) *Pull {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := &Pull{
		Repo: cmp.Or(spec.Repo, "llvm/llvm-project"), server: s,
		branch: cmp.Or(spec.Branch, "main"), noPatch: spec.NoPatch, details: spec.Details,
	}
	p.repo = s.repoNamed(p.Repo)
	p.Number = cmp.Or(spec.Number, len(p.repo.pulls)+1)
	p.repo.pulls[p.Number] = p
	p.advanceTarget(spec.Base)
	p.advanceTarget(spec.Target)
	p.rewrite(spec.Base, spec.Head)
	return p
}

// String returns OWNER/NAME#NUMBER.
func (p *Pull) String() string { return fmt.Sprintf("%s#%d", p.Repo, p.Number) }

// lock takes the server's lock and returns what releases it.
func (p *Pull) lock() func() {
	p.server.mu.Lock()
	return p.server.mu.Unlock
}

// HeadSHA returns the newest commit.
func (p *Pull) HeadSHA() string {
	defer p.lock()()
	return p.head.sha
}

// Edit changes the title, the state and the like.
func (p *Pull) Edit(edit func(*Details)) {
	defer p.lock()()
	edit(&p.details)
}

// Push adds a commit with this whole tree, and returns its SHA.
func (p *Pull) Push(head Tree) string {
	defer p.lock()()
	return p.push(p.head.forkPoint, head)
}

// ForcePush replaces all commits by one on a new merge base, and returns its SHA.
func (p *Pull) ForcePush(base, head Tree) string {
	defer p.lock()()
	return p.rewrite(base, head)
}

// AdvanceTarget commits files to the target branch, which leaves base.sha stale.
func (p *Pull) AdvanceTarget(files Tree) {
	defer p.lock()()
	p.advanceTarget(files)
}

// DeleteTarget removes the target branch, as happens below a stacked pull request.
func (p *Pull) DeleteTarget() {
	defer p.lock()()
	delete(p.repo.commits, p.branch)
}

func (p *Pull) advanceTarget(files Tree) {
	tip := cmp.Or(p.repo.commits[p.branch], &commit{})
	p.repo.commits[p.branch] = p.server.commit(p.repo, tip.tree, files)
}

func (p *Pull) rewrite(base, head Tree) string {
	p.files = map[string][]changedFile{}
	return p.push(p.server.commit(p.repo, base), head)
}

func (p *Pull) push(forkPoint *commit, tree Tree) string {
	previous := p.head
	p.base, p.head = p.repo.commits[p.branch], p.server.commit(p.repo, tree)
	p.head.forkPoint = forkPoint
	files := p.server.diff(forkPoint.tree, tree)
	for i, f := range files {
		if mode, data := splitMode(f.content); mode != submoduleMode {
			p.repo.blobs[objectID(f.content)] = data
		}
		if slices.Contains(p.noPatch, f.path) {
			files[i].patch = ""
		}
	}
	p.files[p.head.sha] = files
	for _, c := range p.comments {
		c.follow(previous, p.head)
	}
	return p.head.sha
}

func (p *Pull) url() string { return fmt.Sprintf("https://github.com/%s/pull/%d", p.Repo, p.Number) }

func (p *Pull) view() object {
	d := p.details
	author := cmp.Or(d.Author, "contributor")
	head := object{"sha": p.head.sha, "ref": "topic", "repo": nil}
	if !d.ForkDeleted {
		head["repo"] = (&repo{owner: author, name: p.repo.name}).view()
	}
	labels := []object{}
	for _, name := range d.Labels {
		labels = append(labels, object{"name": name})
	}
	state := "open"
	if d.Closed {
		state = "closed"
	}
	return object{
		"number": p.Number, "html_url": p.url(), "title": d.Title, "body": orNull(d.Body), "user": userView(author),
		"state": state, "draft": d.Draft, "labels": labels,
		"commits": max(d.Commits, 1), "changed_files": len(p.files[p.head.sha]),
		"head": head, "base": object{"sha": p.base.sha, "ref": p.branch, "repo": p.repo.view()},
	}
}
