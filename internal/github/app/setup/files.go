package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/google/go-github/v62/github"
)

const ownerOnly = 0o600

// credentialFiles holds absolute paths.
type credentialFiles struct{ env, key string }

// reserveFiles creates the files empty. GitHub hands the credentials over just
// once, so any trouble with writing them must show before the App is registered.
func reserveFiles(dir string) (*credentialFiles, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("--dir: %w", err)
	}
	files := &credentialFiles{env: filepath.Join(dir, "reviewbot.env"), key: filepath.Join(dir, "reviewbot.pem")}
	files.removeIfEmpty()
	for _, path := range []string{files.env, files.key} {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, ownerOnly)
		if err != nil {
			files.removeIfEmpty()
			if errors.Is(err, fs.ErrExist) {
				return nil, fmt.Errorf("%s exists; move it away, or give another --dir", path)
			}
			return nil, fmt.Errorf("--dir: %w", err)
		}
		file.Close()
	}
	return files, nil
}

func (f *credentialFiles) removeIfEmpty() {
	for _, path := range []string{f.env, f.key} {
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
			os.Remove(path)
		}
	}
}

func (f *credentialFiles) write(app *github.AppConfig, apiURL string) error {
	env := assignment("REVIEWBOT_APP_ID", strconv.FormatInt(app.GetID(), 10)) +
		assignment("REVIEWBOT_PRIVATE_KEY_FILE", f.key) +
		assignment("REVIEWBOT_WEBHOOK_SECRET", app.GetWebhookSecret())
	if apiURL != "" {
		env += assignment("GITHUB_API_URL", apiURL)
	}
	return errors.Join(os.WriteFile(f.key, []byte(app.GetPEM()), ownerOnly), os.WriteFile(f.env, []byte(env), ownerOnly))
}

var needsQuotes = regexp.MustCompile(`[^\w./:@+=-]`)

// assignment writes a line that a shell and systemd read alike.
func assignment(name, value string) string {
	if needsQuotes.MatchString(value) {
		value = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(value) + `"`
	}
	return name + "=" + value + "\n"
}
