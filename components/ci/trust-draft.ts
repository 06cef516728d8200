import type { CreateTrustInput } from '@/lib/identity/ci/create-trust'
import { CI_PROVIDERS } from '@/lib/identity/ci/providers'

export const SCOPES = { branch: 'Branch', tag: 'Tag', environment: 'Environment' }

/** `minimumStatus` in editors' words, strictest first. */
export const CEILINGS = {
  approved: 'Only approved pages',
  in_review: 'Pages in review or approved',
  draft: 'Any page, drafts too',
}

/** The fields of the form for a new CI trust. */
export interface TrustDraft extends Omit<CreateTrustInput, 'claims'> {
  provider: keyof typeof CI_PROVIDERS
  repositoryId: string
  scope: keyof typeof SCOPES
  scopeName: string
}

export const EMPTY_TRUST: TrustDraft = {
  name: '',
  provider: 'github',
  issuer: CI_PROVIDERS.github.issuer,
  repositoryId: '',
  scope: 'branch',
  scopeName: 'main',
  collections: [],
  minimumStatus: 'approved',
}

export function trustInputOf({ provider, repositoryId, scope, scopeName, ...rest }: TrustDraft): CreateTrustInput {
  const names = CI_PROVIDERS[provider].claims
  const name = scopeName.trim()
  const ref = name.startsWith('refs/') ? name : `refs/${scope === 'tag' ? 'tags' : 'heads'}/${name}`
  const scoped = scope === 'environment' ? { environment: name } : { [names.ref]: ref }
  return { ...rest, claims: { [names.repositoryId]: repositoryId, ...scoped } }
}
