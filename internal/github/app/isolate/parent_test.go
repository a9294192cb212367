//go:build linux

package isolate

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
)

func run(ctx context.Context, script string, timeout time.Duration, permit func(context.Context, bool) (Permit, error)) (Result, error) {
	return Runner{Command: []string{"sh", "-c", script}}.Run(ctx, Request{Timeout: timeout, MemoryLimit: 32 << 20}, permit)
}

func TestDeathOfAReviewIsACrash(t *testing.T) {
	t.Setenv("REVIEWBOT_WEBHOOK_SECRET", "hunter2")
	for _, c := range []struct {
		script         string
		timeout        time.Duration
		reason, output string
	}{
		{`echo "fatal error: stack overflow$REVIEWBOT_WEBHOOK_SECRET" >&2; exit 2`, time.Hour, "exit status 2", "fatal error: stack overflow\n"},
		{`kill -KILL $$`, time.Hour, "signal: killed", ""},
		{`exec sleep 600`, 50 * time.Millisecond, "longer than 50ms", ""},
		{`x=$(head -c 50000000 /dev/zero | tr '\0' x); read request; read never`, time.Hour, "more than 32 MiB", ""},
	} {
		_, err := run(t.Context(), c.script, c.timeout, nil)
		if crash, ok := errors.AsType[*Crash](err); !ok || !strings.Contains(crash.Reason, c.reason) || crash.Output != c.output {
			t.Errorf("%s: got %#v", c.script, err)
		}
	}
}

func TestRefusedPermitEndsTheReviewWithoutBlame(t *testing.T) {
	lost := errors.New("the lease is lost")
	_, err := run(t.Context(), `read request; echo '{"Write":true}'; read permit; exit 1`, time.Hour, func(_ context.Context, write bool) (Permit, error) {
		if !write {
			t.Error("the write was asked for as a read")
		}
		return Permit{}, lost
	})
	if !errors.Is(err, lost) {
		t.Errorf("got %v", err)
	}
}

func TestReviewEndsWithItsServer(t *testing.T) {
	// No permit follows the request, so no call is made.
	if err := Serve(strings.NewReader(`{"APIURL":"http://127.0.0.1:0","Timeout":9000000000000,"MemoryLimit":9000000000}`), io.Discard); !errors.Is(err, errOrphaned) {
		t.Errorf("got %v", err)
	}
}
