package app

import (
	"crypto/rsa"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"

	"reviewbot/internal/change"
)

// Settings configures a server. The flags of `reviewbot serve` explain each field.
type Settings struct {
	Listen, AdminListen, Database string
	Workers                       int
	ReviewMemoryMiB               int64
	ReviewTimeout                 time.Duration
	Lease, Debounce, CatchUp      time.Duration

	// APIURL is empty for github.com.
	APIURL, CacheDir string
	// ReviewCommand starts a process that calls isolate.Serve.
	ReviewCommand []string
	// Solver is the name or path of an SMT solver for the reviews, or empty.
	Solver string
	// Getenv reads the App's credentials.
	Getenv func(string) string
}

// credentials identify the App.
type credentials struct {
	appID  int64
	key    *rsa.PrivateKey
	secret string
}

// validate names every setting that is missing or bad. It quotes no credential,
// as one may have been put in another's place.
func (s Settings) validate() (credentials, error) {
	var problems []string
	require := func(holds bool, problem string) {
		if !holds {
			problems = append(problems, problem)
		}
	}
	var c credentials
	c.appID, _ = strconv.ParseInt(strings.TrimSpace(s.Getenv("REVIEWBOT_APP_ID")), 10, 64)
	require(c.appID > 0, "REVIEWBOT_APP_ID must be set to the App's numeric ID (`reviewbot setup` registers an App)")
	var err error
	if c.key, err = readKey(strings.TrimSpace(s.Getenv("REVIEWBOT_PRIVATE_KEY_FILE"))); err != nil {
		problems = append(problems, "REVIEWBOT_PRIVATE_KEY_FILE "+err.Error())
	}
	c.secret = strings.TrimRight(s.Getenv("REVIEWBOT_WEBHOOK_SECRET"), "\r\n")
	require(c.secret != "", "REVIEWBOT_WEBHOOK_SECRET must be set to the secret of the App's webhook")

	require(s.Listen != "", "--listen must be an address, such as :8080")
	require(s.AdminListen != "", "--admin-listen must be an address, such as 127.0.0.1:8081")
	require(s.Workers > 0 && s.Workers <= 100, "--workers must be from 1 to 100")
	require(s.ReviewMemoryMiB > 0 && s.ReviewMemoryMiB < 1<<30, "--review-memory must be a positive number of MiB")
	require(s.ReviewTimeout > 0, "--review-timeout must be positive")
	require(s.Lease >= time.Second, "--lease must be at least 1s")
	require(s.Debounce >= 0, "--debounce must not be negative")
	require(s.CatchUp > 0, "--catch-up must be positive")
	if len(problems) > 0 {
		return c, errors.New(strings.Join(problems, "; "))
	}
	return c, nil
}

func readKey(path string) (*rsa.PrivateKey, error) {
	if path == "" || strings.Contains(path, "PRIVATE KEY") || len(path) > 1024 {
		return nil, errors.New("must be set to the path of the App's private key")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	text, _ := change.Decode(content) // What is not text is no key either.
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("names %s, which is not an RSA private key in PEM form", path)
	}
	return key, nil
}
