//go:build measure && unix

package app

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"reviewbot/internal/testenv"
)

// TestMeasureChaos runs with every wait at its default. It has more workers, as so many faults keep them waiting.
func TestMeasureChaos(t *testing.T) {
	full := chaos{seed: 1, pulls: 200, deliveries: 1000, kills: 10, servers: 1, duration: 200 * time.Second, lateBy: 25 * time.Second, flags: []string{"--workers=16"}}
	testenv.Together(t, map[string]func(*testing.T){
		"sqlite":      func(t *testing.T) { fmt.Println("SQLite:", full.run(t, filepath.Join(t.TempDir(), "jobs.db"))) },
		"postgres":    func(t *testing.T) { fmt.Println("PostgreSQL:", full.run(t, testenv.Postgres(t))) },
		"two-servers": func(t *testing.T) { fmt.Println("Two servers:", full.onTwoServers().run(t, testenv.Postgres(t))) },
	})
}
