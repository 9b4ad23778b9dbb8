appId: io.appium.android.apis
---
- runFlow:
    file: ../subflows/open-demo.yaml
    env:
      PATH: App/Activity/Custom Title
- copyTextFrom:
    id: right_text
- tapOn:
    id: left_text_edit
    point: 95%,50%
- eraseText
- inputText: ${maestro.copiedText.split(' ')[0].toUpperCase()} side
- tapOn: Change Left
- assertVisible:
    id: left_text
    text: RIGHT side
    leftOf:
      id: right_text
