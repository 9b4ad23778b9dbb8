# Runs an app's flows on an emulator. Copy it to .github/workflows/ in the app's repository.
# It has passed actionlint, and has not been run on GitHub.
name: Flows

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # The git URL of your copy of Thumbwright, pinned to a commit.
  PACKAGE: git+https://github.com/OWNER/thumbwright.git#COMMIT
  APK: app/build/outputs/apk/debug/app-debug.apk

jobs:
  flows:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: gradle

      - name: Install Thumbwright
        run: |
          npm install --prefix "$RUNNER_TEMP/tools" "$PACKAGE"
          echo "$RUNNER_TEMP/tools/node_modules/.bin" >> "$GITHUB_PATH"

      # This needs no device, so a mistake in a flow shows before the build and the boot.
      - name: Check the flows
        run: thumbwright run .maestro --dry-run

      - name: Build the app
        run: ./gradlew assembleDebug

      # The emulator wants 7.4 GB free for its data, and a runner has less once the image is in.
      - name: Free disk space
        run: |
          sudo rm -rf /usr/share/dotnet /usr/local/.ghcup /opt/hostedtoolcache/CodeQL
          df -h /

      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm

      - name: Run the flows
        uses: reactivecircus/android-emulator-runner@v2
        env:
          # A flow reads this as ${MAESTRO_PASSWORD}, and the reports mask it.
          MAESTRO_PASSWORD: ${{ secrets.TEST_PASSWORD }}
        with:
          api-level: 35
          target: google_apis
          arch: x86_64
          profile: pixel_6
          # The action runs each line in a shell of its own.
          script: |
            adb install -r "$APK"
            thumbwright run .maestro --retries 1 --out reports

      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: flow-reports
          path: reports
