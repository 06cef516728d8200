import { createHash } from 'node:crypto'
import { readNotices } from '@/lib/events/notices/notice-view'
import { anyPage, isVisible, ownNotices, STANDS } from '@/lib/events/notices/visible-notices'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import type { Settings } from '@/lib/platform/config/settings'
import { withoutJit } from '@/lib/platform/db/jit'
import { jsonb, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { isRefusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { claimMailboxes, MOST_ATTEMPTS, msUntilMail, releaseMailbox, retryLater, type Claim } from './mailboxes'
import { sendMail, type MailFailure } from './send-mail'
import { noticeLetter } from './write-letter'

type MailServer = NonNullable<Settings['mail']>

const SENT_AT_ONCE = 4
const NOTICES_PER_LETTER = 20

/** The revision that each notice had when the attempt began, by its id. Later news is for the next message. */
type Revisions = Record<string, number>

/** Whether a later warning of the page `p` is waiting too, as it is after the mail server was down. */
const IS_OVERTAKEN = sql`((
  SELECT TRUE FROM notices later JOIN notice_pages same ON same.notice_id = later.id AND same.document_id = p.document_id
  WHERE (later.topic, later.workspace_id, later.user_id) = (n.topic, n.workspace_id, n.user_id)
    AND later.kind > n.kind AND later.kind <= 'missed' AND same.revision > later.mailed_revision
    AND same.cause = p.cause AND ${isWanted(sql`later.kind`)}
  LIMIT 1) IS NOT NULL)`

/** Mails a few of the people whose news has settled. Gives the milliseconds until more is ready, or null. */
export async function sendNotices(runtime: Runtime, server: MailServer): Promise<number | null> {
  const wait = await msUntilMail(runtime.db.client)
  if (wait === null || wait > 0) return wait
  const claims = await claimMailboxes(runtime.db.client, SENT_AT_ONCE)
  await Promise.all(
    claims.map((claim) =>
      emptyMailbox(runtime, server, claim).catch((err: unknown) => log.error({ err, ...claim }, 'mail not written')),
    ),
  )
  // With none claimed, another transaction holds them for a moment.
  return claims.length > 0 ? 0 : 250
}

async function emptyMailbox(runtime: Runtime, server: MailServer, claim: Claim): Promise<void> {
  const { db } = runtime
  const { workspaceId, userId } = claim
  const unsent = await db.client.$queryRaw<{ id: string; revision: number }[]>`
    SELECT id, revision FROM notices
    WHERE user_id = ${userId}::uuid AND workspace_id = ${workspaceId}::uuid AND revision > mailed_revision ORDER BY id`
  const revisions = Object.fromEntries(unsent.map(({ id, revision }) => [id, revision]))

  const failure = await sendTo(runtime, server, claim, revisions)
  if (failure && !failure.final && claim.attempts < MOST_ATTEMPTS) return retryLater(db.client, claim)
  if (failure) log.error({ workspaceId, userId, reason: failure.message }, 'mail given up')
  await db.transaction(async (tx) => {
    await tx.$executeRaw`
      UPDATE notices n SET mailed_revision = greatest(mailed_revision, ${revisionIn(revisions)}), mailed_at = utc_now()
      WHERE id = ANY(${uuids(Object.keys(revisions))})`
    await releaseMailbox(tx, claim)
  })
}

/** Writes the message afresh for each attempt, from what is still true and the person may still see. */
async function sendTo(
  runtime: Runtime,
  server: MailServer,
  claim: Claim,
  revisions: Revisions,
): Promise<MailFailure | null> {
  const { client } = runtime.db
  const person = await client.user.findUniqueOrThrow({ where: { id: claim.userId } })
  const { slug } = await client.workspace.findUniqueOrThrow({ where: { id: claim.workspaceId } })
  const ctx = await enterWorkspace(runtime, principalOf(person), slug).catch((error: unknown) => {
    if (!isRefusal(error)) throw error
  })
  if (!ctx) return null

  const isUnsent = sql`p.revision > n.mailed_revision AND p.revision <= ${revisionIn(revisions)}`
  const isNews = sql`${isUnsent} AND ${STANDS} AND NOT ${IS_OVERTAKEN}`
  const { notices, more } = await withoutJit(ctx.db, async (tx) => {
    const ids = await findWanted(tx, ctx, revisions, isNews)
    const told = ids.slice(0, NOTICES_PER_LETTER)
    return { notices: await readNotices(tx, ctx, told, isNews), more: ids.length - told.length }
  })
  if (notices.length === 0) return null

  const zone = person.timeZone ?? ctx.workspace.timeZone
  const letter = noticeLetter(ctx, { notices, more, zone })
  const id = createHash('sha256')
    .update(JSON.stringify([revisions, letter.text]))
    .digest('hex')
    .slice(0, 32)
  return sendMail(ctx, server, { to: { name: person.name, address: person.email }, id }, letter)
}

/** Soonest first. A reminder is of no use after its slot. */
async function findWanted(db: Queryable, ctx: Context, revisions: Revisions, isNews: Sql): Promise<string[]> {
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM ${ownNotices(ctx)} AND id = ANY(${uuids(Object.keys(revisions))})
      AND NOT (kind IN ('day_before', 'hour_before') AND slot <= (SELECT utc_now())) AND ${isWanted(sql`n.kind`)}
      AND ${anyPage(sql`${isVisible(ctx)} AND ${isNews}`)}
    ORDER BY slot NULLS FIRST, kind, id`
  return found.map(({ id }) => id)
}

function isWanted(kind: Sql): Sql {
  return sql`NOT EXISTS (
    SELECT FROM notice_choices c WHERE (c.user_id, c.workspace_id, c.kind) = (n.user_id, n.workspace_id, ${kind}) AND NOT mail)`
}

function revisionIn(revisions: Revisions): Sql {
  return sql`(${jsonb(revisions)}->>n.id::text)::int`
}
