appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Profile
- tapOn: Guest user
- eraseText
- inputText: Grace
- tapOn: New password
- inputText: cobol
- tapOn: English
- tapOn: Hindi
- tapOn: Dark
- tapOn: Science
- tapOn:
    checked: true
    rightOf: Alerts
    below: Volume
- assertNotVisible:
    checked: true
    below: Volume
- scrollUntilVisible:
    element: Save
- tapOn: Save
- assertVisible: Use at least \d+ characters
- tapOn: New password
- inputText: '1959'
- scrollUntilVisible:
    element: Save
- tapOn: Save
- scrollUntilVisible:
    element: Profile updated
