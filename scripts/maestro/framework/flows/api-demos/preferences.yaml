appId: io.appium.android.apis
---
- runFlow:
    file: ../subflows/open-demo.yaml
    env:
      PATH: Preference/1. Preferences from XML
- tapOn: Edit text preference
- inputText: otter
- tapOn: OK
- tapOn: List preference
- tapOn: Beta Option 02
- scrollUntilVisible:
    element: Child checkbox preference
- assertVisible:
    text: Child checkbox preference
    enabled: false
- tapOn: Parent checkbox preference
- tapOn:
    text: Child checkbox preference
    enabled: true
- assertVisible:
    checked: true
    childOf:
      containsDescendants:
        - Child checkbox preference
      containsChild:
        id: android:id/widget_frame
