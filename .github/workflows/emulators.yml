# NOT YET RUN. This has passed actionlint, and nothing more.
name: Emulators

on:
  workflow_dispatch:
  schedule:
    - cron: '17 3 * * 1'

permissions:
  contents: read

jobs:
  acceptance:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        api: [30, 35]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Build
        run: |
          npm install --global pnpm@12.30.1
          pnpm install --frozen-lockfile
          pnpm build
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - name: Run the acceptance checks
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api }}
          target: google_apis
          arch: x86_64
          script: bash -o pipefail -c 'pnpm --silent test:device --serial emulator-5554 | tee -a "$GITHUB_STEP_SUMMARY"'
