package setup

import (
	"bufio"
	"context"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

// start returns the address that setup prints, and its result.
func start(ctx context.Context, options Options) (string, <-chan error) {
	reader, writer := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- Run(ctx, options, writer)
		writer.Close()
	}()
	defer func() { go io.Copy(io.Discard, reader) }() //nolint:errcheck // Only the address matters.
	for lines := bufio.NewScanner(reader); lines.Scan(); {
		if line := strings.TrimSpace(lines.Text()); strings.HasPrefix(line, "http") {
			return line, done
		}
	}
	return "", done
}

// browse gets a page, or posts a form, and returns where that led and what it showed.
func browse(t *testing.T, address string, form url.Values) (string, string) {
	t.Helper()
	send := func() (*http.Response, error) { return http.PostForm(address, form) }
	if form == nil {
		send = func() (*http.Response, error) { return http.Get(address) }
	}
	response, err := send()
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.Request.URL.String(), string(body)
}

func attribute(page, name string) string {
	return html.UnescapeString(regexp.MustCompile(name + `="([^"]*)"`).FindStringSubmatch(page)[1])
}

func TestRegistration(t *testing.T) {
	github := fake.New(t, fake.Options{})
	options := Options{
		URL: "https://bot.example.org/", Org: "llvm", Name: `<b>"bot"`, Dir: filepath.Join(t.TempDir(), "the bot's $HOME"),
		Listen: "127.0.0.1:0", APIURL: github.WithSite(),
	}
	address, done := start(t.Context(), options)
	bare, _, _ := strings.Cut(address, "?")
	if _, page := browse(t, bare+"done?code=planted&state=guess", nil); !strings.Contains(page, "not the address") {
		t.Errorf("a wrong state shows %s", page)
	}

	github.Fail(1, http.MethodPost, "/conversions", fake.Status(http.StatusServiceUnavailable))
	_, page := browse(t, address, nil)
	returned, page := browse(t, attribute(page, "action"), url.Values{"manifest": {attribute(page, "value")}})
	if !strings.Contains(page, "Reload this page") {
		t.Fatalf("GitHub's failure shows %s", page)
	}
	if _, page = browse(t, returned, nil); !strings.Contains(page, "/installations/new") || strings.Contains(page, "$ecret") {
		t.Errorf("the last page is %s", page)
	}
	if err := <-done; err != nil {
		t.Fatal(err)
	}

	manifest := github.Manifest()
	least := map[string]string{"pull_requests": "write", "checks": "write", "contents": "read", "issues": "read", "metadata": "read"}
	if !cmp.Equal(manifest.Permissions, least) || manifest.Public || manifest.Name != options.Name || manifest.Hook.URL != "https://bot.example.org/webhook" {
		t.Errorf("the manifest is %+v", manifest)
	}
	const show = `. "$0/reviewbot.env"; echo "$REVIEWBOT_APP_ID $REVIEWBOT_WEBHOOK_SECRET $GITHUB_API_URL"; cat "$REVIEWBOT_PRIVATE_KEY_FILE"`
	shown, err := exec.Command(testenv.Tool(t, "sh"), "-c", show, options.Dir).CombinedOutput()
	if want := fmt.Sprintln(fake.AppID, fake.WebhookSecret, options.APIURL) + fake.AppKey(); err != nil || string(shown) != want {
		t.Errorf("a shell reads %s: %v", shown, err)
	}
	for _, name := range []string{"reviewbot.env", "reviewbot.pem"} {
		if info, err := os.Stat(filepath.Join(options.Dir, name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
	if err := Run(t.Context(), options, io.Discard); err == nil || !strings.Contains(err.Error(), "reviewbot.env exists") {
		t.Errorf("a second setup: %v", err)
	}
}

func TestInterruptionLeavesNoFiles(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	dir := t.TempDir()
	_, done := start(ctx, Options{URL: "https://bot.example.org", Dir: dir, Listen: "127.0.0.1:0", APIURL: "http://127.0.0.1:0"})
	interrupt()
	err := <-done
	if left, _ := os.ReadDir(dir); err == nil || len(left) > 0 {
		t.Errorf("got %v, and the files %v", err, left)
	}
}

func TestSiteOf(t *testing.T) {
	for api, want := range map[string]string{
		"":                                "https://github.com",
		"https://api.example.ghe.com/":    "https://example.ghe.com",
		"https://api.example.org/api/v3/": "https://api.example.org",
	} {
		if got, err := siteOf(api); got != want {
			t.Errorf("siteOf(%q) = %q, %v", api, got, err)
		}
	}
}
