import { z } from 'zod'
import { findDocument, lockDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { readVersion } from '@/lib/content/documents/versions'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { forbidIf } from '@/lib/identity/access/permissions'
import { lockMakerToken } from '@/lib/identity/accounts/maker-token'
import { hashSecret, newSecret } from '@/lib/identity/accounts/secrets'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, instantSchema, isoSchema, lineSchema } from '@/lib/platform/schemas'
import { requireFutureExpiry } from '@/lib/platform/time/time-input'
import { DAY_MS } from '@/lib/platform/time/wall-time'
import { lockOwnRelease, releaseIdSchema } from '@/lib/publishing/releases/find-release'
import { shareRoot } from './addresses'
import { whyNotShare } from './may-share'
import { recordLinkEvent, shareLinkView, shareLinkViewSchema, unexpiredLinks, WITH_SUBJECT } from './share-link-view'
import { documentSubject, releaseSubject, type ShareSubject } from './share-subject'

const DEFAULT_DAYS = 7

const termsSchema = z.strictObject({
  expiresAt: instantSchema
    .optional()
    .describe(`At most ${LIMITS.shareLinkDays} days ahead. Unless given, ${DEFAULT_DAYS} days ahead`),
  label: lineSchema(LIMITS.nameLength).optional().describe('Who it is for. They do not see this'),
})

type Terms = z.output<typeof termsSchema>

export const createShareLinkSchema = z.strictObject({
  documentId: idSchema,
  versionId: idSchema.describe('The version that it shows, whatever is saved later'),
  ...termsSchema.shape,
})

export type CreateShareLinkInput = z.output<typeof createShareLinkSchema>

export const newShareLinkSchema = shareLinkViewSchema
  .extend({ url: z.string().describe('Given this once') })
  .meta({ id: 'NewShareLink' })

export type NewShareLink = z.output<typeof newShareLinkSchema>

export const linkPlanSchema = z.object({
  versionId: z.string(),
  versionNumber: z.int(),
  expiresAt: isoSchema,
  title: z.string(),
})

type LinkPlan = z.output<typeof linkPlanSchema>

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
  run(ctx, input): Promise<NewShareLink> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      const { subject, version } = await versionToShare(tx, ctx, document, input.versionId)
      return addLink(tx, ctx, subject, { versionId: version.id }, input)
    })
  },
})

export const createReleaseShareLink = operation({
  input: releaseIdSchema.extend(termsSchema.shape),
  output: newShareLinkSchema,
  http: {
    method: 'POST',
    path: '/releases/{releaseId}/share-links',
    summary: 'Share the preview of a release by a link that needs no sign-in',
    description:
      'It shows the versions that the release pins at each visit, on the live site, with no time and nothing else that is pending. The url is given this once.',
    status: 201,
  },
  desk: 'action',
  run(ctx, { releaseId, ...terms }): Promise<NewShareLink> {
    return ctx.db.transaction(async (tx) => {
      const release = await lockOwnRelease(tx, ctx, { releaseId })
      for (const collection of ctx.collections.filter(({ id }) => release.collectionIds.includes(id)))
        forbidIf(whyNotShare(ctx, collection))
      return addLink(tx, ctx, releaseSubject(ctx, release), { releaseId: release.id }, terms)
    })
  },
})

/** What `createShareLink` would share, or its refusal. It changes nothing. */
export async function previewShareLink(ctx: Context, input: CreateShareLinkInput): Promise<LinkPlan> {
  const { client } = ctx.db
  const document = await findDocument(client, ctx, input.documentId)
  const { subject, version } = await versionToShare(client, ctx, document, input.versionId)
  const expiresAt = await expiryFor(client, ctx, input.expiresAt)
  await requireRoom(client, subject)
  return {
    versionId: version.id,
    versionNumber: version.number,
    title: version.title,
    expiresAt: expiresAt.toISOString(),
  }
}

async function versionToShare(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  versionId: string,
): Promise<{ subject: ShareSubject; version: { id: string; number: number; title: string } }> {
  forbidIf(whyNotShare(ctx, document.collection))
  return { subject: documentSubject(ctx, document), version: await readVersion(db, document.id, versionId) }
}

/** Gives a subject, which is locked, a secret address. The database keeps only its hash. */
async function addLink(
  tx: Queryable,
  ctx: Context,
  subject: ShareSubject,
  shown: { versionId: string } | { releaseId: string },
  terms: Terms,
): Promise<NewShareLink> {
  const { actor, workspace } = ctx
  const makerId = actor.userId
  if (!makerId || actor.type === 'ci') throw new Refusal('FORBIDDEN', 'Only a member, or a token of theirs, may share.')
  const expiresAt = await expiryFor(tx, ctx, terms.expiresAt)
  await requireRoom(tx, subject)

  const [member] = await tx.$queryRaw<{ id: string }[]>`
    SELECT user_id AS id FROM memberships
    WHERE workspace_id = ${workspace.id}::uuid AND user_id = ${makerId}::uuid FOR KEY SHARE`
  const secret = newSecret()
  const link = await tx.shareLink.create({
    data: {
      ...shown,
      workspaceId: workspace.id,
      secretHash: hashSecret(secret),
      label: terms.label || null,
      expiresAt,
      createdBy: actor,
      makerId,
      memberId: member?.id,
      tokenId: actor.type === 'token' ? actor.id : null,
    },
    include: WITH_SUBJECT,
  })
  await recordLinkEvent(tx, ctx, 'share_link.created', subject, link)
  return { ...shareLinkView(link, subject.worksFor(ctx)), url: ctx.settings.url + shareRoot(secret) }
}

async function requireRoom(db: Queryable, subject: ShareSubject): Promise<void> {
  if ((await db.shareLink.count({ where: await unexpiredLinks(db, subject) })) < LIMITS.shareLinks) return
  throw new Refusal('TOO_LARGE', `A ${subject.noun} has at most ${LIMITS.shareLinks} share links. Revoke one first.`)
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
