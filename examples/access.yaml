# yaml-language-server: $schema=../template.schema.json
#
# Temporary access: a grant with a compensation, a timer, and the revocation.
#
#   waypost run examples/access.yaml --skip-waits --approve-all \
#     --data '{"system": "Production database", "hours": 4, "reason": "To find the cause of INC-7."}'
name: Temporary access
description: Access to a protected system for some hours. Cancel the request to give it up early.
category: Security
tags: [permission, privileged]

triggerSchema:
  system:
    type: select
    label: System
    required: true
    options: [Production database, Payment console, Customer records]
  hours: {type: integer, label: "For how many hours?", min: 1, max: 72, default: 4}
  reason: {type: textarea, label: "Why?", required: true}

# If any step fails after the grant, its compensation revokes the access.
compensateOnFailure: true

steps:
  - id: approval
    name: Manager approval
    type: APPROVAL
    assignment: {type: initiator_manager, fallback: {type: group, group: it}}
    config:
      instructions: >-
        {{ initiator.name }} asks for {{ trigger.system }}, for {{ trigger.hours }} hours.
        {{ trigger.reason }}
    nextSteps: [grant]

  # To call an identity provider, write the action and its compensation like this:
  #   actionType: webhook
  #   actionConfig:
  #     url: https://idp.example.com/grants
  #     headers: {Authorization: "Bearer {{ secrets.IDP_TOKEN }}"}
  #     body: {user: "{{ initiator.email }}", system: "{{ trigger.system }}"}
  - id: grant
    name: Grant access
    type: AUTOMATED_ACTION
    config:
      actionType: create_ticket
      actionConfig:
        title: Grant {{ trigger.system }} to {{ initiator.email }}
        description: "{{ trigger.reason }}"
    # Runs if the instance is cancelled or fails after this step has completed.
    compensate:
      actionType: create_ticket
      actionConfig:
        title: Revoke {{ trigger.system }} from {{ initiator.email }}
        description: The request was ended early.
      retry: {count: 10, delaySeconds: 30, backoff: 2}
    nextSteps: [granted]

  - id: granted
    name: Access granted
    type: NOTIFICATION
    config:
      message: You have {{ trigger.system }} for {{ trigger.hours }} hours.
      notifyInitiator: true
    nextSteps: [expiry]

  - id: expiry
    name: Until it expires
    type: TIMER_EVENT
    config:
      timerType: expression
      expression: "{{ now | date_add(hours=trigger.hours) }}"
    nextSteps: [revoke]

  # This is the last step, so no later cancellation can revoke the access a second time.
  - id: revoke
    name: Revoke access
    type: AUTOMATED_ACTION
    config:
      actionType: create_ticket
      actionConfig:
        title: Revoke {{ trigger.system }} from {{ initiator.email }}
        description: The access has expired.
    retry: {count: 3, delaySeconds: 60}
