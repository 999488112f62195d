# yaml-language-server: $schema=../template.schema.json
#
# A business key that deduplicates alerts, and an event wait with a deadline.
#
#   waypost run examples/incident.yaml --skip-waits --approve-all --answer acknowledgement=wait \
#     --data '{"alertId": "db-disk-full", "summary": "The database disk is 95% full."}'
name: Incident escalation
description: Pages whoever is on call, and pages again if nobody acknowledges within 15 minutes.
category: Operations
tags: [alert, page]

triggers: [{type: WEBHOOK}, {type: MANUAL}]

triggerSchema:
  alertId: {type: text, label: Alert, required: true, maxLength: 100}
  summary: {type: text, label: "What is wrong?", required: true, maxLength: 200}

# Monitoring resends an alert while it is firing. A duplicate returns the open instance.
businessKey: "{{ trigger.alertId }}"

outputs:
  escalated: "{{ stepOutputs['Second page'] is defined }}"

steps:
  - id: page
    name: Page on-call
    type: NOTIFICATION
    config:
      subject: "Incident: {{ trigger.alertId }}"
      message: "{{ trigger.summary }}"
      groupId: on-call
    nextSteps: [acknowledgement]

  # eventPublish(input: {name: "incident.acknowledged", correlationKey: "db-disk-full"})
  - id: acknowledgement
    name: Acknowledgement
    type: WAIT_FOR_EVENT
    config: {event: incident.acknowledged, correlationKey: "{{ trigger.alertId }}"}
    deadline: {minutes: 15, onTimeout: [second-page]}
    nextSteps: [resolve]

  - id: second-page
    name: Second page
    type: NOTIFICATION
    config:
      subject: "Not acknowledged: {{ trigger.alertId }}"
      message: "Nobody has answered for 15 minutes. {{ trigger.summary }}"
      notificationType: escalation
      groupId: on-call
      userIds: [max@example.com]
    nextSteps: [resolve]

  - id: resolve
    name: Resolve incident
    type: MANUAL_TASK
    assignment: {type: group, group: on-call}
    config:
      instructions: "{{ trigger.summary }}"
      checklist:
        - {label: The service works again, required: true}
        - The cause is written down
