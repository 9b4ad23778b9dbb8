appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Payment
- tapOn: Phone
- inputText: '4155550123'
- assertVisible: (415) 555-0123
- tapOn: Card number
- inputText: '4111111111111119'
- pressKey: Backspace
- inputText: '1'
- assertVisible: 4111( 1111){3}
- tapOn: Pay
