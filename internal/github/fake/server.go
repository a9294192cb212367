// Package fake is the tests' GitHub: stateful, on loopback, as strict as
// the real one about where a comment may go, and able to fail on demand.
//
// A file adds endpoints with route, state with stateOf and credentials with authenticators.
package fake

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// Options trade strictness for speed.
type Options struct {
	// SkipValidation leaves out the check against GitHub's OpenAPI description.
	SkipValidation bool
	// SkipGit computes patches in the process, and so finds no renames.
	SkipGit bool
	// AnonymousQuota, if set, is how many calls without a token are allowed.
	AnonymousQuota int
}

// Server is one GitHub. It is safe for concurrent use.
type Server struct {
	// URL is the value for GITHUB_API_URL.
	URL string

	tb      testing.TB
	options Options
	gitDir  func() string

	// mu guards all state, that of pull requests and extensions too. Handlers run with it held.
	mu             sync.Mutex
	lastID         int64
	anonymousCalls int
	users          map[string]user
	repos          map[string]*repo
	extensions     map[reflect.Type]any
	requests       []Request
	interceptors   []func(Request) Fault
}

// Request is one call that the server received.
type Request struct{ Method, Path, Accept string }

// request is a call on its way to a handler.
type request struct {
	*http.Request
	body []byte
	// user has no login if the call is anonymous.
	user user
}

// reply is a handler's answer. Its body is sent as JSON, unless it is raw.
type reply struct {
	status int
	body   any
	header http.Header
}

type (
	object  = map[string]any
	raw     string
	handler func(*Server, *request) reply
)

var routes = map[string]handler{}

// route adds an endpoint. Its wildcards are named as in the OpenAPI description.
func route(pattern string, h handler) { routes[pattern] = h }

// stateOf returns the server's one value of a type, zero at first. The caller holds s.mu.
func stateOf[T any](s *Server) *T {
	key := reflect.TypeFor[T]()
	if s.extensions[key] == nil {
		s.extensions[key] = new(T)
	}
	return s.extensions[key].(*T)
}

// New starts a server that lasts as long as the test.
func New(tb testing.TB, options Options) *Server {
	tb.Helper()
	s := &Server{
		tb: tb, options: options, lastID: 1000,
		users:      map[string]user{Token: {login: Login}},
		repos:      map[string]*repo{},
		extensions: map[reflect.Type]any{},
	}
	s.gitDir = sync.OnceValue(s.initGit)
	mux := http.NewServeMux()
	mux.Handle("/", s.serve("/", func(*Server, *request) reply { return notFound() }))
	for pattern, h := range routes {
		mux.Handle(pattern, s.serve(pattern, h))
	}
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns the calls received so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Writes returns the calls so far that were meant to change something.
func (s *Server) Writes() []Request {
	return slices.DeleteFunc(s.Requests(), func(r Request) bool {
		return r.Method == http.MethodGet || r.Path == "/graphql"
	})
}

func (s *Server) serve(pattern string, h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // The client has gone.
		}
		call := &request{Request: r, body: body}
		operation := s.operation(pattern)
		if err := operation.checkRequest(call); err != nil {
			s.tb.Errorf("%s %s breaks the OpenAPI description: %v", r.Method, r.URL, err)
		}
		answer := s.faultFor(Request{r.Method, r.URL.Path, r.Header.Get("Accept")}).around(func() reply { return s.handle(call, h) })
		if answer.body, err = operation.conform(answer); err != nil {
			s.tb.Errorf("the reply to %s %s breaks the OpenAPI description: %v", r.Method, r.URL, err)
		}
		answer.send(w)
	}
}

func (s *Server) handle(r *request, h handler) reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.UserAgent() == "" {
		return failure(http.StatusForbidden, "Please make sure your request has a User-Agent header")
	}
	if refusal, ok := s.authenticate(r); !ok {
		return refusal
	}
	if r.user.login == "" && s.options.AnonymousQuota > 0 {
		return s.withinQuota(func() reply { return h(s, r) })
	}
	return h(s, r)
}

func (s *Server) withinQuota(handle func() reply) reply {
	if s.anonymousCalls == s.options.AnonymousQuota {
		return PrimaryLimit(time.Now().Add(time.Hour))(handle)
	}
	s.anonymousCalls++
	answer := handle()
	if answer.header == nil {
		answer.header = http.Header{}
	}
	answer.header.Set("X-Ratelimit-Remaining", strconv.Itoa(s.options.AnonymousQuota-s.anonymousCalls))
	return answer
}

func (a reply) send(w http.ResponseWriter) {
	for name, values := range a.header {
		w.Header()[http.CanonicalHeaderKey(name)] = values
	}
	if text, ok := a.body.(raw); ok {
		w.Header().Set("Content-Type", "application/vnd.github.raw")
		w.WriteHeader(a.status)
		_, _ = io.WriteString(w, string(text))
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(a.status)
	if a.body != nil {
		_ = json.NewEncoder(w).Encode(a.body)
	}
}

// decode reads the body, refusing fields that the target lacks.
func (r *request) decode(target any) error {
	decoder := json.NewDecoder(bytes.NewReader(r.body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(target)
}

func (r *request) wantsRaw() bool { return strings.Contains(r.Header.Get("Accept"), ".raw") }

func (s *Server) nextID() int64 {
	s.lastID++
	return s.lastID
}
