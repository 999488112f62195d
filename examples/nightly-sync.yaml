# yaml-language-server: $schema=../template.schema.json
#
# A schedule, and one call for each item of a list, with limited concurrency.
#
#   waypost run examples/nightly-sync.yaml
name: Nightly sync
description: Works through every account each night, and tells IT if too many fail.
category: Operations
tags: [batch]

triggers:
  - type: SCHEDULE
    cron: 30 2 * * *
    timezone: Europe/Berlin
    # Skips a run if the previous run's instance has not finished.
    overlap: skip
    # In production, a first step would fetch the list with `actionType: webhook`.
    data:
      accounts: [ACME, BOLT, CRANE, DELTA, EMBER, FJORD]

outputs:
  synced: "{{ stepOutputs['Sync accounts'].succeeded | default(null) }}"

steps:
  - id: log
    name: Open log
    type: AUTOMATED_ACTION
    config:
      actionType: create_ticket
      actionConfig:
        title: Nightly sync of {{ now | date('Europe/Berlin') }}
    nextSteps: [sync]

  # To call an external system, write the action like this:
  #   actionType: webhook
  #   actionConfig: {method: PUT, url: "https://crm.example.com/accounts/{{ item }}"}
  - id: sync
    name: Sync accounts
    type: FOR_EACH
    config:
      items: "{{ trigger.accounts }}"
      concurrency: 3
      maxFailures: 1
      actionType: add_ticket_comment
      actionConfig:
        ticketId: "{{ stepOutputs['Open log'].ticketId }}"
        comment: "{{ index + 1 }}. {{ item }} is in sync."
    # Applies to each item separately.
    retry: {count: 2, delaySeconds: 30, backoff: 2}
    onError: [tell-it]
    nextSteps: [close]

  - id: close
    name: Close log
    type: AUTOMATED_ACTION
    config:
      actionType: update_ticket
      actionConfig:
        ticketId: "{{ stepOutputs['Open log'].ticketId }}"
        status: CLOSED

  - id: tell-it
    name: Nightly sync failed
    type: NOTIFICATION
    config:
      message: "{{ stepOutputs['Sync accounts'].error.message }}"
      notificationType: escalation
      groupId: it
