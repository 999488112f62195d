# waypost test examples/onboarding.yaml
scenarios:
  - name: The manager is asked on the morning of the start date
    startAt: 2031-02-24T08:00:00+01:00
    data: &hire {employeeId: E-1042, name: Noor Rahman, manager: max@example.com, startDate: 2031-03-03}
    answers:
      equipment: &laptop {output: {assetTag: LT-0815}, after: {days: 2}}
    expect:
      waitingOn: [welcome]
      asked: {welcome: [max@example.com]}
      elapsed: {days: 7}

  - name: A start date that moves twice wakes it on the last one
    startAt: 2031-02-24T08:00:00+01:00
    data: *hire
    answers:
      equipment: *laptop
      moved:
        - {data: {startDate: 2031-03-24}, after: {days: 1}}
        - {data: {startDate: 2031-03-10}, after: {days: 9}}
      welcome: {}
    expect:
      status: COMPLETED
      visits: {equipment: 1, start-date: 3, welcome: 1}
      elapsed: {days: 14}
      result: {startDate: 2031-03-10, assetTag: LT-0815}

  - name: Without a laptop there is no welcome
    data: *hire
    answers:
      equipment: {error: {code: TASK_FAILED, message: None are in stock.}}
    expect: {status: FAILED, errorCode: TASK_FAILED, visits: {welcome: 0}}
