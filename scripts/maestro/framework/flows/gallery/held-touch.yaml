appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Booking
# These commands are Thumbwright's own.
- setValue:
    id: numberpicker_input
    value: '3'
- touchDown:
    id: temperature
- touchMove:
    id: temperature
    point: 99%,50%
    duration: 300
- assertVisible: 28 °C
- touchUp
- drag:
    direction: up
    until: Book now
- tapOn: Book now
