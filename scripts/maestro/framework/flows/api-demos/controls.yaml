appId: io.appium.android.apis
---
- runFlow:
    file: ../subflows/open-demo.yaml
    env:
      PATH: Views/Controls/1. Light Theme
- assertVisible:
    id: .*button_disabled
    enabled: false
- assertVisible:
    id: button
    enabled: true
- tapOn:
    id: edit
- inputText: Hello, world
- eraseText: 7
- assertVisible:
    text: Hello
    focused: true
- tapOn: Checkbox 2
- assertVisible:
    text: Checkbox 2
    checked: true
- assertVisible:
    text: Checkbox 1
    checked: false
- tapOn:
    text: RadioButton \d
    index: 1
- tapOn:
    text: 'OFF'
    below: Star
    index: 0
- assertVisible:
    id: toggle1
    text: 'ON'
- scrollUntilVisible:
    element:
      id: spinner1
- tapOn:
    id: spinner1
- tapOn: Mars
- assertVisible:
    text: Mars
    childOf:
      id: spinner1
