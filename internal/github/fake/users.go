package fake

import (
	"net/http"
	"strings"
)

// Every server knows one user, with this token and login.
const (
	Token = "ghp_reviewer"
	Login = "reviewer"
)

// user is who makes a call. A login that ends in [bot] is an App's.
type user struct {
	login    string
	readOnly bool
}

// authenticators recognise credentials other than users' tokens. They run with s.mu held.
var authenticators []func(s *Server, r *request, token string) (user, bool)

func init() { route("GET /user", (*Server).getUser) }

// AddUser returns the token of a new identity. A login that ends in [bot] gets an installation's token.
func (s *Server) AddUser(login string) string { return s.addUser("ghp_"+login, user{login: login}) }

// AddReadOnlyUser returns a token like that of a workflow run for a fork.
func (s *Server) AddReadOnlyUser(login string) string {
	return s.addUser("ghs_"+login, user{login: login, readOnly: true})
}

func (s *Server) addUser(token string, u user) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.users[token] = u
	return token
}

// authenticate sets the request's user, or returns why the call is refused.
func (s *Server) authenticate(r *request) (refusal reply, ok bool) {
	writes := r.Method != http.MethodGet
	_, token, given := strings.Cut(r.Header.Get("Authorization"), " ")
	if !given {
		// An App's manifest is converted before any credential exists.
		allowed := !writes || strings.HasPrefix(r.URL.Path, "/app-manifests/")
		return failure(http.StatusUnauthorized, "Requires authentication"), allowed
	}
	r.user, ok = s.users[token]
	for i := 0; !ok && i < len(authenticators); i++ {
		r.user, ok = authenticators[i](s, r, token)
	}
	if ok && r.user.readOnly && writes && r.URL.Path != "/graphql" {
		return notAccessible(), false
	}
	return failure(http.StatusUnauthorized, "Bad credentials"), ok
}

func notAccessible() reply {
	return failure(http.StatusForbidden, "Resource not accessible by integration")
}

func (s *Server) getUser(r *request) reply {
	switch {
	case r.user.login == "":
		return failure(http.StatusUnauthorized, "Requires authentication")
	case isBot(r.user.login):
		return notAccessible()
	}
	return success(userView(r.user.login))
}

func isBot(login string) bool { return strings.HasSuffix(login, "[bot]") }

func userView(login string) object {
	if isBot(login) {
		return object{"login": login, "type": "Bot"}
	}
	return object{"login": login, "type": "User"}
}
