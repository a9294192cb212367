package publish

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"reviewbot/ghclient"
	"reviewbot/internal/finding"
)

// A marker is an HTML comment that makes up the first line of what reviewbot
// posts. Anywhere else it may be quoted text, and means nothing.
//
// Markers are a stored format, described in docs/posting.md: every later release
// must read these. Fields may be added, and a reader ignores those it does not know.
const (
	markerStart = "<!-- reviewbot:v1 "
	markerEnd   = " -->"
)

// mark puts a marker before a text. Its fields are percent-encoded, so none can end it.
func mark(kind string, fields url.Values, text string) string {
	return markerStart + kind + " " + strings.ReplaceAll(fields.Encode(), "&", " ") + markerEnd + "\n\n" + text
}

func unmark(kind, body string) (fields url.Values, text string, ok bool) {
	// A browser saves an edited comment with CRLF.
	line, text, _ := strings.Cut(strings.ReplaceAll(body, "\r\n", "\n"), "\n")
	line, starts := strings.CutPrefix(line, markerStart+kind+" ")
	line, ends := strings.CutSuffix(line, markerEnd)
	fields, err := url.ParseQuery(strings.ReplaceAll(line, " ", "&"))
	return fields, strings.TrimSpace(text), starts && ends && err == nil
}

// identity is what a comment's marker says of its finding.
type identity struct {
	fingerprint, rule, path string
	// scope and subject are hashes, which find the finding again when its fingerprint changes.
	scope, subject string
}

func identify(f finding.Finding) identity {
	return identity{f.Fingerprint, f.Rule, f.Path, shortHash(f.Scope), shortHash(f.Subject)}
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(finding.Squash(text)))
	return fmt.Sprintf("%x", sum[:4])
}

// markedComment is an inline comment's body, taken apart.
type markedComment struct {
	identity
	fixed bool
	text  string
	// means is the finding's, and runs holds the hashes of the RUN lines that refuted it.
	means, runs string
	// repeated is set if the text also names the other lines that have this nit.
	repeated bool
	// siblings holds the fingerprints of all the inline findings of a draft. A person
	// may delete some of those comments, and replace the body that lists them too.
	siblings string
}

func (c markedComment) body() string {
	fields := url.Values{"fingerprint": {c.fingerprint}, "rule": {c.rule}, "path": {c.path}, "scope": {c.scope}, "subject": {c.subject}}
	if c.fixed {
		fields.Set("state", "fixed")
	}
	if c.repeated {
		fields.Set("repeated", "true")
	}
	setIfAny(fields, "means", c.means)
	setIfAny(fields, "runs", c.runs)
	setIfAny(fields, "findings", c.siblings)
	return mark("finding", fields, c.text)
}

func setIfAny(fields url.Values, name, value string) {
	if value != "" {
		fields.Set(name, value)
	}
}

func parseComment(body string) (markedComment, bool) {
	fields, text, ok := unmark("finding", body)
	c := markedComment{
		identity: identity{fields.Get("fingerprint"), fields.Get("rule"), fields.Get("path"), fields.Get("scope"), fields.Get("subject")},
		fixed:    fields.Get("state") == "fixed", repeated: fields.Has("repeated"), text: text,
		means: fields.Get("means"), runs: fields.Get("runs"), siblings: fields.Get("findings"),
	}
	return c, ok && c.fingerprint != ""
}

// markedReview is a review's body, taken apart.
type markedReview struct {
	// fingerprints names every finding of the review, inline or folded.
	fingerprints []string
	// regressions names the facts of the test digest that are worth a review of their own.
	regressions []string
	// digest is the hash of the review as it was written.
	digest, text string
}

func (r markedReview) body() string {
	fields := url.Values{"digest": {r.digest}, "findings": {strings.Join(r.fingerprints, ".")}}
	setIfAny(fields, "regressions", strings.Join(r.regressions, "."))
	return mark("review", fields, r.text)
}

func parseReview(body string) (markedReview, bool) {
	fields, text, ok := unmark("review", body)
	return markedReview{splitList(fields.Get("findings")), splitList(fields.Get("regressions")), fields.Get("digest"), text}, ok
}

func splitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == '.' })
}

// digestOf hashes a review's words, to tell whether a person has changed them.
func digestOf(text string, comments []ghclient.Comment) string {
	var bodies []string
	for _, c := range comments {
		bodies = append(bodies, finding.Squash(c.Body))
	}
	slices.Sort(bodies)
	return shortHash(text + strings.Join(bodies, ""))
}
