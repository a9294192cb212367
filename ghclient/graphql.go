package ghclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"reviewbot/internal/discussion"
)

// query asks GraphQL, which is used only to read what the REST API does not tell.
func (c *Client) query(ctx context.Context, query string, variables map[string]any, data any) error {
	endpoint := "graphql"
	if strings.HasSuffix(c.api.BaseURL.Path, "/api/v3/") {
		endpoint = "../graphql"
	}
	request, err := c.api.NewRequest(http.MethodPost, endpoint, map[string]any{"query": query, "variables": variables})
	if err != nil {
		return err
	}
	reply := struct {
		Data   any
		Errors []struct{ Message string }
	}{Data: data}
	if _, err := c.api.Do(ctx, request, &reply); err != nil {
		return plain(err)
	}
	if len(reply.Errors) > 0 {
		return &apiError{
			status: http.StatusOK, kind: discussion.ErrRejected,
			message: fmt.Sprintf("GitHub refused a query (%s)", oneLine(reply.Errors[0].Message)),
		}
	}
	return nil
}

// installationLogin names the App whose token this is, which the REST API refuses to do.
func (c *Client) installationLogin(ctx context.Context) (string, error) {
	var data struct{ Viewer struct{ Login string } }
	if err := c.query(ctx, "query { viewer { login } }", nil, &data); err != nil {
		return "", fmt.Errorf("cannot tell whose token this is, and so which comments are already posted: %w", err)
	}
	if data.Viewer.Login == "" {
		return "", errNotGitHub
	}
	return strings.TrimSuffix(data.Viewer.Login, "[bot]") + "[bot]", nil
}

const threadsQuery = `query($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      pageInfo { hasNextPage endCursor }
    }
  } }
}`

type threadsPage struct {
	Nodes []struct {
		IsResolved bool
		Comments   struct {
			Nodes []struct{ FullDatabaseID json.Number }
		}
	}
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

func (d pullDiscussion) Resolved(ctx context.Context) (map[int64]bool, error) {
	resolved := map[int64]bool{}
	variables := map[string]any{"owner": d.Owner, "repo": d.Repo, "number": d.Number}
	for {
		var data struct {
			Repository struct {
				PullRequest struct{ ReviewThreads threadsPage }
			}
		}
		err := d.query(ctx, threadsQuery, variables, &data)
		if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDenied) || errors.Is(err, discussion.ErrRejected) {
			return resolved, nil // Posting must work where GraphQL is not offered.
		}
		if err != nil {
			return nil, err
		}
		page := data.Repository.PullRequest.ReviewThreads
		for _, thread := range page.Nodes {
			for _, first := range thread.Comments.Nodes {
				if id, err := first.FullDatabaseID.Int64(); err == nil {
					resolved[id] = thread.IsResolved
				}
			}
		}
		if !page.PageInfo.HasNextPage || page.PageInfo.EndCursor == variables["after"] {
			return resolved, nil
		}
		variables["after"] = page.PageInfo.EndCursor
	}
}
