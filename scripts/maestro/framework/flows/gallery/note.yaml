appId: dev.thumbwright.gallery
---
- runFlow:
    file: ../subflows/open-screen.yaml
    env:
      SCREEN: Note
- tapOn: Share
- assertVisible: Share with
- tapOn: Team
- tapOn: Sort
- tapOn: By date
- tapOn: Rename
- tapOn: Shopping list
- eraseText: 20
- inputText: Groceries
- tapOn: Save
- assertVisible: Groceries
- tapOn: Archive
- assertVisible: Note archived
- tapOn: Undo
- assertNotVisible: Note archived
