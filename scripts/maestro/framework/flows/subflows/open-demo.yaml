# Opens the sample at PATH, such as Views/Controls, from a cleared app.
appId: io.appium.android.apis
---
- launchApp:
    clearState: true
- evalScript: ${output.menu = PATH.split('/')}
- repeat:
    while:
      true: ${output.menu.length > 0}
    commands:
      - evalScript: ${output.entry = output.menu.shift()}
      - scrollUntilVisible:
          element:
            id: android:id/text1
            text: ${output.entry}
          timeout: 60000
      - tapOn:
          id: android:id/text1
          text: ${output.entry}
