//go:build linux

package app

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

// BenchmarkAcknowledgement sends 1,000 deliveries at 50 a second to the built binary,
// which reviews their pull requests meanwhile. Its memory includes its reviews' processes.
func BenchmarkAcknowledgement(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { acknowledge(b, filepath.Join(b.TempDir(), "jobs.db")) })
	b.Run("postgres", func(b *testing.B) { acknowledge(b, testenv.Postgres(b)) })
}

func acknowledge(b *testing.B, database string) {
	const deliveries, gap = 1000, time.Second / 50
	github := fake.New(b, fake.Options{SkipGit: true, SkipValidation: true})
	server := startProcess(b, github, database)
	var latencies []time.Duration
	peak := 0
	for b.Loop() {
		batch := make([]time.Duration, deliveries)
		var sending sync.WaitGroup
		start := time.Now()
		for i := range batch {
			d := ofRealSize(b, github.Open(fake.Spec{Head: faulty(i % 2)}).Event("opened"))
			time.Sleep(time.Until(start.Add(time.Duration(i) * gap)))
			sending.Go(func() {
				sent := time.Now()
				if status := github.Deliver(server.public+"/webhook", d); status != http.StatusAccepted {
					b.Errorf("a delivery was answered with %d", status)
				}
				batch[i] = time.Since(sent)
			})
			if i%10 == 0 {
				peak = max(peak, residentMemory(server.process.Process.Pid))
			}
		}
		sending.Wait()
		latencies = append(latencies, batch...)
	}
	slices.Sort(latencies)
	b.ReportMetric(latencies[len(latencies)/2].Seconds()*1e3, "p50-ms")
	b.ReportMetric(latencies[len(latencies)*99/100].Seconds()*1e3, "p99-ms")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
	b.ReportMetric(float64(strings.Count(server.log.String(), `"outcome":"reviewed"`)), "reviews")
}

// ofRealSize pads a payload to the 25 KB or so that GitHub sends for a pull request.
func ofRealSize(b *testing.B, d fake.Delivery) fake.Delivery {
	urls, err := json.Marshal(slices.Repeat([]string{strings.Repeat("u", 60)}, 400))
	must(b, err)
	d.Body = slices.Concat([]byte(`{"urls":`), urls, []byte(","), d.Body[1:])
	return d
}

// residentMemory adds up a process and its children, counting shared pages for each.
func residentMemory(pid int) (bytes int) {
	processes, _ := procfs.AllProcs()
	for _, process := range processes {
		if stat, err := process.Stat(); err == nil && (stat.PID == pid || stat.PPID == pid) {
			bytes += stat.ResidentMemory()
		}
	}
	return bytes
}
