appId: io.appium.android.apis
tags:
  - toast
---
- runFlow:
    file: ../subflows/open-demo.yaml
    env:
      PATH: Views/Popup Menu
- tapOn: Make a Popup!
- tapOn: Edit
- tapOn: Share
- assertVisible: Clicked popup menu item Share
