# yaml-language-server: $schema=../template.schema.json
#
# A branch on the amount, rework after a rejection, two sign-offs in parallel, and a timer.
#
#   waypost run examples/purchase.yaml --skip-waits \
#     --data '{"item": "Test rig", "amount": 12500, "reason": "The old one is worn out."}'
name: Purchase request
description: Ask for something to be bought. The more it costs, the more people sign it off.
category: Procurement
tags: [buy, order, approval]

triggerSchema:
  item: {type: text, label: "What do you need?", required: true, maxLength: 100}
  amount: {type: number, label: Amount in EUR, required: true, min: 0.01}
  reason: {type: textarea, label: "Why?", required: true}

outputs:
  amount: "{{ variables.amount }}"
  ticketId: "{{ stepOutputs['Place order'].ticketId | default(null) }}"

steps:
  # `trigger` is immutable, so the request is copied to variables, which rework can overwrite.
  - id: record
    name: Record request
    type: AUTOMATED_ACTION
    config:
      actionType: update_field
      actionConfig:
        fields:
          amount: "{{ stepOutputs['Revise request'].amount | default(trigger.amount) }}"
          reason: "{{ stepOutputs['Revise request'].reason | default(trigger.reason) }}"
    nextSteps: [manager]

  - id: manager
    name: Manager approval
    type: APPROVAL
    assignment: {type: initiator_manager, fallback: {type: group, group: finance}}
    config:
      instructions: >-
        {{ initiator.name }} asks for {{ trigger.item }},
        at EUR {{ variables.amount | format_number(2, ',') }}. {{ variables.reason }}
      autoApproveConditions:
        - {field: variables.amount, operator: lessThan, value: 500}
      requireRejectionComment: true
      escalationStepId: revise
    # A missed deadline escalates the approval to `escalateTo`. It never approves the request.
    deadline:
      days: 3
      reminders: [{days: 1}]
      escalateTo: {type: group, group: finance}
    nextSteps: [size]

  - id: size
    name: Large purchase?
    type: CONDITIONAL_BRANCH
    config:
      paths:
        - id: large
          name: Over 10,000
          condition: {field: variables.amount, operator: greaterThan, value: 10000}
          nextSteps: [legal, finance]
        - {id: ordinary, name: Otherwise, isDefault: true, nextSteps: [cooling-off]}

  - id: legal
    name: Legal sign-off
    type: APPROVAL
    assignment: {type: group, group: legal}
    config:
      instructions: Check the supplier's terms for {{ trigger.item }}.
      requireRejectionComment: true
      escalationStepId: revise
    nextSteps: [cooling-off]

  - id: finance
    name: Finance sign-off
    type: APPROVAL
    assignment: {type: group, group: finance}
    config:
      instructions: Is there EUR {{ variables.amount | format_number(2, ',') }} in the budget?
      requireRejectionComment: true
      escalationStepId: revise
    nextSteps: [cooling-off]

  # `join: any` runs this step at the first rejection, and cancels the other sign-off. Returning to
  # `record` invalidates all earlier approvals, because none of them covers the new amount.
  - id: revise
    name: Revise request
    type: DATA_COLLECTION
    join: any
    assignment: {type: initiator}
    config:
      instructions: Your request was sent back. Change it and submit it again, or cancel it.
      formSchema:
        amount: {type: number, label: Amount in EUR, required: true, min: 0.01}
        reason: {type: textarea, label: "Why?", required: true}
      prefillFields:
        amount: "{{ variables.amount }}"
        reason: "{{ variables.reason }}"
    deadline: {days: 14, onTimeout: [lapsed]}
    nextSteps: [record]

  - id: lapsed
    name: Request lapsed
    type: NOTIFICATION
    config:
      message: Your request for {{ trigger.item }} was not revised in time, and is closed.
      notifyInitiator: true

  # A join: it waits for both sign-offs, if they were started. Until the timer fires, the
  # requester can still cancel. An operator can reschedule the timer.
  - id: cooling-off
    name: Cooling off
    type: TIMER_EVENT
    config: {timerType: duration, hours: 1}
    nextSteps: [order]

  # To order from a supplier's API instead, use `actionType: webhook`; see docs/actions.md.
  - id: order
    name: Place order
    type: AUTOMATED_ACTION
    config:
      actionType: create_ticket
      actionConfig:
        title: Order {{ trigger.item }} for EUR {{ variables.amount | format_number(2, ',') }}
        description: "For {{ initiator.name }}: {{ variables.reason }}"
    nextSteps: [ordered]

  - id: ordered
    name: Order placed
    type: NOTIFICATION
    config:
      message: "{{ trigger.item }} has been ordered."
      notifyInitiator: true
