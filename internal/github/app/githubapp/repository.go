package githubapp

import (
	"context"
	"errors"
	"net/url"

	"github.com/google/go-github/v62/github"

	"reviewbot/ghclient"
)

// Repository acts on one repository as the App's installation there.
type Repository struct {
	*installation
	owner, name string
}

// Ref names one of the repository's pull requests.
func (r *Repository) Ref(number int) ghclient.Ref {
	return ghclient.Ref{Owner: r.owner, Repo: r.name, Number: number}
}

// Pull returns a pull request as it is now.
func (r *Repository) Pull(ctx context.Context, number int) (*github.PullRequest, error) {
	pull, _, err := call(r.client, func(api *github.Client) (*github.PullRequest, *github.Response, error) {
		return api.PullRequests.Get(ctx, r.owner, r.name, number)
	})
	if err == nil && pull.GetHead().GetSHA() == "" {
		return nil, errors.New("GitHub gave no head for the pull request")
	}
	return pull, err
}

// FirstCommits returns up to a hundred of a pull request's commits.
func (r *Repository) FirstCommits(ctx context.Context, number int) ([]*github.RepositoryCommit, error) {
	commits, _, err := call(r.client, func(api *github.Client) ([]*github.RepositoryCommit, *github.Response, error) {
		return api.PullRequests.ListCommits(ctx, r.owner, r.name, number, &github.ListOptions{PerPage: 100})
	})
	return commits, err
}

// File returns a file on a branch, or change.ErrAbsent.
func (r *Repository) File(ctx context.Context, branch, path string) ([]byte, error) {
	return r.client.BranchFile(ctx, r.Ref(0), branch, path)
}

// CanWrite tells whether someone has write access.
func (r *Repository) CanWrite(ctx context.Context, login string) (bool, error) {
	level, _, err := call(r.client, func(api *github.Client) (*github.RepositoryPermissionLevel, *github.Response, error) {
		return api.Repositories.GetPermissionLevel(ctx, r.owner, r.name, url.PathEscape(login))
	})
	if errors.Is(err, ghclient.ErrNotFound) {
		return false, nil
	}
	return level.GetPermission() == "write" || level.GetPermission() == "admin", err
}
