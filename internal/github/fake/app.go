package fake

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

// Every server knows one App, which is installed on every repository.
const (
	AppID         = 4242
	AppLogin      = appSlug + "[bot]"
	WebhookSecret = "the webhook's $ecret"

	appSlug = "llvm-reviewbot"
	// appItself is the user that a JWT stands for.
	appItself = "/app"
)

var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

// AppKey returns the App's private key as GitHub hands it out.
func AppKey() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())}))
}

// access holds permissions by login. Anyone else may read.
type access struct{ levels map[string]string }

func init() {
	authenticators = append(authenticators, authenticateApp)
	route("GET /app", asApp(func(s *Server, _ *request) reply { return success(s.appView()) }))
	route("POST /app/installations/{installation_id}/access_tokens", asApp((*Server).createToken))
	route("GET /repos/{owner}/{repo}/installation", asApp(inRepo(func(repo *repo, _ *request) reply {
		return success(object{"id": repo.installation(), "account": nil})
	})))
	route("GET /repos/{owner}/{repo}/collaborators/{username}/permission", (*Server).getPermission)
}

// authenticateApp accepts a JWT only where GitHub does.
func authenticateApp(_ *Server, r *request, token string) (user, bool) {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return &appKey().PublicKey, nil },
		jwt.WithValidMethods([]string{"RS256"}))
	valid := err == nil && claims.Issuer == fmt.Sprint(AppID) && claims.ExpiresAt != nil && time.Until(claims.ExpiresAt.Time) <= 10*time.Minute
	return user{login: appItself}, valid && (strings.HasPrefix(r.URL.Path, "/app") || strings.HasSuffix(r.URL.Path, "/installation"))
}

func asApp(h handler) handler {
	return func(s *Server, r *request) reply {
		if r.user.login != appItself {
			return failure(http.StatusUnauthorized, "A JSON web token could not be decoded")
		}
		return h(s, r)
	}
}

func (s *Server) appView() object {
	return object{"id": AppID, "slug": appSlug, "name": "LLVM reviewbot", "html_url": s.URL + "/apps/" + appSlug}
}

// installation is the same for all of an owner's repositories.
func (r *repo) installation() (id int64) {
	_, _ = fmt.Sscanf(objectID(r.owner)[:7], "%x", &id)
	return id
}

func (s *Server) createToken(r *request) reply {
	for _, repo := range s.repos {
		if fmt.Sprint(repo.installation()) == r.PathValue("installation_id") {
			token := fmt.Sprintf("ghs_%d_%s.%s-%s", AppID, repo.owner, rand.Text(), rand.Text())
			s.users[token] = user{login: AppLogin}
			return reply{status: http.StatusCreated, body: object{"token": token, "expires_at": time.Now().Add(time.Hour)}}
		}
	}
	return notFound()
}

// RevokeTokens ends the tokens of the installation that the pull request belongs to.
func (p *Pull) RevokeTokens() {
	defer p.lock()()
	maps.DeleteFunc(p.server.users, func(token string, _ user) bool {
		return strings.HasPrefix(token, fmt.Sprintf("ghs_%d_%s.", AppID, p.repo.owner))
	})
}

// Grant gives someone a permission, such as write, on every repository.
func (s *Server) Grant(login, permission string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := stateOf[access](s)
	if state.levels == nil {
		state.levels = map[string]string{}
	}
	state.levels[login] = permission
}

func (s *Server) getPermission(r *request) reply {
	level, ok := stateOf[access](s).levels[r.PathValue("username")]
	if !ok {
		level = "read"
	}
	return success(object{"permission": level, "role_name": level})
}
