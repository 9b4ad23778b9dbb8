appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Checkout
- tapOn: Continue
- assertVisible: Delivery
- tapOn: Continue
- copyTextFrom: 'Total: .*'
- runScript: total.js
- assertTrue: ${output.total === 18}
- back
- assertVisible: Arrives on Monday
- tapOn: Continue
- runFlow:
    when:
      visible: Place order
    commands:
      - tapOn: Place order
- extendedWaitUntil:
    visible: Thank you
    timeout: 10000
