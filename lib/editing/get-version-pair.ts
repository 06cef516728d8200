import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireReadable } from '@/lib/content/get-document'
import { readVersion, type VersionView } from '@/lib/content/versions'
import { idSchema } from '@/lib/core/schemas'

export const versionPairSchema = z.strictObject({
  documentId: idSchema,
  fromVersionId: idSchema.optional().describe('Unless given, the version before the other'),
  toVersionId: idSchema,
})

export interface VersionPair {
  /** Null before a first version. */
  from: VersionView | null
  to: VersionView
}

/** Two versions of one document, to compare. */
export async function getVersionPair(ctx: Context, input: z.output<typeof versionPairSchema>): Promise<VersionPair> {
  const { client } = ctx.db
  const { documentId } = input
  await requireReadable(client, ctx, documentId)
  const to = await readVersion(client, documentId, input.toVersionId)
  const where = { documentId, number: to.number - 1 }
  const fromId = input.fromVersionId ?? (await client.version.findFirst({ where, select: { id: true } }))?.id
  return { from: fromId ? await readVersion(client, documentId, fromId) : null, to }
}
