appId: dev.thumbwright.gallery
env:
  ORDER: Order 1004
onFlowStart:
  - launchApp:
      clearState: true
      arguments:
        screen: Orders
onFlowComplete:
  - back
---
- tapOn: ${ORDER}
- assertVisible: Being packed
- tapOn: Cancel order
- tapOn:
    text: Cancel order
    rightOf: Keep it
- extendedWaitUntil:
    visible:
      id: status
      text: Cancelled
    timeout: 2000
