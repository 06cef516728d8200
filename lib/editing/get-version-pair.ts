import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireReadable } from '@/lib/content/get-document'
import { readVersion, type VersionView } from '@/lib/content/versions'
import { idSchema } from '@/lib/core/schemas'

export const versionPairSchema = z.strictObject({
  documentId: idSchema,
  fromVersionId: idSchema,
  toVersionId: idSchema,
})

export interface VersionPair {
  from: VersionView
  to: VersionView
}

/** Two versions of one document, to compare. */
export async function getVersionPair(ctx: Context, input: z.output<typeof versionPairSchema>): Promise<VersionPair> {
  const { client } = ctx.db
  await requireReadable(client, ctx, input.documentId)
  return {
    from: await readVersion(client, input.documentId, input.fromVersionId),
    to: await readVersion(client, input.documentId, input.toVersionId),
  }
}
