# waypost test examples/equipment.yaml
scenarios:
  - name: The asset tag that IT records is the result
    data: {name: Noor Rahman}
    answers:
      laptop: {by: ida@example.com, data: {assetTag: LT-0815}}
    expect: {status: COMPLETED, result: {assetTag: LT-0815}}
