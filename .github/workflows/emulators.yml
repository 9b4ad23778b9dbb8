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
        include:
          # With --scrcpy, that backend fails where it would have been skipped.
          - command: 'test:device'
            flags: --scrcpy "$RUNNER_TEMP/scrcpy"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - name: Build
        run: |
          npm install --global pnpm@12.30.1
          pnpm install --frozen-lockfile
          pnpm build
      # Ubuntu's scrcpy is too old, and only the server is needed. Its address and checksum are from
      # scrcpy's install_release.sh. ffmpeg decodes the stream.
      - name: Install scrcpy's server and ffmpeg
        if: matrix.command == 'test:device'
        env:
          VERSION: v3.3.4
          SHA256: 8588238c9a5a00aa542906b6ec7e6d5541d9ffb9b5d0f6e1bc0e365e2303079e
        run: |
          server="$RUNNER_TEMP/scrcpy/scrcpy-server-$VERSION"
          curl --fail --location --retry 3 --create-dirs --output "$server" \
            "https://github.com/Genymobile/scrcpy/releases/download/$VERSION/scrcpy-server-$VERSION"
          echo "$SHA256  $server" | sha256sum --check
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends ffmpeg
      # The emulator wants 7.4 GB free for its data, and a runner has less once the image is in.
      - name: Free disk space
        run: |
          sudo rm -rf /usr/share/dotnet /usr/local/.ghcup /opt/hostedtoolcache/CodeQL
          df -h /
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
          script: bash -o pipefail -c 'pnpm --silent ${{ matrix.command }} ${{ matrix.flags }} --serial emulator-5554 | tee -a "$GITHUB_STEP_SUMMARY"'
