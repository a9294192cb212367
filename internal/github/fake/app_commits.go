package fake

// Commit is an entry in a pull request's list of commits.
type Commit struct{ Email, Message string }

type commitLists struct{ of map[*Pull][]Commit }

func init() {
	route("GET /repos/{owner}/{repo}/pulls/{pull_number}/commits", inPull(func(p *Pull, r *request) reply {
		return paged(r, stateOf[commitLists](p.server).of[p], func(c Commit) object {
			return object{"sha": objectID(c.Message), "commit": object{"message": c.Message, "author": object{"email": c.Email}}}
		})
	}))
}

// SetCommits sets what the pull request lists as its commits. Its diff stays as it is.
func (p *Pull) SetCommits(commits []Commit) {
	defer p.lock()()
	lists := stateOf[commitLists](p.server)
	if lists.of == nil {
		lists.of = map[*Pull][]Commit{}
	}
	lists.of[p], p.details.Commits = commits, len(commits)
}
