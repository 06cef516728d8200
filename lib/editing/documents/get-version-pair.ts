import { z } from 'zod'
import { requireReadable } from '@/lib/content/documents/read-document'
import { readVersion, type VersionView } from '@/lib/content/documents/versions'
import type { Omission } from '@/lib/content/markdown/omissions'
import { readOmissions } from '@/lib/content/markdown/read-omissions'
import { operation } from '@/lib/identity/access/operation'
import { idSchema } from '@/lib/platform/schemas'

export interface VersionPair {
  /** Null if `to` is the first version, or is shown whole. */
  from: VersionView | null
  to: VersionView
  /** What readers would not get of `to`. */
  omissions: Omission[]
}

/** Two versions of one document, to compare. */
export const getVersionPair = operation({
  input: z.strictObject({
    documentId: idSchema,
    fromVersionId: idSchema.optional().describe('Unless given, the version that the other was made from'),
    toVersionId: idSchema,
    whole: z.boolean().optional().describe('Compares it with nothing, so that all of its text is new'),
  }),
  desk: 'query',
  async run(ctx, input): Promise<VersionPair> {
    const { client } = ctx.db
    const { documentId } = input
    await requireReadable(client, ctx, documentId)
    const to = await readVersion(client, documentId, input.toVersionId)
    const omissions = (await readOmissions(client, ctx.workspace.id, [to.id]))(to.id)
    if (input.whole) return { from: null, to, omissions }
    const fromId = input.fromVersionId ?? to.parentId
    return { from: fromId ? await readVersion(client, documentId, fromId) : null, to, omissions }
  },
})
