# Recorded with Thumbwright.
appId: unknown
name: controls
---
- tapOn: Identical rows
- tapOn:
    text: Delete
    index: 1
- tapOn:
    text: Remove
    childOf:
      containsChild: Alpha
- tapOn:
    text: Remove
    childOf:
      containsChild: Gamma
- tapOn:
    text: Remove
    childOf:
      containsChild: Beta
- pressKey: Back
- swipe:
    start: "50%,20%"
    end: "50%,80%"
    duration: 300
- tapOn: Controls
- assertVisible: .*plane.*
- tapOn:
    id: volume
    point: "70%,50%"
- tapOn: Airplane mode
- assertVisible:
    id: airplane
    checked: true
- assertVisible:
    text: Locked
    enabled: false
- assertVisible:
    id: airplane
    childOf:
      containsChild: Airplane mode
    checked: true
- assertNotVisible: No signal
- tapOn: Code
- eraseText
- inputText: "007"
- tapOn:
    text: Code
    point: "99%,50%"
- eraseText
- inputText: \${a}
