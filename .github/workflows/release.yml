name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  command:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup target add "$TARGET"
      # musl is linked in, so the command runs on a cluster of any age.
      - run: cargo build --release --locked --target "$TARGET"
      - run: |
          cp "target/$TARGET/release/loopscope" "loopscope-$TARGET"
          "./loopscope-$TARGET" samples/kripke-aocc.md
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: loopscope-${{ matrix.target }}

  publish:
    needs: command
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup toolchain install 1.95.0 && rustup default 1.95.0
      - run: ./run test
      - uses: actions/download-artifact@v7
        with:
          path: commands
          merge-multiple: true
      # A tag made in GitHub's release form has its release already.
      - run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber commands/* dist/loopscope.html
          else
            gh release create "$GITHUB_REF_NAME" --generate-notes commands/* dist/loopscope.html
          fi
        env:
          GH_TOKEN: ${{ github.token }}
