package isolate

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"

	"reviewbot/ghclient"
	"reviewbot/internal/github/app/githubapp"
	"reviewbot/internal/github/publish"
)

var errOrphaned = errors.New("the server that started this review has gone")

// Serve is the child's side of Runner.Run. It returns as soon as its input
// ends, with the review still running: the caller must then exit.
func Serve(fromParent io.Reader, toParent io.Writer) error {
	decoder := json.NewDecoder(fromParent)
	var request Request
	if err := decoder.Decode(&request); err != nil {
		return err
	}
	// Collect garbage in earnest well before the parent would end the process.
	debug.SetMemoryLimit(request.MemoryLimit / 4 * 3)

	t := &permittedTransport{parent: json.NewEncoder(toParent), permits: make(chan Permit), skipUnserved: request.SkipUnserved}
	ended := make(chan error, 2)
	go func() {
		for permit := (Permit{}); decoder.Decode(&permit) == nil; {
			t.permits <- permit
		}
		ended <- errOrphaned
	}()
	go func() {
		result, err := reviewAndPost(context.Background(), request, t)
		result.Ended = true
		t.mu.Lock() // For good: nothing may follow the last message.
		ended <- t.parent.Encode(message{Done: true, Result: result, Failure: describe(err)})
	}()
	return <-ended
}

func describe(err error) *failure {
	if err == nil {
		return nil
	}
	f := &failure{
		Message:   err.Error(),
		Refused:   githubapp.IsRefusal(err) || errors.Is(err, publish.ErrDraftInTheWay),
		HeadMoved: errors.Is(err, publish.ErrHeadMoved),
		TimedOut:  errors.As(err, new(*Crash)),
	}
	if limit, ok := errors.AsType[*ghclient.RateLimitError](err); ok {
		f.Resume, f.Secondary = limit.Resume, limit.Secondary
	}
	return f
}

// permittedTransport gets the parent's permit for each call.
type permittedTransport struct {
	mu           sync.Mutex
	parent       *json.Encoder
	permits      chan Permit
	skipUnserved bool
}

func (t *permittedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	// GraphQL is used only to read.
	write := request.Method != http.MethodGet && !strings.HasSuffix(request.URL.Path, "/graphql")
	permit, err := t.ask(write)
	if err != nil {
		return nil, err
	}
	ctx := request.Context()
	if write {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, permit.Deadline)
		context.AfterFunc(ctx, cancel) // Not before the reply's body is read.
	}
	request = request.Clone(ctx)
	request.Header.Set("Authorization", "Bearer "+permit.Token)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && !write && !t.skipUnserved && response.StatusCode >= http.StatusInternalServerError {
		// As a reply, this would cost just its file. As no reply, it has the job tried again.
		response.Body.Close()
		return nil, errors.New(response.Status)
	}
	return response, err
}

func (t *permittedTransport) ask(write bool) (Permit, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.parent.Encode(message{Write: write}); err != nil {
		return Permit{}, err
	}
	return <-t.permits, nil
}
