package fake

import (
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"path"
	"strings"
)

// Tree holds files' contents by path.
type Tree = map[string]string

// A content that starts with a NUL and one of git's modes is not a regular file's.
const (
	symlinkMode   = "120000"
	submoduleMode = "160000"
	regularMode   = "100644"
)

// Symlink returns the content that stands for a symbolic link in a Tree.
func Symlink(target string) string { return "\x00" + symlinkMode + target }

// Submodule returns the content that stands for a submodule in a Tree.
func Submodule(sha string) string { return "\x00" + submoduleMode + sha }

func splitMode(content string) (mode, data string) {
	for _, mode := range []string{symlinkMode, submoduleMode} {
		if data, ok := strings.CutPrefix(content, "\x00"+mode); ok {
			return mode, data
		}
	}
	return regularMode, content
}

func objectID(content string) string {
	mode, data := splitMode(content)
	if mode == submoduleMode {
		return data
	}
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data)))
}

type repo struct {
	owner, name string
	// commits is keyed by SHA and by branch name.
	commits map[string]*commit
	blobs   map[string]string
	pulls   map[int]*Pull
}

type commit struct {
	sha  string
	tree Tree
	// forkPoint is where a pull request's commit left the target branch.
	forkPoint *commit
}

func init() {
	route("GET /repos/{owner}/{repo}/commits/{ref...}", inRepo(getCommit))
	route("GET /repos/{owner}/{repo}/compare/{basehead}", inRepo(compare))
	route("GET /repos/{owner}/{repo}/contents/{path...}", inRepo(getContents))
	route("GET /repos/{owner}/{repo}/git/blobs/{file_sha}", inRepo(getBlob))
}

// inRepo finds the repository that a request's path names.
func inRepo(h func(*repo, *request) reply) handler {
	return func(s *Server, r *request) reply {
		if repo := s.repos[strings.ToLower(r.PathValue("owner")+"/"+r.PathValue("repo"))]; repo != nil {
			return h(repo, r)
		}
		return notFound()
	}
}

func (s *Server) repoNamed(fullName string) *repo {
	key := strings.ToLower(fullName)
	if s.repos[key] == nil {
		owner, name, _ := strings.Cut(fullName, "/")
		s.repos[key] = &repo{owner, name, map[string]*commit{}, map[string]string{}, map[int]*Pull{}}
	}
	return s.repos[key]
}

// commit stores the trees, each laid over those before it.
func (s *Server) commit(r *repo, trees ...Tree) *commit {
	c := &commit{sha: objectID(fmt.Sprint(s.URL, s.nextID())), tree: Tree{}}
	for _, tree := range trees {
		maps.Copy(c.tree, tree)
	}
	r.commits[c.sha] = c
	return c
}

func (r *repo) view() object {
	return object{"name": r.name, "full_name": r.owner + "/" + r.name, "owner": userView(r.owner)}
}

func getCommit(repo *repo, r *request) reply {
	c := repo.commits[r.PathValue("ref")]
	switch {
	case c == nil:
		return failure(http.StatusUnprocessableEntity, "No commit found for SHA: "+r.PathValue("ref"))
	case strings.HasSuffix(r.Header.Get("Accept"), ".sha"):
		return success(raw(c.sha))
	}
	return success(object{"sha": c.sha})
}

func compare(repo *repo, r *request) reply {
	from, to, _ := strings.Cut(r.PathValue("basehead"), "...")
	base, head := repo.commits[from], repo.commits[to]
	if base == nil || head == nil || head.forkPoint == nil {
		return notFound()
	}
	return success(object{
		"status":            "diverged",
		"base_commit":       object{"sha": base.sha},
		"merge_base_commit": object{"sha": head.forkPoint.sha},
	})
}

func getBlob(repo *repo, r *request) reply {
	sha := r.PathValue("file_sha")
	data, ok := repo.blobs[sha]
	switch {
	case !ok:
		return notFound()
	case r.wantsRaw():
		return success(raw(data))
	}
	return success(object{"sha": sha, "size": len(data), "encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(data))})
}

func getContents(repo *repo, r *request) reply {
	name, c := r.PathValue("path"), repo.commits[r.URL.Query().Get("ref")]
	if c == nil {
		return notFound()
	}
	if !r.wantsRaw() {
		return failure(http.StatusNotImplemented, "The fake serves contents only in the raw media type")
	}
	content, ok := c.tree[name]
	if !ok {
		for other := range c.tree {
			if strings.HasPrefix(other, name+"/") {
				return success([]object{}) // A directory.
			}
		}
		return notFound()
	}
	mode, data := splitMode(content)
	if mode == regularMode {
		return success(raw(data))
	}
	if linked, ok := c.tree[path.Join(path.Dir(name), data)]; ok {
		return success(raw(linked))
	}
	view := object{
		"name": path.Base(name), "path": name, "sha": objectID(content), "size": len(data), "url": "",
		"git_url": nil, "html_url": nil, "download_url": nil, "_links": object{"git": nil, "html": nil, "self": ""},
	}
	if mode == symlinkMode {
		view["type"], view["target"] = "symlink", data
	} else {
		view["type"], view["submodule_git_url"] = "submodule", ""
	}
	return success(view)
}
