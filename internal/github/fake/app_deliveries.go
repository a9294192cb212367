package fake

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

// Delivery is a webhook event. Sending it again is a redelivery.
type Delivery struct {
	GUID, Event, Action string
	Body                []byte
}

type deliveryAttempt struct {
	Delivery
	id, status int
	at         time.Time
}

type deliveryLog struct{ attempts []deliveryAttempt }

func init() {
	route("GET /app/hook/deliveries", asApp((*Server).listDeliveries))
	route("GET /app/hook/deliveries/{delivery_id}", asApp((*Server).getDelivery))
}

// Event returns a pull_request event, such as opened, that shows the pull request as it is now.
func (p *Pull) Event(action string) Delivery {
	defer p.lock()()
	return p.delivery("pull_request", action, "contributor", object{"number": p.Number, "pull_request": p.view()})
}

// LabelEvent returns the event for someone's adding a label.
func (p *Pull) LabelEvent(sender, label string) Delivery {
	defer p.lock()()
	return p.delivery("pull_request", "labeled", sender, object{"pull_request": p.view(), "label": object{"name": label}})
}

// CommentEvent returns the event for someone's comment in the conversation.
func (p *Pull) CommentEvent(sender, body string) Delivery {
	defer p.lock()()
	issue := object{"number": p.Number, "pull_request": object{"html_url": p.url()}}
	return p.delivery("issue_comment", "created", sender, object{"issue": issue, "comment": object{"body": body, "user": userView(sender)}})
}

// RerunEvent returns the event, check_run or check_suite, for a click on a re-run button.
func (p *Pull) RerunEvent(event string, run CheckRun) Delivery {
	defer p.lock()()
	view := run.view()
	if event == "check_suite" {
		view = object{"head_sha": run.HeadSHA, "pull_requests": []object{}}
	}
	return p.delivery(event, "rerequested", "maintainer", object{event: view})
}

func (p *Pull) delivery(event, action, sender string, payload object) Delivery {
	payload["action"], payload["sender"] = action, userView(sender)
	payload["repository"], payload["installation"] = p.repo.view(), object{"id": p.repo.installation()}
	body, err := json.Marshal(payload)
	if err != nil {
		p.server.tb.Error(err)
	}
	return Delivery{GUID: rand.Text(), Event: event, Action: action, Body: body}
}

// Request returns the signed request for a delivery.
func (d Delivery) Request(url string) *http.Request {
	request, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(d.Body))
	if err != nil {
		panic(err)
	}
	signature := hmac.New(sha256.New, []byte(WebhookSecret))
	signature.Write(d.Body)
	request.Header.Set("X-Hub-Signature-256", fmt.Sprintf("sha256=%x", signature.Sum(nil)))
	request.Header.Set("X-GitHub-Event", d.Event)
	request.Header.Set("X-GitHub-Delivery", d.GUID)
	request.Header.Set("Content-Type", "application/json")
	return request
}

// Deliver tries a delivery once, as GitHub does, and returns the status: zero for no answer.
func (s *Server) Deliver(url string, d Delivery) (status int) {
	client := http.Client{Timeout: 10 * time.Second}
	if response, err := client.Do(d.Request(url)); err == nil {
		_, _ = io.Copy(io.Discard, response.Body)
		response.Body.Close()
		status = response.StatusCode
	}
	s.RecordDelivery(d, status)
	return status
}

// RecordDelivery lists an attempt without making it.
func (s *Server) RecordDelivery(d Delivery, status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	log := stateOf[deliveryLog](s)
	log.attempts = append(log.attempts, deliveryAttempt{d, len(log.attempts) + 1, status, time.Now()})
}

// listDeliveries pages from the newest. Its cursor is the next attempt's ID.
func (s *Server) listDeliveries(r *request) reply {
	attempts, query := stateOf[deliveryLog](s).attempts, r.URL.Query()
	next, _ := strconv.Atoi(cmp.Or(query.Get("cursor"), strconv.Itoa(len(attempts))))
	size, _ := strconv.Atoi(cmp.Or(query.Get("per_page"), "30"))
	views := []object{}
	for ; next > 0 && len(views) < min(size, 100); next-- {
		views = append(views, attempts[next-1].view())
	}
	answer := success(views)
	if next > 0 {
		answer.header = http.Header{"Link": {fmt.Sprintf(`<%s%s?per_page=%d&cursor=%d>; rel="next"`, s.URL, r.URL.Path, size, next)}}
	}
	return answer
}

func (s *Server) getDelivery(r *request) reply {
	attempts := stateOf[deliveryLog](s).attempts
	id, _ := strconv.Atoi(r.PathValue("delivery_id"))
	if id < 1 || id > len(attempts) {
		return notFound()
	}
	view := attempts[id-1].view()
	view["request"] = object{"headers": object{}, "payload": json.RawMessage(attempts[id-1].Body)}
	return success(view)
}

func (a deliveryAttempt) view() object {
	return object{"id": a.id, "guid": a.GUID, "event": a.Event, "action": a.Action, "status_code": a.status, "delivered_at": a.at.Truncate(time.Second)}
}
