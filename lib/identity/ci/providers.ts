/** What each CI service calls the claims that a trust rests on and that the audit log names. */
export const CI_PROVIDERS = {
  github: {
    label: 'GitHub Actions',
    issuer: 'https://token.actions.githubusercontent.com',
    claims: { repositoryId: 'repository_id', repository: 'repository', ref: 'ref', run: 'run_id' },
  },
  gitlab: {
    label: 'GitLab',
    issuer: 'https://gitlab.com',
    // GitLab's `ref` is a bare name, which a branch and a tag may share.
    claims: { repositoryId: 'project_id', repository: 'project_path', ref: 'ref_path', run: 'pipeline_id' },
  },
} as const

type Provider = (typeof CI_PROVIDERS)[keyof typeof CI_PROVIDERS]

/** A trust names at least one of these, so that not every branch of the repository may publish. */
export const SCOPE_CLAIMS = ['ref', 'ref_path', 'environment']

/** Recognizes a CI service by its claims and not by its issuer, since both services can be self-hosted. */
export function providerOf(claims: Record<string, unknown>): Provider | undefined {
  return Object.values(CI_PROVIDERS).find((provider) => Object.hasOwn(claims, provider.claims.repositoryId))
}
