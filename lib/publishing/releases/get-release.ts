import { operation } from '@/lib/identity/access/operation'
import { isUuid } from '@/lib/platform/schemas'
import { noSuchRelease, releaseIdSchema } from './find-release'
import { readRelease, readReleaseSummaries } from './read-releases'
import { releaseViewSchema, type ReleaseSummary, type ReleaseView } from './release-view'

export const getRelease = operation({
  input: releaseIdSchema,
  output: releaseViewSchema,
  http: { method: 'GET', path: '/releases/{releaseId}', summary: 'Get a release with its readiness' },
  desk: 'query',
  run: (ctx, { releaseId }): Promise<ReleaseView> => readRelease(ctx.db.client, ctx, releaseId),
})

/** What a screen shows of a release at once, while its readiness is still being worked out. */
export const getReleaseSummary = operation({
  input: releaseIdSchema,
  desk: 'query',
  async run(ctx, { releaseId }): Promise<ReleaseSummary> {
    const [release] = await readReleaseSummaries(ctx.db.client, ctx, [releaseId].filter(isUuid))
    if (!release) throw noSuchRelease()
    return release
  },
})
