# Opens SCREEN from the list of a cleared gallery.
appId: dev.thumbwright.gallery
---
- launchApp:
    clearState: true
- scrollUntilVisible:
    element: ${SCREEN}
- tapOn: ${SCREEN}
