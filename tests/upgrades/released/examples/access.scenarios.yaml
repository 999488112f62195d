# waypost test examples/access.yaml
scenarios:
  - name: Access is revoked when its hours are up
    data: &request {system: Production database, hours: 4, reason: To find the cause of INC-7.}
    answers:
      approval: {decision: APPROVED, after: {minutes: 30}}
    expect:
      status: COMPLETED
      path: [approval, grant, granted, expiry, revoke]
      inputs: {revoke: {title: Revoke Production database from ana@example.com}}
      undone: []
      elapsed: {hours: 4, minutes: 30}

  - name: Cancelling undoes the grant
    data: *request
    answers:
      approval: {decision: APPROVED}
    cancelAfter: {hours: 1}
    expect: {status: CANCELLED, undone: [grant], visits: {revoke: 0}}

  - name: A revocation that keeps failing falls back on the undo
    data: *request
    answers:
      approval: {decision: APPROVED}
      revoke: {error: {code: NETWORK_ERROR}}
    expect: {status: FAILED, errorCode: NETWORK_ERROR, undone: [grant]}

  - name: A rejection grants nothing
    data: *request
    answers:
      approval: {decision: REJECTED}
    expect: {status: FAILED, errorCode: APPROVAL_REJECTED, path: [approval]}
