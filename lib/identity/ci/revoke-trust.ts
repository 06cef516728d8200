import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { recordEvent } from '@/lib/identity/audit/record'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { findTrusts, trustViewSchema, type TrustView } from './list-trusts'

/** Revokes a CI trust from the pipeline's next request on. What the pipeline scheduled stays armed. */
export const revokeCiTrust = operation({
  input: z.strictObject({ trustId: idSchema }),
  output: trustViewSchema,
  http: { method: 'DELETE', path: '/ci-trusts/{trustId}', summary: 'Revoke a CI trust' },
  desk: 'action',
  run(ctx, { trustId }): Promise<TrustView> {
    return ctx.db.transaction(async (tx) => {
      const trust = (await findTrusts(tx, ctx)).find(({ id }) => id === trustId)
      if (!trust || (await tx.ciTrust.deleteMany({ where: { id: trust.id } })).count === 0) {
        throw new Refusal('NOT_FOUND', 'There is no such CI trust, or it is not yours to revoke. Check its id.')
      }
      await recordEvent(tx, ctx, { action: 'ci_trust.revoked', details: { trustId, name: trust.name } })
      return trust
    })
  },
})
