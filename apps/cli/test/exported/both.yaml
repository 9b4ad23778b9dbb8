# Recorded with Thumbwright.
# It runs only there, as Maestro lacks: display, drawnText, template, touchDown, touchMove, touchUp
# Run it with -e MAESTRO_PASSWORD=…
appId: dev.thumbwright.demo
name: Both apps
---
- assertTrue:
    condition: ${typeof MAESTRO_PASSWORD !== 'undefined'}
    label: MAESTRO_PASSWORD is set
- launchApp:
    permissions: {}
- tapOn: Email
- eraseText
- inputText: ada@example.com
- tapOn: Password
- eraseText
- inputText: ${MAESTRO_PASSWORD}
- tapOn: Sign in
- assertVisible: Long list
- tapOn: Dialog
- tapOn: Delete file
- assertVisible: Delete this file\?
- tapOn: Delete
- extendedWaitUntil:
    visible: File deleted
    timeout: 2000
- pressKey: Back
- tapOn: Identical rows
- assertVisible: Beta
- tapOn:
    text: Remove
    childOf:
      containsChild: Beta
- assertNotVisible: Beta
- pressKey: Back
- tapOn: Long list
- scrollUntilVisible:
    element: Item 22
- tapOn: Item 22
- assertVisible: Item 22 details
- tapOn:
    text: Warmer
    display: 2
- assertVisible:
    text: "Temperature: 21"
    display: 2
- tapOn:
    text: Cooler
    display: 2
- assertVisible:
    text: "Temperature: 20"
    display: 2
- launchApp:
    appId: dev.thumbwright.game
    permissions: {}
- assertVisible:
    drawnText: Play
- tapOn:
    template: both.images/picture_1.png
- assertVisible:
    drawnText: Close
- tapOn:
    drawnText: Close
- tapOn:
    drawnText: Play
- assertVisible:
    drawnText: Level 1
- touchDown:
    drawnText: KEY
- touchMove:
    drawnText: CHEST
    duration: 400
- touchUp
- assertVisible:
    drawnText: You win
