# Add to .gitlab-ci.yml, and copy the audience and the two PRESSTIME_ variables from Settings, CI Trust, Set up.
# Presstime must be among the repository's packages: see docs/api.md.
variables:
  SINCE:
    description: The tag of the release before
  AT:
    description: When to publish, such as 2040-06-04T07:00Z

schedule:
  image: node:lts
  rules:
    - if: $CI_PIPELINE_SOURCE == "web" && $AT
  id_tokens:
    PRESSTIME_TOKEN:
      aud: urn:presstime:ci-trust:00000000-0000-0000-0000-000000000000
  variables:
    PRESSTIME_URL: https://desk.example.com
    PRESSTIME_WORKSPACE: daily
    GIT_DEPTH: '0'
  script:
    - npm ci
    - npx --no presstime schedule --range "$SINCE..HEAD" --at "$AT" --yes
