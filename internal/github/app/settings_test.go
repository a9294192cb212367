package app

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/github/fake"
)

func TestBadSettingIsNamed(t *testing.T) {
	t.Parallel()
	github := fake.New(t, fake.Options{SkipValidation: true})
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer taken.Close()
	notAKey := filepath.Join(t.TempDir(), "notes.txt")
	must(t, os.WriteFile(notAKey, []byte("These notes are no database and no key. "+strings.Repeat("hunter2 ", 100)), 0o600))

	type env = map[string]string
	for _, c := range []struct {
		want  string
		spoil func(*Settings, env)
	}{
		{"REVIEWBOT_APP_ID must be set", func(_ *Settings, e env) { e["REVIEWBOT_APP_ID"] = "hunter2" }},
		{"does not accept REVIEWBOT_APP_ID 1 ", func(_ *Settings, e env) { e["REVIEWBOT_APP_ID"] = "1" }},
		{"REVIEWBOT_WEBHOOK_SECRET", func(_ *Settings, e env) { clear(e) }},
		{"REVIEWBOT_PRIVATE_KEY_FILE must be set to the path", func(_ *Settings, e env) { e["REVIEWBOT_PRIVATE_KEY_FILE"] = fake.AppKey() }},
		{"REVIEWBOT_PRIVATE_KEY_FILE cannot be read", func(_ *Settings, e env) { e["REVIEWBOT_PRIVATE_KEY_FILE"] += ".gone" }},
		{"not an RSA private key", func(_ *Settings, e env) { e["REVIEWBOT_PRIVATE_KEY_FILE"] = notAKey }},
		{"GITHUB_API_URL", func(s *Settings, _ env) { s.APIURL = "ghe/api" }},
		{"--listen", func(s *Settings, _ env) { s.Listen = taken.Addr().String() }},
		{"--admin-listen", func(s *Settings, _ env) { s.AdminListen = "8081" }},
		{"--workers", func(s *Settings, _ env) { s.Workers = 0 }},
		{"--database", func(s *Settings, _ env) { s.Database = filepath.Join(s.Database, "no", "jobs.db") }},
		{"--database", func(s *Settings, _ env) { s.Database = notAKey }},
		{"--database", func(s *Settings, _ env) {
			s.Database = strings.Replace(github.URL, "http://", "postgres://bot:hunter2@", 1)
		}},
	} {
		e := environment(t)
		settings := testSettings(github, filepath.Join(t.TempDir(), "jobs.db"), e)
		c.spoil(&settings, e)
		err := Run(t.Context(), settings, io.Discard)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), "BEGIN") {
			t.Errorf("want %q and no secret, got %v", c.want, err)
		}
	}
}

func TestKeySavedOnWindowsIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(fake.AppKey(), "\n", "\r\n")), 0o600))
	_, err := readKey(path)
	must(t, err)
}

func TestLogBlanksSecrets(t *testing.T) {
	var out bytes.Buffer
	log := newLogger(&out, databasePasswords("postgres://bot:p%40ssword-one@db/jobs?password=password-two")...)
	log.With("token", "ghs_42_eyJa.eyJb.c-d_e").Error("p@ssword-one failed", "error", errors.New("Bearer eyJa.eyJb.sig, password-two"), "job", 7)
	want := `"msg":"[redacted] failed","token":"[redacted]","error":"Bearer [redacted], [redacted]","job":7}`
	if !strings.Contains(out.String(), want) {
		t.Errorf("logged %s", &out)
	}
}
