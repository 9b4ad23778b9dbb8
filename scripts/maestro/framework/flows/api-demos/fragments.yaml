appId: io.appium.android.apis
---
- runFlow:
    file: ../subflows/open-demo.yaml
    env:
      PATH: App/Fragment/Stack
- repeat:
    while:
      notVisible: 'Fragment #4'
    times: 5
    commands:
      - tapOn: Push
- assertVisible: 'Fragment #4'
- pressKey: Back
- copyTextFrom: 'Fragment #\d+'
- assertTrue: ${Number(maestro.copiedText.split('#')[1]) === 3}
# The app goes on counting from 4.
- doubleTapOn: Push
- assertVisible: 'Fragment #6'
