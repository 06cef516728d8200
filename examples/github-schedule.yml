# Save as .github/workflows/schedule.yml, and copy the three PRESSTIME_ values from Settings, CI Trust, Set up.
# Presstime must be among the repository's packages: see docs/api.md.
name: Schedule the pages of a release

on:
  workflow_dispatch:
    inputs:
      since:
        description: The tag of the release before
        required: true
      at:
        description: When to publish, such as 2040-06-04T07:00Z
        required: true

permissions:
  id-token: write
  contents: read

env:
  PRESSTIME_URL: https://desk.example.com
  PRESSTIME_WORKSPACE: daily
  PRESSTIME_AUDIENCE: urn:presstime:ci-trust:00000000-0000-0000-0000-000000000000

jobs:
  schedule:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: lts/*
      - run: npm ci
      # The inputs go through the environment, so that the shell never reads them as code.
      - env:
          SINCE: ${{ inputs.since }}
          AT: ${{ inputs.at }}
        run: npx --no presstime schedule --range "$SINCE..HEAD" --at "$AT" --yes
