// Package metrics defines the server's Prometheus metrics.
package metrics

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics holds one server's metrics. Each one's help text in New explains it.
type Metrics struct {
	Deliveries, Jobs, Findings *prometheus.CounterVec
	Acknowledgement, Latency   prometheus.Histogram
	RateLimitLeft              *prometheus.GaugeVec

	registry *prometheus.Registry
}

// New returns the metrics. depth is asked at each scrape for the jobs in each state.
func New(depth func(context.Context) (map[string]int, error)) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), depthCollector(depth))
	auto := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return auto.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &Metrics{
		registry:   registry,
		Deliveries: counter("reviewbot_deliveries_total", "Deliveries, by what became of them.", "outcome"),
		Jobs:       counter("reviewbot_jobs_total", "Attempts at jobs, by how they ended.", "outcome"),
		Findings:   counter("reviewbot_findings_total", "Findings, counted in every review that reports them.", "rule"),
		Acknowledgement: auto.NewHistogram(prometheus.HistogramOpts{
			Name: "reviewbot_acknowledgement_seconds", Help: "Time to answer a delivery.",
		}),
		Latency: auto.NewHistogram(prometheus.HistogramOpts{
			Name: "reviewbot_review_latency_seconds", Help: "Time from a delivery to its completed review.",
			Buckets: prometheus.ExponentialBuckets(1, 2, 13),
		}),
		RateLimitLeft: auto.NewGaugeVec(prometheus.GaugeOpts{
			Name: "reviewbot_rate_limit_remaining", Help: "Requests left this hour, as GitHub last said.",
		}, []string{"installation"}),
	}
}

// Handler serves the metrics, and the rest of them while the database is down.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError, Registry: m.registry})
}

type depthCollector func(context.Context) (map[string]int, error)

var depthDescription = prometheus.NewDesc("reviewbot_queue_depth", "Unfinished jobs of all servers, by state.", []string{"state"}, nil)

func (depthCollector) Describe(out chan<- *prometheus.Desc) { out <- depthDescription }

func (depth depthCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	counts, err := depth(ctx)
	if err != nil {
		out <- prometheus.NewInvalidMetric(depthDescription, err)
		return
	}
	for state, count := range counts {
		out <- prometheus.MustNewConstMetric(depthDescription, prometheus.GaugeValue, float64(count), state)
	}
}
