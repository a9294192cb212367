// Package setup registers the GitHub App through GitHub's manifest flow, and writes its credentials.
package setup

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"reviewbot/internal/github/app/githubapp"
)

// Options describe the App to register.
type Options struct {
	// URL is where GitHub will reach the server.
	URL string
	// Org owns the App. If it is empty, the person signed in does.
	Org, Name string
	// Dir receives the credentials.
	Dir, Listen string
	// APIURL is empty for github.com.
	APIURL string
}

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

// view is the page's content: the form, the result or a problem.
type view struct {
	Form    *form
	Result  *result
	Problem string
}

type result struct{ Name, InstallURL, EnvFile, KeyFile string }

// flow serves the page that starts the registration and the one that GitHub returns to.
type flow struct {
	apiURL string
	// state is known only to whoever ran the command, so that no one else can plant an App.
	state string
	form  *form
	files *credentialFiles

	mu     sync.Mutex
	result *result
	done   chan error
}

// Run prints the address to open, and returns once the credentials are written.
func Run(ctx context.Context, options Options, out io.Writer) error {
	listener, err := net.Listen("tcp", options.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer listener.Close()
	local := "http://" + listener.Addr().String()
	f := &flow{apiURL: options.APIURL, state: rand.Text(), done: make(chan error, 1)}
	if f.form, err = newForm(options, local+"/done", f.state); err != nil {
		return err
	}
	if f.files, err = reserveFiles(options.Dir); err != nil {
		return err
	}
	defer f.files.removeIfEmpty()

	server := &http.Server{Handler: f, ReadHeaderTimeout: 10 * time.Second}
	go server.Serve(listener) //nolint:errcheck // It ends with the listener.
	fmt.Fprintf(out, "Open this page in a browser that is signed in to GitHub:\n\n  %s/?state=%s\n\n", local, f.state)
	select {
	case <-ctx.Done():
		err = errors.New("interrupted before the App's credentials arrived")
	case err = <-f.done:
	}
	// The last page is still on its way. A browser's idle connections are not worth a long wait.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = server.Shutdown(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Registered %s, and wrote its credentials to\n\n  %s\n  %s\n\nInstall it on your repositories, then start `reviewbot serve`:\n\n  %s\n",
		f.result.Name, f.result.EnvFile, f.result.KeyFile, f.result.InstallURL)
	return nil
}

func (f *flow) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, content := http.StatusOK, view{Form: f.form}
	if subtle.ConstantTimeCompare([]byte(r.FormValue("state")), []byte(f.state)) != 1 {
		status, content = http.StatusForbidden, view{Problem: "This is not the address that reviewbot setup printed. Open that one, whole."}
	} else if r.URL.Path == "/done" {
		status, content = f.finish(r.Context(), r.FormValue("code"))
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = page.Execute(w, content) // It fails only if the browser has gone.
}

func (f *flow) finish(ctx context.Context, code string) (int, view) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.result != nil {
		return http.StatusOK, view{Result: f.result}
	}
	// The code works once, so the call must not end with the browser's request.
	app, err := githubapp.CompleteManifest(context.WithoutCancel(ctx), f.apiURL, url.PathEscape(code))
	if err != nil {
		return http.StatusBadGateway, view{Problem: fmt.Sprintf("GitHub did not hand over the credentials: %v. Reload this page to try again.", err)}
	}
	f.result = &result{
		Name: cmp.Or(app.GetName(), app.GetSlug()), InstallURL: app.GetHTMLURL() + "/installations/new",
		EnvFile: f.files.env, KeyFile: f.files.key,
	}
	if err := f.files.write(app, f.apiURL); err != nil {
		err = fmt.Errorf("%w; the App exists, so make a new private key and webhook secret in its settings on GitHub", err)
		f.done <- err
		return http.StatusInternalServerError, view{Problem: err.Error()}
	}
	f.done <- nil
	return http.StatusOK, view{Result: f.result}
}
