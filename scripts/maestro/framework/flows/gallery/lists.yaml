appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Contacts
- scrollUntilVisible:
    element: Eva Khan
    centerElement: true
- tapOn:
    text: Remove
    childOf:
      containsChild: Eva Khan
- assertNotVisible: Eva Khan
- back
- scrollUntilVisible:
    element: Tracks
- tapOn: Tracks
- scrollUntilVisible:
    element: Track 27
    timeout: 40000
    centerElement: true
- tapOn:
    text: Like
    below: Track 27
    index: 0
- assertVisible: Unlike
