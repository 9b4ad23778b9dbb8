appId: io.appium.android.apis
---
- runFlow:
    file: ../subflows/open-demo.yaml
    env:
      PATH: App/Alert Dialogs
- tapOn: List dialog
- tapOn: Command three
- assertVisible: 'You selected: 2 , Command three'
- back
- assertNotVisible: You selected.*
- tapOn: Repeat alarm
- tapOn: Every Friday
- assertVisible:
    text: Every Friday
    checked: true
- tapOn: OK
- scrollUntilVisible:
    element: Text Entry dialog
- tapOn: Text Entry dialog
- tapOn:
    id: username_edit
- inputText: Ada Lovelace
- tapOn:
    id: password_edit
- inputText: engine1843
- assertVisible: Ada Lovelace
