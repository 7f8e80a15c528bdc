// Package metrics exposes to Prometheus what one process has done, and how the whole queue stands.
package metrics

import (
	"context"
	"net/http"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Metrics counts one process's work. No label holds a site or an address, so their number is bounded.
type Metrics struct {
	registry                            *prometheus.Registry
	outcomes, requests, withheld, bytes *prometheus.CounterVec
	articles, tidyings, choreFailures   prometheus.Counter
	faults                              prometheus.Counter
	storage                             *storageWatch
}

// New returns metrics that read db at each scrape.
func New(db *pg.DB) *Metrics {
	registry, storage := prometheus.NewRegistry(), &storageWatch{db: db}
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), vitalsCollector{storage})
	factory := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m := &Metrics{
		registry: registry,
		storage:  storage,
		faults:   counter("kiosque_faults_total", "Faults of our own, such as a failure to store or a full temporary folder.").WithLabelValues(),
		outcomes: counter("kiosque_tasks_total", "Tasks ended, by kind and outcome.", "kind", "outcome"),
		requests: counter("kiosque_requests_total", "Requests sent, by kind and class of status.", "kind", "status"),
		withheld: counter("kiosque_requests_withheld_total", "Requests withheld, by rule.", "rule"),
		bytes:    counter("kiosque_read_bytes_total", "Bytes of bodies read, after decompression.", "kind"),
		articles: counter("kiosque_articles_added_total", "New articles stored.").WithLabelValues(),

		tidyings:      counter("kiosque_housekeeping_rounds_total", "Rounds of housekeeping.").WithLabelValues(),
		choreFailures: counter("kiosque_housekeeping_failures_total", "Housekeeping chores that failed.").WithLabelValues(),
	}
	// A series that starts at its first event would hide that event from rate().
	for _, kind := range []press.Kind{press.KindFeed, press.KindPreview} {
		m.bytes.WithLabelValues(string(kind))
		m.requests.WithLabelValues(string(kind), "2xx")
		for _, outcome := range []press.Outcome{press.OutcomeRead, press.OutcomeNotSent, press.OutcomeRefused, press.OutcomeFailed} {
			m.outcomes.WithLabelValues(string(kind), string(outcome))
		}
	}
	m.outcomes.WithLabelValues(string(press.KindFeed), string(press.OutcomeUnchanged))
	for _, rule := range []press.Rule{press.RuleBan, press.RulePause, press.RuleRefusal, press.RuleExclusion} {
		m.withheld.WithLabelValues(string(rule))
	}
	return m
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// Observe counts a task that has ended.
func (m *Metrics) Observe(task crawl.Task, result crawl.Result) {
	m.outcomes.WithLabelValues(string(task.Kind), string(result.Outcome)).Inc()
	m.articles.Add(float64(result.NewArticles))
}

// ObserveFault counts a fault that is ours, and no site's.
func (m *Metrics) ObserveFault(fault error) {
	m.faults.Inc()
	m.storage.observe(fault)
}

// CheckStorage returns why the database cannot store anything, or nil if it can.
func (m *Metrics) CheckStorage(ctx context.Context) error { return m.storage.check(ctx) }

// ObserveTidying counts a round of housekeeping, and its chores that failed.
func (m *Metrics) ObserveTidying(failures int) {
	m.tidyings.Inc()
	m.choreFailures.Add(float64(failures))
}

// Count returns a ledger that also counts what the gate records in it.
func (m *Metrics) Count(ledger gate.Ledger) gate.Ledger { return countingLedger{ledger, m} }

type countingLedger struct {
	gate.Ledger
	metrics *Metrics
}

func (l countingLedger) Release(ctx context.Context, ticket crawl.Ticket, answer crawl.Answer) error {
	if err := l.Ledger.Release(ctx, ticket, answer); err != nil {
		return err
	}
	status := "none"
	if answer.Status != 0 {
		status = strconv.Itoa(answer.Status/100) + "xx"
	}
	l.metrics.requests.WithLabelValues(string(ticket.Kind), status).Inc()
	l.metrics.bytes.WithLabelValues(string(ticket.Kind)).Add(float64(answer.Bytes))
	return nil
}

func (l countingLedger) LogWithheld(ctx context.Context, attempt crawl.Attempt, rule press.Rule, reason string) error {
	l.metrics.withheld.WithLabelValues(string(rule)).Inc()
	return l.Ledger.LogWithheld(ctx, attempt, rule, reason)
}
