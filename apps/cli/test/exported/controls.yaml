# Recorded with Thumbwright.
appId: unknown
name: controls
---
- tapOn: Identical rows
- tapOn:
    text: Delete
    index: 1
- pressKey: Back
- tapOn: Controls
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
- callTool:
    tool: wait_for
    args:
      target: Airplane mode
      state: checked
- tapOn:
    target: "#card"
- assertVisible: ".*: card.*"
- tapOn: Code
- eraseText
- inputText: "007"
- setValue:
    text: Code
    value: \${a}
