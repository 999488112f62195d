# waypost test examples/incident.yaml
scenarios:
  - name: An acknowledgement just in time prevents the second page
    data: &alert {alertId: db-disk-full, summary: The database disk is 95% full.}
    answers:
      acknowledgement: {after: {minutes: 14, seconds: 59}}
      resolve: {after: {hours: 1}}
    expect:
      status: COMPLETED
      path: [page, acknowledgement, resolve]
      result: {escalated: false}

  - name: Silence pages on-call again, and the manager too
    data: *alert
    answers:
      resolve: {}
    expect:
      status: COMPLETED
      path: [page, acknowledgement, second-page, resolve]
      stepOutputs: {second-page: {notificationsSent: 2}}
      elapsed: {minutes: 15}
      result: {escalated: true}
