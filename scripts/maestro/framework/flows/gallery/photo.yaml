appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Photo
- tapOn: Move
- tapOn: Pets
- assertVisible: Sunset.jpg, in Pets
- tapOn: Delete
- assertVisible: Delete this photo\?
- tapOn: Delete
- tapOn: Undo
- assertNotVisible: Photo deleted
