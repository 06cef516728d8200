import { z } from 'zod'
import { findDocument, lockDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { readVersion } from '@/lib/content/documents/versions'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { forbidIf } from '@/lib/identity/access/permissions'
import { lockMakerToken } from '@/lib/identity/accounts/maker-token'
import { hashSecret, newSecret } from '@/lib/identity/accounts/secrets'
import { recordEvent } from '@/lib/identity/audit/record'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, instantSchema, lineSchema } from '@/lib/platform/schemas'
import { requireFutureExpiry } from '@/lib/platform/time/time-input'
import { DAY_MS } from '@/lib/platform/time/wall-time'
import { shareRoot } from './addresses'
import { whyNotShare } from './may-share'
import { shareLinkView, shareLinkViewSchema, unexpiredLinks, WITH_VERSION } from './share-link-view'

const DEFAULT_DAYS = 7

export const createShareLinkSchema = z.strictObject({
  documentId: idSchema,
  versionId: idSchema.describe('The version that it shows, whatever is saved later'),
  expiresAt: instantSchema
    .optional()
    .describe(`At most ${LIMITS.shareLinkDays} days ahead. Unless given, ${DEFAULT_DAYS} days ahead`),
  label: lineSchema(LIMITS.nameLength).optional().describe('Who it is for. They do not see this'),
})

export type CreateShareLinkInput = z.output<typeof createShareLinkSchema>

export const newShareLinkSchema = shareLinkViewSchema
  .extend({ url: z.string().describe('Given this once') })
  .meta({ id: 'NewShareLink' })

type NewShareLink = z.output<typeof newShareLinkSchema>

export const linkPlanSchema = shareLinkViewSchema
  .pick({ versionId: true, versionNumber: true, expiresAt: true })
  .extend({ title: z.string() })

type LinkPlan = z.output<typeof linkPlanSchema>

/** Gives one version a secret address. The database keeps only its hash. */
export const createShareLink = operation({
  input: createShareLinkSchema,
  output: newShareLinkSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/share-links',
    summary: 'Share one version by a link that needs no sign-in',
    description: 'The url is given this once.',
    status: 201,
  },
  desk: 'action',
  async run(ctx, input): Promise<NewShareLink> {
    const { actor, workspace } = ctx
    const makerId = actor.userId
    if (!makerId || actor.type === 'ci')
      throw new Refusal('FORBIDDEN', 'Only a member, or a token of theirs, may share.')
    const secret = newSecret()

    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      const { versionId, versionNumber: number, title, expiresAt } = await planLink(tx, ctx, document, input)

      const [member] = await tx.$queryRaw<{ id: string }[]>`
        SELECT user_id AS id FROM memberships
        WHERE workspace_id = ${workspace.id}::uuid AND user_id = ${makerId}::uuid FOR KEY SHARE`
      const label = input.label || null
      const link = await tx.shareLink.create({
        data: {
          workspaceId: workspace.id,
          versionId,
          secretHash: hashSecret(secret),
          label,
          expiresAt,
          createdBy: actor,
          makerId,
          memberId: member?.id,
          tokenId: actor.type === 'token' ? actor.id : null,
        },
        include: WITH_VERSION,
      })
      await recordEvent(tx, ctx, {
        action: 'share_link.created',
        collectionIds: [document.collection.id],
        document: { id: document.id, title },
        details: { linkId: link.id, versionId, number, label, expiresAt },
      })
      return { ...shareLinkView(link, true), url: ctx.settings.url + shareRoot(secret) }
    })
  },
})

/** What `createShareLink` would share, or its refusal. It changes nothing. */
export async function previewShareLink(ctx: Context, input: CreateShareLinkInput): Promise<LinkPlan> {
  const { client } = ctx.db
  return planLink(client, ctx, await findDocument(client, ctx, input.documentId), input)
}

async function planLink(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  input: CreateShareLinkInput,
): Promise<LinkPlan> {
  forbidIf(whyNotShare(ctx, document.collection))
  const { id, number, title } = await readVersion(db, document.id, input.versionId)
  const expiresAt = await expiryFor(db, ctx, input.expiresAt)
  if ((await db.shareLink.count({ where: await unexpiredLinks(db, document.id) })) >= LIMITS.shareLinks) {
    throw new Refusal('TOO_LARGE', `A document has at most ${LIMITS.shareLinks} share links. Revoke one first.`)
  }
  return { versionId: id, versionNumber: number, title, expiresAt: expiresAt.toISOString() }
}

/** When a new share link expires. A link made by a token never outlasts that token. */
async function expiryFor(db: Queryable, { actor }: Context, asked: string | undefined): Promise<Date> {
  const now = await databaseNow(db)
  const wanted = new Date(asked ?? now.getTime() + DEFAULT_DAYS * DAY_MS)
  requireFutureExpiry(wanted, now)
  if (wanted.getTime() > now.getTime() + LIMITS.shareLinkDays * DAY_MS) {
    throw new Refusal(
      'VALIDATION',
      `expiresAt: A link lasts at most ${LIMITS.shareLinkDays} days. Choose an earlier time.`,
    )
  }
  const latest = (await lockMakerToken(db, actor))?.expiresAt
  if (!latest || latest >= wanted) return wanted
  if (asked === undefined) return latest
  throw new Refusal('FORBIDDEN', `A token cannot make a link that outlasts it. Use ${latest.toISOString()} or earlier.`)
}
