# waypost test examples/purchase.yaml
scenarios:
  - name: A large purchase needs the manager, then legal and finance
    data: &large {item: Test rig, amount: 12500, reason: The old one is worn out.}
    answers:
      manager: {decision: APPROVED, after: {hours: 2}}
      legal: {decision: APPROVED, after: {days: 1}}
      finance: {decision: APPROVED, after: {hours: 3}}
      order: {output: {ticketId: T-1}}
    expect:
      status: COMPLETED
      path: [record, manager, size, legal, finance, cooling-off, order, ordered]
      asked: {manager: [max@example.com], legal: [lee@example.com], finance: [fay@example.com]}
      inputs: {order: {title: "Order Test rig for EUR 12,500.00"}}
      elapsed: {days: 1, hours: 3}
      result: {amount: 12500, ticketId: T-1}

  - name: A small purchase is approved by rule
    data: {item: Keyboard, amount: 499.99, reason: A key is missing.}
    expect:
      status: COMPLETED
      path: [record, manager, size, cooling-off, order, ordered]
      stepOutputs: {manager: {autoApproved: true}}

  - name: Sent back twice, it is ordered once, at the last amount
    data: *large
    answers:
      manager:
        - {decision: REJECTED, comment: Get a second quote.}
        - {decision: APPROVED}
        - {decision: APPROVED}
      finance: {decision: REJECTED, comment: That is over budget.}
      revise:
        - {data: {amount: 11000}}
        - {data: {amount: 9800}}
    expect:
      status: COMPLETED
      visits: {manager: 3, revise: 2, legal: 1, order: 1}
      result: {amount: 9800}

  - name: Finance's approval doesn't outweigh legal's rejection
    data: *large
    answers:
      manager: {decision: APPROVED}
      finance: {decision: APPROVED}
      legal: {decision: REJECTED, comment: The terms are unacceptable., after: {hours: 1}}
    expect:
      status: COMPLETED
      visits: {order: 0, lapsed: 1}
      result: {ticketId: null}

  - name: After three days, finance takes over from a silent manager
    data: *large
    expect:
      status: RUNNING
      waitingOn: [manager]
      asked: {manager: [max@example.com, fay@example.com]}
      elapsed: {days: 3}
