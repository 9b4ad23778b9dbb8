appId: io.appium.android.apis
---
- runFlow:
    file: ../subflows/open-demo.yaml
    env:
      PATH: Views/Expandable Lists/1. Custom Adapter
- assertNotVisible: Fluffy
- tapOn: Cat Names
- longPressOn:
    text: Fluffy
    below: Cat Names
    above: Fish Names
- assertVisible: Sample menu
- tapOn: Sample action
- assertNotVisible: Sample menu
- assertVisible: Snuggles
