package ghclient

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

const rawMediaType = "application/vnd.github.v3.raw"

var (
	errNoBlob         = errors.New("GitHub has no such blob")
	errNotAFile error = finding.Problem("it is not a regular file")
)

// repository reads contents through the cache. It holds a context because a
// change's files are read lazily, by code that has none.
type repository struct {
	ctx    context.Context
	client *Client
	ref    Ref
}

// cacheKey includes the repository, so that a shared cache gives none another's content.
func (r repository) cacheKey(parts ...string) cacheKey {
	return sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", r.client.api.BaseURL, r.ref.Owner, r.ref.Repo, parts))
}

// blob returns the content with this SHA, verified.
func (r repository) blob(sha string) ([]byte, error) {
	if sha == "" {
		return nil, errNoBlob
	}
	key := r.cacheKey("blob", sha)
	if data, ok := r.client.cache.get(key); ok {
		return data, nil
	}
	data, err := r.download("git/blobs/" + url.PathEscape(sha))
	if errors.Is(err, ErrNotFound) || errors.Is(err, errNotAFile) || err == nil && blobSHA(data) != sha {
		return nil, errNoBlob
	}
	if err == nil {
		r.client.cache.put(key, data)
	}
	return data, err
}

func blobSHA(data []byte) string {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// file returns the content at a path in a commit, or change.ErrAbsent.
func (r repository) file(commit, path string) ([]byte, error) {
	content, absence := r.cacheKey("content", commit, path), r.cacheKey("absent", commit, path)
	if data, ok := r.client.cache.get(content); ok {
		return data, nil
	}
	if _, ok := r.client.cache.get(absence); ok {
		return nil, change.ErrAbsent
	}
	data, err := r.downloadFile(commit, path)
	if errors.Is(err, change.ErrAbsent) {
		r.client.cache.put(absence, nil)
	}
	if err == nil {
		r.client.cache.put(content, data)
	}
	return data, err
}

// BranchFile returns a file as it now is on a branch of a pull request's repository.
// For one that is not there, the error is change.ErrAbsent.
func (c *Client) BranchFile(ctx context.Context, ref Ref, branch, path string) ([]byte, error) {
	return repository{ctx, c, ref}.downloadFile(branch, path)
}

func (r repository) downloadFile(revision, path string) ([]byte, error) {
	escaped := strings.ReplaceAll(url.PathEscape(path), "%2F", "/")
	data, err := r.download("contents/" + escaped + "?ref=" + url.QueryEscape(revision))
	if errors.Is(err, ErrNotFound) {
		return nil, change.ErrAbsent
	}
	return data, err
}

// download stands in for go-github's readers, which stop at 1 MB or refuse some paths.
func (r repository) download(endpoint string) ([]byte, error) {
	request, err := r.client.api.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/%s", r.ref.Owner, r.ref.Repo, endpoint), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", rawMediaType)
	response, err := r.client.api.BareDo(r.ctx, request)
	if err != nil {
		return nil, plain(err)
	}
	defer response.Body.Close()
	// Of a directory, a submodule or a broken link, GitHub sends a description.
	if strings.HasPrefix(response.Header.Get("Content-Type"), "application/json") {
		return nil, errNotAFile
	}
	return io.ReadAll(response.Body)
}
