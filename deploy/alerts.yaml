# Prometheus alert rules. List this file under rule_files, and scrape every process in a job named kiosque.
groups:
  - name: kiosque
    rules:
      - alert: KiosqueDown
        expr: up{job="kiosque"} == 0 or absent(up{job="kiosque"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A Kiosque process does not answer.

      - alert: KiosqueDatabaseDown
        expr: kiosque_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The database does not answer, so nothing is crawled or served.

      - alert: KiosqueCannotStore
        expr: avg_over_time(kiosque_database_writable[10m]) < 0.8 and min_over_time(kiosque_database_up[10m]) == 1
        labels: {severity: critical}
        annotations:
          summary: The database refuses writes. Its disk may be full, or it may be read-only.

      - alert: KiosqueFaults
        expr: sum by (job) (increase(kiosque_faults_total[30m])) > 5
        labels: {severity: warning}
        annotations:
          summary: Work is meeting faults of Kiosque's own, which the log names.

      # 6 hours suit the default FEED_INTERVAL of 4. Lengthen them with it.
      - alert: KiosqueNothingRead
        expr: >-
          sum by (job) (increase(kiosque_tasks_total{kind="feed", outcome=~"read|unchanged"}[6h])) == 0
          and max by (job) (kiosque_feeds_followed offset 6h) > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: No feed has been read for 6 hours.

      - alert: KiosqueQueueLags
        expr: max by (job) (kiosque_queue_lag_seconds) > 900
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Due work waits for over 15 minutes. Check the workers, or add one.

      - alert: KiosqueFeedsFailing
        expr: max by (job) (kiosque_feeds_failing) / max by (job) (kiosque_feeds_followed) > 0.25
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of the feeds bring nothing. The desk gives each one's cause.

      - alert: KiosqueChangesLag
        expr: max by (job) (kiosque_changes_lag_seconds) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A long transaction on the PostgreSQL server holds back mirrors. Look for it in pg_stat_activity.

      - alert: KiosqueClockWrong
        expr: abs(kiosque_time_seconds - timestamp(kiosque_time_seconds)) > 120 or abs(kiosque_clock_skew_seconds) > 120
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Kiosque's clock disagrees with that of Prometheus or of the database.

      - alert: KiosqueClockSetBack
        expr: max by (job) (kiosque_clock_behind_seconds) > 300
        labels: {severity: warning}
        annotations:
          summary: The latest work is dated in the future, so a clock was set back.

      - alert: KiosqueHousekeepingFails
        expr: >-
          sum by (job) (increase(kiosque_housekeeping_failures_total[30m])) > 0
          or sum by (job) (increase(kiosque_housekeeping_rounds_total[30m])) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Housekeeping fails or has stopped, so data may outlive its term.

      - alert: KiosquePublisherAwaitsAnswer
        expr: max by (job) (kiosque_publisher_requests_overdue) > 0
        labels: {severity: warning}
        annotations:
          summary: A publisher's request is past the date promised for its answer. Tell the editors.
