package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/kiosque/kiosque/internal/press"
)

func gauge(name, help string) *prometheus.Desc { return prometheus.NewDesc(name, help, nil, nil) }

var (
	databaseUp      = gauge("kiosque_database_up", "1 if the database answered this scrape.")
	queueLag        = gauge("kiosque_queue_lag_seconds", "How long the longest-waiting site with due work has had no pass.")
	dueTasks        = gauge("kiosque_tasks_due", "Tasks that are due.")
	overdueFeeds    = gauge("kiosque_feeds_overdue", "Feeds that have been due for over 15 minutes.")
	failingFeeds    = gauge("kiosque_feeds_failing", "Feeds whose last poll failed or was refused.")
	pendingPreviews = gauge("kiosque_previews_pending", "Articles waiting for their visit.")
	overdueAnswers  = gauge("kiosque_publisher_requests_overdue", "Publishers' requests past the date promised for their answer.")
)

// vitalsCollector reads the database, so every process reports the same figures.
type vitalsCollector func(context.Context) (press.QueueStats, error)

func (vitalsCollector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{databaseUp, queueLag, dueTasks, overdueFeeds, failingFeeds, pendingPreviews, overdueAnswers} {
		out <- desc
	}
}

func (read vitalsCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	values := map[*prometheus.Desc]float64{databaseUp: 0}
	if vitals, err := read(ctx); err == nil {
		values = map[*prometheus.Desc]float64{
			databaseUp: 1, queueLag: vitals.QueueLag.Seconds(), dueTasks: float64(vitals.DueTasks),
			overdueFeeds: float64(vitals.OverdueFeeds), failingFeeds: float64(vitals.FailingFeeds),
			pendingPreviews: float64(vitals.PendingPreviews), overdueAnswers: float64(vitals.OverdueAnswers),
		}
	}
	for desc, value := range values {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value)
	}
}
