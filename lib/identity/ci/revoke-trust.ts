import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { record } from '@/lib/identity/audit/record'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { listTrusts, type TrustView } from './list-trusts'

export const revokeTrustSchema = z.strictObject({ trustId: idSchema })

export type RevokeTrustInput = z.output<typeof revokeTrustSchema>

/** The pipeline fails from its next request. What it scheduled stays armed. */
export function revokeTrust(ctx: Context, { trustId }: RevokeTrustInput): Promise<TrustView> {
  return ctx.db.transaction(async (tx) => {
    const trust = (await listTrusts(ctx, tx)).find(({ id }) => id === trustId)
    if (!trust || (await tx.ciTrust.deleteMany({ where: { id: trust.id } })).count === 0) {
      throw new Refusal('NOT_FOUND', 'There is no such CI trust, or it is not yours to revoke. Check its id.')
    }
    await record(tx, ctx, { action: 'ci_trust.revoked', details: { trustId, name: trust.name } })
    return trust
  })
}
