package fake

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

func init() { route("POST /graphql", (*Server).graphQL) }

// graphQL answers the two queries that the REST API has no match for.
func (s *Server) graphQL(r *request) reply {
	var call struct {
		Query     string
		Variables struct {
			Owner, Repo, After string
			Number             int
		}
	}
	if err := r.decode(&call); err != nil {
		return failure(http.StatusBadRequest, err.Error())
	}
	v := call.Variables
	repo := s.repos[strings.ToLower(v.Owner+"/"+v.Repo)]
	switch {
	case strings.Contains(call.Query, "viewer"):
		return success(object{"data": object{"viewer": object{"login": r.user.login}}})
	case strings.Contains(call.Query, "reviewThreads") && repo != nil && repo.pulls[v.Number] != nil:
		skip, _ := strconv.Atoi(v.After)
		threads := repo.pulls[v.Number].threadsView(skip)
		return success(object{"data": object{"repository": object{"pullRequest": object{"reviewThreads": threads}}}})
	}
	return success(object{"errors": []object{{"type": "NOT_FOUND", "message": "Could not resolve the query"}}})
}

func (p *Pull) threadsView(skip int) object {
	firsts := filter(p.submittedComments(), func(c *Comment) bool { return c.InReplyTo == 0 })
	end := min(skip+100, len(firsts))
	nodes := []object{}
	for _, c := range firsts[min(skip, end):end] {
		nodes = append(nodes, object{
			"isResolved": c.Resolved,
			"comments":   object{"nodes": []object{{"fullDatabaseId": fmt.Sprint(c.ID)}}},
		})
	}
	return object{"nodes": nodes, "pageInfo": object{"hasNextPage": end < len(firsts), "endCursor": strconv.Itoa(end)}}
}
