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
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        api: [30, 35]
        # The acceptance checks, and the ApiDemos jobs on both backends.
        command: ['test:device', jobs]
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
      - name: Run ${{ matrix.command }}
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api }}
          target: google_apis
          arch: x86_64
          # A phone-sized screen with its animations on, as a user has it.
          profile: pixel_6
          disable-animations: false
          script: bash -o pipefail -c 'pnpm --silent ${{ matrix.command }} --serial emulator-5554 | tee -a "$GITHUB_STEP_SUMMARY"'
