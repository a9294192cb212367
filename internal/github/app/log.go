package app

import (
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"regexp"
	"strings"
)

// credentialForms are GitHub's tokens and the App's own JWTs.
var credentialForms = []string{`\bgh[a-z]_[\w.-]+`, `\beyJ[\w-]+\.[\w-]+\.[\w-]+`}

// newLogger writes JSON lines. Nothing logs a secret on purpose, but libraries'
// errors and a crash's output may quote one, so those are blanked out.
func newLogger(out io.Writer, secrets ...string) *slog.Logger {
	patterns := append([]string(nil), credentialForms...)
	for _, secret := range secrets {
		// Blanking a password like "reviewbot" everywhere would give it away, and garble the log.
		if len(secret) >= 10 {
			patterns = append(patterns, regexp.QuoteMeta(strings.ToValidUTF8(secret, "")))
		}
	}
	secret := regexp.MustCompile(strings.Join(patterns, "|"))
	return slog.New(slog.NewJSONHandler(out, &slog.HandlerOptions{ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		if kind := attr.Value.Kind(); kind == slog.KindString || kind == slog.KindAny {
			attr.Value = slog.StringValue(secret.ReplaceAllString(fmt.Sprint(attr.Value.Any()), "[redacted]"))
		}
		return attr
	}}))
}

// databasePasswords returns a URL's password from both places where it can stand.
func databasePasswords(database string) []string {
	address, err := url.Parse(database)
	if err != nil {
		return nil
	}
	password, _ := address.User.Password()
	return []string{password, address.Query().Get("password")}
}
