name: Installers

on:
  push:
    tags: ['v*']
  pull_request:
    paths: ['build/**', 'test/installed/**', 'package*.json', 'electron.vite.config.ts', '.github/workflows/**']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x64, runner: ubuntu-24.04 }
          - { name: windows-x64, runner: windows-2025 }
          - { name: macos-arm64, runner: macos-15 }
          - { name: macos-x64, runner: macos-15-intel }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - name: Install what a window and an AppImage need
        if: runner.os == 'Linux'
        run: sudo apt-get update -q && sudo apt-get install -qy xvfb libfuse2t64
      - name: Build, and sign where there are secrets
        run: node build/package.mjs
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          WIN_CSC_LINK: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE || '' }}
          WIN_CSC_KEY_PASSWORD: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
          # Otherwise a pull request's app gets no signature at all, and Apple silicon will not run it.
          CSC_FOR_PULL_REQUEST: true
      - name: Install each one, and use it
        run: npm run test:installed
      - uses: actions/upload-artifact@v4
        with:
          name: assay-${{ matrix.name }}
          path: dist/assay-*
          if-no-files-found: error
          compression-level: 0
