# waypost test examples/nightly-sync.yaml
scenarios:
  - name: Six accounts, three at a time, take two rounds
    answers:
      log: &log {output: {ticketId: T-1}}
      sync: {after: {seconds: 10}}
    expect:
      status: COMPLETED
      path: [log, sync, close]
      elapsed: {seconds: 20}
      result: {synced: 6}

  - name: A passing fault is retried, and one lasting fault is tolerated
    answers:
      log: *log
      sync:
        - {item: 0, error: {code: TIMEOUT}}
        - {item: 0, output: {}}
        - {item: 4, error: {code: HTTP_ERROR, retryable: false}}
    expect:
      path: [log, sync, close]
      stepOutputs: {sync: {total: 6, succeeded: 5, failed: 1}}

  - name: IT is told when the other side is down
    answers:
      log: *log
      sync: {error: {code: NETWORK_ERROR}}
    expect:
      path: [log, sync, tell-it]
      stepOutputs: {sync: {error: {code: ITEMS_FAILED}}}
