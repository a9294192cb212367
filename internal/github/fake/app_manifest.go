package fake

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
)

// Manifest describes an App to register.
type Manifest struct {
	Name, URL   string
	Public      bool
	Hook        struct{ URL string } `json:"hook_attributes"`
	RedirectURL string               `json:"redirect_url"`
	Permissions map[string]string    `json:"default_permissions"`
	Events      []string             `json:"default_events"`
}

type registration struct {
	manifest Manifest
	// code is empty once it has been used.
	code string
}

func init() { route("POST /app-manifests/{code}/conversions", (*Server).convertManifest) }

// WithSite serves the API as Enterprise Server does, beside the site's page for
// registering an App, on which the user confirms at once. It returns the API's URL.
func (s *Server) WithSite() string {
	api, _ := url.Parse(s.URL)
	mux := http.NewServeMux()
	mux.Handle("/api/v3/", http.StripPrefix("/api/v3", httputil.NewSingleHostReverseProxy(api)))
	mux.HandleFunc("POST /settings/apps/new", s.register)
	mux.HandleFunc("POST /organizations/{org}/settings/apps/new", s.register)
	site := httptest.NewServer(mux)
	s.tb.Cleanup(site.Close)
	return site.URL + "/api/v3"
}

// Manifest returns the last manifest that was submitted.
func (s *Server) Manifest() Manifest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return stateOf[registration](s).manifest
}

func (s *Server) register(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := stateOf[registration](s)
	if err := json.Unmarshal([]byte(r.PostFormValue("manifest")), &state.manifest); err != nil || state.manifest.URL == "" {
		http.Error(w, "The manifest is not valid", http.StatusUnprocessableEntity)
		return
	}
	state.code = rand.Text()
	query := url.Values{"code": {state.code}, "state": {r.URL.Query().Get("state")}}
	http.Redirect(w, r, state.manifest.RedirectURL+"?"+query.Encode(), http.StatusFound)
}

func (s *Server) convertManifest(r *request) reply {
	state := stateOf[registration](s)
	if state.code != r.PathValue("code") {
		return notFound()
	}
	state.code = ""
	view := s.appView()
	view["pem"], view["webhook_secret"], view["client_id"], view["client_secret"] = AppKey(), WebhookSecret, "client", "unused"
	return reply{status: http.StatusCreated, body: view}
}
