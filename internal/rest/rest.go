// Package rest lets this module's App make calls of its own through a
// ghclient.Client, without their becoming part of that package's public interface.
package rest

import "github.com/google/go-github/v62/github"

// Call is a use of the REST API.
type Call struct {
	Run func(*github.Client) error
}
