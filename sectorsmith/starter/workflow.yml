# Rebuilds both editions on each push, and keeps each as a download for two days, since downloads count
# against your storage. Keep this repository private: a public one builds only the player's edition.
name: Atlas

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: atlas-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install Sectorsmith
        run: make install
      # The cache holds the secrets, and whoever can open a pull request can read a repository's caches.
      # So only a private repository keeps it, where that takes the right to read the campaign file too.
      - uses: actions/cache@v6
        if: github.event.repository.private
        with:
          path: .sectorsmith-cache
          key: sectorsmith-${{ hashFiles('vendor/*.whl') }}-${{ github.sha }}
          restore-keys: sectorsmith-${{ hashFiles('vendor/*.whl') }}-
      - name: Build both editions
        if: github.event.repository.private
        run: make atlas players
      # Anyone can read the log of a public repository, and a warning or an error may quote a secret.
      - name: Build only the player's edition, without its messages
        if: ${{ !github.event.repository.private }}
        run: |
          echo "::warning::This repository is public: anyone can read the seed and the secrets in its files."
          if ! make players > /dev/null 2>&1; then
            echo "::error::The build failed. Run 'make players' on your own computer to see why."
            exit 1
          fi
      - uses: actions/upload-artifact@v7
        if: github.event.repository.private
        with:
          name: referee-atlas
          path: output/referee
          retention-days: 2
      - uses: actions/upload-artifact@v7
        with:
          name: player-atlas
          path: output/players
          retention-days: 2

  # Off until you opt in. To put the player's atlas on GitHub Pages:
  #  1. Make a second, public repository with a first commit, and give it a deploy key with write access.
  #  2. Here, save the private key as the secret PLAYERS_DEPLOY_KEY, and owner/name as the variable
  #     PLAYERS_REPOSITORY.
  #  3. After the next push, set that repository's Pages to deploy from its gh-pages branch.
  publish:
    if: vars.PLAYERS_REPOSITORY != '' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.PLAYERS_REPOSITORY }}
          ssh-key: ${{ secrets.PLAYERS_DEPLOY_KEY }}
      - name: Start an empty branch, so that no earlier edition stays in its history
        run: git switch --orphan published
      - uses: actions/download-artifact@v8
        with:
          name: player-atlas
      - name: Publish the player's atlas
        run: |
          touch .nojekyll
          git add --all
          git -c user.name="Sectorsmith" -c user.email="sectorsmith@localhost" commit --quiet --message "Publish the atlas"
          git push --force origin HEAD:gh-pages
