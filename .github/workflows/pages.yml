# Publishes the game on GitHub Pages. In the repository's settings, set Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "20"
      - id: pages
        uses: actions/configure-pages@v5
      - run: pip install . && keltis build site --public-url "$PUBLIC_URL/"
        env:
          PUBLIC_URL: ${{ steps.pages.outputs.base_url }}
          # A repository variable: up to five relays, separated by spaces. Unset: a few public ones.
          KELTIS_RELAYS: ${{ vars.KELTIS_RELAYS }}
          # Another: the server for alerts. Unset: ntfy.sh.
          KELTIS_NTFY: ${{ vars.KELTIS_NTFY }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v4
