import { expect } from 'vitest'
import { anId, including, list, type Examples } from './example'
import { TRUST, type Fixture } from './fixture'

export function tokenExamples({ ids: { tokenId, trustId } }: Fixture): Examples<'Tokens and CI Trust'> {
  const reader = { name: 'Reader', abilities: ['collections.news.read'] }
  return {
    // The Editor's, one for each caller who is a member, the site administrator's, and the one for another collection.
    listTokens: { who: 'Viewer', answer: { ...including({ id: tokenId }), total: 7 }, otherCollection: { total: 1 } },
    createToken: {
      who: 'Viewer',
      input: reader,
      status: 201,
      answer: { id: anId, ...reader, token: expect.stringMatching(/^presstime_.{43}$/) },
      otherCollection: 403,
    },
    revokeToken: {
      who: 'Admin',
      input: { tokenId },
      answer: { id: tokenId },
      refusal: 'NOT_FOUND',
      otherCollection: 404,
    },
    listCiTrusts: { who: 'Viewer', answer: list({ id: trustId, ...TRUST }), otherCollection: list() },
    createCiTrust: { who: 'Editor', input: TRUST, status: 201, answer: { id: anId, audience: expect.any(String) } },
    revokeCiTrust: { who: 'Editor', input: { trustId }, answer: { id: trustId }, refusal: 'NOT_FOUND' },
  }
}
