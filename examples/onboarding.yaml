# yaml-language-server: $schema=../template.schema.json
#
# A webhook with a business key, a sub-workflow, and a timer that an event can reschedule.
#
#   waypost run examples/onboarding.yaml --skip-waits --approve-all \
#     --answer 'laptop={"assetTag": "LT-0815"}' --answer moved=wait \
#     --data '{"employeeId": "E-1042", "name": "Noor Rahman", "manager": "max@example.com", "startDate": "2031-03-03"}'
name: Onboarding
description: Gets a new colleague's equipment ready, and their manager ready for the first day.
category: People
tags: [hire, joiner]

# The HR system posts each hire to the template's `webhookUrl`. Add `signatureSecret` in production.
triggers: [{type: WEBHOOK}, {type: API}]

triggerSchema:
  employeeId: {type: text, required: true}
  name: {type: text, required: true, maxLength: 100}
  manager: {type: user, required: true}
  startDate: {type: date, required: true}

# While an employee's instance is open, a duplicate delivery does not start another.
businessKey: "{{ trigger.employeeId }}"

outputs:
  startDate: "{{ variables.startDate }}"
  assetTag: "{{ stepOutputs.Equipment.assetTag }}"

steps:
  # Two entry steps, which run in parallel.
  - id: equipment
    name: Equipment
    entry: true
    type: SUB_WORKFLOW
    config:
      template: Equipment for a new hire
      data: {name: "{{ trigger.name }}"}
    nextSteps: [welcome]

  - id: plan
    name: Plan start date
    entry: true
    type: AUTOMATED_ACTION
    config:
      actionType: update_field
      actionConfig:
        fields:
          startDate: "{{ stepOutputs['Start date moved'].data.startDate | default(trigger.startDate) }}"
    nextSteps: [start-date, moved]

  # The timer races the event. `join: any` on `woken` cancels whichever is still waiting.
  - id: start-date
    name: Start date
    type: TIMER_EVENT
    config:
      timerType: expression
      expression: "{{ variables.startDate | at_time('08:00', 'Europe/Berlin') }}"
    nextSteps: [woken]

  # eventPublish(input: {name: "hire.moved", correlationKey: "E-1042", data: {startDate: "…"}})
  - id: moved
    name: Start date moved
    type: WAIT_FOR_EVENT
    config: {event: hire.moved, correlationKey: "{{ trigger.employeeId }}"}
    nextSteps: [woken]

  - id: woken
    name: Woken
    type: PARALLEL_GATEWAY
    join: any
    nextSteps: [first-day]

  # The timer has an output only once it has fired.
  - id: first-day
    name: First day?
    type: CONDITIONAL_BRANCH
    config:
      paths:
        - id: today
          name: It is today
          condition: {field: 'stepOutputs["Start date"].firedAt', operator: isNotNull}
          nextSteps: [welcome]
        - {id: moved, name: The date moved, isDefault: true, nextSteps: [plan]}

  # A join: it waits for both the equipment and the start date.
  - id: welcome
    name: Welcome
    type: MANUAL_TASK
    assignment: {type: dynamic, expression: "{{ trigger.manager }}"}
    config:
      instructions: "{{ trigger.name }} starts today. Their laptop is {{ stepOutputs.Equipment.assetTag }}."
      checklist:
        - {label: Hand over the laptop, required: true}
        - Introduce the team
        - Book a talk for the end of the week
