appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Sign up
- tapOn: Full name
- inputText: Ada Lovelace
- tapOn: Email
- inputText: ada
- tapOn: Password
- inputText: engine1843
- tapOn: Country
- tapOn: Kenya
- tapOn: Yearly
- tapOn: Travel
- scrollUntilVisible:
    element: Create account
- tapOn: Newsletter
- assertVisible:
    text: Newsletter
    checked: true
- tapOn: Create account
- scrollUntilVisible:
    element: Enter a valid email
    direction: UP
- tapOn: ada
- inputText: '@example.com'
- assertVisible: ada@example.com
- scrollUntilVisible:
    element: Create account
- tapOn: Create account
- scrollUntilVisible:
    element: Ada Lovelace
    direction: UP
- assertNotVisible: Enter a valid email
