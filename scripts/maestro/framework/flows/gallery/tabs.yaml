appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: News
- tapOn: Culture
- assertVisible: Culture headlines
- tapOn: Follow
- swipe:
    direction: RIGHT
- assertVisible:
    text: Business
    selected: true
- tapOn: Follow
- back
- tapOn: Plans
- swipe:
    start: 90%, 50%
    end: 10%, 50%
- waitForAnimationToEnd
- assertVisible: 100 GB of storage
- tapOn: Choose
