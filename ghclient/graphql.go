package ghclient

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
)

// query asks GraphQL, which is used only to read what the REST API does not
// tell. Posting must work without it, so a refusal or an outage only leaves the data empty.
func (c *Client) query(ctx context.Context, query string, variables map[string]any, data any) error {
	endpoint := "graphql"
	if strings.HasSuffix(c.api.BaseURL.Path, "/api/v3/") {
		endpoint = "../graphql"
	}
	request, err := c.api.NewRequest(http.MethodPost, endpoint, map[string]any{"query": query, "variables": variables})
	if err != nil {
		return err
	}
	_, err = c.api.Do(ctx, request, &struct{ Data any }{data})
	err = plain(err)
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDenied) || errors.Is(err, ErrRejected) || errors.Is(err, ErrUnavailable) {
		return nil
	}
	return err
}

// installationLogin names the App whose token this is, which the REST API refuses to do.
func (c *Client) installationLogin(ctx context.Context) (string, error) {
	var data struct{ Viewer struct{ Login string } }
	if err := c.query(ctx, "query { viewer { login } }", nil, &data); err != nil {
		return "", err
	}
	if data.Viewer.Login == "" {
		return SomeApp, nil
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

// Resolved tells, by the ID of its first comment, whether a thread is known to be resolved.
func (d *Discussion) Resolved(ctx context.Context) (map[int64]bool, error) {
	resolved := map[int64]bool{}
	variables := map[string]any{"owner": d.ref.Owner, "repo": d.ref.Repo, "number": d.ref.Number}
	for {
		var data struct {
			Repository struct {
				PullRequest struct{ ReviewThreads threadsPage }
			}
		}
		if err := d.client.query(ctx, threadsQuery, variables, &data); err != nil {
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
