# yaml-language-server: $schema=../template.schema.json
#
# The sub-workflow of onboarding.yaml. Its `outputs` become the output of the parent's step.
name: Equipment for a new hire
description: IT sets up a laptop and records its asset tag.
category: People

triggerSchema:
  name: {type: text, label: "Who is it for?", required: true, maxLength: 100}

outputs:
  assetTag: "{{ stepOutputs['Set up laptop'].assetTag }}"

steps:
  - id: laptop
    name: Set up laptop
    type: DATA_COLLECTION
    assignment: {type: group, group: it}
    config:
      instructions: Set up a laptop for {{ trigger.name }}.
      formSchema:
        assetTag: {type: text, label: Asset tag, required: true, pattern: 'LT-\d{4}', placeholder: LT-0815}
    deadline: {days: 5, reminders: [{days: 1}]}
