package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/kiosque/kiosque/internal/store"
)

func gauge(name, help string) *prometheus.Desc { return prometheus.NewDesc(name, help, nil, nil) }

var (
	databaseUp       = gauge("kiosque_database_up", "1 if the database answered this scrape.")
	databaseWritable = gauge("kiosque_database_writable", "1 if the database can store more.")
	queueLag         = gauge("kiosque_queue_lag_seconds", "How long the longest-waiting site with due work has had no pass.")
	dueTasks         = gauge("kiosque_tasks_due", "Tasks that are due.")
	followedFeeds    = gauge("kiosque_feeds_followed", "Feeds that no editor has paused.")
	overdueFeeds     = gauge("kiosque_feeds_overdue", "Feeds that have been due for over 15 minutes.")
	failingFeeds     = gauge("kiosque_feeds_failing", "Feeds that fail, cannot be stored, are refused or retired, or wait for a failing site.")
	pendingPreviews  = gauge("kiosque_previews_pending", "Articles waiting for their visit.")
	overdueAnswers   = gauge("kiosque_publisher_requests_overdue", "Publishers' requests past the date promised for their answer.")
	changesLag       = gauge("kiosque_changes_lag_seconds", "Age of the oldest change that an open transaction keeps from being served.")
	clockBehind      = gauge("kiosque_clock_behind_seconds", "How far in the future the latest work seems to have been done.")
	clockSkew        = gauge("kiosque_clock_skew_seconds", "How far this process's clock is ahead of the database's.")
	clockTime        = gauge("kiosque_time_seconds", "The time on this process's clock, since 1970.")
)

// vitalsCollector reads the database, so every process reports the same figures, its clock aside.
type vitalsCollector struct{ *storageWatch }

func (vitalsCollector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{
		databaseUp, databaseWritable, queueLag, dueTasks, followedFeeds, overdueFeeds, failingFeeds, pendingPreviews, overdueAnswers,
		changesLag, clockBehind, clockSkew, clockTime,
	} {
		out <- desc
	}
}

func (c vitalsCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	values := map[*prometheus.Desc]float64{databaseUp: 0, databaseWritable: 0}
	if vitals, err := store.QueueStats(ctx, c.db); err == nil {
		values = map[*prometheus.Desc]float64{
			databaseUp: 1, databaseWritable: 0, queueLag: vitals.QueueLag.Seconds(), dueTasks: float64(vitals.DueTasks),
			followedFeeds: float64(vitals.FollowedFeeds), overdueFeeds: float64(vitals.OverdueFeeds), failingFeeds: float64(vitals.FailingFeeds),
			pendingPreviews: float64(vitals.PendingPreviews), overdueAnswers: float64(vitals.OverdueAnswers),
			changesLag: vitals.ChangesLag.Seconds(), clockBehind: vitals.ClockBehind.Seconds(), clockSkew: vitals.ClockSkew.Seconds(),
		}
		if c.check(ctx) == nil {
			values[databaseWritable] = 1
		}
	}
	values[clockTime] = float64(c.db.Now().Unix())
	for desc, value := range values {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value)
	}
}
