# Alert rules for Prometheus. docs/operations.md says what to do about each.
# Every instance gives the same figures, so each rule takes the largest.
groups:
  - name: presstime
    rules:
      - alert: PresstimeDown
        expr: max(up{job="presstime"}) == 0 or absent(up{job="presstime"})
        for: 2m
        labels: { severity: page }
        annotations: { summary: No instance can be scraped }
      - alert: PresstimeNotSweeping
        expr: max(presstime_sweep_age_seconds) > 180
        labels: { severity: page }
        annotations: { summary: Nothing has swept for three minutes }
      - alert: PresstimeOverdue
        expr: max(presstime_overdue_age_seconds) > 120
        labels: { severity: page }
        annotations: { summary: A page is over two minutes late }
      - alert: PresstimeLate
        expr: max(presstime_lateness_max_seconds) > 5
        labels: { severity: ticket }
        annotations: { summary: A slot went out over five seconds late }
      - alert: PresstimeAtRisk
        expr: max(presstime_schedules_at_risk) > 0
        for: 12h
        labels: { severity: ticket }
        annotations: { summary: Schedules that are due within a day still wait for a person }
      - alert: PresstimeOutboxStuck
        expr: max(presstime_webhook_outbox_age_seconds) > 600 or max(presstime_mail_outbox_age_seconds) > 600
        labels: { severity: ticket }
        annotations: { summary: Webhooks or mail have been due for ten minutes }
      - alert: PresstimeWebhookFailing
        expr: max(presstime_webhook_failing_seconds) > 3600
        labels: { severity: ticket }
        annotations: { summary: A receiver has been failing for an hour }
      - alert: PresstimeMailFailing
        expr: max(presstime_mail_retrying) > 0
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: Mail has been failing for 15 minutes }
