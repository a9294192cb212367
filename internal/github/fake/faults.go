package fake

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// Fault is a way for one call to go wrong. A nil Fault lets it through.
type Fault func(handle func() reply) reply

func (f Fault) around(handle func() reply) reply {
	if f == nil {
		return handle()
	}
	return f(handle)
}

// Status answers with an error, and does nothing.
func Status(status int) Fault {
	return func(func() reply) reply { return failure(status, http.StatusText(status)) }
}

// StatusAfterSuccess does what was asked, and answers with an error all the same.
func StatusAfterSuccess(status int) Fault {
	return func(handle func() reply) reply {
		handle()
		return failure(status, http.StatusText(status))
	}
}

// StatusBeforeSuccess answers with an error, and does what was asked some time later.
func StatusBeforeSuccess(status int, delay time.Duration) Fault {
	return func(handle func() reply) reply {
		time.AfterFunc(delay, func() { handle() })
		return failure(status, http.StatusText(status))
	}
}

// StatusUntilReleased answers one call with an error, and does what was asked when release is first called after that.
func StatusUntilReleased(status int) (fault Fault, release func()) {
	held := make(chan func() reply, 1)
	fault = func(handle func() reply) reply {
		held <- handle
		return failure(status, http.StatusText(status))
	}
	return fault, func() {
		select {
		case handle := <-held:
			handle()
		default:
		}
	}
}

// Content answers with this text in place of a file's.
func Content(text string) Fault { return func(func() reply) reply { return success(raw(text)) } }

// Disconnect drops the connection, and does nothing.
func Disconnect() Fault { return func(func() reply) reply { panic(http.ErrAbortHandler) } }

// PrimaryLimit says that the hour's requests are used up.
func PrimaryLimit(reset time.Time) Fault {
	return func(func() reply) reply {
		answer := failure(http.StatusForbidden, "API rate limit exceeded")
		answer.header = http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {strconv.FormatInt(reset.Unix(), 10)}}
		return answer
	}
}

// SecondaryLimit says to slow down, with status 403 or 429. A wait of zero is not announced.
func SecondaryLimit(status int, wait time.Duration) Fault {
	return func(func() reply) reply {
		answer := failure(status, "You have exceeded a secondary rate limit")
		// These two describe the primary limit, which is not the one that was hit.
		answer.header = http.Header{
			"X-Ratelimit-Remaining": {"4000"},
			"X-Ratelimit-Reset":     {strconv.FormatInt(time.Now().Add(50*time.Minute).Unix(), 10)},
		}
		if wait > 0 {
			answer.header.Set("Retry-After", strconv.Itoa(int(wait.Seconds())))
		}
		return answer
	}
}

// SecondaryLimitEnded is a secondary limit that asks for a wait of no time at all.
func SecondaryLimitEnded() Fault {
	return func(handle func() reply) reply {
		answer := SecondaryLimit(http.StatusForbidden, 0)(handle)
		answer.header.Set("Retry-After", "0")
		return answer
	}
}

// TooQuickly is a secondary limit in the form of a validation error.
func TooQuickly() Fault {
	return func(func() reply) reply { return unprocessable("was submitted too quickly") }
}

// Intercept shows every later call to a function, which picks its fault. The
// function may use the server, and may be called concurrently.
func (s *Server) Intercept(choose func(Request) Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interceptors = append(s.interceptors, choose)
}

// Fail makes the next calls go wrong that have the method, and the fragment in their path.
func (s *Server) Fail(times int, method, fragment string, fault Fault) {
	var seen atomic.Int64
	s.Intercept(func(r Request) Fault {
		if r.Method == method && strings.Contains(r.Path, fragment) && seen.Add(1) <= int64(times) {
			return fault
		}
		return nil
	})
}

// faultFor records a call and decides its fate.
func (s *Server) faultFor(r Request) Fault {
	s.mu.Lock()
	s.requests = append(s.requests, r)
	interceptors := slices.Clone(s.interceptors)
	s.mu.Unlock()
	for _, choose := range interceptors {
		if fault := choose(r); fault != nil {
			return fault
		}
	}
	return nil
}
