package app

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"time"
)

// publicRoutes are all that the internet may reach.
func (s *server) publicRoutes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /webhook", s.receiver)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		// Other callers get this answer too, so one that hangs up must not spoil it.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), 5*time.Second)
		defer cancel()
		if err := s.queue.Health(ctx); err != nil {
			s.log.Error("the job database cannot store deliveries", "error", err)
			http.Error(w, "the job database cannot store deliveries", http.StatusServiceUnavailable)
			return
		}
		http.Error(w, "ok", http.StatusOK)
	})
	return mux
}

// adminRoutes have no authentication, so they at least refuse other sites' pages in the operator's browser.
func (s *server) adminRoutes(ctx context.Context) (http.Handler, error) {
	pages, err := s.queue.Pages(ctx)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.receiver.Metrics.Handler())
	mux.Handle("/", pages)
	protected := http.NewCrossOriginProtection().Handler(mux)
	if !s.admin.Addr().(*net.TCPAddr).IP.IsLoopback() {
		s.log.Warn("--admin-listen is not on loopback, and its pages have no authentication")
		return protected, nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Any site can point a name of its own at loopback.
		if host := (&url.URL{Host: r.Host}).Hostname(); host != "localhost" && net.ParseIP(host) == nil {
			http.Error(w, "open these pages as localhost or by IP address", http.StatusForbidden)
			return
		}
		protected.ServeHTTP(w, r)
	}), nil
}
