import type { Context } from '@/lib/identity/access/context'
import { sql, type Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'

export const UPLOADED_SINCE = sql`(SELECT utc_now() - make_interval(hours => ${LIMITS.uploadHours}::int))`

export interface Upload {
  id: string
  name: string
  size: number
  /** The numbers of the parts that have arrived. */
  parts: number[]
}

/** Finds one of the actor's own uploads, or refuses. */
export async function findUpload(db: Queryable, ctx: Context, id: string): Promise<Upload> {
  const [upload] = await db.$queryRaw<Upload[]>`
    SELECT id, name, size, ARRAY(SELECT part FROM upload_parts WHERE upload_id = id) AS parts FROM uploads
    WHERE id = ${isUuid(id) ? id : null}::uuid AND workspace_id = ${ctx.workspace.id}::uuid
      AND uploader_id = ${ctx.actor.id} AND created_at >= ${UPLOADED_SINCE}`
  if (!upload) throw noSuchUpload()
  return upload
}

export function noSuchUpload(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such upload of yours, or it has expired. Send the file again.')
}
