# Prometheus alert rules, for a scrape job called marienbad.
groups:
  - name: marienbad
    rules:
      - alert: MarienbadDown
        expr: up{job="marienbad"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "The server does not answer."
      - alert: MarienbadUnhealthy
        expr: marienbad_healthy == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "The server cannot store moves. /healthz says why."
      - alert: MarienbadCommitsFail
        expr: increase(marienbad_commit_failures_total[5m]) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Commits have failed. The log says why."
      - alert: MarienbadDiskNearlyFull
        expr: marienbad_disk_low == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "No new game can start, because the disk is nearly full. Free some space."
      - alert: MarienbadReadsFail
        expr: increase(marienbad_read_failures_total[5m]) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Reads of the database have failed. The log says why."
      - alert: MarienbadSlowDisk
        expr: histogram_quantile(0.99, rate(marienbad_commit_seconds_bucket[5m])) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Commits are slow. Look at the disk, or raise --commit-interval."
      - alert: MarienbadFull
        expr: increase(marienbad_rejections_total{cause=~"server_full|accept_failed"}[5m]) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "People are being turned away. Raise --max-connections, or the limit on descriptors."
      - alert: MarienbadOverloaded
        expr: increase(marienbad_overload_total{cause="server"}[2m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Chat, lists and history wait for spare time. Add a node, or lower --max-work-per-second."
      - alert: MarienbadReportsWait
        expr: max(marienbad_reports_open) > 0
        for: 5m
        labels: { severity: info }
        annotations:
          summary: "Reports are waiting. Read them with: marienbad admin reports"
