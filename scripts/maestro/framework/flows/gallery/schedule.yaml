appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Schedule
- tapOn: Pick date
- tapOn: .*March 22.*
- tapOn: OK
- assertVisible: '2030-03-22'
- tapOn: Never
- tapOn: Weekly
- assertVisible: Weekly
- assertNotVisible: Never
